/* behavior = stand: no step, ever. */
#include "world/people/behavior.h"

static bool plan(const Planning *planning) {
    (void)planning;
    return true;
}

const Behavior stand_behavior = {"stand", plan, NULL, false};
