/* control = fixed: the lights go by the clock, whatever the traffic. */
#include "world/traffic/lights/policy.h"

int plan_green_left(const Traffic *traffic, int junction, int64_t frame) {
    const Signal *signal = &traffic->signals[junction];
    const LightPlan *plan = &signal->plan;
    int since_start = plan_time_since(plan, plan_green_start(plan, signal->axis), frame);
    /* After a change of plan, a green that has come a little early waits for its time. */
    bool about_to_start = since_start >= plan_cycle(plan) - plan_clearance(plan);
    return about_to_start ? 1 : MAX(plan->green[signal->axis] - since_start, 0);
}

const LightPolicy fixed_policy = {"fixed", plan_green_left, NULL};
