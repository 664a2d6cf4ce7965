/* Reading a lane eight slots at a time. */
#ifndef WORLD_TRAFFIC_GLANCE_H
#define WORLD_TRAFFIC_GLANCE_H

#include "base/common.h"

enum { GLANCE = 8 };

/* The same flags in each of a glance's slots. */
static inline uint64_t in_every_slot(uint8_t flags) {
    return flags * UINT64_C(0x0101010101010101);
}

/* Eight slots as one number, the nearest lowest. Compilers make this a single load. */
static inline uint64_t glance(const uint8_t *track) {
    return (uint64_t)track[0] | (uint64_t)track[1] << 8 | (uint64_t)track[2] << 16 |
           (uint64_t)track[3] << 24 | (uint64_t)track[4] << 32 | (uint64_t)track[5] << 40 |
           (uint64_t)track[6] << 48 | (uint64_t)track[7] << 56;
}

/* The slots from `ahead` on that have none of `flags`; at least `reach` if there are that many. */
static inline int slots_without(uint8_t flags, const uint8_t *ahead, int reach) {
    for (int count = 0;; count += GLANCE) {
        uint64_t seen = glance(ahead + count) & in_every_slot(flags);
        if (count + GLANCE > reach) {
            /* The extra bit ends the count at the last slot, which saves a branch that is hard to
             * guess. */
            return count + (int)((unsigned)__builtin_ctzll(seen | UINT64_C(1) << 63) / 8);
        }
        if (seen) {
            return count + (int)((unsigned)__builtin_ctzll(seen) / 8);
        }
    }
}

#endif
