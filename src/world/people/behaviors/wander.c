/* behavior = wander: a random direction for five steps, then a new one. A blocked step counts. */
#include "world/people/steps.h"

enum { STEPS_PER_DRAW = 5 };

static bool plan(const Planning *planning) {
    const Person *end = planning->people->items + planning->people->count;
    for (Person *person = planning->people->items; person < end; person++) {
        person_prefetch(planning, person);
        if (!person_is_ready(planning, person)) {
            continue;
        }
        Direction direction = (Direction)person->direction;
        if (person->steps_left == 0) {
            direction =
                (Direction)random_pick(chance_for(planning->key, person->id), STRAIGHT_DIRECTIONS);
            person->steps_left = STEPS_PER_DRAW;
        }
        person->steps_left--;
        person_try_step(planning, person, direction);
    }
    return true;
}

const Behavior wander_behavior = {
    .name = "wander",
    .label = N_("Wander"),
    .costume = {.color = 0xfff08a3cU, .shoulders = 0.04F, .hem = 0.04F, .radius = 0.19F},
    .plan = plan,
    .roams = true,
};
