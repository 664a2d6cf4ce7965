/* Does the runs of a sweep on several threads. */
#ifndef SWEEP_CREW_H
#define SWEEP_CREW_H

#include "sweep/sweep.h"

enum { CREW_MAX_THREADS = 1024 };

typedef struct CrewWatch {
    bool (*canceled)(void); /* asked in every frame, by any thread */
    /* Called by one thread at a time, when a run has its row. A failure ends the sweep. */
    bool (*finished)(void *context, size_t run, Error *error);
    void *context;
} CrewWatch;

/* Fills the rows that the shard still lacks. Being canceled is no failure, and leaves some out. */
bool crew_run(Sweep *sweep, size_t threads, CrewWatch watch, Error *error);

#endif
