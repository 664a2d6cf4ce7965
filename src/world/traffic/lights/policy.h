/* The values of lights.control. A policy is one file here and one row in lights.c. */
#ifndef WORLD_TRAFFIC_LIGHTS_POLICY_H
#define WORLD_TRAFFIC_LIGHTS_POLICY_H

#include "world/traffic/traffic.h"

/* All but the name may be left out. */
typedef struct LightPolicy {
    const char *name; /* as a .town file spells it */
    /* Whether to end the green. It is asked in each frame between min_green and max_green. A policy
     * without it goes by the clock. */
    bool (*should_switch)(const Traffic *traffic, int junction);
    /* Frames to add to the junction's offset. */
    int (*delay)(const Traffic *traffic, int junction);
} LightPolicy;

/* The policy and its name for a value of lights.control, or NULL beyond the last. */
const LightPolicy *light_policy(int control);
const char *light_policy_name(int control);

/* Cells of vehicle within `reach` of a link's end. */
int vehicles_near_end(const Traffic *traffic, int link, int reach);

#endif
