/* The brushes for places, trips and zones. A drag makes one, and a click chooses one. */
#include "app/world/editor/brushes.h"

#include "base/text.h"
#include "view/world/places.h"
#include "world/editing/editing.h"
#include "world/query/cells.h"

#include <string.h>

static const char *choose(Edit *edit, const Section *section) {
    edit->kind = EDIT_CHOOSING;
    edit->section = section->kind;
    memcpy(edit->name, section->label, LABEL_SIZE);
    edit->area = section->kind == SECTION_TRIPS ? edit->area : section->area;
    return NULL;
}

/* The brush's own kind goes first, since a place may lie in a zone and under an arrow. */
static const Section *find_clicked(Gesture gesture, SectionKind own) {
    const SectionKind kinds[] = {own, SECTION_PLACE, SECTION_TRIPS, SECTION_ZONE};
    const Section *found = NULL;
    for (size_t i = 0; gesture_is_click(gesture) && !found && i < COUNT_OF(kinds); i++) {
        found = places_find(gesture.camera, &gesture.world->scenario, kinds[i], gesture.to);
    }
    return found;
}

/* Gives the edit the first free one of A, B, C… for a place, and else `stem` with a number. */
static void name_section(Edit *edit, const Scenario *scenario, SectionKind kind, const char *stem) {
    edit->kind = EDIT_ADDING;
    edit->section = kind;
    text_format(edit->name, LABEL_SIZE, "%s", stem);
    for (int number = 1; !*edit->name || scenario_find_section(scenario, kind, edit->name);
         number++) {
        if (kind == SECTION_PLACE && number <= 26) {
            text_format(edit->name, LABEL_SIZE, "%c", 'A' + number - 1);
        } else {
            text_format(edit->name, LABEL_SIZE, "%s%d", stem, number + (*stem != '\0'));
        }
    }
}

static const char *mark_place(Gesture gesture, Edit *edit) {
    const Section *clicked = find_clicked(gesture, SECTION_PLACE);
    if (clicked) {
        return choose(edit, clicked);
    }
    name_section(edit, &gesture.world->scenario, SECTION_PLACE, "");
    text_format(edit->command, COMMAND_SIZE, "place %s %d,%d %d,%d", edit->name, gesture.from.x,
                gesture.from.y, gesture.to.x, gesture.to.y);
    return NULL;
}

/* The place on a cell or next to it, `edge` at a border that does not wrap, or NULL. */
static const char *place_at(Gesture gesture, Point at) {
    const Scenario *scenario = &gesture.world->scenario;
    const Section *place = places_find(gesture.camera, scenario, SECTION_PLACE, at);
    for (int side = 0; !place && side < STRAIGHT_DIRECTIONS; side++) {
        place = places_find(gesture.camera, scenario, SECTION_PLACE,
                            point_moved(at, (Direction)side, 1));
    }
    bool at_border = false;
    for (Direction side = EAST; side <= NORTH; side++) {
        at_border |= grid_beside(gesture.grid, at, side) == NONE;
    }
    return place ? place->label : at_border ? "edge" : NULL;
}

static const char *join_places(Gesture gesture, Edit *edit) {
    const Section *clicked = find_clicked(gesture, SECTION_TRIPS);
    const char *from = place_at(gesture, gesture.from);
    const char *to = place_at(gesture, gesture.to);
    if (clicked) {
        return choose(edit, clicked);
    }
    if (!from || !to || gesture_is_click(gesture) || (from == to && !text_same(to, "edge"))) {
        return scenario_find_section(&gesture.world->scenario, SECTION_PLACE, NULL)
                   ? tr("Hold the button down and drag from one place to another.")
                   : tr("Mark two places first, with the brush Place.");
    }
    char stem[LABEL_SIZE - 8]; /* it leaves room for a number */
    name_section(edit, &gesture.world->scenario, SECTION_TRIPS,
                 text_format(stem, sizeof stem, "%s-%s", from, to));
    text_format(edit->command, COMMAND_SIZE, "trips %s %s %s", edit->name, from, to);
    return NULL;
}

static bool has_road(const World *world, Area area) {
    const Grid *grid = &world->scenario.grid;
    bool has = false;
    for (int cell = 0;
         scenario_is_street_map(&world->scenario) && !has && cell < query_cell_count(world);
         cell++) {
        has = area_contains(area, query_cell(world, cell).at);
    }
    for (Point at = area.low; !has && at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            has |= grid_is(grid, grid_cell(grid, at), TERRAIN_ROAD);
        }
    }
    return has;
}

/* A drag along a street means all its lanes. Only a bus lane is for the one under the pointer. */
static Area widen_to_street(Gesture gesture, Area area) {
    Point middle = {(area.low.x + area.high.x) / 2, (area.low.y + area.high.y) / 2};
    const Point tried[] = {middle, area.low, area.high};
    bool is_line = area.low.x == area.high.x || area.low.y == area.high.y;
    for (size_t i = 0; is_line && gesture.what != SETTING_BUSES_ONLY && i < COUNT_OF(tried); i++) {
        if (grid_is(gesture.grid, grid_cell(gesture.grid, tried[i]), TERRAIN_LANE)) {
            Area across = roadwork_across(gesture.grid, tried[i]);
            return area_including(area_including(area, across.low), across.high);
        }
    }
    return area;
}

static const char *mark_zone(Gesture gesture, Edit *edit) {
    const Section *clicked = find_clicked(gesture, SECTION_ZONE);
    if (clicked) {
        return choose(edit, clicked);
    }
    if (gesture_is_click(gesture) || !has_road(gesture.world, edit->area)) {
        return tr("Hold the button down and drag along a street, or a box over several.");
    }
    Area area = edit->area = widen_to_street(gesture, edit->area);
    name_section(edit, &gesture.world->scenario, SECTION_ZONE, "");
    text_format(edit->command, COMMAND_SIZE, "zone %s %d,%d %d,%d %s %s", edit->name, area.low.x,
                area.low.y, area.high.x, area.high.y, settings[gesture.what].name,
                gesture.what == SETTING_SPEED_LIMIT ? "30" : "on");
    return NULL;
}

// clang-format off
#define TRIP_ROWS \
    [PLACE_BRUSH] = {N_("Place"), N_("Drag a box where trips begin or end. Click one to change it."), \
     mark_place, 0, COLOR_ACCENT}, \
    [TRIP_BRUSH] = {N_("Trip"), N_("Drag from one place to another. Click an arrow to change it."), \
     join_places, 0, 0}

const Brush street_map_trip_brushes[] = {
    TRIP_ROWS,
    [LIMIT_BRUSH] = {N_("Speed limit"), N_("Drag a box over the streets. Click a zone to change it."),
     mark_zone, SETTING_SPEED_LIMIT, COLOR_ACCENT},
    [CLOSURE_BRUSH] = {N_("Closure"), N_("Drag a box over the streets. Then choose when they are closed."),
     mark_zone, SETTING_CLOSED, COLOR_RED},
    {0},
};

const Brush street_brushes[] = {
    TRIP_ROWS,
    [LIMIT_BRUSH] = {N_("Speed limit"), N_("Drag along a street, or a box. Click a zone to change it."),
     mark_zone, SETTING_SPEED_LIMIT, COLOR_ACCENT},
    [CLOSURE_BRUSH] = {N_("Closure"), N_("Drag along a street. Then choose when it is closed."),
     mark_zone, SETTING_CLOSED, COLOR_RED},
    {N_("Priority road"), N_("Drag along the street that has the right of way."),
     mark_zone, SETTING_PRIORITY, COLOR_ACCENT},
    {N_("Bus lane"), N_("Drag along the lane that only buses may use."),
     mark_zone, SETTING_BUSES_ONLY, COLOR_ACCENT},
    {0},
};
// clang-format on
