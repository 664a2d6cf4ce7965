#include "dice/exact/solver.h"

/* A game with more states than this may have infinitely many. Exploring ends there if the rest is
 * too unlikely to show in a decimal. */
enum { MANY_STATES = 200000 };
#define NEGLIGIBLE 1e-15

/* A game that doubles its stakes without end overflows at last, which is no mistake. */
#define RARE_OVERFLOW 1e-6

/* A mean is refused if the guess at its error is more than this share of its size. */
#define UNSETTLED 0.005

/* The message names the outermost loop, because an inner one may end and be entered again. */
static bool refuse_closed(const ExactSolver *solver, Error *error) {
    const DiceRules *rules = solver->chain.rules;
    const Statement *roll = dice_chain_statement(&solver->chain, solver->components.closed);
    int at = (int)(roll - rules->statements.items);
    const Statement *loop = &rules->statements.items[program_outermost_loop(rules, at)];
    return PROGRAM_FAIL(
        error, rules, loop->place,
        "the game may never end; after some throws it stays in the loop '%.200s' and "
        "comes back to the roll of line %d forever",
        loop->text, roll->place.line);
}

static bool explore(ExactSolver *solver, int max_states, DiceBudget *budget, Error *error) {
    dice_components_free(&solver->components);
    if (!dice_chain_explore(&solver->chain, max_states, budget, error)) {
        if (solver->chain.broken) {
            message_append(&error->message, " (some throws lead to this)");
        }
        return false;
    }
    return dice_components_init(&solver->components, &solver->chain, budget, error) &&
           (solver->components.closed == NO_NODE || refuse_closed(solver, error));
}

static bool explore_enough(ExactSolver *solver, Error *error) {
    DiceBudget budget = solver->budget;
    if (!explore(solver, MANY_STATES, &budget, error)) {
        return false;
    }
    if ((size_t)solver->chain.explored == solver->chain.states.count || budget_is_spent(&budget)) {
        return true;
    }
    DiceBudget quick = solver->budget;
    quick.steps /= 32;
    return dice_solve_decimals(&solver->components, quick, &solver->decimals, error) &&
           (solver->decimals.unexplored < NEGLIGIBLE || explore(solver, INT32_MAX, &budget, error));
}

/* A guess at the error: the games that were left out might pay as much as any frame does. */
static double guess_error(const ExactSolver *solver) {
    double largest = 0;
    for (size_t i = 0; i < solver->chain.rewards.count; i++) {
        double size = fabs((double)solver->chain.rewards.items[i].gain_a);
        largest = MAX(largest, size);
    }
    return solver->decimals.unexplored * largest + solver->decimals.rounded_mean;
}

DiceAnswer solver_decimal(const ExactSolver *solver, double chance) {
    double lost = solver->decimals.unexplored + solver->decimals.rounded_chance;
    return (DiceAnswer){chance, NULL, solver->decimals.unexplored, lost, lost};
}

static DiceAnswer decimal_mean(const ExactSolver *solver) {
    const DiceDecimals *decimals = &solver->decimals;
    const DiceComponents *components = &solver->components;
    const DiceChain *chain = &solver->chain;
    /* For a game in the lost mass, the mean lacks its final gain less its gain so far. */
    DiceRange gain = range_meet(dice_chain_is_complete(chain) ? components->gain : RANGE_ALL,
                                chain->kind == CHAIN_SHOWN ? chain->intervals.shown[0]
                                                           : chain->intervals.gains[chain->player]);
    double stake = range_magnitude(gain) + range_magnitude(components->midgame_gain);
    double error = chain->has_surplus
                       ? INFINITY
                       : solver_decimal(solver, 0).error * stake + decimals->rounded_mean;
    double scale = (double)dice_chain_scale(chain);
    DiceAnswer mean = {decimals->mean / scale, NULL, decimals->unexplored, error / scale,
                       (isfinite(error) ? error : guess_error(solver)) / scale};
    bool unsettled = isinf(error) && mean.error_guess > UNSETTLED * (1 + fabs(mean.value));
    return unsettled ? UNKNOWN_ANSWER : mean;
}

static bool refuse_size(const ExactSolver *solver, Error *error) {
    const Statement *roll = dice_chain_statement(&solver->chain, solver->decimals.fullest);
    int states = solver->chain.explored;
    return PROGRAM_FAIL(
        error, solver->chain.rules, roll->place,
        "the game is too large to solve, or does not end; %p, %.3g%% of the games "
        "were still going on, as at '%.200s'; use smaller numbers or fewer dice, or "
        "simulate it",
        MESSAGE(states == 1 ? N_("after %d state") : N_("after %d states"), states),
        100 * solver->decimals.unexplored, roll->text);
}

static bool try_decimals(ExactSolver *solver, Error *error) {
    if (!dice_solve_decimals(&solver->components, solver->budget, &solver->decimals, error)) {
        return false;
    }
    if (solver->decimals.overflow > RARE_OVERFLOW) {
        *error = solver->chain.overflow;
        return false;
    }
    solver->mean = decimal_mean(solver);
    return solver->decimals.unexplored <= DICE_MAX_UNEXPLORED || refuse_size(solver, error);
}

bool solver_run(ExactSolver *solver, const DiceRules *rules, DiceChainKind kind, DiceParty player,
                Error *error) {
    DiceFractions *fractions = &solver->fractions;
    bool ok = dice_chain_init(&solver->chain, rules, kind, error);
    solver->chain.player = player;
    if (!ok || !explore_enough(solver, error) ||
        (dice_chain_is_complete(&solver->chain) &&
         !dice_solve_fractions(&solver->components, solver->budget, fractions, error))) {
        return false;
    }
    return fractions->done
               ? dice_answer_take(&solver->mean, fractions->endings[fractions->count]) ||
                     FAIL_NO_MEMORY(error)
               : try_decimals(solver, error);
}

void solver_free(ExactSolver *solver) {
    free(solver->mean.fraction);
    free(solver->decimals.endings);
    dice_fractions_free(&solver->fractions);
    dice_components_free(&solver->components);
    dice_chain_free(&solver->chain);
}
