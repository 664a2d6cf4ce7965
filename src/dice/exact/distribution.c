/* The distribution of a shown variable. Its value counts as a gain at the end of the game, so the
 * chance of each value is that of a reward. */
#include "dice/exact/elimination.h"
#include "dice/exact/solver.h"

#include <float.h>

enum { MAX_VALUES = 100000 };

/* Where the values have no end, those that are rarer than this are not listed, and the fractions
 * come from so many states. If those are too costly, a sixteenth of them are tried. */
#define RARE 1e-12
enum { FIRST_STATES = 4096, FEWEST_STATES = 256 };

typedef struct Ending {
    int64_t value;
    int reward;
} Ending;

typedef ARRAY(Ending) EndingArray;

static int by_value(const void *a, const void *b) {
    int64_t left = ((const Ending *)a)->value;
    int64_t right = ((const Ending *)b)->value;
    return (left > right) - (left < right);
}

static bool list_endings(const DiceChain *chain, EndingArray *endings) {
    for (int i = 0; (size_t)i < chain->rewards.count; i++) {
        const DiceReward *reward = &chain->rewards.items[i];
        if (reward->newest_edge != NO_NODE && !ARRAY_PUSH(endings, (Ending){reward->gain_a, i})) {
            return false;
        }
    }
    if (endings->count > 0) {
        qsort(endings->items, endings->count, sizeof(Ending), by_value);
    }
    return true;
}

static double chance_of(const ExactSolver *solver, Ending ending) {
    return solver->fractions.done ? mpq_get_d(solver->fractions.endings[ending.reward])
                                  : solver->decimals.endings[ending.reward];
}

/* Everything but the fractions. False when memory runs out. */
static bool take_decimals(DiceDistribution *distribution, const ExactSolver *solver) {
    EndingArray endings = {0};
    bool ok = list_endings(&solver->chain, &endings);
    bool complete = dice_chain_is_complete(&solver->chain);
    double scale = (double)dice_chain_scale(&solver->chain);
    double below = 0;
    double variance = 0;
    double rare_part = 0; /* of the variance */
    for (size_t i = 0; ok && i < endings.count; i++) {
        double chance = chance_of(solver, endings.items[i]);
        DiceOdds odds = {endings.items[i].value, solver_decimal(solver, chance),
                         solver_decimal(solver, MAX(1 - below, chance)),
                         solver_decimal(solver, MIN(below + chance, 1))};
        below += chance;
        double square = chance * pow((double)odds.value / scale - solver->mean.value, 2);
        variance += square;
        if (complete || chance >= RARE) {
            ok = ARRAY_PUSH(&distribution->chances, odds);
        } else {
            distribution->unlisted += chance;
            rare_part += square;
        }
    }
    distribution->unlisted =
        complete ? 0 : MAX(distribution->unlisted + solver->decimals.unexplored, DBL_MIN);
    /* The squares may grow too fast to settle, even where the values do not. */
    distribution->deviation = rare_part > variance / 1000 ? NAN : sqrt(variance);
    ARRAY_FREE(&endings);
    return ok;
}

/* `below` is the chance of all lower values, and gets this one's added. `odds` is NULL for a value
 * that is not listed. */
static bool take_odds(DiceOdds *odds, mpq_ptr chance, mpq_ptr below, DiceRange ahead,
                      Arithmetic *arithmetic) {
    mpq_t rest;
    mpq_init(rest);
    mpq_set(rest, below);
    mpz_sub(mpq_numref(rest), mpq_denref(rest), mpq_numref(rest));
    arithmetic_add_product(arithmetic, below, chance, arithmetic->one);
    /* Reducing and printing three fractions costs far more than adding. */
    int64_t limbs = (int64_t)mpz_size(mpq_denref(below));
    bool ok =
        !odds || !budget_spend(arithmetic->budget, 100 * limbs + 10 * limbs * limbs) ||
        ((range_contains(ahead, (double)odds->value) || dice_answer_take(&odds->exactly, chance)) &&
         ((double)odds->value >= ahead.low ||
          (dice_answer_take(&odds->at_least, rest) && dice_answer_take(&odds->at_most, below))));
    mpq_clear(rest);
    return ok;
}

/* A fraction is the whole truth unless a game that was left out may still add to it, by ending with
 * a value in `ahead`. False when memory runs out. */
static bool take_fractions(DiceDistribution *distribution, const ExactSolver *solver,
                           DiceRange ahead) {
    EndingArray endings = {0};
    DiceBudget budget = solver->budget;
    Arithmetic arithmetic;
    arithmetic_init(&arithmetic, &budget);
    mpq_t below;
    mpq_init(below);
    bool ok = list_endings(&solver->chain, &endings);
    for (size_t i = 0, at = 0; ok && i < endings.count && at < distribution->chances.count; i++) {
        Ending ending = endings.items[i];
        DiceOdds *odds = &distribution->chances.items[at];
        for (; at + 1 < distribution->chances.count && odds->value < ending.value; at++) {
            odds++;
        }
        ok = take_odds(odds->value == ending.value ? odds : NULL,
                       solver->fractions.endings[ending.reward], below, ahead, &arithmetic);
    }
    mpq_clear(below);
    arithmetic_free(&arithmetic);
    ARRAY_FREE(&endings);
    return ok;
}

/* The throws up to a six have no end, but each number of them has an exact chance, since the games
 * that are still going on can only take more. */
static bool solve_first_states(DiceDistribution *distribution, const DiceRules *rules,
                               DiceBudget budget, Error *error) {
    bool ok = true;
    bool done = false;
    for (int states = FIRST_STATES; ok && !done && states >= FEWEST_STATES; states /= 16) {
        ExactSolver solver = {.budget = budget};
        solver.budget.steps /= 8;
        DiceBudget exploring = budget;
        DiceRange ahead;
        ok = dice_chain_init(&solver.chain, rules, CHAIN_SHOWN, error) &&
             dice_chain_explore(&solver.chain, states, &exploring, error) &&
             dice_chain_look_ahead(&solver.chain, &ahead, error) &&
             dice_components_init(&solver.components, &solver.chain, &exploring, error) &&
             dice_solve_fractions(&solver.components, solver.budget, &solver.fractions, error);
        done = solver.fractions.done;
        ok = ok && (!done || take_fractions(distribution, &solver, ahead) || FAIL_NO_MEMORY(error));
        solver_free(&solver);
    }
    return ok;
}

bool dice_distribution_find(DiceDistribution *distribution, const DiceRules *rules,
                            DiceBudget budget, int64_t *states, Error *error) {
    ExactSolver solver = {.budget = budget};
    bool ok = solver_run(&solver, rules, CHAIN_SHOWN, DICE_A, error) &&
              (take_decimals(distribution, &solver) || FAIL_NO_MEMORY(error)) &&
              (distribution->chances.count <= MAX_VALUES ||
               PROGRAM_FAIL(error, rules, rules->shown_at[0],
                            "this has more than %d values; divide it to make groups of them",
                            MAX_VALUES)) &&
              (!solver.fractions.done || take_fractions(distribution, &solver, RANGE_EMPTY) ||
               FAIL_NO_MEMORY(error));
    bool complete = dice_chain_is_complete(&solver.chain);
    *states = solver.chain.explored;
    distribution->mean = solver.mean;
    solver.mean.fraction = NULL;
    solver_free(&solver);
    return ok && (complete || solve_first_states(distribution, rules, budget, error));
}

void dice_distribution_free(DiceDistribution *distribution) {
    for (size_t i = 0; i < distribution->chances.count; i++) {
        DiceOdds *odds = &distribution->chances.items[i];
        free(odds->exactly.fraction);
        free(odds->at_least.fraction);
        free(odds->at_most.fraction);
    }
    ARRAY_FREE(&distribution->chances);
    free(distribution->mean.fraction);
}
