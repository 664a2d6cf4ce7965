/* Measures how long people wait at zebras. It only watches, and changes nobody's way. */
#include "world/query/query.h"

/* So many cells from a zebra, people still count as queuing for it. */
enum { QUEUE_REACH = 2 };

static bool is_zebra(const Grid *grid, Point at, int x, int y) {
    int cell = grid_at_offset(grid, at, x, y);
    return cell != NONE && grid->cells[cell] == MAP_ZEBRA;
}

/* Someone without a goal only counts as waiting for a zebra that they face. */
static bool is_at_zebra(const Grid *grid, const Person *person, bool has_goal) {
    Point aim = direction_steps[person->direction];
    for (int y = -QUEUE_REACH; y <= QUEUE_REACH; y++) {
        for (int x = -QUEUE_REACH; x <= QUEUE_REACH; x++) {
            bool faces = x * aim.y == y * aim.x && x * aim.x + y * aim.y >= 0;
            if ((has_goal || faces) && is_zebra(grid, person->at, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static bool would_walk(const World *world, int section, int index) {
    Reason reason = query_reason(world, query_actor(world, section, index));
    return reason == REASON_RED_LIGHT || reason == REASON_TRAFFIC || reason == REASON_CROWD ||
           reason == REASON_STARTING;
}

/* A step began in this frame if all of it was still to be walked. */
static bool has_left_curb(const Grid *grid, const Person *person) {
    Direction step = person_trail(person, 0);
    return grid->cells[person->cell] == MAP_ZEBRA &&
           person->remaining_step + person->walked + 1 >= step_length(step) &&
           !is_zebra(grid, person->at, -direction_steps[step].x, -direction_steps[step].y);
}

void measure_zebra_waits(World *world) {
    const Scenario *scenario = &world->scenario;
    if (!world->traffic.has_zebras || !rules_have(scenario->rules, RULES_ZEBRA_WAITS)) {
        return;
    }
    for (int i = 0; i < (int)scenario->sections.count; i++) {
        const PersonArray *people = &world->crowd.groups[i].people;
        const Behavior *behavior = section_behavior(&scenario->sections.items[i]);
        for (int j = 0; !behavior->stays && j < (int)people->count; j++) {
            const Person *person = &people->items[j];
            if (person->walked > 0) {
                world->totals.of[TOTAL_ZEBRA_CROSSINGS] += has_left_curb(&scenario->grid, person);
            } else if (is_at_zebra(&scenario->grid, person, behavior->has_goal)) {
                world->totals.of[TOTAL_ZEBRA_WAIT_FRAMES] += would_walk(world, i, j);
            }
        }
    }
}
