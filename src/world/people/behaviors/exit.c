/* behavior = exit: the quickest way to their own exit, or to any if that one cannot be reached. */
#include "world/people/headings.h"

/* NULL when memory runs out. `exit` is set to the one that the field leads to. */
static const DistanceField *way_out(const Planning *planning, int cell, bool avoid_jams,
                                    int *exit) {
    *exit = planning->section->exit;
    const DistanceField *field = routes_from(planning->crowd, cell, *exit, avoid_jams);
    if (field && field->distances[cell] == DISTANCE_ENDLESS) {
        *exit = NONE;
        field = routes_from(planning->crowd, cell, NONE, avoid_jams);
    }
    return field;
}

static bool anyone_has_own_exit(const Scenario *scenario) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (scenario->sections.items[i].exit != NONE) {
            return true;
        }
    }
    return false;
}

/* Headings follow the shortest way, since the quickest one swerves with every queue. */
static bool show_headings(const Planning *planning) {
    bool needed = anyone_has_own_exit(planning->crowd->scenario);
    for (size_t i = 0; needed && i < planning->people->count; i++) {
        const Person *person = &planning->people->items[i];
        int exit;
        const DistanceField *field = way_out(planning, person->cell, false, &exit);
        if (!field) {
            return false;
        }
        Direction way = field_downhill(field, person->at);
        if (way != NO_DIRECTION && !person_is_delayed(planning, person)) {
            planning->crowd->headings[person->cell] = heading_out(way, exit);
        }
    }
    return true;
}

static bool find_way(const Planning *planning, Person *person) {
    int exit;
    const DistanceField *field = way_out(planning, person->cell, true, &exit);
    person->trapped = field && field->distances[person->cell] == DISTANCE_ENDLESS;
    planning->crowd->way = field;
    return field != NULL;
}

static void choose_step(const Planning *planning, Person *person) {
    const Walker walker = {planning, person, planning->crowd->headings[person->cell]};
    if (person->trapped) {
        return;
    }
    if (!planning->passes && walker.heading && walker_sees_oncoming(&walker, person->at)) {
        walker_keep_right(&walker); /* under older rules; it keeps them from a door on the left */
    } else {
        person_descend(planning, person, planning->crowd->way);
    }
}

static bool plan(const Planning *planning) {
    return plan_ways_and_steps(planning, find_way, choose_step);
}

const Behavior exit_behavior = {
    .name = "exit",
    .label = N_("Leave"),
    .count_label = N_("Still inside"),
    .costume = {.color = 0xffe2574cU, .shoulders = 0.13F, .hem = 0.07F, .radius = 0.11F},
    .plan = plan,
    .show_headings = show_headings,
    .own_setting = SETTING_EXIT,
    .crowding = true,
    .has_goal = true,
    .passes = true,
    .avoids_jams = true,
};
