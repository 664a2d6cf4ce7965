/* Someone who stands on a zebra holds up the traffic, and that traffic may be what they are waiting
 * for. So after a while they go back, and those at the curb make room, whatever their behavior. */
#include "world/people/steps.h"

/* Those behind have to make room too, or the one at the curb has nowhere to go. */
enum { PATIENCE = 8, CURB_REACH = 3 };

static bool blocks_curb(const Planning *planning, const Person *person) {
    for (int y = -CURB_REACH; y <= CURB_REACH; y++) {
        for (int x = -CURB_REACH; x <= CURB_REACH; x++) {
            int cell = grid_at_offset(planning->grid, person->at, x, y);
            if (cell != NONE && planning->grid->cells[cell] == MAP_ZEBRA &&
                crowd_has_person(planning->crowd, cell)) {
                return true;
            }
        }
    }
    return false;
}

static void leave_zebra(const Planning *planning, Person *person) {
    person->yielding = 0;
    person_step_aside(planning, person);
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        open |= (unsigned)(person_open_target(planning, person, direction) != NONE) << direction;
    }
    if (!person_has_step(planning, person) && open) {
        person_try_step(planning, person,
                        pick_direction(open, chance_for(planning->key, person->id)));
    }
    /* For a random while, or two who face each other could give way in step for ever. */
    person->yielding =
        (uint8_t)(PATIENCE / 2 +
                  random_pick(random_mix(chance_for(planning->key, person->id)), PATIENCE / 2));
}

void people_clear_zebras(const Planning *planning) {
    for (size_t i = 0; i < planning->people->count; i++) {
        Person *person = &planning->people->items[i];
        if (person->yielding > 0) {
            person->yielding--;
        }
        if ((person->stalled < PATIENCE && !person->trapped) || person_has_step(planning, person) ||
            !person_is_ready(planning, person)) {
            continue;
        }
        if (planning->grid->cells[person->cell] == MAP_ZEBRA) {
            leave_zebra(planning, person);
        } else if (blocks_curb(planning, person)) {
            person_step_aside(planning, person);
        }
    }
}
