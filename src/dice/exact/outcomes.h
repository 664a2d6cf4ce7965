/* The distribution of a roll: the outcomes that the rules can tell apart, and the ways to throw
 * each. 3d6 has 216 ways, 56 outcomes as multisets, and 16 if only the sum is read. */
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

typedef struct DiceOutcomes {
    InternTable values; /* each outcome, packed by dice_projection_pack */
    IntegerArray ways;  /* for each outcome */
    ARRAY(int) of_draw; /* only `with_draws`: the outcome of each random draw */
} DiceOutcomes;

/* False when memory runs out. If the budget does, the outcomes are incomplete. Either way, release
 * them with dice_outcomes_free. */
bool dice_outcomes_init(DiceOutcomes *outcomes, const DiceDie *die, int count,
                        const DiceProjection *projection, bool with_draws, DiceBudget *budget);
void dice_outcomes_free(DiceOutcomes *outcomes);

#endif
