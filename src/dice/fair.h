/* "What stake makes it fair?": the value of a param at which A's mean gain is 0. */
#ifndef DICE_FAIR_H
#define DICE_FAIR_H

#include "dice/exact.h"

typedef enum DiceFairKind {
    FAIR_NOWHERE, /* the mean kept its sign for all values that were tried */
    FAIR_BETWEEN, /* it jumps over 0 from `low` to `high` */
    FAIR_ABOUT,   /* it passes through 0 between them, but the fraction is not known */
    FAIR_EXACTLY,
} DiceFairKind;

typedef struct DiceFair {
    DiceFairKind kind;
    char param[IDENTIFIER_SIZE];
    DiceAnswer answer;         /* its value is NAN unless the mean passes through 0 */
    double low, high;          /* for FAIR_NOWHERE, the ends of what was tried */
    double nearest;            /* the fairer one of those two */
    char setting[AMOUNT_SIZE]; /* the fairest value that --set takes; empty for FAIR_NOWHERE */
    bool is_idle;              /* it is fair there only because no coin moves */
} DiceFair;

/* Solves the game for one value after another, starting from the one in force, each with a copy of
 * the budget. Fails for an unknown param, if that first game has no answer, or when canceled. After
 * success, release the result with dice_fair_free. */
bool dice_fair_find(const DiceSource *source, const char *param, DiceBudget budget, DiceFair *fair,
                    Error *error);
void dice_fair_free(DiceFair *fair);

/* What was found, in a sentence or two. `name` is what to call the param. Appends to `message`, and
 * returns that. */
const Message *dice_fair_message(const DiceFair *fair, const char *name, Message *message);

#endif
