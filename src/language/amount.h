/* Exact decimals, in fixed point. An amount is a whole number of parts, and its `scale` tells how
 * many of those make 1: 0.80 is 80 at a scale of 100. The scale of a whole number is 1. */
#ifndef LANGUAGE_AMOUNT_H
#define LANGUAGE_AMOUNT_H

#include "base/error.h"

enum { AMOUNT_DECIMALS = 9, MAX_SCALE = 1000000000, AMOUNT_SIZE = 40 };

/* All of `text` must be like "-7", "0.80", "0,80" or "5/7". The scale is as it is written. */
bool amount_read(const char *text, int64_t *amount, int64_t *scale, Error *error);

/* "7", "0.80" or "0.125"; or "5/7" if no decimal is exact. Returns `out`. */
char *amount_print(int64_t amount, int64_t scale, char out[AMOUNT_SIZE]);

/* The same, which lasts to the end of the caller's block. */
#define amount_text(amount, scale) amount_print(amount, scale, (char[AMOUNT_SIZE]){0})

/* Neither may be negative. */
int64_t greatest_common_divisor(int64_t a, int64_t b);

/* The least scale that holds the amounts of both. It may be above MAX_SCALE. */
int64_t scale_in_common(int64_t a, int64_t b);

/* Whether all amounts at this scale can be written as decimals. */
static inline bool scale_is_decimal(int64_t scale) {
    return MAX_SCALE % scale == 0;
}

#endif
