#include "world/people/routes.h"

enum {
    /* Standing for this many frames makes a cell count one longer. The true loss of time would be
     * 1, but people stay with the door that they know for longer than is best for them. */
    FRAMES_PER_DETOUR = 3,
    SURVEY_FRAMES = 10,
    /* A survey may lead to a search of the whole map. Where few people have a huge one, surveys are
     * rarer, so that a frame's cost follows the people: at most this many cells for each. */
    CELLS_PER_PERSON = 16,
};

static bool add_jam(Routes *routes, Jam jam) {
    routes->detours[jam.cell] = jam.detour;
    return ARRAY_PUSH(&routes->jams, jam);
}

static bool note_jams(Routes *routes, const PersonArray *people) {
    for (size_t i = 0; i < people->count; i++) {
        const Person *person = &people->items[i];
        int detour = MIN(person->stalled / FRAMES_PER_DETOUR, UINT8_MAX);
        if (detour > 0 && !add_jam(routes, (Jam){person->cell, (uint8_t)detour})) {
            return false;
        }
    }
    return true;
}

bool routes_survey(Crowd *crowd) {
    Routes *routes = &crowd->routes;
    const Grid *grid = &crowd->scenario->grid;
    if (routes->next_survey-- > 0) {
        return true;
    }
    bool was_clear = routes->jams.count == 0;
    while (routes->jams.count > 0) {
        routes->detours[routes->jams.items[--routes->jams.count].cell] = 0;
    }
    for (size_t i = 0; i < crowd->scenario->sections.count; i++) {
        if (!note_jams(routes, &crowd->parties[i].people)) {
            return false;
        }
    }
    routes->next_survey = SURVEY_FRAMES - 1;
    if (was_clear && routes->jams.count == 0) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(routes->quickest); i++) {
        routes->quickest[i].aimed = false;
    }
    int affordable = grid_size(grid) / CELLS_PER_PERSON / (int)crowd_count(crowd);
    routes->next_survey = MAX(routes->next_survey, affordable);
    return true;
}

static bool aim_at_exit(Field *field, const Scenario *scenario, int exit) {
    const Grid *grid = &scenario->grid;
    Area area = scenario->exits.items[exit].area;
    bool ok = field_reset(field, grid, NULL);
    field->shuns_exits = true;
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; ok && at.x <= area.high.x; at.x++) {
            int cell = grid_cell(grid, at);
            ok = grid->cells[cell] != MAP_EXIT || exits_find(&scenario->exits, at) != exit ||
                 field_add_goal(field, cell);
        }
    }
    return ok;
}

const Field *routes_from(Crowd *crowd, int cell, int exit, Way way) {
    const Scenario *scenario = crowd->scenario;
    FixedField *fields = way == WAY_QUICKEST ? crowd->routes.quickest : crowd->routes.shortest;
    FixedField *fixed = &fields[exit == NONE ? MAX_EXITS : exit];
    Field *field = &fixed->field;
    bool ok = !fixed_field_expired(fixed, scenario) ||
              (exit == NONE ? field_aim_at_exits(field, &scenario->grid)
                            : aim_at_exit(field, scenario, exit));
    field->jams = way == WAY_QUICKEST ? crowd->routes.detours : NULL;
    return ok && field_reach(field, cell) ? field : NULL;
}

void routes_encode(const Routes *routes, Encoder *encoder) {
    ENCODE(encoder, "survey", routes->next_survey);
    for (size_t i = 0; i < routes->jams.count; i++) {
        ENCODE(encoder, "jam", routes->jams.items[i].cell, routes->jams.items[i].detour);
    }
}

bool routes_decode(Routes *routes, const Grid *grid, Decoder *decoder) {
    decode_expect(decoder, "survey");
    routes->next_survey = (int)decode_value(decoder, 0, MAX_CELLS);
    bool ok = true;
    while (ok && decode_row(decoder, "jam")) {
        Jam jam = {.cell = (int)decode_value(decoder, 0, grid_size(grid) - 1)};
        jam.detour = (uint8_t)decode_value(decoder, 1, UINT8_MAX);
        ok = add_jam(routes, jam);
    }
    return ok;
}
