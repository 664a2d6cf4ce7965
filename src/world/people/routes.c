/* Keeps Crowd.routes up to date. */
#include "world/people/crowd.h"

enum {
    /* Standing for this many frames makes a cell count one longer. With 1, people would weigh a
     * wait and a walk alike; real ones would rather queue than go to another door. */
    FRAMES_PER_DETOUR = 3,
    SURVEY_FRAMES = 10,
    /* A survey may lead to a search of the whole map. Where few people have a huge one, surveys are
     * rarer, so that a frame's cost follows the people: at most this many cells for each. */
    CELLS_PER_PERSON = 16,
};

bool routes_add_jam(Routes *routes, Jam jam) {
    routes->detours[jam.cell] = jam.detour;
    return ARRAY_PUSH(&routes->jams, jam);
}

static bool note_jams(Routes *routes, const PersonArray *people) {
    for (size_t i = 0; i < people->count; i++) {
        const Person *person = &people->items[i];
        int detour = MIN(person->stalled / FRAMES_PER_DETOUR, UINT8_MAX);
        if (detour > 0 && !routes_add_jam(routes, (Jam){person->cell, (uint8_t)detour})) {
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
        if (!note_jams(routes, &crowd->groups[i].people)) {
            return false;
        }
    }
    routes->next_survey = SURVEY_FRAMES - 1;
    if (was_clear && routes->jams.count == 0) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(routes->quickest); i++) {
        routes->quickest[i].valid = false;
    }
    int affordable = grid_size(grid) / CELLS_PER_PERSON / (int)crowd_count(crowd);
    routes->next_survey = MAX(routes->next_survey, affordable);
    return true;
}

static bool aim_at_exit(DistanceField *field, const Scenario *scenario, int exit) {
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

const DistanceField *routes_from(Crowd *crowd, int cell, int exit, bool avoid_jams) {
    const Scenario *scenario = crowd->scenario;
    CachedField *fields = avoid_jams ? crowd->routes.quickest : crowd->routes.shortest;
    CachedField *cached = &fields[exit == NONE ? MAX_EXITS : exit];
    DistanceField *field = &cached->field;
    bool ok = !cached_field_expired(cached, scenario) ||
              (exit == NONE ? field_aim_at_exits(field, &scenario->grid)
                            : aim_at_exit(field, scenario, exit));
    field->jams = avoid_jams ? crowd->routes.detours : NULL;
    return ok && field_reach(field, cell) ? field : NULL;
}
