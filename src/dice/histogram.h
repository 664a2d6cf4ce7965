/* How often each gain occurred, in fixed memory. The bins are as narrow as a power of two can be,
 * so the order of the games does not matter. */
#ifndef DICE_HISTOGRAM_H
#define DICE_HISTOGRAM_H

#include "base/common.h"

enum { DICE_MAX_BINS = 64 };

/* Zeroed, it is empty. */
typedef struct DiceHistogram {
    int64_t least, most; /* of the gains so far */
    int bins;
    int shift; /* a bin holds 2^shift different gains */
    int64_t counts[DICE_MAX_BINS];
} DiceHistogram;

/* The lowest gain that belongs in a bin. */
int64_t dice_histogram_start(const DiceHistogram *histogram, int bin);

void dice_histogram_add(DiceHistogram *histogram, int64_t gain, int64_t times);
void dice_histogram_merge(DiceHistogram *histogram, const DiceHistogram *more);

/* Makes room as if these two gains had occurred. */
void dice_histogram_cover(DiceHistogram *histogram, int64_t least, int64_t most);

#endif
