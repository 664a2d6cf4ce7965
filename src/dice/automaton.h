/* A game with few states, compiled into a finite-state machine: a table gives the next state and
 * A's gain for each state and draw. It plays the same games as dice_game_throw, but faster. */
#ifndef DICE_AUTOMATON_H
#define DICE_AUTOMATON_H

#include "dice/tally.h"

/* A state is a row of these, one for each draw. The end of a game leads to the first row. */
typedef struct DiceTransition {
    uint32_t row, ways; /* where the next row starts, and its length */
    int32_t gain;
    int32_t goes_on; /* all bits set, or none if the game ends */
} DiceTransition;

/* Zeroed, it is empty. */
typedef struct DiceAutomaton {
    DiceTransition *transitions;
    DiceTransition start; /* what happens before the first roll */
    int64_t max_throws;   /* a longer game might break the limit on rounds */
} DiceAutomaton;

/* Leaves the automaton empty for a game with many states, no roll, huge gains or a mistake, and
 * when memory runs out: the game is then played the slow way. */
void dice_automaton_build(DiceAutomaton *automaton, const DiceRules *rules);
void dice_automaton_free(DiceAutomaton *automaton);

/* Consecutive games, played apart from their match. */
typedef struct DiceBatch {
    int games; /* to play: 1 to DICE_MAX_BATCH */
    bool done; /* they were all played; else the rest means nothing */
    DiceTally tally;
    RandomStream random;
    RandomStream before_last; /* as it was when the last game began */
} DiceBatch;

enum { DICE_MAX_BATCH = 4096 };

/* Plays a batch whose tally is empty. It is not `done` if it takes more than `max_throws`. */
void dice_automaton_play(const DiceAutomaton *automaton, int64_t max_throws, DiceBatch *batch);

#endif
