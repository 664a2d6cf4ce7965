#include "dice/exact.h"

#include "dice/exact/decimal.h"
#include "dice/exact/fraction.h"

#include <string.h>

/* A game with more states than this may have endless ones. Exploring ends there if what is left is
 * too unlikely to show in a decimal. */
enum { MANY_STATES = 200000 };
#define NEGLIGIBLE 1e-15

/* A game that doubles its stakes without end overflows at last, which is no mistake. */
#define RARE_OVERFLOW 1e-6

/* A mean in more doubt than this share of its size says nothing. */
#define UNSETTLED 0.005

typedef struct Attempt {
    const DiceSurvey *survey;
    DiceBudget budget; /* for each stage */
    DiceGraph graph;
    DiceRoute route;
    DiceDecimals decimals;
} Attempt;

/* An inner loop may end and be entered again, so it names the outermost. */
static bool refuse_trap(const Attempt *attempt, Error *error) {
    const DiceRules *rules = attempt->graph.rules;
    const DiceStatement *roll = dice_graph_statement(&attempt->graph, attempt->route.trap);
    const DiceStatement *loop = roll;
    while (loop->loop != DICE_NONE) {
        loop = &rules->statements.items[loop->loop];
    }
    return DICE_FAIL(error, rules, loop->place,
                     "the game may never end; after some throws it stays in the loop '%.200s' and "
                     "comes back to the roll of line %d forever",
                     loop->text, roll->place.line);
}

static bool explore(Attempt *attempt, int most_nodes, DiceBudget *budget, Error *error) {
    dice_route_free(&attempt->route);
    if (!dice_graph_explore(&attempt->graph, most_nodes, budget, error)) {
        if (attempt->graph.broken) {
            message_append(&error->message, " (some throws lead to this)");
        }
        return false;
    }
    return dice_route_init(&attempt->route, &attempt->graph, error) &&
           (attempt->route.trap == DICE_NONE || refuse_trap(attempt, error));
}

static bool pour(Attempt *attempt, int64_t steps, Error *error) {
    DiceBudget budget = attempt->budget;
    budget.steps = steps;
    return dice_solve_decimals(&attempt->route, &budget, &attempt->decimals, error);
}

static bool explore_enough(Attempt *attempt, Error *error) {
    DiceBudget budget = attempt->budget;
    if (!explore(attempt, MANY_STATES, &budget, error)) {
        return false;
    }
    if ((size_t)attempt->graph.explored == attempt->graph.nodes.count || budget_is_spent(&budget)) {
        return true;
    }
    return pour(attempt, attempt->budget.steps / 32, error) &&
           (attempt->decimals.unexplored < NEGLIGIBLE ||
            explore(attempt, INT32_MAX, &budget, error));
}

static bool take_fraction(DiceAnswer *answer, mpq_srcptr fraction, Error *error) {
    size_t digits =
        mpz_sizeinbase(mpq_numref(fraction), 10) + mpz_sizeinbase(mpq_denref(fraction), 10);
    *answer = (DiceAnswer){.value = mpq_get_d(fraction), .fraction = malloc(digits + 3)};
    return (answer->fraction && mpq_get_str(answer->fraction, 10, fraction)) ||
           FAIL_NO_MEMORY(error);
}

static bool try_fractions(Attempt *attempt, DiceExact *exact, Error *error) {
    DiceBudget budget = attempt->budget;
    DiceFractions fractions;
    bool ok = dice_solve_fractions(&attempt->route, &budget, &fractions, error);
    if (ok && !budget_is_spent(&budget)) {
        ok = take_fraction(&exact->mean, fractions.mean, error);
        for (int party = 0; ok && attempt->route.tells_winners && party < DICE_PARTIES; party++) {
            ok = take_fraction(&exact->wins[party], fractions.wins[party], error);
        }
    }
    dice_fractions_free(&fractions);
    return ok;
}

/* A guess at the error: the games that were left out might pay as much as any frame does. */
static double guess_error(const Attempt *attempt) {
    double largest = 0;
    for (size_t i = 0; i < attempt->graph.effects.count; i++) {
        double size = fabs((double)attempt->graph.effects.items[i].gain_a);
        largest = MAX(largest, size);
    }
    return attempt->decimals.unexplored * largest + attempt->decimals.rounded_mean;
}

static void take_decimals(const Attempt *attempt, DiceExact *exact) {
    const DiceDecimals *decimals = &attempt->decimals;
    const DiceRoute *route = &attempt->route;
    double astray = decimals->unexplored + decimals->rounded_chance;
    /* A game that went astray would have gained its final gain less what it had so far. */
    DiceRange gain = dice_graph_is_complete(route->graph) ? route->gain : RANGE_ALL;
    double stake = range_reach(range_meet(gain, attempt->survey->gain)) + range_reach(route->past);
    double error = route->graph->has_surplus ? INFINITY : astray * stake + decimals->rounded_mean;
    exact->mean = (DiceAnswer){decimals->mean, NULL, decimals->unexplored, error,
                               isfinite(error) ? error : guess_error(attempt)};
    for (int party = 0; route->tells_winners && party < DICE_PARTIES; party++) {
        exact->wins[party] =
            (DiceAnswer){decimals->wins[party], NULL, decimals->unexplored, astray, astray};
    }
}

static bool try_decimals(Attempt *attempt, DiceExact *exact, Error *error) {
    const DiceGraph *graph = &attempt->graph;
    if (!pour(attempt, attempt->budget.steps, error)) {
        return false;
    }
    if (attempt->decimals.overflow > RARE_OVERFLOW) {
        *error = graph->overflow;
        return false;
    }
    if (attempt->decimals.unexplored <= DICE_MAX_UNEXPLORED) {
        take_decimals(attempt, exact);
    }
    const DiceAnswer *mean = &exact->mean;
    bool unsettled = isinf(mean->error) && mean->doubt > UNSETTLED * (1 + fabs(mean->value));
    return !unsettled || graph->kind != GRAPH_SMALLEST ||
           FAIL_AT(error, graph->rules->file, 0,
                   "the mean gain does not settle and may be infinite, because the payouts grow as "
                   "fast as they become rare; give them a limit");
}

static bool refuse_size(const Attempt *attempt, Error *error) {
    const DiceStatement *roll = dice_graph_statement(&attempt->graph, attempt->decimals.fullest);
    return DICE_FAIL(
        error, attempt->graph.rules, roll->place,
        "the game is too large to solve, or does not end; %p, %.3g%% of the games were still going "
        "on, as at '%.200s'; use smaller numbers or fewer dice, or simulate it",
        MESSAGE(attempt->graph.explored == 1 ? "after %d state" : "after %d states",
                attempt->graph.explored),
        100 * attempt->decimals.unexplored, roll->text);
}

/* Leaves NAN for what it cannot find. Only the smallest graph has to give a mean. */
static bool solve(const DiceRules *rules, const DiceSurvey *survey, DiceGraphKind kind,
                  DiceBudget budget, DiceExact *exact, Error *error) {
    const DiceAnswer unknown = {NAN, NULL, 1, INFINITY, INFINITY};
    *exact = (DiceExact){unknown, {unknown, unknown, unknown}, 0};
    Attempt attempt = {.survey = survey, .budget = budget};
    bool ok = dice_graph_init(&attempt.graph, rules, survey, kind, error) &&
              explore_enough(&attempt, error) &&
              (!dice_graph_is_complete(&attempt.graph) || try_fractions(&attempt, exact, error)) &&
              (exact->mean.fraction || try_decimals(&attempt, exact, error)) &&
              (!isnan(exact->mean.value) || kind != GRAPH_SMALLEST || refuse_size(&attempt, error));
    exact->states = attempt.graph.explored;
    dice_route_free(&attempt.route);
    dice_graph_free(&attempt.graph);
    return ok;
}

bool dice_exact_solve(const DiceRules *rules, DiceBudget budget, DiceExact *exact, Error *error) {
    *exact = (DiceExact){0};
    DiceSurvey survey;
    bool ok = dice_survey(&survey, rules, error) &&
              solve(rules, &survey, GRAPH_SMALLEST, budget, exact, error);
    /* Where the winner depends on the way that a game took, states must tell the gains apart. */
    if (ok && isnan(exact->wins[DICE_A].value)) {
        DiceExact finer;
        budget.steps /= 4;
        if (solve(rules, &survey, GRAPH_WITH_GAINS, budget, &finer, error)) {
            memcpy(exact->wins, finer.wins, sizeof exact->wins);
            memset(finer.wins, 0, sizeof finer.wins);
        } else {
            /* The mean stands without the chances, but no answer may depend on the machine. */
            ok = error->kind != ERROR_NO_MEMORY;
        }
        dice_exact_free(&finer);
    }
    dice_survey_free(&survey);
    if (budget.canceled && budget.canceled(budget.context)) {
        ok = FAIL(error, "solving was canceled");
    }
    if (!ok) {
        dice_exact_free(exact);
    }
    return ok;
}

void dice_exact_free(DiceExact *exact) {
    free(exact->mean.fraction);
    for (int party = 0; party < DICE_PARTIES; party++) {
        free(exact->wins[party].fraction);
    }
    *exact = (DiceExact){0};
}
