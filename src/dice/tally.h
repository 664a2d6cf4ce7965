/* Running totals over the games that are over. All are exact, so their order does not matter. */
#ifndef DICE_TALLY_H
#define DICE_TALLY_H

#include "dice/game.h"

enum { DICE_MAX_BINS = 64 };

/* How often each gain occurred, in fixed memory. The bins are as narrow as a power of two can be,
 * so the order of the games does not matter. Zeroed, it is empty. */
typedef struct DiceHistogram {
    int64_t least, most; /* of the gains so far */
    int bins;
    int shift; /* a bin holds 2^shift different gains */
    int64_t counts[DICE_MAX_BINS];
} DiceHistogram;

/* The lowest gain that belongs in a bin. */
int64_t dice_histogram_start(const DiceHistogram *histogram, int bin);

/* Makes room as if these two gains had occurred. */
void dice_histogram_cover(DiceHistogram *histogram, int64_t least, int64_t most);

/* Enough for 2^64 squares of 64-bit numbers. */
enum { DICE_SQUARE_DIGITS = 6 };

/* One player's gains, at the rules' scale. That player is called A here, and all others are B (see
 * DICE_CAMPS). Zeroed, it is empty. */
typedef struct DiceTally {
    int64_t games;
    int64_t gain;                /* A's; B's is its negative */
    int64_t wins[DICE_CAMPS];    /* games that a camp ended with a gain; [DICE_POT]: draws */
    int64_t throws, most_throws; /* in all games, and in the longest */
    DiceHistogram histogram;     /* of A's gains */

    /* The sum of A's squared gains, base 2^32, lowest first. */
    uint32_t squares[DICE_SQUARE_DIGITS];
} DiceTally;

/* Both are false, and change nothing, if a player's total would overflow. */
bool dice_tally_add(DiceTally *tally, int64_t gain, int64_t throws);
bool dice_tally_merge(DiceTally *tally, const DiceTally *more);

/* Counts `times` games with this gain for A, but not their throws. The total must not overflow, and
 * if there are several, the gain and `times` are below 2^16. */
void dice_tally_add_gains(DiceTally *tally, int64_t gain, int64_t times);

/* Of A's gain in a game: the mean needs one game and the standard deviation two, else NAN. */
double dice_tally_mean(const DiceTally *tally);
double dice_tally_deviation(const DiceTally *tally);

enum { DICE_MAX_BARS = 1024 };

typedef struct DiceBar {
    int64_t value, times;
} DiceBar;

/* The values with which a shown variable ended the games, at its scale. Zeroed, it is empty. */
typedef struct DiceCounts {
    DiceTally tally; /* as if they were gains: for their mean, deviation and range */

    /* Those that occurred, from the lowest up. If too many did, a bar stands for 2^shift values,
     * from its own on. */
    DiceBar bars[DICE_MAX_BARS];
    int bar_count, shift;
} DiceCounts;

/* False, and changes nothing, if their sum would overflow. */
bool dice_counts_add(DiceCounts *counts, int64_t value);

/* The value of the bar that this one belongs to. */
int64_t dice_counts_round(const DiceCounts *counts, int64_t value);

#endif
