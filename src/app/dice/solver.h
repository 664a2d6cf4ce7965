/* Works out the exact answer on a thread of its own, so that the window never waits for it. */
#ifndef APP_DICE_SOLVER_H
#define APP_DICE_SOLVER_H

#include "dice/exact.h"
#include "run/setup.h"

#include <SDL_atomic.h>
#include <SDL_thread.h>

/* Zeroed, it is idle. It must not move while it works. */
typedef struct DiceSolver {
    bool started;
    uint64_t question; /* a hash of the rules and params that it was started for */
    DiceRules *rules;  /* its own, because the match's may go at any time */
    SDL_Thread *thread;
    SDL_atomic_t done, canceled;

    /* The thread's, until it is done. */
    bool solved;
    DiceExact exact;
    Error refusal;
} DiceSolver;

/* Starts on the setup's game, unless that is the one it has, and returns whether it is done. With
 * no window to keep alive it waits, so that a recording does not depend on the machine's speed. */
bool dice_solver_ask(DiceSolver *solver, const Setup *setup);

/* Cancels the work and leaves the solver idle. */
void dice_solver_stop(DiceSolver *solver);

#endif
