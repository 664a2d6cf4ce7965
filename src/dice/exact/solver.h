/* One chain with its solution: in fractions if the budget allows, and else in decimals. */
#ifndef DICE_EXACT_SOLVER_H
#define DICE_EXACT_SOLVER_H

#include "dice/exact/chain.h"

#define UNKNOWN_ANSWER ((DiceAnswer){NAN, NULL, 1, INFINITY, INFINITY})

#define MEAN_DOES_NOT_SETTLE                                                                       \
    N_("the mean gain does not settle and may be infinite, because the payouts grow as fast as "   \
       "they become rare; give them a limit")

/* Zeroed but for the budget, it is empty. */
typedef struct ExactSolver {
    DiceBudget budget; /* for each stage */
    DiceChain chain;
    DiceComponents components;
    DiceFractions fractions;
    DiceDecimals decimals; /* unless the fractions are `done` */
    DiceAnswer mean;       /* NAN if it does not settle */
} ExactSolver;

/* Fails as dice_exact_solve does. Either way, release it with solver_free. */
bool solver_run(ExactSolver *solver, const DiceRules *rules, DiceChainKind kind, DiceParty player,
                Error *error);
void solver_free(ExactSolver *solver);

/* A chance that the decimals gave, with what they have left out. */
DiceAnswer solver_decimal(const ExactSolver *solver, double chance);

/* distribution.c: of the one variable that the rules show. `states` is set to those explored. */
bool dice_distribution_find(DiceDistribution *distribution, const DiceRules *rules,
                            DiceBudget budget, int64_t *states, Error *error);
void dice_distribution_free(DiceDistribution *distribution);

#endif
