/* behavior = wander: a random direction for five steps, then a new one. A blocked step counts. */
#include "world/people/steps.h"

enum { STEPS_PER_DIRECTION = 5 };
enum { STEPS_LEFT }; /* its slot in Person.memory */

static bool choose_step(const Planning *planning, Person *person) {
    Direction direction = (Direction)person->direction;
    if (person->memory[STEPS_LEFT] <= 0) {
        direction =
            (Direction)random_pick(person_random_bits(planning, person), STRAIGHT_DIRECTIONS);
        person->memory[STEPS_LEFT] = STEPS_PER_DIRECTION;
    }
    person->memory[STEPS_LEFT]--;
    person_try_step(planning, person, direction);
    return true;
}

static bool plan(const Planning *planning) {
    return plan_each(planning, NULL, choose_step);
}

const Behavior wander_behavior = {
    .name = "wander",
    .label = N_("Wander"),
    .costume = {.color = 0xfff08a3cU, .shoulders = 0.04F, .hem = 0.04F, .radius = 0.19F},
    .plan = plan,
    .roams = true,
};
