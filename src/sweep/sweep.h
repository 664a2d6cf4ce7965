/* An experiment: every combination of some scenarios and settings, each repeated with several
 * seeds.
 *
 * Runs are counted from 0, with the first factor changing slowest and the seed fastest. A run
 * depends on its number alone, so threads, shards and interruptions cannot change it. */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "run/simulation.h"

/* A factor, as in a factorial experiment: one setting of a sweep, and the values that it takes. */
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
bool factor_add_value(Factor *factor, const char *value, Error *error);
void factor_free(Factor *factor);

/* A value with a comma is no number here, since 3,4 may be a cell. */
bool factor_number(const char *value, double *number);

enum { SWEEP_MAX_RUNS = 1000000 };

typedef struct Sweep {
    /* What the caller asks for, in a zeroed sweep. */
    int64_t frames, warmup;
    bool until_empty;
    int64_t first_seed; /* SEED_UNSET becomes the first scenario's */
    size_t seeds;
    size_t shard, shards;  /* it does the runs with run % shards == shard */
    ARRAY(Factor) factors; /* from sweep_add: the fixed ones first */
    size_t fixed_factors;
    ARRAY(Setup) scenarios;   /* from sweep_add_scenario; without settings */
    bool in_window;           /* so that notes on options would be of no use */
    const char *varied_words; /* there, what notes call the varied setting; else NULL. Borrowed */

    /* What sweep_open finds. */
    const Model *model;
    bool scales_differ; /* a cell or a frame is not the same in all scenarios */
    bool exits_differ;  /* an exit's number stands for different doors */
    size_t combinations, runs;
    Figures columns;      /* the names and kinds in all scenarios' summaries */
    uint64_t fingerprint; /* of all that decides the results; complete after sweep_check */
    char **rows;          /* for each run its packed results (row.h), or NULL until it is done */

    char *note_ids[MAX_NOTES]; /* what the notes of sweep_add_notes point into */
} Sweep;

/* Add each --set, then at least one scenario, and then each --vary. Several scenarios are one more
 * factor. Without a `text`, the name is that of a file. */
bool sweep_add(Sweep *sweep, const char *assignment, bool varied, Error *error);
bool sweep_add_scenario(Sweep *sweep, const char *name, const char *text, Error *error);

static inline bool sweep_is_scenario_factor(const Sweep *sweep, size_t factor) {
    return sweep->scenarios.count > 1 && factor == sweep->fixed_factors;
}

/* Reads the files, once: changing one later does not disturb the sweep. */
bool sweep_open(Sweep *sweep, Error *error);

/* Builds frame 0 of a combination, to find what is wrong with it. Check all, in order. */
bool sweep_check(Sweep *sweep, size_t combination, Error *error);
void sweep_destroy(Sweep *sweep);

const Setup *sweep_scenario(const Sweep *sweep, size_t combination);
const char *sweep_value(const Sweep *sweep, size_t combination, size_t factor);
int64_t sweep_seed(const Sweep *sweep, size_t run);

/* How many runs of this shard are done, or are not. */
size_t sweep_count(const Sweep *sweep, bool done);

/* Brings a zeroed simulation to frame 0 of a run. Call simulation_destroy either way. */
bool sweep_start(const Sweep *sweep, size_t run, Simulation *simulation, Error *error);

/* Either function may be NULL. */
typedef struct SweepCallbacks {
    bool (*canceled)(void *context); /* asked in every frame, by any thread */
    /* Called by one thread at a time, when a run has its row. A failure ends the sweep. */
    bool (*finished)(void *context, size_t run, Error *error);
    void *context;
} SweepCallbacks;

static inline bool sweep_is_canceled(SweepCallbacks callbacks) {
    return callbacks.canceled && callbacks.canceled(callbacks.context);
}

/* Fills the rows that the shard still lacks. Being canceled is no failure, and leaves some out. */
bool sweep_run(Sweep *sweep, int threads, SweepCallbacks callbacks, Error *error);

#endif
