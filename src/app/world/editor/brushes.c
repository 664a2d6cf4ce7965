#include "app/world/editor/brushes.h"

#include "app/world/editor/revisions.h"
#include "app/world/world_scene.h"
#include "base/text.h"
#include "view/world/labels.h"
#include "view/world/terrain/terrain.h"
#include "world/editing/editing.h"

#include <stdlib.h>
#include <string.h>

static void write_course(Edit *edit, const char *verb, const Polyline *course) {
    const Point *at = course->corners;
    char last[32] = "";
    if (course->count > 2) {
        text_format(last, sizeof last, " %d,%d", at[2].x, at[2].y);
    }
    text_format(edit->command, COMMAND_SIZE, "%s %d,%d %d,%d%s", verb, at[0].x, at[0].y, at[1].x,
                at[1].y, last);
}

/* Whether a roundabout has to be joined to the road, so that the plain command will not do. */
static bool meets_ring(const Grid *grid, const Polyline *course, bool two_way) {
    Grid drawn = {0};
    Error ignored; /* the command itself will then run out of memory, and say so */
    bool meets = grid_copy(&drawn, grid, &ignored) &&
                 roadwork_draw(&drawn, course, two_way, &ignored) &&
                 roundabouts_join(&drawn, course);
    grid_destroy(&drawn);
    return meets;
}

static const char *lay_road(Gesture gesture, Edit *edit) {
    static const char *const verbs[2][2] = {{"lane", "oneway"}, {"road", "street"}};
    bool two_way = gesture.what == 2;
    Polyline course = roadwork_plan(gesture.grid, gesture.from, gesture.to, two_way);
    if (course.count == 0) {
        return tr("Hold the button down and drag to draw a road.");
    }
    write_course(edit,
                 verbs[two_way][!gesture.is_over || meets_ring(gesture.grid, &course, two_way)],
                 &course);
    return NULL;
}

static const char *lay_roundabout(Gesture gesture, Edit *edit) {
    Point at = roadwork_plan_roundabout(gesture.grid, gesture.to);
    edit->area = roundabout_area(at);
    if (!grid_contains(gesture.grid, edit->area.low) ||
        !grid_contains(gesture.grid, edit->area.high)) {
        return tr("A roundabout needs more room than there is by the edge.");
    }
    text_format(edit->command, COMMAND_SIZE, "roundabout %d,%d", at.x, at.y);
    return NULL;
}

static const char *fill(Gesture gesture, Edit *edit) {
    edit->area = area_between(gesture.from, gesture.to);
    if (gesture_is_click(gesture)) {
        text_format(edit->command, COMMAND_SIZE, "paint %d,%d %c", gesture.to.x, gesture.to.y,
                    gesture.what);
    } else {
        text_format(edit->command, COMMAND_SIZE, "fill %d,%d %d,%d %c", gesture.from.x,
                    gesture.from.y, gesture.to.x, gesture.to.y, gesture.what);
    }
    return NULL;
}

static const char *lay_zebra(Gesture gesture, Edit *edit) {
    if (gesture_is_click(gesture)) {
        if (!grid_is(gesture.grid, grid_cell(gesture.grid, gesture.to), TERRAIN_LANE)) {
            return tr("A zebra crossing goes on a lane.");
        }
        Area across = roadwork_across(gesture.grid, gesture.to);
        gesture.from = across.low;
        gesture.to = across.high;
    }
    return fill(gesture, edit);
}

/* Whether there is ground beyond both ends of the box, going that way through its middle. */
static bool leads_through(const Grid *grid, Area box, Direction way) {
    Point middle = {(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
    Point before =
        way == EAST ? (Point){box.low.x - 1, middle.y} : (Point){middle.x, box.low.y - 1};
    Point after =
        way == EAST ? (Point){box.high.x + 1, middle.y} : (Point){middle.x, box.high.y + 1};
    return letter_terrain[(unsigned char)grid_letter(grid, before)] &
           letter_terrain[(unsigned char)grid_letter(grid, after)] & TERRAIN_WALKABLE;
}

/* They rise the way of the drag: along the walls if they lie between some, else along its longer
 * side. A click has no direction, and nor have its stairs. */
static const char *lay_stairs(Gesture gesture, Edit *edit) {
    Area box = area_between(gesture.from, gesture.to);
    Point drag = {gesture.to.x - gesture.from.x, gesture.to.y - gesture.from.y};
    bool across = leads_through(gesture.grid, box, EAST);
    if (across == leads_through(gesture.grid, box, SOUTH)) {
        across = abs(drag.x) >= abs(drag.y);
    }
    if (across ? drag.x : drag.y) {
        Direction up = across ? (drag.x > 0 ? EAST : WEST) : (drag.y > 0 ? SOUTH : NORTH);
        gesture.what = (unsigned char)stairs_letter(up);
    }
    return fill(gesture, edit);
}

/* A click on a road puts the stop at its curb, and does not cut the lane. */
static const char *place_stop(Gesture gesture, Edit *edit) {
    const Grid *grid = gesture.grid;
    if (gesture_is_click(gesture) && grid_is(grid, grid_cell(grid, gesture.to), TERRAIN_ROAD)) {
        Direction way = letter_direction(grid_letter(grid, gesture.to));
        Point curb =
            way == NO_DIRECTION
                ? gesture.to
                : point_moved(gesture.to, direction_turned(way, sided_turn(grid, TURN_RIGHT)), 1);
        if (!grid_contains(grid, curb) || grid_is(grid, grid_cell(grid, curb), TERRAIN_ROAD)) {
            return tr("A stop goes on the ground beside a lane.");
        }
        gesture.from = gesture.to = curb;
    }
    return fill(gesture, edit);
}

Point junction_near(const Grid *grid, Point at) {
    const int reach = 2;
    Point nearest = at;
    int least = 2 * reach + 1;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            Point cell = {at.x + x, at.y + y};
            if (abs(x) + abs(y) < least && grid_contains(grid, cell) &&
                grid_is(grid, grid_cell(grid, cell), TERRAIN_JUNCTION)) {
                least = abs(x) + abs(y);
                nearest = cell;
            }
        }
    }
    return nearest;
}

static const char *toggle_lights(Gesture gesture, Edit *edit) {
    gesture.to = junction_near(gesture.grid, gesture.to);
    int cell = grid_cell(gesture.grid, gesture.to);
    if (!grid_is(gesture.grid, cell, TERRAIN_JUNCTION)) {
        return tr("Lights go on a junction.");
    }
    edit->area = (Area){gesture.to, gesture.to};
    text_format(edit->command, COMMAND_SIZE, "lights %d,%d %s", gesture.to.x, gesture.to.y,
                gesture.grid->cells[cell] == MAP_SIGNALS ? "off" : "on");
    return NULL;
}

static const char *build_room(Gesture gesture, Edit *edit) {
    Polyline plan = room_plan(gesture.grid, gesture.from, gesture.to);
    if (plan.count == 0) {
        return tr("Hold the button down and drag a box of at least 4 by 4 cells.");
    }
    edit->kind = EDIT_BUILDING;
    edit->area = (Area){plan.corners[0], plan.corners[1]};
    write_course(edit, "room", &plan);
    return NULL;
}

static const char *open_door(Gesture gesture, Edit *edit) {
    Area door;
    gesture.what = (unsigned char)door_plan(gesture.grid, gesture.from, gesture.to, &door);
    if (!gesture.what) {
        return tr("A door goes in a wall that is at most 4 cells thick.");
    }
    edit->kind = EDIT_BUILDING;
    gesture.from = door.low;
    gesture.to = door.high;
    return fill(gesture, edit);
}

static bool is_filled(const Scenario *scenario, Area area) {
    bool filled = false;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        filled |= section->kind == SECTION_PEOPLE && section->count > 0 &&
                  memcmp(&section->area, &area, sizeof area) == 0;
    }
    return filled;
}

static const char *fill_with_people(Gesture gesture, Edit *edit) {
    edit->kind = EDIT_PEOPLE;
    if (gesture_is_click(gesture) && !room_around(gesture.grid, gesture.to, &edit->area)) {
        return tr("Click inside a room, or drag a box.");
    }
    if (is_filled(&gesture.world->scenario, edit->area)) {
        return tr("This room has its people. Their number is under Groups.");
    }
    return people_for_area(gesture.grid, edit->area) > 0 ? NULL
                                                         : tr("There is no free ground here.");
}

static const char *write_label(Gesture gesture, Edit *edit) {
    edit->kind = EDIT_LABEL;
    edit->label = labels_find(gesture.camera, &gesture.world->scenario, gesture.to);
    edit->area.low = edit->area.high = edit->label ? edit->label->at : gesture.to;
    return NULL;
}

static const char *erase(Gesture gesture, Edit *edit) {
    if (gesture_is_click(gesture) &&
        labels_find(gesture.camera, &gesture.world->scenario, gesture.to)) {
        write_label(gesture, edit);
        edit->kind = EDIT_UNLABEL;
        return NULL;
    }
    edit->kind = EDIT_ERASING;
    write_course(edit, "erase", &(Polyline){2, {gesture.from, gesture.to}});
    return NULL;
}

static const char *add_actor(Gesture gesture, Edit *edit) {
    SectionKind kind = (SectionKind)gesture.what;
    int cell = population_find_room(gesture.world, kind, gesture.to);
    if (cell == NONE) {
        return kind == SECTION_PEOPLE ? tr("There is no free ground here.")
                                      : tr("There is no free lane here.");
    }
    Point at = query_cell(gesture.world, cell).at;
    edit->area = (Area){at, at};
    /* A reset repeats this at frame 0, and a later `remove` must still find the same actor. */
    char id[24] = "";
    if (gesture.world->now.frame > 0) {
        text_format(id, sizeof id, " id=%d", gesture.world->next_id);
    }
    text_format(edit->command, COMMAND_SIZE, "add %s %d,%d%s",
                kind == SECTION_CARS    ? "car"
                : kind == SECTION_BUSES ? "bus"
                                        : "person",
                at.x, at.y, id);
    return NULL;
}

static const char *remove_actor(Gesture gesture, Edit *edit) {
    int id = inspector_pick(gesture.world, cell_center(gesture.to), 1.3F, gesture.phase);
    Vec at;
    if (id == NONE || !inspector_locate(gesture.world, id, gesture.phase, &at)) {
        return tr("There is nobody here.");
    }
    edit->area.low = edit->area.high = (Point){(int)at.x, (int)at.y};
    text_format(edit->command, COMMAND_SIZE, "remove %d", id);
    return NULL;
}

// clang-format off
#define LABEL_ROW {N_("Label"), N_("Click, type a name, and press Enter. Click it again to change it."), \
                   write_label, 0, COLOR_ACCENT}

static const Brush road_brushes[] = {
    {N_("Two-way"), N_("Drag a road. Bends and junctions come by themselves."), lay_road, 2, 0},
    {N_("One-way"), N_("Drag in the direction of travel."), lay_road, 1, 0},
    {N_("Zebra"), N_("Click a road where people may cross it."), lay_zebra, MAP_ZEBRA, COLOR_ACCENT},
    {N_("Lights"), N_("Click a junction to put up lights, or to take them down."),
     toggle_lights, 0, 0},
    {N_("Bus stop"), N_("Click the ground beside a lane. A line over all stops then halts there too."),
     place_stop, MAP_STOP, COLOR_ACCENT},
    {N_("Roundabout"), N_("Click a junction. Or click free ground, and drag roads to it."),
     lay_roundabout, 0, 0},
    LABEL_ROW,
    {0},
};

static const Brush ground_brushes[] = {
    {N_("Wall"), N_("Click, or drag a box. Thick walls become houses."), fill, MAP_WALL, COLOR_ACCENT},
    {N_("Exit"), N_("Click, or drag a box. People who step on an exit are out."),
     fill, MAP_EXIT, COLOR_ACCENT},
    {N_("Stairs"), N_("Drag from the foot to the top. Going up is slower than going down."),
     lay_stairs, MAP_STAIRS, COLOR_ACCENT},
    {N_("Grass"), N_("Click, or drag a box. People can walk on it."), fill, MAP_GRASS, COLOR_ACCENT},
    {N_("Trees"), N_("Click, or drag a box. People walk around it."), fill, MAP_TREE, COLOR_ACCENT},
    {N_("Water"), N_("Click, or drag a box. People walk around it."), fill, MAP_WATER, COLOR_ACCENT},
    [ROOM_BRUSH] = {N_("Room"), N_("Drag a box. Rooms share walls, and a door to the outside is an exit."),
     build_room, 0, 0},
    [DOOR_BRUSH] = {N_("Door"), N_("Click or drag along a wall. Click a door to make it an exit, or no longer one."),
     open_door, 0, COLOR_ACCENT},
    [PEOPLE_BRUSH] = {N_("People"), N_("Click a room to fill it, or drag a box. Their number is under Groups."),
     fill_with_people, 0, COLOR_ACCENT},
    [LABEL_BRUSH] = LABEL_ROW,
    {0},
};

static const Brush actor_brushes[] = {
    {N_("Car"), N_("Click a lane."), add_actor, SECTION_CARS, COLOR_ACCENT},
    {N_("Bus"), N_("Click a lane."), add_actor, SECTION_BUSES, COLOR_ACCENT},
    {N_("Person"), N_("Click the ground."), add_actor, SECTION_PEOPLE, COLOR_ACCENT},
    {N_("Remove"), N_("Click a car, a bus or a person."), remove_actor, 0, COLOR_RED},
    {0},
};

static const Brush erasers[] = {
    {N_("Eraser"), N_("Click, or drag a box. It leaves plain ground, with nobody on it."),
     erase, 0, COLOR_RED},
    {0},
};

const Tool tools[TOOLS] = {
    {pictogram_pointer, "i", N_("Click an actor or a light; drag to move"), NULL, 0},
    {pictogram_road, "d", N_("Draw roads, zebras, lights and stops"), road_brushes, ROUNDABOUT_BRUSH},
    {pictogram_house, "w", N_("Draw rooms, walls, exits and parks"), ground_brushes, ROOM_BRUSH},
    {pictogram_car, "a", N_("Add or remove cars, buses and people"), actor_brushes, 4},
    {pictogram_pin, "z", N_("Places, trips and street rules"), street_brushes, 6},
    {pictogram_eraser, "e", N_("Erase"), erasers, 1},
};

/* app/world/streetmap carries these out. */
static const Brush street_map_brushes[] = {
    [BRUSH_STREET] = {N_("Street"), N_("Click a street to close it, or to change its rules and lanes."), NULL, 0, 0},
    [BRUSH_LIGHTS] = {N_("Lights"), N_("Click a junction to put up lights, or to take them down."), NULL, 0, 0},
    [BRUSH_LINK] = {N_("New street"), N_("Drag from one street to another. Junctions come by themselves."), NULL, 0, 0},
    [BRUSH_BUS_LINE] = {N_("Bus line"), N_("Click its stops in their order. Click beside a street for a new stop."), NULL, 0, 0},
    {0},
};

static const Brush vehicle_brushes[] = {
    {N_("Car"), N_("Click a lane."), add_actor, SECTION_CARS, COLOR_ACCENT},
    {N_("Remove"), N_("Click a car or a bus."), remove_actor, 0, COLOR_RED},
    {0},
};

const Tool street_map_tools[TOOLS] = {
    [TOOL_INSPECT] = {pictogram_pointer, "i", N_("Click a street, a car or a light; drag to move"), NULL, 0},
    [TOOL_ROAD] = {pictogram_road, "d", N_("Change streets, lights and bus lines"), street_map_brushes, 4},
    [TOOL_ACTOR] = {pictogram_car, "a", N_("Add or remove cars"), vehicle_brushes, 2},
    [TOOL_TRIPS] = {pictogram_pin, "z", N_("Places, trips and street rules"), street_map_trip_brushes, 4},
};
// clang-format on

const char *brush_plan(const Editor *editor, const Scene *scene, Point from, Point to, bool is_over,
                       Edit *edit) {
    const WorldScene *town = scene->data;
    const World *world = scene_world(scene);
    const Grid *grid = &world->scenario.grid;
    const Brush *brush = brush_in_hand(editor);
    if (MAX(from.x, to.x) < 0 || MAX(from.y, to.y) < 0 || MIN(from.x, to.x) >= grid->width ||
        MIN(from.y, to.y) >= grid->height) {
        return tr("That is beside the map.");
    }
    from = onto_map(grid, from);
    to = onto_map(grid, to);
    *edit = (Edit){.area = area_between(from, to)};
    return brush->plan((Gesture){world, grid, &town->map.camera, from, to, brush->what,
                                 (float)scene->pace.phase, is_over},
                       edit);
}
