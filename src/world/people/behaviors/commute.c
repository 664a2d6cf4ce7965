/* behavior = commute: to the nearest stop that a line serves, and from the bus to the nearest
 * exit. The ride between is transit.c's. */
#include "world/people/behaviors/commute.h"

#include "world/people/steps.h"
#include "world/transit/transit.h"

static bool aim_at_exits(const Planning *planning, Field *field) {
    return field_aim_at_exits(field, planning->grid);
}

static bool aim_at_stops(const Planning *planning, Field *field) {
    bool ok = field_reset(field, planning->grid, NULL);
    for (size_t i = 0; i < planning->crowd->scenario->sections.count; i++) {
        const Line *line = &planning->traffic->fleets[i].line;
        for (int stop = 0; ok && stop < line->count; stop++) {
            ok = line->stops[stop].slot == NONE || field_add_goal(field, line->stops[stop].cell);
        }
    }
    return ok;
}

static bool refresh(const Planning *planning, FixedField *fixed,
                    bool (*aim)(const Planning *, Field *)) {
    return !fixed_field_expired(fixed, planning->crowd->scenario) || aim(planning, &fixed->field);
}

/* Whether every step toward the goal is taken by a person, rather than closed by the traffic. */
static bool is_boxed_in(const Planning *planning, const Person *person, const Field *field) {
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

static void walk(const Planning *planning, Person *person, const Field *field) {
    person_descend(planning, person, field);
    /* By chance, so that two who meet head-on do not both give way. */
    bool gives_way = random_mix(chance_for(planning->key, person->id)) & 1;
    if (!person_has_step(planning, person) && person->leg != LEG_WAITING && gives_way &&
        is_boxed_in(planning, person, field)) {
        person_step_aside(planning, person);
    }
}

static bool plan(const Planning *planning) {
    Crowd *crowd = planning->crowd;
    if (!refresh(planning, &crowd->to_stops, aim_at_stops) ||
        !refresh(planning, &crowd->to_exits, aim_at_exits)) {
        return false;
    }
    for (size_t i = 0; i < planning->people->count; i++) {
        Person *person = &planning->people->items[i];
        person_end_detour(person); /* its behavior may have been changed */
        Field *field = person->leg == LEG_TO_EXIT ? &crowd->to_exits.field : &crowd->to_stops.field;
        int cell = person->cell;
        if (!field_reach(field, cell)) {
            return false;
        }
        Distance distance = field->distances[cell];
        person->trapped = distance == DISTANCE_ENDLESS;
        if (person->leg != LEG_TO_EXIT) {
            person->leg = distance <= PLATFORM_REACH && is_open_ground(planning->grid, cell)
                              ? LEG_WAITING
                              : LEG_TO_STOP;
        }
        /* Those who wait close up, but leave the stop itself free for getting off. */
        bool settled = person->leg == LEG_WAITING && distance <= DISTANCE_DIAGONAL;
        if (!settled && person_is_ready(planning, person)) {
            walk(planning, person, field);
        }
    }
    return true;
}

const Behavior commute_behavior = {
    .name = "commute",
    .label = N_("Commute"),
    .costume =
        {.color = 0xff2a9db0U, .shoulders = 0.05F, .hem = 0.05F, .radius = 0.11F, .bag = true},
    .plan = plan,
    .has_goal = true,
    .takes_bus = true,
};
