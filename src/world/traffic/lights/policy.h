/* The values of lights.control. A policy is one small file and one row in lights.c. */
#ifndef WORLD_TRAFFIC_LIGHTS_POLICY_H
#define WORLD_TRAFFIC_LIGHTS_POLICY_H

#include "world/traffic/traffic.h"

typedef struct LightPolicy {
    const char *name;
    /* How many frames from `frame` on the green is sure to last: 0 ends it, and 1 asks again. */
    int (*green_left)(const Traffic *traffic, int junction, int64_t frame);
    /* Optional: frames to add to the junction's offset. */
    int (*delay)(const Traffic *traffic, int junction);
} LightPolicy;

enum {
    LIGHT_POLICY_FIXED,
    LIGHT_POLICY_WAVE,
    LIGHT_POLICY_ADAPTIVE,
    LIGHT_POLICY_PRESSURE,
    LIGHT_POLICY_IDS
};

extern const LightPolicy *const light_policies[LIGHT_POLICY_IDS];
extern const LightPolicy fixed_policy, wave_policy, adaptive_policy, pressure_policy;

/* The fixed policy's rule. After its plan has changed, a signal catches up with the new one. */
int plan_green_left(const Traffic *traffic, int junction, int64_t frame);

/* For a policy that watches the traffic: asks it between min_green and max_green. */
int green_within_bounds(const Traffic *traffic, int junction,
                        bool (*should_switch)(const Traffic *, int));

/* Cells of vehicle within `reach` of a link's end. */
int vehicles_near_end(const Traffic *traffic, int link, int reach);

#endif
