/* Reading a lane eight slots at a time. */
#ifndef WORLD_TRAFFIC_GLANCE_H
#define WORLD_TRAFFIC_GLANCE_H

#include "base/word.h"

enum { GLANCE = WORD_BYTES };

/* The slots from `ahead` on that have none of `flags`; at least `reach` if there are that many. */
static inline int slots_without(uint8_t flags, const uint8_t *ahead, int reach) {
    for (int count = 0;; count += GLANCE) {
        uint64_t seen = word_at(ahead + count) & flags * UINT64_C(0x0101010101010101);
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
