/* Interval arithmetic (Moore, 1966) on whole numbers. A range may be open at either end, and the
 * result of an operation contains every value that members of its operands could give. */
#ifndef DICE_ANALYSIS_RANGE_H
#define DICE_ANALYSIS_RANGE_H

#include "base/common.h"

#include <math.h>

/* Empty if low > high. */
typedef struct DiceRange {
    double low, high;
} DiceRange;

#define RANGE_EMPTY ((DiceRange){INFINITY, -INFINITY})
#define RANGE_ALL ((DiceRange){-INFINITY, INFINITY})

static inline bool range_is_empty(DiceRange range) {
    return range.low > range.high;
}

static inline bool range_is_bounded(DiceRange range) {
    return isfinite(range.low) && isfinite(range.high);
}

static inline bool range_contains(DiceRange range, double value) {
    return range.low <= value && value <= range.high;
}

/* The distance of its farther end from 0. */
static inline double range_magnitude(DiceRange range) {
    return MAX(-range.low, range.high);
}

/* From 2^53 on a double may have been rounded, so such an end moves outward. */
static inline DiceRange range_between(double low, double high) {
    return (DiceRange){fabs(low) < 0x1p53 ? low : MIN(low, 0x1p63) - fabs(low) * 0x1p-50,
                       fabs(high) < 0x1p53 ? high : MAX(high, -0x1p63) + fabs(high) * 0x1p-50};
}

static inline DiceRange range_of(int64_t value) {
    return range_between((double)value, (double)value);
}

/* The smallest range that contains both. */
static inline DiceRange range_join(DiceRange a, DiceRange b) {
    return (DiceRange){MIN(a.low, b.low), MAX(a.high, b.high)};
}

/* Joins `more` into `range`, and returns whether that has grown. */
static inline bool range_extend(DiceRange *range, DiceRange more) {
    bool grows = more.low < range->low || more.high > range->high;
    *range = range_join(*range, more);
    return grows;
}

/* The intersection. */
static inline DiceRange range_meet(DiceRange a, DiceRange b) {
    DiceRange both = {MAX(a.low, b.low), MIN(a.high, b.high)};
    return range_is_empty(both) ? RANGE_EMPTY : both;
}

static inline DiceRange range_negate(DiceRange range) {
    return (DiceRange){-range.high, -range.low};
}

static inline DiceRange range_add(DiceRange a, DiceRange b) {
    return range_is_empty(a) || range_is_empty(b) ? RANGE_EMPTY
                                                  : range_between(a.low + b.low, a.high + b.high);
}

/* Not for empty ranges. 0 times an open end is 0. */
static inline DiceRange range_multiply(DiceRange a, DiceRange b) {
    DiceRange all = RANGE_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? a.low : a.high;
        double y = corner & 2 ? b.low : b.high;
        double product = x == 0 || y == 0 ? 0 : x * y;
        all = range_join(all, (DiceRange){product, product});
    }
    return range_between(MIN(all.low, 0x1p63), MAX(all.high, -0x1p63));
}

#endif
