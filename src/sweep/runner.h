/* Does the runs of a sweep on several threads. */
#ifndef SWEEP_RUNNER_H
#define SWEEP_RUNNER_H

#include "sweep/sweep.h"

typedef struct SweepCallbacks {
    bool (*canceled)(void); /* asked in every frame, by any thread */
    /* Called by one thread at a time, when a run has its row. A failure ends the sweep. */
    bool (*finished)(void *context, size_t run, Error *error);
    void *context;
} SweepCallbacks;

/* Fills the rows that the shard still lacks. Being canceled is no failure, and leaves some out. */
bool sweep_run(Sweep *sweep, int threads, SweepCallbacks callbacks, Error *error);

#endif
