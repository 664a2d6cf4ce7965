/* The tools that change the town, and the commands that their brushes give. */
#include "app/world/editor.h"
#include "base/text.h"
#include "view/world/inspector.h"
#include "view/world/terrain.h"
#include "world/editing/population.h"
#include "world/editing/roadwork.h"

struct Gesture {
    const World *world;
    const Grid *grid;
    Point from, to; /* on the map */
    int what;       /* the brush's */
    float phase;
    char *command;
};

static const char *draw_road(Gesture gesture) {
    Polyline course = roadwork_plan(gesture.grid, gesture.from, gesture.to, gesture.what == 2);
    const Point *at = course.corners;
    char last[32] = "";
    if (course.count == 0) {
        return tr("Hold the button down and drag to draw a road.");
    }
    if (course.count > 2) {
        text_format(last, sizeof last, " %d,%d", at[2].x, at[2].y);
    }
    text_format(gesture.command, COMMAND_SIZE, "%s %d,%d %d,%d%s",
                gesture.what == 2 ? "road" : "lane", at[0].x, at[0].y, at[1].x, at[1].y, last);
    return NULL;
}

static bool is_click(Gesture gesture) {
    return gesture.from.x == gesture.to.x && gesture.from.y == gesture.to.y;
}

static const char *fill(Gesture gesture) {
    if (is_click(gesture)) {
        text_format(gesture.command, COMMAND_SIZE, "paint %d,%d %c", gesture.to.x, gesture.to.y,
                    gesture.what);
    } else {
        text_format(gesture.command, COMMAND_SIZE, "fill %d,%d %d,%d %c", gesture.from.x,
                    gesture.from.y, gesture.to.x, gesture.to.y, gesture.what);
    }
    return NULL;
}

static const char *draw_zebra(Gesture gesture) {
    if (is_click(gesture)) {
        if (!grid_is(gesture.grid, grid_cell(gesture.grid, gesture.to), TERRAIN_LANE)) {
            return tr("A zebra crossing goes on a lane.");
        }
        Area across = roadwork_across(gesture.grid, gesture.to);
        gesture.from = across.low;
        gesture.to = across.high;
    }
    return fill(gesture);
}

static const char *toggle_lights(Gesture gesture) {
    int cell = grid_cell(gesture.grid, gesture.to);
    if (!grid_is(gesture.grid, cell, TERRAIN_JUNCTION)) {
        return tr("Lights go on a junction.");
    }
    text_format(gesture.command, COMMAND_SIZE, "lights %d,%d %s", gesture.to.x, gesture.to.y,
                gesture.grid->cells[cell] == MAP_SIGNALS ? "off" : "on");
    return NULL;
}

static const char *erase(Gesture gesture) {
    text_format(gesture.command, COMMAND_SIZE, "erase %d,%d %d,%d", gesture.from.x, gesture.from.y,
                gesture.to.x, gesture.to.y);
    return NULL;
}

static const char *add_actor(Gesture gesture) {
    SectionKind kind = (SectionKind)gesture.what;
    int cell = population_find_room(gesture.world, kind, gesture.to);
    if (cell == NONE) {
        return kind == SECTION_PEOPLE ? tr("There is no free ground here.")
                                      : tr("There is no free lane here.");
    }
    Point at = grid_point(gesture.grid, cell);
    text_format(gesture.command, COMMAND_SIZE, "add %s %d,%d",
                kind == SECTION_CARS    ? "car"
                : kind == SECTION_BUSES ? "bus"
                                        : "person",
                at.x, at.y);
    return NULL;
}

static const char *remove_actor(Gesture gesture) {
    int id = inspector_pick(gesture.world, cell_center(gesture.to), 1.3F, gesture.phase);
    if (id == NONE) {
        return tr("There is nobody here.");
    }
    text_format(gesture.command, COMMAND_SIZE, "remove %d", id);
    return NULL;
}

static Point onto_map(const Grid *grid, Point at) {
    return (Point){CLAMP(at.x, 0, grid->width - 1), CLAMP(at.y, 0, grid->height - 1)};
}

const char *brush_command(const Scene *scene, Point from, Point to, char command[COMMAND_SIZE]) {
    const Workbench *bench = scene->data;
    const World *world = scene_world(scene);
    const Grid *grid = &world->scenario.grid;
    const Brush *brush = &tools[bench->tool]->brushes[bench->brush];
    *command = '\0';
    if (MAX(from.x, to.x) < 0 || MAX(from.y, to.y) < 0 || MIN(from.x, to.x) >= grid->width ||
        MIN(from.y, to.y) >= grid->height) {
        return tr("That is beside the map.");
    }
    return brush->command((Gesture){world, grid, onto_map(grid, from), onto_map(grid, to),
                                    brush->what, (float)scene->pace.phase, command});
}

static bool drag(App *app, Scene *scene, MapDrag map, Error *error) {
    Workbench *bench = scene->data;
    bool wanted = bench->sketching || map.drag->stage == DRAG_PRESS;
    bench->sketching = wanted && map.drag->stage != DRAG_RELEASE;
    bench->sketch_start = map.drag->stage == DRAG_PRESS ? map.start : bench->sketch_start;
    if (!wanted || bench->sketching) {
        return true;
    }
    char command[COMMAND_SIZE];
    const char *hitch = brush_command(scene, bench->sketch_start, map.at, command);
    if (hitch) {
        app_notify(app, hitch);
    }
    return editor_apply(scene, command, error);
}

static const Brush road_brushes[] = {
    {N_("Two-way"), N_("Drag a road. Bends and junctions come by themselves."), draw_road, 2},
    {N_("One-way"), N_("Drag in the direction of travel."), draw_road, 1},
    {N_("Zebra"), N_("Click a road where people may cross it."), draw_zebra, MAP_ZEBRA},
    {N_("Lights"), N_("Click a junction to put up lights, or to take them down."), toggle_lights,
     0},
    {N_("Bus stop"),
     N_("Click the ground beside a lane. A line over all stops then halts there too."), fill,
     MAP_STOP},
    {0},
};

static const Brush ground_brushes[] = {
    {N_("Wall"), N_("Click, or drag a box. Thick walls become houses."), fill, MAP_WALL},
    {N_("Exit"), N_("Click, or drag a box. People who step on an exit are out."), fill, MAP_EXIT},
    {N_("Stairs"), N_("Click, or drag a box. Stairs slow people down."), fill, MAP_STAIRS},
    {N_("Grass"), N_("Click, or drag a box. People can walk on it."), fill, MAP_GRASS},
    {N_("Trees"), N_("Click, or drag a box. People walk around it."), fill, MAP_TREE},
    {N_("Water"), N_("Click, or drag a box. People walk around it."), fill, MAP_WATER},
    {0},
};

static const Brush actor_brushes[] = {
    {N_("Car"), N_("Click a lane."), add_actor, SECTION_CARS},
    {N_("Bus"), N_("Click a lane."), add_actor, SECTION_BUSES},
    {N_("Person"), N_("Click the ground."), add_actor, SECTION_PEOPLE},
    {N_("Remove"), N_("Click a car, a bus or a person."), remove_actor, 0},
    {0},
};

static const Brush erasers[] = {
    {N_("Eraser"), N_("Click, or drag a box. It leaves plain ground, with nobody on it."), erase,
     0},
    {0},
};

const Tool road_tool = {pictogram_road, "d", N_("Draw roads, zebras, lights and stops"), drag,
                        road_brushes};
const Tool ground_tool = {pictogram_house, "w", N_("Draw walls, exits and parks"), drag,
                          ground_brushes};
const Tool actor_tool = {pictogram_car, "a", N_("Add or remove cars, buses and people"), drag,
                         actor_brushes};
const Tool eraser_tool = {pictogram_eraser, "e", N_("Erase"), drag, erasers};
