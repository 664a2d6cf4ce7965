/* behavior = commute: to the nearest stop that a line serves, and from the bus to the nearest
 * exit. The ride between is transit.c's. */

#include "world/people/steps.h"
#include "world/transit/transit.h"

static bool aim_at_stops(const Planning *planning, DistanceField *field) {
    bool ok = field_reset(field, planning->grid, NULL);
    for (size_t i = 0; i < planning->crowd->scenario->sections.count; i++) {
        const Line *line = &planning->traffic->fleets[i].line;
        for (int stop = 0; ok && stop < line->count; stop++) {
            ok = line->stops[stop].slot == NONE || field_add_goal(field, line->stops[stop].cell);
        }
    }
    return ok;
}

/* Whether every step toward the goal is taken by a person, rather than closed by the traffic. */
static bool is_boxed_in(const Planning *planning, const Person *person,
                        const DistanceField *field) {
    Distance here = field->distances[person->cell];
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int cell = walk_target(planning->grid, person->at, direction);
        if (cell != NONE && field->distances[cell] < here &&
            !crowd_has_person(planning->crowd, cell)) {
            return false;
        }
    }
    return true;
}

static bool find_way(const Planning *planning, Person *person) {
    int32_t *leg = &person->memory[CURRENT_LEG];
    if (*leg == LEG_DETOUR) { /* left over from `walk`, under older rules */
        person->memory[COMMUTER_WAITED] = 0;
    }
    Crowd *crowd = planning->crowd;
    DistanceField *field = *leg == LEG_TO_EXIT ? &crowd->to_exits.field : &crowd->to_stops.field;
    crowd->way = field;
    if (!field_reach(field, person->cell)) {
        return false;
    }
    Distance distance = field->distances[person->cell];
    person->trapped = distance == DISTANCE_ENDLESS;
    if (*leg != LEG_TO_EXIT) {
        bool at_stop = distance <= PLATFORM_REACH && is_open_ground(planning->grid, person->cell);
        *leg = at_stop ? LEG_WAITING : LEG_TO_STOP;
    }
    return true;
}

static void choose_step(const Planning *planning, Person *person) {
    const DistanceField *field = planning->crowd->way;
    bool waits = person->memory[CURRENT_LEG] == LEG_WAITING;
    /* Those who wait close up, but leave the stop itself free for getting off. */
    if (waits && field->distances[person->cell] <= DISTANCE_DIAGONAL) {
        return;
    }
    person_descend(planning, person, field);
    /* By chance, so that two who meet head-on do not both give way. */
    bool gives_way = random_mix(person_random_bits(planning, person)) & 1;
    if (!person_has_step(planning, person) && !waits && gives_way &&
        is_boxed_in(planning, person, field)) {
        person_step_aside(planning, person);
    }
}

static bool plan(const Planning *planning) {
    Crowd *crowd = planning->crowd;
    return (!cached_field_expired(&crowd->to_stops, crowd->scenario) ||
            aim_at_stops(planning, &crowd->to_stops.field)) &&
           (!cached_field_expired(&crowd->to_exits, crowd->scenario) ||
            field_aim_at_exits(&crowd->to_exits.field, planning->grid)) &&
           plan_ways_and_steps(planning, find_way, choose_step);
}

const Behavior commute_behavior = {
    .name = "commute",
    .label = N_("Commute"),
    .costume =
        {.color = 0xff2a9db0U, .shoulders = 0.05F, .hem = 0.05F, .radius = 0.11F, .bag = true},
    .plan = plan,
    .has_goal = true,
    .passes = true,
    .takes_bus = true,
};
