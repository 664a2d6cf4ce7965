/* Making way. People only step onto free cells, so a crowd that presses on from all sides can wall
 * someone in for good, as followers do their leader or a queue the walker in its corner. So when
 * someone who goes first has been held up for long, those around back away and hold back for a
 * while. The longer it lasts, the wider the circle, until it reaches the crowd's edge. */
#include "world/people/headings.h"

enum { MAX_RADIUS = 100 }; /* cells */

/* Frames for which people still hold back after the last request, and for how many of those they
 * keep retreating. A group has to let a whole stream pass, and followers just one person. */
enum { GROUP_HOLDS = 64, FOLLOWER_HOLDS = 6, RETREAT_FRAMES = 6 };

/* Frames of standing before others make way even in the open, and before any exit will do. */
enum { PATIENCE_IN_THE_OPEN = 64, DESPERATE_FRAMES = 100 };

static Heading heading_beside(const Planning *planning, const Person *person, Direction side) {
    int cell = grid_beside(planning->grid, person->at, side);
    return cell == NONE ? 0 : planning->crowd->headings[cell];
}

/* Whoever is leaving a corner goes before those who queue to get in. Groups that meet head-on take
 * turns only under older rules, in which they cannot squeeze past each other. */
static bool beats_oncoming(const Planning *planning, const Person *person, Heading own) {
    if (heading_goal(own) == GOAL_DETOUR) {
        int faced = heading_goal(heading_beside(planning, person, (Direction)person->direction));
        return faced != 0 && faced != GOAL_DETOUR;
    }
    Heading ahead = heading_beside(planning, person, heading_direction(own));
    if (planning->passes || !own || !headings_oppose(own, ahead) ||
        !heading_goes_first(planning, own, ahead)) {
        return false;
    }
    /* Where there is room, keeping right sorts crowds better, so it gets its time. */
    const Walker walker = {planning, NULL, own};
    return person->stalled >= PATIENCE_IN_THE_OPEN || walker_nears_gap(&walker, person->at, 1);
}

static bool is_follower_beside(const Planning *planning, const Person *person, Direction side) {
    return heading_beside(planning, person, side) == HEADING_FOLLOWER;
}

static bool is_walled_in_by_followers(const Planning *planning, const Person *person) {
    bool followers = false;
    for (Direction side = EAST; side <= NORTH; side++) {
        if (person_open_target(planning, person, side) != NONE) {
            return false;
        }
        followers |= is_follower_beside(planning, person, side);
    }
    return followers;
}

/* Whether a follower stands where the person wants to go. */
static bool waits_for_follower(const Planning *planning, const Person *person, Heading own) {
    const Behavior *behavior = section_behavior(planning->section);
    bool wants_only_ahead = behavior->goes_straight && heading_goal(own) != GOAL_DETOUR;
    return (own && is_follower_beside(planning, person, heading_direction(own))) ||
           (!wants_only_ahead &&
            is_follower_beside(planning, person, (Direction)person->direction)) ||
           (behavior->roams && is_walled_in_by_followers(planning, person));
}

bool people_note_held_up(const Planning *planning) {
    Crowd *crowd = planning->crowd;
    bool takes_bus = section_behavior(planning->section)->takes_bus;
    for (size_t i = 0; i < planning->people->count; i++) {
        const Person *person = &planning->people->items[i];
        if (person->stalled < HELD_UP_AFTER ||
            (takes_bus && person->memory[CURRENT_LEG] == LEG_WAITING) ||
            !person_is_ready(planning, person)) {
            continue;
        }
        Heading own = crowd->headings[person->cell];
        HeldUp one = {person->cell, beats_oncoming(planning, person, own) ? heading_goal(own) : 0,
                      MIN(person->stalled - HELD_UP_AFTER + 2, MAX_RADIUS)};
        if ((one.goal || waits_for_follower(planning, person, own)) &&
            !ARRAY_PUSH(&crowd->held_up, one)) {
            return false;
        }
    }
    return true;
}

/* Fills the field so that it is below MAX_RADIUS exactly where people with that goal must make
 * way, and rises away from whoever is held up. Followers (goal 0) make way for everyone. */
static bool measure_circles(const Planning *planning, int goal) {
    Crowd *crowd = planning->crowd;
    bool ok = field_reset(&crowd->field, planning->grid, NULL);
    for (size_t i = 0; ok && i < crowd->held_up.count; i++) {
        HeldUp one = crowd->held_up.items[i];
        if (!goal || (one.goal && one.goal != goal)) {
            ok = field_add_start(&crowd->field, one.cell,
                                 (MAX_RADIUS - one.radius) * DISTANCE_STRAIGHT);
        }
    }
    return ok && field_spread(&crowd->field, MAX_RADIUS * DISTANCE_STRAIGHT);
}

/* Someone who is cornered in front of an exit takes it in the end, even if it is not their own. */
static void back_away(const Planning *planning, Person *person) {
    const Distance *distances = planning->crowd->field.distances;
    unsigned ground = 0;
    unsigned exits = 0;
    bool cornered = person->stalled >= DESPERATE_FRAMES;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int cell = walk_target(planning->grid, person->at, direction);
        if (cell != NONE && distances[cell] > distances[person->cell]) {
            bool is_exit = planning->grid->cells[cell] == MAP_EXIT;
            bool open = person_open_target(planning, person, direction) != NONE;
            exits |= (unsigned)(open && is_exit) << direction;
            ground |= (unsigned)(open && !is_exit) << direction;
            cornered &= is_exit;
        }
    }
    person_try_any_step(planning, person, cornered ? exits : ground);
}

static void keep_retreating(const Planning *planning, Person *person) {
    Direction direction = (Direction)person->direction;
    if (person->stalled == 0 &&
        is_open_ground(planning->grid, person_open_target(planning, person, direction))) {
        person_try_step(planning, person, direction);
    }
}

bool people_make_way(const Planning *planning) {
    Crowd *crowd = planning->crowd;
    int measured_for = NONE;
    for (size_t i = 0; i < planning->people->count; i++) {
        Person *person = &planning->people->items[i];
        Heading heading = crowd->headings[person->cell];
        bool asked = heading && crowd->held_up.count > 0;
        if (asked && measured_for != heading_goal(heading)) {
            measured_for = heading_goal(heading);
            if (!measure_circles(planning, measured_for)) {
                return false;
            }
        }
        asked = asked && crowd->field.distances[person->cell] < MAX_RADIUS * DISTANCE_STRAIGHT;
        int frames = heading == HEADING_FOLLOWER ? FOLLOWER_HOLDS : GROUP_HOLDS;
        int32_t *holds_back = &person->memory[HOLDS_BACK];
        *holds_back = asked ? frames : MAX(*holds_back, 1) - 1;
        if (*holds_back > frames - RETREAT_FRAMES && person_is_ready(planning, person)) {
            (asked ? back_away : keep_retreating)(planning, person);
        }
    }
    return true;
}
