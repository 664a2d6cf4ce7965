/* The exact answer: each player's mean gain and chance to win, and the distributions of what is
 * shown, computed and not sampled. The rules are analyzed (analysis/) and explored as a Markov
 * chain (exact/chain.h), which is solved in fractions if the budget allows, and else in floating
 * point (exact/fractions.c, decimals.c).
 *
 * Solving only reads the rules, so it may run on another thread while a match plays by them. */
#ifndef DICE_EXACT_H
#define DICE_EXACT_H

#include "dice/verdict.h"

enum {
    DICE_FULL_STEPS = 600000000,
    DICE_MAX_BYTES = 256 << 20,
    DICE_STEPS_BETWEEN_POLLS = 1 << 18
};

/* Limits work and memory by counting, so that a result never depends on the machine's speed. A step
 * is about the work of evaluating one node of an expression. */
typedef struct DiceBudget {
    int64_t steps; /* that are left */

    /* May be NULL. Asked every few milliseconds, on the thread that does the work. */
    bool (*canceled)(void *context);
    void *context;

    int64_t bytes; /* in use */
    int64_t since_poll;
} DiceBudget;

static inline bool budget_is_spent(const DiceBudget *budget) {
    return budget->steps < 0;
}

/* For work that takes time, but does not count against the budget. */
static inline void budget_poll(DiceBudget *budget, int64_t steps) {
    budget->since_poll += steps;
    if (budget->since_poll > DICE_STEPS_BETWEEN_POLLS) {
        budget->since_poll = 0;
        budget->steps = budget->canceled && budget->canceled(budget->context) ? -1 : budget->steps;
    }
}

/* False once the budget is spent or the work is canceled. */
static inline bool budget_spend(DiceBudget *budget, int64_t steps) {
    /* It stays spent even if memory is given back. */
    budget->steps = budget->bytes > DICE_MAX_BYTES ? -1 : budget->steps - steps;
    budget_poll(budget, steps);
    return !budget_is_spent(budget);
}

/* With more probability mass unexplored than this, there is no answer. */
#define DICE_MAX_UNEXPLORED 0.001

typedef struct DiceAnswer {
    double value;       /* NAN if it could not be found */
    char *fraction;     /* like "-7/495" or "0"; NULL if the value is approximate */
    double unexplored;  /* the chance of the games that the value leaves out */
    double error;       /* the value is off by this at most; INFINITY if nothing limits that */
    double error_guess; /* the error, or a guess at it if that is infinite */
} DiceAnswer;

/* A value of a shown variable, at its scale, and the chances of it. */
typedef struct DiceOdds {
    int64_t value;
    DiceAnswer exactly, at_least, at_most;
} DiceOdds;

typedef struct DiceDistribution {
    ARRAY(DiceOdds) chances; /* from the lowest value up; none has a chance of 0 */
    double unlisted;  /* above 0 if the values have no end: the chance of those that are left out */
    DiceAnswer mean;  /* as it is read, not at a scale; NAN if it does not settle */
    double deviation; /* likewise */
} DiceDistribution;

typedef struct DiceExact {
    DiceAnswer means[DICE_PARTIES]; /* each player's gain in coins; 0 if the rules only show */

    /* Of ending with a gain. [DICE_POT]: that nobody does; not known for more than two players. */
    DiceAnswer wins[DICE_PARTIES];
    DiceDistribution shown[DICE_MAX_SHOWN]; /* for each of rules->shown */

    /* The most that were explored for one mean; without players, for one distribution. */
    int64_t states;
} DiceExact;

/* Each stage (exploring, fractions, decimals) gets a copy of the budget. Fails for a mistake that
 * some game would meet, a game that may never end, too many states, or when canceled. After
 * success, release the result with dice_exact_free. */
bool dice_exact_solve(const DiceRules *rules, DiceBudget budget, DiceExact *exact, Error *error);
void dice_exact_free(DiceExact *exact);

/* For a person: "-7/495 = -0.014141414141", with a long fraction shortened, or "about 0.25" with
 * the decimals that are sure. Appends it to `message`, and returns that. */
const Message *dice_answer_message(const DiceAnswer *answer, Message *message);

#endif
