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

/* How many standard errors an interval reaches to each side, by Student's t distribution.
 * `freedom` is the number of samples less one, and at least 1. */
double student_t(size_t freedom, double confidence);

/* What a mean needs to know of some values. Zeroed, it has none. */
typedef struct Sample {
    size_t count;
    double mean, squares; /* the sum of the squared deviations */
} Sample;

/* Passes over NAN. */
void sample_add(Sample *sample, double value);

typedef struct Mean {
    size_t count;
    double value;  /* NAN without any */
    double margin; /* half the interval, by Student's t; NAN with fewer than two */
} Mean;

Mean sample_mean(Sample sample, double confidence);

#endif
