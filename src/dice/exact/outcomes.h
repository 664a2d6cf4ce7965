/* The distribution of a roll: the outcomes that the rules can tell apart, and the ways to throw
 * each. 3d6 has 216 ways, 56 outcomes as multisets, and 16 if only the sum is read. 30d12
 * has 61 if the rules only ask for count(r >= 8) - count(r, 1). */
#ifndef DICE_EXACT_OUTCOMES_H
#define DICE_EXACT_OUTCOMES_H

#include "dice/analysis/analysis.h"
#include "dice/exact.h"
#include "dice/exact/intern.h"

#include <gmp.h>

typedef ARRAY(mpz_t) IntegerArray;

/* Adds zeros until there are `count`. False when memory runs out. */
bool integers_extend(IntegerArray *integers, size_t count);
void integers_free(IntegerArray *integers);

/* The most words of a packed value. */
enum { DICE_PACKED_SIZE = VALUE_FACES + DICE_MAX_DICE };

/* A packed value is a Value that is cut off after its last face. Returns the end of the words. */
static inline const int64_t *dice_value_unpack(const int64_t *words, Value *value) {
    value->count = *words++;
    value->sum = *words++;
    for (int i = 0; i < value->count; i++) {
        value->faces[i] = *words++;
    }
    return words;
}

typedef struct DiceOutcomes {
    InternTable answers; /* for each outcome: all that the rules ask about it */

    /* For each outcome: a packed roll that gives those answers, without the dice that have no part
     * in them, and without the plan's bonus. */
    InternTable examples;
    IntegerArray ways;  /* for each outcome */
    ARRAY(int) of_draw; /* only `with_draws`: the outcome of each random draw */
} DiceOutcomes;

/* Which dice are thrown into which variable. */
typedef struct DiceRoll {
    const DiceRules *rules;
    const DiceLiveness *liveness;
    int variable;
    const RollPlan *plan;
} DiceRoll;

/* False when memory runs out. If the budget does, the outcomes are incomplete. Either way, release
 * them with dice_outcomes_free. */
bool dice_outcomes_init(DiceOutcomes *outcomes, DiceRoll roll, bool with_draws, DiceBudget *budget);
void dice_outcomes_free(DiceOutcomes *outcomes);

#endif
