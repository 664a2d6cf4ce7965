/* What the repeats of each combination say together. */
#ifndef SWEEP_MEANS_H
#define SWEEP_MEANS_H

#include "sweep/sweep.h"

typedef struct Mean {
    size_t count;  /* of the runs that have this figure */
    double value;  /* NAN without any */
    double margin; /* half the 95% interval, by Student's t; NAN with fewer than two */
} Mean;

/* Whether a column has a mean: texts, ranges and the seed have none. */
bool means_apply_to(const Figure *column);

/* Fills in a mean for each column, and returns how many runs of the combination are done. */
size_t means_of(const Sweep *sweep, size_t combination, Mean means[MAX_FIGURES]);

/* These two need all of the shard's runs. This marks the columns whose number is not the same in
 * every run. */
void means_find_varying(const Sweep *sweep, bool varying[MAX_FIGURES]);

/* The column most worth drawing: an evacuation's time, or else the first measure that varies. */
size_t means_headline(const Sweep *sweep);

#endif
