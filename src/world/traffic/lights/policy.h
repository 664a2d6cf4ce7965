/* The values of lights.control. A policy is one file here and one row of LIGHT_POLICIES. */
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

/* In the order of the help and the slider. */
#define LIGHT_POLICIES(ROW)                                                                        \
    ROW(fixed_policy)                                                                              \
    ROW(wave_policy)                                                                               \
    ROW(adaptive_policy)                                                                           \
    ROW(pressure_policy)

#define DECLARE_POLICY(policy)                                                                     \
    extern const LightPolicy policy; // NOLINT(bugprone-macro-parentheses)
LIGHT_POLICIES(DECLARE_POLICY)

/* The name for a value of lights.control, or NULL beyond the last. */
const char *light_policy_name(int control);
enum { LIGHT_POLICY_IDS = 4 };
extern const LightPolicy *const light_policies[];

/* The fixed policy's rule. After its plan has changed, a signal catches up with the new one. */
int plan_green_left(const Traffic *traffic, int junction, int64_t frame);

/* A green_left for a policy that watches the traffic: the green lasts at least min_green and at
 * most max_green frames, and in between until `should_switch` says so. */
int green_within_bounds(const Traffic *traffic, int junction,
                        bool (*should_switch)(const Traffic *, int));

/* Cells of vehicle within `reach` of a link's end. */
int vehicles_near_end(const Traffic *traffic, int link, int reach);

#endif
