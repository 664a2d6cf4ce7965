/* How one section's drivers behave in one frame, worked out once for each speed. */
#ifndef WORLD_TRAFFIC_REFLEXES_H
#define WORLD_TRAFFIC_REFLEXES_H

#include "world/scenario/section.h"

/* Drivers look so many frames ahead, so that others can give way to them in time. */
enum { FRAMES_IN_SIGHT = 2 };

typedef struct Reflex {
    int64_t dawdle;
    uint8_t wanted;       /* the next speed, on an open road */
    uint8_t sight;        /* cells that it looks ahead */
    uint8_t brakes_below; /* being held to less than this lights its brake lights */
} Reflex;

typedef struct Reflexes {
    uint64_t dawdle_key;
    Reflex at[MAX_SPEED + 1]; /* by the speed that a driver has */
} Reflexes;

#endif
