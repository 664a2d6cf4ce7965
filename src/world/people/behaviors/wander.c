/* behavior = wander: five steps in a random direction, then a new one. A blocked step counts. */
#include "world/people/steps.h"

enum { STEPS_PER_DIRECTION = 5 };
enum { STEPS_LEFT }; /* what a wanderer keeps in Person.memory */

static void choose_step(const Planning *planning, Person *person) {
    if (person->memory[STEPS_LEFT] <= 0) {
        person_turn_at_random(planning, person);
        person->memory[STEPS_LEFT] = STEPS_PER_DIRECTION;
    }
    person_try_step_ahead(planning, person);
    person->memory[STEPS_LEFT]--;
}

/* Called in every frame, for each group of wanderers. */
static bool plan(const Planning *planning) {
    return plan_steps(planning, choose_step);
}

const Behavior wander_behavior = {
    .name = "wander",
    .label = N_("Wander"),
    .costume = {.color = 0xfff08a3cU, .shoulders = 0.04F, .hem = 0.04F, .radius = 0.19F},
    .plan = plan,
    .roams = true,
};
