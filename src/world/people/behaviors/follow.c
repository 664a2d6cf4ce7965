/* behavior = follow: the shortest way to a cell beside the nearest leader. The leaders are looked
 * up afresh in every frame, so one who has gone is simply no longer among them. */
#include "world/people/headings.h"
#include "world/people/neighbors.h"

/* Where a leader on foot is going next, or NONE. Followers keep off that cell, or they would wall
 * their leader in. */
static int cell_ahead_of(const Planning *planning, const Person *leader) {
    const Behavior *behavior =
        section_behavior(&planning->crowd->scenario->sections.items[planning->section->leader]);
    bool presses_on = !behavior->stays && !behavior->follows;
    return presses_on ? grid_beside(planning->grid, leader->at, (Direction)leader->direction)
                      : NONE;
}

static bool follow_one_another(const Planning *planning) {
    return planning->people == &planning->crowd->groups[planning->section->leader].people;
}

static void mark_leaders(const Planning *planning, bool marked) {
    const PersonArray *leaders = &planning->crowd->groups[planning->section->leader].people;
    bool are_members = follow_one_another(planning);
    uint8_t mark = are_members ? FOLLOW_MEMBER : FOLLOW_KEPT_FREE;
    for (size_t i = 0; i < leaders->count; i++) {
        const Person *leader = &leaders->items[i];
        int cell = are_members ? leader->cell : cell_ahead_of(planning, leader);
        if (cell != NONE) {
            planning->crowd->follow_marks[cell] = marked ? mark : 0;
        }
    }
}

static bool reset_field(const Planning *planning) {
    bool ok = field_reset(&planning->crowd->field, planning->grid, planning->flags.of);
    planning->crowd->field.shuns_exits = true;
    return ok;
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

/* Makes the cells around every leader the goals of one field, which serves all followers. */
static bool aim_at_leaders(const Planning *planning) {
    const Network *network = &planning->traffic->network;
    const PersonArray *people = &planning->crowd->groups[planning->section->leader].people;
    const VehicleTable *vehicles = &planning->traffic->fleets[planning->section->leader].vehicles;
    bool ok = reset_field(planning);
    for (size_t i = 0; ok && i < people->count; i++) {
        const Person *leader = &people->items[i];
        ok = add_goals_around(planning, leader->cell, cell_ahead_of(planning, leader));
    }
    for (size_t i = 0; i < vehicles->count; i++) {
        Vehicle leader = vehicles_get(vehicles, i);
        for (int part = 0; ok && part < leader.length; part++) {
            int slot = vehicle_slot_behind(network, &leader, part);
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

static bool has_ground_beside(const Grid *grid, const Person *person) {
    bool found = false;
    for (Direction side = EAST; !found && side <= NORTH; side++) {
        found = is_open_ground(grid, walk_target(grid, person->at, side));
    }
    return found;
}

/* Among those who follow one another, marks everyone as trapped for whom another member has free
 * ground beside them. find_way clears the mark if a way leads there. */
static void suspect_trapped(const Planning *planning) {
    PersonArray *people = planning->people;
    size_t with_ground = 0;
    for (size_t i = 0; i < people->count; i++) {
        with_ground += has_ground_beside(planning->grid, &people->items[i]);
    }
    for (size_t i = 0; i < people->count; i++) {
        people->items[i].trapped =
            with_ground > (size_t)has_ground_beside(planning->grid, &people->items[i]);
    }
}

static bool find_way(const Planning *planning, Person *person) {
    Crowd *crowd = planning->crowd;
    DistanceField *field = &crowd->field;
    bool has_own_field = follow_one_another(planning);
    bool ok = has_own_field
                  ? reset_field(planning) && neighbors_fill_field(field, crowd->follow_marks,
                                                                  &crowd->listed, person->cell)
                  : field_reach(field, person->cell);
    bool has_goal = has_own_field ? person->trapped : field->reached.count > 0;
    person->trapped = ok && has_goal && field->distances[person->cell] == DISTANCE_ENDLESS;
    return ok;
}

static void choose_step(const Planning *planning, Person *person) {
    const DistanceField *field = &planning->crowd->field;
    person_descend(planning, person, field);
    bool near_leader = field->distances[person->cell] <= 2 * CROWD_DETOUR;
    if (near_leader && !person_has_step(planning, person) &&
        (planning->crowd->follow_marks[person->cell] & FOLLOW_KEPT_FREE)) {
        person_step_aside(planning, person);
    }
}

static bool plan(const Planning *planning) {
    if (planning->section->leader == NONE) {
        for (size_t i = 0; i < planning->people->count; i++) {
            planning->people->items[i].trapped = false;
        }
        return true;
    }
    mark_leaders(planning, true);
    if (follow_one_another(planning)) {
        suspect_trapped(planning);
    }
    bool ok = (follow_one_another(planning) || aim_at_leaders(planning)) &&
              plan_ways_and_steps(planning, find_way, choose_step);
    mark_leaders(planning, false);
    return ok;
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
