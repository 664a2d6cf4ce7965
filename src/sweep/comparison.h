/* A sweep for someone who wants an answer: a few towns, or one town with a few values of a setting,
 * in real units, and a sentence that says whether they differ. */
#ifndef SWEEP_COMPARISON_H
#define SWEEP_COMPARISON_H

#include "sweep/quantity.h"
#include "sweep/results.h"

enum { MAX_CANDIDATES = 21, CANDIDATE_NAME_SIZE = 200 };

/* One of the things that are compared, and one combination of the sweep. */
typedef struct Candidate {
    char name[CANDIDATE_NAME_SIZE]; /* a variant's, or a setting's value in words: not for tr() */
    double x;                       /* that value in its real unit; NAN if it is no number */
    Scale scale;
    bool is_doubtful;     /* a note says that some of its runs went wrong */
    bool has_other_trips; /* than the first */
} Candidate;

typedef struct Comparison {
    /* What the caller asks for, in a zeroed comparison. The sweep has its length, seeds and towns,
     * and if there is one town, perhaps one varied setting. */
    Sweep sweep;
    Candidate candidates[MAX_CANDIDATES];
    size_t count;
    char setting[CANDIDATE_NAME_SIZE]; /* the varied one in words, not for tr(); or empty */
    char setting_unit[32];

    /* What comparison_run finds. */
    Quantities quantities; /* that matter in any of the towns; at least one */
    double *values;
    Notes notes;
} Comparison;

/* Does all the runs. If it is canceled, `values` stays NULL. Destroy it either way. */
bool comparison_run(Comparison *comparison, int threads, SweepCallbacks callbacks, Error *error);
void comparison_destroy(Comparison *comparison);

/* All below need a finished comparison, and take one of its own quantities. */

/* Of one run, with `seed` from 0 to sweep.seeds - 1. NAN if the run has no such figure. */
double comparison_value(const Comparison *comparison, const Quantity *quantity, size_t candidate,
                        size_t seed);
Mean comparison_mean(const Comparison *comparison, const Quantity *quantity, size_t candidate);

/* That candidate minus the first, paired by seed. With more than two candidates the margins are
 * wider (Bonferroni's correction), so that all of them hold at once in 95% of comparisons. */
Mean comparison_difference(const Comparison *comparison, const Quantity *quantity,
                           size_t candidate);

typedef enum Finding {
    FINDING_MEAN, /* there is nothing to compare with */
    FINDING_REAL,
    FINDING_CHANCE,
    FINDING_SAME,
    FINDING_DOUBTFUL /* runs lack the figure, or went wrong */
} Finding;

/* There is a sentence for each variant but the first; one for a single town, or for a setting. The
 * second function appends one of them to `out`, with its period. */
size_t comparison_sentence_count(const Comparison *comparison);
Finding comparison_sentence(const Comparison *comparison, const Quantity *quantity, size_t index,
                            Message *out);

/* Appends a few sentences on how the runs were made and what ± means, and returns `out`. */
Message *comparison_method(const Comparison *comparison, Message *out);

#endif
