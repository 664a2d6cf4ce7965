/* The value of an expression. Evaluating changes nothing in the game and throws no dice. */
#ifndef DICE_EVALUATE_H
#define DICE_EVALUATE_H

#include "dice/rules.h"

/* What a variable holds. A plain number is like a roll of one die that shows it. */
typedef struct DiceValue {
    int count; /* DICE_NONE before it is assigned */
    int64_t sum;
    int64_t faces[DICE_MAX_DICE]; /* in the order thrown */
} DiceValue;

/* Adds a face to a roll that is sorted, highest first: one step of insertion sort. Leaves `sum`
 * alone. */
static inline void dice_insert_face(DiceValue *roll, int64_t face) {
    int at = roll->count++;
    for (; at > 0 && roll->faces[at - 1] < face; at--) {
        roll->faces[at] = roll->faces[at - 1];
    }
    roll->faces[at] = face;
}

/* What an expression can read. The first failure is remembered, to be checked once; values after it
 * mean nothing. */
typedef struct DiceScope {
    const DiceRules *rules;
    const DiceValue *variables;
    int64_t pot;
    Error *error;
    bool failed;
    bool overflowed;         /* the failure was an overflow */
    DiceDivision *divisions; /* NULL, or one for each expression, to record what they drop */
} DiceScope;

int64_t dice_evaluate(DiceScope *scope, int expression);

/* For a payer or payee: the word `pot`, or an expression that must give a player. */
DiceParty dice_evaluate_party(DiceScope *scope, int expression);

/* Fails the scope, unless it has failed before. Returns 0. */
int64_t dice_scope_fail(DiceScope *scope, DicePlace place, const char *id, ...) PRINTF_LIKE(3, 4);
int64_t dice_scope_overflow(DiceScope *scope, DicePlace place);

/* `kind` is one of EXPRESSION_ADD to EXPRESSION_REMAINDER. Overflow fails the scope. */
int64_t dice_calculate(DiceScope *scope, DicePlace place, DiceExpressionKind kind, int64_t left,
                       int64_t right);

#endif
