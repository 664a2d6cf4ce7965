/* The exact answer: A's mean gain and each player's chance to win, computed and not sampled.
 *
 * Solving only reads the rules, so it may run on a thread of its own while a match plays by them.
 * A window can first try DICE_QUICK_STEPS on its own thread, and if that gives no fraction, try
 * DICE_FULL_STEPS on another, which it cancels and joins before it destroys the match. */
#ifndef DICE_EXACT_H
#define DICE_EXACT_H

#include "dice/exact/budget.h"
#include "dice/verdict.h"

enum { DICE_QUICK_STEPS = 1000000, DICE_FULL_STEPS = 600000000 };

/* With more of the chance unexplored than this, there is no answer. */
#define DICE_MAX_UNEXPLORED 0.001

typedef struct DiceAnswer {
    double value;      /* NAN if it could not be found */
    char *fraction;    /* like "-7/495" or "0"; NULL if the value is approximate */
    double unexplored; /* the chance of the games that the value leaves out */
    double error;      /* the value is off by this at most; INFINITY if nothing limits that */
    double doubt;      /* the error, or a guess at it if that is infinite */
} DiceAnswer;

typedef struct DiceExact {
    DiceAnswer mean;               /* always has a value */
    DiceAnswer wins[DICE_PARTIES]; /* of ending with a gain; [DICE_POT]: of a draw */
    int64_t states;                /* that were explored for the mean */
} DiceExact;

/* Each stage (exploring, fractions, decimals) gets a copy of the budget. Fails for a mistake that
 * some game would meet, a game that may never end, too many states, or when canceled. After
 * success, release the result with dice_exact_free. */
bool dice_exact_solve(const DiceRules *rules, DiceBudget budget, DiceExact *exact, Error *error);
void dice_exact_free(DiceExact *exact);

/* What the answer says of the game; DICE_UNDECIDED if it is too rough to overrule a verdict. */
DiceRuling dice_exact_ruling(const DiceExact *exact, double margin);

/* For a person: "-7/495 = -0.014141414141", with a long fraction shortened, or "about 0.25" with
 * the decimals that are sure. Appends it to `message`, and returns that. */
const Message *dice_answer_message(const DiceAnswer *answer, Message *message);

enum { DICE_ANSWER_SIZE = 96 };
char *dice_answer_text(const DiceAnswer *answer, char out[DICE_ANSWER_SIZE]);

#endif
