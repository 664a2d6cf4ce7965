/* A factor, as in a factorial experiment: one setting of a sweep, and the values that it takes. */
#ifndef SWEEP_FACTOR_H
#define SWEEP_FACTOR_H

#include "run/setup.h"

enum { FACTOR_MAX_VALUES = 10000 };

/* Owns its strings. Values stay text, as they were typed: only the scenario knows their meaning. */
typedef struct Factor {
    char *key;
    TextArray values;
} Factor;

/* Fills a zeroed factor from "KEY=...". Call factor_free either way. If it is `varied`, the text is
 * values and ranges FROM:TO:STEP, with commas between them, or with semicolons if there is one.
 * If not, the whole text is the only value. */
bool factor_read(Factor *factor, const char *assignment, bool varied, Error *error);
void factor_free(Factor *factor);

/* A value with a comma is no number here, since 3,4 may be a cell. */
bool factor_number(const char *value, double *number);

#endif
