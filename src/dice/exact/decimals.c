/* Solves a chain in floating point, even if it is not fully explored. The start gets a probability
 * mass of 1, and each state in turn pushes its mass along its edges (a Gauss-Seidel iteration),
 * until nearly all of it has reached the end of a game. */
#include "dice/exact/chain.h"

#include <float.h>

/* A component is done when this share of the mass that came into it is left. */
#define TOLERANCE 1e-19

/* What is at a state: a probability, and the surplus in the pot times that probability. */
typedef struct Mass {
    double chance, surplus;
} Mass;

typedef struct DecimalSolver {
    const DiceComponents *components;
    DiceDecimals *result;
    Mass *masses;
    double *integers; /* those of the chain */
} DecimalSolver;

/* Adds, and keeps a running error bound. The sum is off by half an epsilon of itself, or by all of
 * `amount` if that is less; `amount` was already off by less than four epsilons of its own. */
static void add(double *sum, double amount, double *rounding) {
    *sum += amount;
    *rounding += MIN(DBL_EPSILON / 2 * fabs(*sum), fabs(amount)) + 4 * DBL_EPSILON * fabs(amount);
}

static void push(DecimalSolver *solver, int from, const DiceEdge *edge, Mass share) {
    DiceDecimals *result = solver->result;
    const DiceReward *reward = &solver->components->chain->rewards.items[edge->reward];
    add(&result->mean, share.chance * (double)reward->gain_a, &result->rounded_mean);
    add(&result->mean, reward->taker == DICE_A ? share.surplus : 0, &result->rounded_mean);
    if (edge->to == EDGE_ENDS) {
        int ending = dice_edge_ending(solver->components, from, edge);
        add(&result->endings[ending], share.chance, &result->rounded_chance);
    } else if (edge->to == EDGE_OVERFLOWS) {
        result->overflow += share.chance;
    } else {
        Mass *mass = &solver->masses[edge->to];
        add(&mass->chance, share.chance, &result->rounded_chance);
        mass->surplus += share.chance * (double)reward->surplus +
                         (reward->taker == DICE_POT ? share.surplus : 0);
    }
}

/* One pass over a component, skipping states with next to no mass. Returns the steps. */
static int64_t iterate(DecimalSolver *solver, int first, int end, double enough) {
    double threshold = enough / 2 / (end - first);
    const DiceChain *chain = solver->components->chain;
    int64_t steps = end - first;
    for (int index = first; index < end; index++) {
        int from = solver->components->order[index];
        const DiceState *state = &chain->states.items[from];
        Mass mass = solver->masses[from];
        if (mass.chance < threshold) {
            continue;
        }
        solver->masses[from] = (Mass){0};
        FOR_EACH_EDGE(edge, chain, from) {
            double chance = solver->integers[edge->ways] / solver->integers[state->ways];
            push(solver, from, edge, (Mass){mass.chance * chance, mass.surplus * chance});
        }
        steps += state->end_edge - state->first_edge;
    }
    return steps;
}

static double mass_in(const DecimalSolver *solver, int first, int end) {
    double chance = 0;
    for (int index = first; index < end; index++) {
        chance += solver->masses[solver->components->order[index]].chance;
    }
    return chance;
}

/* Each component gets one pass even without a budget, which costs less than exploring it did. */
static void solve(DecimalSolver *solver, DiceBudget *budget) {
    const DiceComponents *components = solver->components;
    DiceDecimals *result = solver->result;
    solver->masses[0].chance = 1;
    for (int first = components->first, end; first < components->end; first = end) {
        end = components->end_of[components->order[first]];
        double enough = MAX(TOLERANCE * mass_in(solver, first, end), 1e-100);
        bool more = components->order[first] < components->chain->explored;
        while (more) {
            more = budget_spend(budget, 2 * iterate(solver, first, end, enough)) &&
                   mass_in(solver, first, end) > enough;
        }
    }
    result->unexplored = result->overflow + mass_in(solver, components->first, components->end);
    for (int state = 0; state < components->end; state++) {
        bool fuller = solver->masses[state].chance > solver->masses[result->fullest].chance;
        result->fullest = fuller ? state : result->fullest;
    }
}

bool dice_solve_decimals(const DiceComponents *components, DiceBudget budget, DiceDecimals *result,
                         Error *error) {
    const DiceChain *chain = components->chain;
    free(result->endings);
    *result = (DiceDecimals){0};
    result->endings = calloc(dice_chain_endings(chain), sizeof(double));
    DecimalSolver solver = {components, result, calloc(chain->states.count, sizeof(Mass)),
                            calloc(chain->integers.count, sizeof(double))};
    bool ok = result->endings && solver.masses && solver.integers;
    if (ok) {
        /* Scaled down, so that the ways of 100 large dice stay within a double. */
        for (size_t i = 0; i < chain->integers.count; i++) {
            long exponent;
            double digits = mpz_get_d_2exp(&exponent, chain->integers.items[i]);
            solver.integers[i] = ldexp(digits, (int)exponent - 1000);
        }
        solve(&solver, &budget);
    }
    free(solver.masses);
    free(solver.integers);
    return ok || FAIL_NO_MEMORY(error);
}
