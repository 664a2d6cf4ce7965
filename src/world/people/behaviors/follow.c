/* behavior = follow: the shortest way to a cell beside the nearest leader. The leaders are looked
 * up afresh in every frame, so one who has gone is simply no longer among them. */
#include "world/people/headings.h"

/* Where a leader on foot is going next, or NONE. Followers keep off that cell, or they would wall
 * their leader in. */
static int cell_ahead_of(const Planning *planning, const Person *leader) {
    const Behavior *behavior =
        section_behavior(&planning->crowd->scenario->sections.items[planning->section->leader]);
    bool presses_on = !behavior->stays && !behavior->follows;
    return presses_on ? grid_beside(planning->grid, leader->at, (Direction)leader->direction)
                      : NONE;
}

static bool is_in_the_way(const Planning *planning, const Person *follower) {
    const PersonArray *leaders = &planning->crowd->groups[planning->section->leader].people;
    for (size_t i = 0; i < leaders->count; i++) {
        if (cell_ahead_of(planning, &leaders->items[i]) == follower->cell) {
            return true;
        }
    }
    return false;
}

/* Followers do not come to rest on the road, nor on an exit. */
static bool add_goals_around(const Planning *planning, int cell, int kept_free) {
    const Grid *grid = planning->grid;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        int goal = walk_target(grid, grid_point(grid, cell), direction);
        if (goal != kept_free && is_open_ground(grid, goal) &&
            !field_add_goal(&planning->crowd->field, goal)) {
            return false;
        }
    }
    return true;
}

/* Makes the cells around every leader the field's goals. Nobody is their own leader. */
static bool aim_at_leaders(const Planning *planning, const Person *follower) {
    const Network *network = &planning->traffic->network;
    const PersonArray *people = &planning->crowd->groups[planning->section->leader].people;
    const VehicleArray *vehicles = &planning->traffic->fleets[planning->section->leader].vehicles;
    bool ok = field_reset(&planning->crowd->field, planning->grid, planning->flags.of);
    planning->crowd->field.shuns_exits = true;
    for (size_t i = 0; ok && i < people->count; i++) {
        ok = &people->items[i] == follower ||
             add_goals_around(planning, people->items[i].cell,
                              cell_ahead_of(planning, &people->items[i]));
    }
    for (size_t i = 0; i < vehicles->count; i++) {
        for (int part = 0; ok && part < vehicles->items[i].length; part++) {
            int slot = vehicle_slot_behind(network, &vehicles->items[i], part);
            ok = add_goals_around(planning, slot_cell(network, slot), NONE);
        }
    }
    return ok;
}

static bool show_headings(const Planning *planning) {
    for (size_t i = 0; i < planning->people->count; i++) {
        planning->crowd->headings[planning->people->items[i].cell] = HEADING_FOLLOWER;
    }
    return true;
}

static bool find_way(const Planning *planning, Person *person) {
    DistanceField *field = &planning->crowd->field;
    /* The field of the group's first person serves all, unless they follow each other. */
    bool needs_field =
        person == planning->people->items ||
        planning->people == &planning->crowd->groups[planning->section->leader].people;
    if ((needs_field && !aim_at_leaders(planning, person)) || !field_reach(field, person->cell)) {
        return false;
    }
    person->trapped =
        field->reached.count > 0 && field->distances[person->cell] == DISTANCE_ENDLESS;
    return true;
}

static bool choose_step(const Planning *planning, Person *person) {
    const DistanceField *field = &planning->crowd->field;
    person_descend(planning, person, field);
    bool near_leader = field->distances[person->cell] <= 2 * CROWD_DETOUR;
    if (near_leader && !person_has_step(planning, person) && is_in_the_way(planning, person)) {
        person_step_aside(planning, person);
    }
    return true;
}

static bool plan(const Planning *planning) {
    bool has_leader = planning->section->leader != NONE;
    for (size_t i = 0; !has_leader && i < planning->people->count; i++) {
        planning->people->items[i].trapped = false;
    }
    return !has_leader || plan_each(planning, find_way, choose_step);
}

const Behavior follow_behavior = {
    .name = "follow",
    .label = N_("Follow"),
    .costume = {.color = 0xff8e5fd0U, .shoulders = 0.02F, .hem = 0.23F, .radius = 0.05F},
    .plan = plan,
    .show_headings = show_headings,
    .own_setting = SETTING_FOLLOWS,
    .has_goal = true,
    .follows = true,
};
