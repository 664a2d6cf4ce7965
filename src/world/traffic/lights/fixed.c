/* control = fixed: the lights go by the clock, whatever the traffic. */
#include "world/traffic/lights/policy.h"

const LightPolicy fixed_policy = {.name = "fixed"};
