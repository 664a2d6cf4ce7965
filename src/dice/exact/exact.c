#include "dice/exact/chain.h"

#include <string.h>

/* A game with more states than this may have infinitely many. Exploring ends there if the rest is
 * too unlikely to show in a decimal. */
enum { MANY_STATES = 200000 };
#define NEGLIGIBLE 1e-15

/* A game that doubles its stakes without end overflows at last, which is no mistake. */
#define RARE_OVERFLOW 1e-6

/* A mean is refused if the guess at its error is more than this share of its size. */
#define UNSETTLED 0.005

enum { DECIMALS = 12, LONGEST_FRACTION = 41, SHOWN_DIGITS = 6 };

typedef struct ExactSolver {
    DiceBudget budget; /* for each stage */
    DiceChain chain;
    DiceComponents components;
    DiceDecimals decimals;
} ExactSolver;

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

static void take_decimals(const ExactSolver *solver, DiceExact *exact) {
    const DiceDecimals *decimals = &solver->decimals;
    const DiceComponents *components = &solver->components;
    double lost = decimals->unexplored + decimals->rounded_chance;
    /* For a game in the lost mass, the mean lacks its final gain less its gain so far. */
    DiceRange gain = dice_chain_is_complete(components->chain) ? components->gain : RANGE_ALL;
    double stake = range_magnitude(range_meet(gain, solver->chain.intervals.gain)) +
                   range_magnitude(components->midgame_gain);
    double error =
        components->chain->has_surplus ? INFINITY : lost * stake + decimals->rounded_mean;
    exact->means[DICE_A] = (DiceAnswer){decimals->mean, NULL, decimals->unexplored, error,
                                        isfinite(error) ? error : guess_error(solver)};
    for (int party = 0; components->winners_known && party < DICE_CAMPS; party++) {
        exact->wins[party] =
            (DiceAnswer){decimals->wins[party], NULL, decimals->unexplored, lost, lost};
    }
}

static bool try_decimals(ExactSolver *solver, DiceExact *exact, Error *error) {
    const DiceChain *chain = &solver->chain;
    if (!dice_solve_decimals(&solver->components, solver->budget, &solver->decimals, error)) {
        return false;
    }
    if (solver->decimals.overflow > RARE_OVERFLOW) {
        *error = chain->overflow;
        return false;
    }
    if (solver->decimals.unexplored <= DICE_MAX_UNEXPLORED) {
        take_decimals(solver, exact);
    }
    const DiceAnswer *mean = &exact->means[DICE_A];
    bool unsettled = isinf(mean->error) && mean->error_guess > UNSETTLED * (1 + fabs(mean->value));
    return !unsettled || chain->kind != CHAIN_SMALLEST ||
           FAIL_AT(error, chain->rules->file, 0,
                   "the mean gain does not settle and may be infinite, because the payouts grow as "
                   "fast as they become rare; give them a limit");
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

/* Leaves NAN for what it cannot find. Only the smallest chain has to give a mean. */
static bool solve(const DiceRules *rules, DiceChainKind kind, DiceBudget budget, DiceExact *exact,
                  Error *error) {
    const DiceAnswer unknown = {NAN, NULL, 1, INFINITY, INFINITY};
    *exact = (DiceExact){.means[DICE_A] = unknown, .wins = {unknown, unknown, unknown}};
    ExactSolver solver = {.budget = budget};
    bool ok = dice_chain_init(&solver.chain, rules, kind, error) &&
              explore_enough(&solver, error) &&
              (!dice_chain_is_complete(&solver.chain) ||
               dice_solve_fractions(&solver.components, budget, exact, error)) &&
              (exact->means[DICE_A].fraction || try_decimals(&solver, exact, error)) &&
              (!isnan(exact->means[DICE_A].value) || kind != CHAIN_SMALLEST ||
               refuse_size(&solver, error));
    exact->states = solver.chain.explored;
    dice_components_free(&solver.components);
    dice_chain_free(&solver.chain);
    return ok;
}

bool dice_exact_solve(const DiceRules *rules, DiceBudget budget, DiceExact *exact, Error *error) {
    bool ok = solve(rules, CHAIN_SMALLEST, budget, exact, error);
    /* Where the winner depends on the way that a game took, states must tell the gains apart. */
    if (ok && isnan(exact->wins[DICE_A].value)) {
        DiceExact finer;
        budget.steps /= 4;
        if (solve(rules, CHAIN_WITH_GAINS, budget, &finer, error)) {
            memcpy(exact->wins, finer.wins, sizeof exact->wins);
            memset(finer.wins, 0, sizeof finer.wins);
        } else {
            /* The mean is still good, but an answer must not depend on the free memory. */
            ok = error->kind != ERROR_NO_MEMORY;
        }
        dice_exact_free(&finer);
    }
    if (budget.canceled && budget.canceled(budget.context)) {
        ok = FAIL(error, "solving was canceled");
    }
    if (!ok) {
        dice_exact_free(exact);
    }
    return ok;
}

void dice_exact_free(DiceExact *exact) {
    free(exact->means[DICE_A].fraction);
    for (int party = 0; party < DICE_CAMPS; party++) {
        free(exact->wins[party].fraction);
    }
    *exact = (DiceExact){0};
}

DiceRuling dice_exact_ruling(const DiceExact *exact, double margin) {
    const DiceAnswer *mean = &exact->means[DICE_A];
    if (mean->fraction) {
        char first = mean->fraction[0];
        return first == '0' ? DICE_FAIR : first == '-' ? DICE_FAVORS_B : DICE_FAVORS_A;
    }
    return dice_ruling(mean->value - mean->error, mean->value + mean->error, margin);
}

/* Writes a long number as "123456...654321 (2099 digits)". */
static void append_number(Message *message, const char *digits, size_t length) {
    if (length <= LONGEST_FRACTION / 2) {
        message_append(message, "%.*s", (int)length, digits);
    } else {
        message_append(message, "%.*s...%.*s (%zu digits)", SHOWN_DIGITS, digits, SHOWN_DIGITS,
                       digits + length - SHOWN_DIGITS, length - (digits[0] == '-'));
    }
}

const Message *dice_answer_message(const DiceAnswer *answer, Message *message) {
    const char *fraction = answer->fraction;
    if (isnan(answer->value)) {
        return message_append(message, "not known");
    }
    if (!fraction) {
        double sure = floor(-log10(MAX(2 * answer->error_guess, 1e-99)));
        return message_append(message, "about %.*f", (int)CLAMP(sure, 1, DECIMALS), answer->value);
    }
    append_number(message, fraction, strcspn(fraction, "/"));
    const char *slash = strchr(fraction, '/');
    if (slash) {
        message_append(message, "%s", strlen(fraction) > LONGEST_FRACTION ? " / " : "/");
        append_number(message, slash + 1, strlen(slash + 1));
        bool is_plain = fabs(answer->value) >= 1e-6 && fabs(answer->value) < 1e4;
        message_append(message, is_plain ? " = %.12f" : " = %.12g", answer->value);
    }
    return message;
}
