/* Reading eight bytes at once, with the same result on every processor. */
#ifndef BASE_WORD_H
#define BASE_WORD_H

#include "base/common.h"

enum { WORD_BYTES = 8 };

/* The first byte is the lowest. Compilers make this a single load. */
static inline uint64_t word_at(const uint8_t *bytes) {
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

#endif
