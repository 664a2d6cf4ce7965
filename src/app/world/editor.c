#include "app/world/editor.h"

#include "base/text.h"
#include "view/world/map_view.h"
#include "view/world/terrain.h"
#include "world/editing/editing.h"

#include <string.h>

static const float BRUSH_ROW = 32;

typedef struct Gesture {
    const World *world;
    const Grid *grid;
    Point from, to; /* on the map */
    int what;       /* the brush's */
    float phase;
    char *command; /* to be filled in */
} Gesture;

/* One of the things that a tool can do. A table of them ends with a row of zeros. */
struct Brush {
    const char *name, *hint;
    /* Returns NULL after it has written the command, or else tells the user why there is none. */
    const char *(*write_command)(Gesture gesture);
    int what; /* a map letter, a SectionKind, or a number of lanes */
};

static const char *lay_road(Gesture gesture) {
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

static const char *lay_zebra(Gesture gesture) {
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
    /* A reset repeats this at frame 0, and a later `remove` must still find the same actor. */
    char id[24] = "";
    if (gesture.world->now.frame > 0) {
        text_format(id, sizeof id, " id=%d", gesture.world->next_id);
    }
    text_format(gesture.command, COMMAND_SIZE, "add %s %d,%d%s",
                kind == SECTION_CARS    ? "car"
                : kind == SECTION_BUSES ? "bus"
                                        : "person",
                at.x, at.y, id);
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

static const Brush road_brushes[] = {
    {N_("Two-way"), N_("Drag a road. Bends and junctions come by themselves."), lay_road, 2},
    {N_("One-way"), N_("Drag in the direction of travel."), lay_road, 1},
    {N_("Zebra"), N_("Click a road where people may cross it."), lay_zebra, MAP_ZEBRA},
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

const Tool tools[TOOLS] = {
    {pictogram_pointer, "i", N_("Click an actor or a light; drag to move"), NULL},
    {pictogram_road, "d", N_("Draw roads, zebras, lights and stops"), road_brushes},
    {pictogram_house, "w", N_("Draw walls, exits and parks"), ground_brushes},
    {pictogram_car, "a", N_("Add or remove cars, buses and people"), actor_brushes},
    {pictogram_eraser, "e", N_("Erase"), erasers},
};

static int brush_count(ToolId tool) {
    int count = 0;
    while (tools[tool].brushes && tools[tool].brushes[count].name) {
        count++;
    }
    return count;
}

void editor_choose_tool(Editor *editor, ToolId tool) {
    if (editor->was_handed && tool == editor->tool) {
        editor->was_handed = false;
        return;
    }
    editor->was_handed = false;
    bool has_next = tool == editor->tool && editor->brush + 1 < brush_count(tool);
    editor->brush = has_next ? editor->brush + 1 : 0;
    editor->tool = tool;
    editor->dragging = false;
}

void editor_hand_over(Editor *editor, ToolId tool, int brush) {
    *editor = (Editor){.tool = tool, .brush = brush, .was_handed = true};
}

/* The click may be on the picture of a tool that has just been put down. */
void editor_choose_brush(Editor *editor, int brush) {
    editor->brush = brush < brush_count(editor->tool) ? brush : editor->brush;
}

static Point onto_map(const Grid *grid, Point at) {
    return (Point){CLAMP(at.x, 0, grid->width - 1), CLAMP(at.y, 0, grid->height - 1)};
}

/* As write_command of the brush in hand, for cells that may lie beyond the map. */
static const char *brush_command(const Editor *editor, const Scene *scene, Point from, Point to,
                                 char command[COMMAND_SIZE]) {
    const World *world = scene_world(scene);
    const Grid *grid = &world->scenario.grid;
    const Brush *brush = &tools[editor->tool].brushes[editor->brush];
    *command = '\0';
    if (MAX(from.x, to.x) < 0 || MAX(from.y, to.y) < 0 || MIN(from.x, to.x) >= grid->width ||
        MIN(from.y, to.y) >= grid->height) {
        return tr("That is beside the map.");
    }
    return brush->write_command((Gesture){world, grid, onto_map(grid, from), onto_map(grid, to),
                                          brush->what, (float)scene->pace.phase, command});
}

bool editor_drag(Editor *editor, Scene *scene, DragStage stage, Point at, Error *error) {
    if (stage == DRAG_PRESS) {
        editor->dragging = true;
        editor->drag_start = at;
    }
    if (stage != DRAG_RELEASE || !editor->dragging) {
        return true;
    }
    editor->dragging = false;
    char command[COMMAND_SIZE];
    const char *refusal = brush_command(editor, scene, editor->drag_start, at, command);
    if (refusal) {
        notice_show(scene->notice, refusal);
    }
    return editor_apply(scene, command, error);
}

float editor_brushes_height(const Editor *editor) {
    int rows = (brush_count(editor->tool) + 1) / 2;
    return rows > 0 ? BRUSH_ROW * (float)rows + 76 : 0;
}

void editor_draw_brushes(const Editor *editor, Ui *ui, Rect box) {
    const Brush *brushes = tools[editor->tool].brushes;
    int count = brush_count(editor->tool);
    if (count == 0) {
        return;
    }
    const int columns = 2;
    draw_rect(&ui->canvas, box, color_mix(COLOR_PAPER, COLOR_ACCENT, 0.22F));
    box = rect_inset(box, 8, 6);
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        row = i % columns ? row : cut_top(&box, BRUSH_ROW);
        widget_button(ui, rect_inset(cut_left(&row, box.w / (float)columns), 2, 2),
                      tr(brushes[i].name), i == editor->brush, (Action){WORLD_BRUSH, i});
    }
    box = rect_inset(box, 3, 2);
    label(ui, cut_bottom(&box, 16), TEXT_STYLE(TEXT_SMALL, color_mix(COLOR_FAINT, COLOR_INK, 0.4F)),
          tr("Right button: move the map. Esc: done."));
    paragraph(ui, box, TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK), tr(brushes[editor->brush].hint));
}

static Rect box_between(Point a, Point b, int width) {
    return (Rect){(float)MIN(a.x, b.x), (float)MIN(a.y, b.y), (float)(abs(a.x - b.x) + width),
                  (float)(abs(a.y - b.y) + width)};
}

static void draw_course(const Canvas *canvas, const Command *command) {
    const Point *at = command->course.corners;
    int width = command->kind == &road_command ? 2 : 1;
    for (int i = 1; i < command->course.count; i++) {
        draw_rounded(canvas, box_between(at[i - 1], at[i], width), 0.2F,
                     color_mix(COLOR_ASPHALT, COLOR_ACCENT, 0.6F));
    }
    for (int i = 1; i < command->course.count; i++) {
        Vec from = rect_center(box_between(at[i - 1], at[i - 1], width));
        Vec way = vec_sub(rect_center(box_between(at[i], at[i], width)), from);
        Vec forward = vec_unit(way);
        for (int step = 0; step <= (int)vec_length(way); step += 2) {
            Vec middle = vec_along(from, forward, (float)step);
            for (int lane = 0; lane < width; lane++) {
                Vec heading = vec_along((Vec){0, 0}, forward, lane ? -1 : 1);
                draw_chevron(canvas, vec_along(middle, vec_right(heading), width == 2 ? 0.5F : 0),
                             heading, 0.2F, 0.09F, COLOR_WHITE);
            }
        }
    }
}

static Rect preview_box(const Scene *scene, const Command *command) {
    if (command->kind == &remove_command) {
        Vec at;
        return inspector_locate(scene_world(scene), command->number, (float)scene->pace.phase, &at)
                   ? rect_around(at, 1.4F, 1.4F)
                   : (Rect){0};
    }
    return box_between(command->at, command->course.corners[command->course.count - 1], 1);
}

Point cell_on_screen(const Camera *camera, Vec point) {
    Vec at = camera_to_map(camera, point);
    const float far = 2 * (float)MAX_CELLS;
    return (Point){(int)floorf(CLAMP(at.x, -far, far)), (int)floorf(CLAMP(at.y, -far, far))};
}

void editor_draw_preview(const Editor *editor, const Scene *scene, const Camera *camera, Ui *ui) {
    if (editor->tool == TOOL_INSPECT ||
        !(editor->dragging || rect_contains(camera->rect, ui->pointer))) {
        return;
    }
    Point at = cell_on_screen(camera, ui->pointer);
    char text[COMMAND_SIZE];
    brush_command(editor, scene, editor->dragging ? editor->drag_start : at, at, text);
    Canvas window = canvas_clipped(&ui->canvas, camera->rect);
    Canvas cells = canvas_zoomed(&window, camera_to_screen(camera, (Vec){0, 0}), camera->cell);
    Command command;
    Error ignored;
    if (!command_parse(text, &command, &ignored)) {
        draw_outline(&cells, box_between(at, at, 1), 0.15F, 2 / camera->cell, COLOR_FAINT);
    } else if (command.kind == &road_command || command.kind == &lane_command) {
        draw_course(&cells, &command);
    } else {
        bool removes = command.kind == &erase_command || command.kind == &remove_command;
        Color color = removes ? COLOR_RED : COLOR_ACCENT;
        draw_rounded(&cells, preview_box(scene, &command), 0.15F, color_fade(color, 0.3F));
        draw_outline(&cells, preview_box(scene, &command), 0.15F, 2 / camera->cell, color);
    }
}
