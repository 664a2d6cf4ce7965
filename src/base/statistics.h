/* Samples: a curve of them for plots, and the error margin of their mean. */
#ifndef BASE_STATISTICS_H
#define BASE_STATISTICS_H

#include "base/common.h"

enum { SERIES_CAPACITY = 512 };

typedef struct SeriesPoint {
    double x, y;
} SeriesPoint;

/* A curve of any length in fixed memory, for plots: when it is full it drops every other point
 * and from then on keeps only every other sample. Zeroed, it is empty. The last point is always the
 * newest sample. */
typedef struct Series {
    SeriesPoint points[SERIES_CAPACITY];
    size_t count;
    uint64_t samples;
    unsigned halvings;
} Series;

/* `x` never decreases. */
void series_add(Series *series, double x, double y);

/* How many standard errors a 95% interval reaches to each side, by Student's t distribution.
 * `freedom` is the number of samples less one, and at least 1. */
double student_t_95(size_t freedom);

#endif
