/* Keeps Crowd.routes up to date. */
#include "world/people/crowd.h"

enum {
    /* Standing for this many frames makes a cell count one longer, so that people go round a way
     * that is blocked. The first frames do not count: a queue that moves is in Routes.delays. */
    FRAMES_PER_DETOUR = 3,
    QUEUING_FRAMES = 16,
    /* With rarer surveys a crowd swings from side to side, as all make for the same free ground. */
    SURVEY_FRAMES = 2,
    OLD_SURVEY_FRAMES = 10,
    /* A survey may lead to a search of the whole map. Where few people have a huge one, surveys are
     * rarer, so that a frame's cost follows the people: at most this many cells for each, and an
     * allowance that covers any ordinary building. */
    CELLS_PER_PERSON = 16,
    ALLOWANCE = 50000,
};

static bool crowds_spread(const Crowd *crowd) {
    return rules_have(crowd->scenario->rules, RULES_CROWDS_SPREAD);
}

bool routes_add_jam(Routes *routes, Jam jam) {
    routes->detours[jam.cell] = jam.detour;
    return ARRAY_PUSH(&routes->jams, jam);
}

static bool note_jams(Crowd *crowd, const PersonArray *people) {
    for (size_t i = 0; i < people->count; i++) {
        const Person *person = &people->items[i];
        int stood = person->stalled - (crowds_spread(crowd) ? QUEUING_FRAMES : 0);
        int detour = CLAMP(stood / FRAMES_PER_DETOUR, 0, UINT8_MAX);
        if ((detour > 0 || (crowds_spread(crowd) && person_has_company(crowd, person))) &&
            !routes_add_jam(&crowd->routes, (Jam){person->cell, (uint8_t)detour})) {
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
        if (!note_jams(crowd, &crowd->groups[i].people)) {
            return false;
        }
    }
    routes->next_survey = (crowds_spread(crowd) ? SURVEY_FRAMES : OLD_SURVEY_FRAMES) - 1;
    if (was_clear && routes->jams.count == 0) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(routes->quickest); i++) {
        routes->quickest[i].valid = false;
    }
    routes->delays_map = 0;
    int people =
        (int)crowd_count(crowd) + (crowds_spread(crowd) ? ALLOWANCE / CELLS_PER_PERSON : 0);
    int affordable = grid_size(grid) / CELLS_PER_PERSON / people;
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
    Routes *routes = &crowd->routes;
    CachedField *fields = avoid_jams ? routes->quickest : routes->shortest;
    CachedField *cached = &fields[exit == NONE ? MAX_EXITS : exit];
    DistanceField *field = &cached->field;
    bool marches = avoid_jams && crowds_spread(crowd);
    bool ok =
        !marches || routes->delays_map == scenario->map_fingerprint || routes_renew_delays(crowd);
    if (ok && cached_field_expired(cached, scenario)) {
        ok = (exit == NONE ? field_aim_at_exits(field, &scenario->grid)
                           : aim_at_exit(field, scenario, exit)) &&
             (!marches || field_begin_march(field, routes->delays, routes->detours));
        field->jams = avoid_jams ? routes->detours : NULL;
    }
    return ok && (marches ? field_march_to : field_reach)(field, cell) ? field : NULL;
}
