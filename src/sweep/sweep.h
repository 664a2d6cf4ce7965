/* An experiment: every combination of some settings, each repeated with several seeds.
 *
 * Runs are counted from 0, with the first factor changing slowest and the seed fastest. A run
 * depends on its number alone, so threads, shards and interruptions cannot change it. */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "base/buffer.h"
#include "run/simulation.h"
#include "sweep/factor.h"

enum { SWEEP_MAX_RUNS = 1000000 };

typedef struct Sweep {
    /* What the caller asks for, in a zeroed sweep. */
    int64_t frames, warmup;
    bool until_empty;
    int64_t first_seed; /* SEED_UNSET becomes the scenario's */
    size_t seeds;
    size_t shard, shards;  /* it does the runs with run % shards == shard */
    ARRAY(Factor) factors; /* from sweep_add: the fixed ones first */
    size_t fixed_factors;

    /* What sweep_open finds. */
    const Model *model;
    Setup setup; /* without settings */
    size_t combinations, runs;
    Figures columns;      /* the summary at frame 0, for its names and kinds */
    uint64_t fingerprint; /* of all that decides the results; complete after sweep_check */
    char **rows; /* for each run its packed summary (results.h), or NULL until it is done */
} Sweep;

/* Adds a --set or a --vary. Add the fixed ones first. */
bool sweep_add(Sweep *sweep, const char *assignment, bool varied, Error *error);

/* Reads the scenario, once: changing the file later does not disturb the sweep. */
bool sweep_open(Sweep *sweep, const char *scenario, Error *error);

/* Builds frame 0 of a combination, to find what is wrong with it. Check all, in order. */
bool sweep_check(Sweep *sweep, size_t combination, Error *error);
void sweep_destroy(Sweep *sweep);

const char *sweep_value(const Sweep *sweep, size_t combination, size_t factor);
int64_t sweep_seed(const Sweep *sweep, size_t run);

/* How many runs of this shard are done, or are not. */
size_t sweep_count(const Sweep *sweep, bool done);

/* Brings a zeroed simulation to frame 0 of a run. Call simulation_destroy either way. */
bool sweep_start(const Sweep *sweep, size_t run, Simulation *simulation, Error *error);

#endif
