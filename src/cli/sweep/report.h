/* What a sweep prints for a person. */
#ifndef CLI_SWEEP_REPORT_H
#define CLI_SWEEP_REPORT_H

#include "platform/writer.h"
#include "sweep/sweep.h"

/* The values as they were read, the seeds, and how many runs that makes. */
void sweep_report_plan(const Sweep *sweep, Writer *out);

/* Tables with a line for each combination. They show `only`, which is one of the sweep's columns,
 * or if that is NULL the figures that are not the same in every run. */
bool sweep_report_means(const Sweep *sweep, const Figure *only, Writer *out, Error *error);

#endif
