/* The range of an expression, given the ranges of what it reads. */
#ifndef DICE_ANALYSIS_ESTIMATE_H
#define DICE_ANALYSIS_ESTIMATE_H

#include "dice/analysis/range.h"
#include "dice/rules.h"

/* What is known at one place in the rules is a row of ranges: the coins of each DiceParty, and
 * from here on the variables. */
enum { KNOWN_VARIABLES = DICE_PARTIES };

typedef struct Estimator {
    const DiceRules *rules;
    DiceRange *expressions;          /* collects all that each expression was found to give */
    DiceRange faces[DICE_MAX_NAMES]; /* of all dice that are rolled into each variable */
    double most_dice[DICE_MAX_NAMES];
    int64_t steps;
} Estimator;

DiceRange estimate(Estimator *estimator, const DiceRange *known, int expression);

/* Narrows `known` to the games in which the condition holds, or fails. False if there are none. */
bool estimate_assume(Estimator *estimator, DiceRange *known, int condition, bool holds);

#endif
