/* Works out the exact answer as a job, so that the window never waits for it. */
#ifndef APP_DICE_SOLVER_H
#define APP_DICE_SOLVER_H

#include "dice/exact.h"
#include "platform/threads.h"
#include "run/setup.h"

/* Zeroed, it is idle. It must not move while it works. */
typedef struct DiceSolver {
    bool started;
    uint64_t game;    /* a hash of the rules and params that it was started for */
    DiceRules *rules; /* its own, because the match's may go at any time */
    Job *job;         /* NULL when it is done; until then, the job has the other fields to itself */
    bool solved;
    DiceExact exact;
    Error refusal;
} DiceSolver;

/* Starts on the setup's game, unless that is the one it has, and notices when it is done. For a
 * headless picture it has to `wait`, so that the picture does not depend on the machine's speed. */
void dice_solver_update(DiceSolver *solver, const Setup *setup, bool wait);

/* Cancels the work and leaves the solver idle. */
void dice_solver_stop(DiceSolver *solver);

#endif
