/* The one way in which a run tells its score, to the window, the player's achievements and a
 * class's grades; and whether two runs had the same task, so that their scores can be compared. */
#ifndef RUN_SCORE_H
#define RUN_SCORE_H

#include "run/simulation.h"

typedef struct Score {
    bool exists;   /* the run is a challenge or a game; else all is 0 */
    bool is_final; /* it has come to its end; until then the rest is as if it ended now */
    bool counts;   /* there is a value, and it was reached by the rules */
    bool rewound;  /* as in Simulation */
    bool less_is_better;
    double value; /* rounded as it is shown; NAN while there is none */
    int decimals, stars;
} Score;

Score score_of(const Simulation *run);

/* Whether the first is the better. One that does not count beats none. */
bool score_beats(Score score, Score other);

/* Whether a source sets the same task as the run's own. They may differ in comments and empty
 * lines, in the words that a town only shows, and in the script that a challenge lets the player
 * rewrite. The error names the run's first line that differs otherwise. */
bool score_check_task(const Simulation *run, const char *source, Error *error);

/* Of what that compares; and of the script in `source` that it leaves out, or 0. */
uint64_t score_hash_task(const Simulation *run);
uint64_t score_hash_script(const Simulation *run, const char *source);

#endif
