/* The controller of one junction's lights. The two axes take turns, each going through the
 * stages in order. */
#ifndef WORLD_TRAFFIC_LIGHTS_SIGNAL_H
#define WORLD_TRAFFIC_LIGHTS_SIGNAL_H

#include "world/grid.h"

/* The arrow is green for turning across the oncoming traffic, and red for all else. */
typedef enum LightColor {
    LIGHT_GREEN,
    LIGHT_AMBER,
    LIGHT_RED,
    LIGHT_RED_AMBER,
    LIGHT_ARROW
} LightColor;

/* The numbers of Axis and Stage are written into the rows, so they must never change. */
typedef enum Axis { AXIS_NORTH_SOUTH = 0, AXIS_EAST_WEST = 1, AXES } Axis;
/* During STAGE_RED_AMBER it is the other axis that shows red with amber. */
typedef enum Stage {
    STAGE_GREEN = 0,
    STAGE_AMBER = 1,
    STAGE_ALL_RED = 2,
    STAGE_RED_AMBER = 3,
    STAGE_ARROW = 4, /* it comes between amber and all red */
    STAGES
} Stage;

/* The [lights] settings that apply to one junction. */
typedef struct LightPlan {
    int control;
    int script; /* the section whose script ends the greens in place of `control`, or NONE */
    int green[AXES];
    int amber, green_left, all_red, red_amber, offset;
    int min_green, max_green;
    int wave_direction;
    int64_t wave_speed; /* 0 for the cars' own pace */
} LightPlan;

typedef struct Signal {
    LightPlan plan;
    Axis axis; /* whose turn it is */
    Stage stage;
    int elapsed;        /* frames of this stage that are over */
    int64_t next_check; /* a cache: the stage is sure to last until this frame */
} Signal;

/* The frames between two greens. */
static inline int plan_clearance(const LightPlan *plan) {
    return plan->amber + plan->green_left + plan->all_red + plan->red_amber;
}

static inline int plan_cycle(const LightPlan *plan) {
    return plan->green[AXIS_NORTH_SOUTH] + plan->green[AXIS_EAST_WEST] +
           AXES * plan_clearance(plan);
}

/* When in the cycle an axis turns green. */
static inline int plan_green_start(const LightPlan *plan, Axis axis) {
    return axis == AXIS_NORTH_SOUTH ? 0 : plan->green[AXIS_NORTH_SOUTH] + plan_clearance(plan);
}

/* The frames since the plan was last at the place `start` of its cycle. */
static inline int plan_time_since(const LightPlan *plan, int start, int64_t frame) {
    int cycle = plan_cycle(plan);
    return (int)(((frame - plan->offset - start) % cycle + cycle) % cycle);
}

static inline Axis axis_of(Direction direction) {
    return direction == EAST || direction == WEST ? AXIS_EAST_WEST : AXIS_NORTH_SOUTH;
}

static inline Axis axis_across(Axis axis) {
    return axis == AXIS_EAST_WEST ? AXIS_NORTH_SOUTH : AXIS_EAST_WEST;
}

#endif
