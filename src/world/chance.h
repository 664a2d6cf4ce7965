/* The world's random numbers: each depends on the seed, the frame, what it is for, and whom. */
#ifndef WORLD_CHANCE_H
#define WORLD_CHANCE_H

#include "base/random.h"
#include "world/grid.h"

/* Add at the end only: the numbers are part of every key. */
typedef enum Purpose {
    PURPOSE_PLACE,
    PURPOSE_DAWDLE,
    PURPOSE_ROUTE,
    PURPOSE_PRECEDENCE,
    PURPOSE_STEP,
    PURPOSE_CONFLICT,
    PURPOSE_LANE,
    PURPOSE_INFLOW,
    PURPOSE_SOURCE,
    PURPOSE_TRIP,
    PURPOSE_HESITATE,
    PURPOSE_TRAITS,
    PURPOSE_ORDER,
    PURPOSE_SCRIPT,
    PURPOSE_DEPARTURE,
    PURPOSE_JOURNEY,
    PURPOSE_PULL_OUT,
    PURPOSE_GROWTH,
    PURPOSE_COMMUTE,
    PURPOSE_REWARD,
} Purpose;
_Static_assert(PURPOSE_ORDER == 12, "recordings depend on these numbers");

/* One frame of one run. */
typedef struct Moment {
    int64_t seed, frame;
} Moment;

/* Work it out once for a loop, then draw with chance_for. */
static inline uint64_t chance_key(Moment now, Purpose purpose) {
    return random_key(random_key(random_key(0, (uint64_t)now.seed), (uint64_t)now.frame), purpose);
}

static inline uint64_t chance_for(uint64_t key, int whom) {
    return random_key(key, (uint64_t)whom);
}

static inline Point chance_point(Area area, RandomStream *random) {
    Point point = area.low;
    point.x += (int)random_below(random, (uint64_t)area.high.x - (uint64_t)area.low.x + 1);
    point.y += (int)random_below(random, (uint64_t)area.high.y - (uint64_t)area.low.y + 1);
    return point;
}

/* How many arrive in a frame, if `rate` / CERTAIN do on average. */
static inline int64_t chance_arrivals(uint64_t bits, int64_t rate) {
    return rate / CERTAIN + random_chance(bits, rate % CERTAIN);
}

#endif
