/* Solves a chain in exact fractions. It finds the expected number of visits to each state (a row of
 * the chain's fundamental matrix); the mean gain and the chances to win are sums over those. */
#include "dice/exact/chain.h"
#include "dice/exact/elimination.h"

/* Two quantities flow along the edges: probability mass, and the expected surplus in the pot (see
 * DiceReward). The mass comes first, because the surplus depends on it. */
typedef enum Quantity { QUANTITY_MASS, QUANTITY_SURPLUS } Quantity;

typedef struct FractionSolver {
    const DiceComponents *components;
    mpq_t *endings;
    mpq_ptr mean;
    Arithmetic arithmetic;
    mpq_t *flows[2]; /* for each quantity and state */
    int *number;     /* each state's number within its component */
    mpq_t factor;
} FractionSolver;

/* The edge's probability, times some coins. Valid until the next call. */
static mpq_srcptr weigh(FractionSolver *solver, int from, const DiceEdge *edge, int64_t coins) {
    const DiceChain *chain = solver->components->chain;
    mpz_ptr numerator = mpq_numref(solver->factor);
    uint64_t size = coins < 0 ? -(uint64_t)coins : (uint64_t)coins;
    if (coins == 1) {
        mpz_set(numerator, chain->integers.items[edge->ways]);
    } else {
        mpz_import(numerator, 1, 1, sizeof size, 0, 0, &size); /* a long may be too short */
        mpz_mul_si(numerator, numerator, coins < 0 ? -1 : 1);
        mpz_mul(numerator, numerator, chain->integers.items[edge->ways]);
    }
    mpz_set(mpq_denref(solver->factor), chain->integers.items[chain->states.items[from].ways]);
    return solver->factor;
}

static bool carries(const FractionSolver *solver, Quantity quantity, const DiceEdge *edge) {
    return edge->to >= 0 &&
           (quantity == QUANTITY_MASS ||
            solver->components->chain->rewards.items[edge->reward].taker == DICE_POT);
}

static bool count_visits(FractionSolver *solver, Quantity quantity, int first, int end) {
    const DiceComponents *components = solver->components;
    LinearSystem system;
    bool ok = system_init(&system, end - first, &solver->arithmetic);
    for (int index = first; index < end; index++) {
        solver->number[components->order[index]] = index - first;
    }
    for (int index = first; ok && index < end && budget_spend(solver->arithmetic.budget, 1);
         index++) {
        int from = components->order[index];
        system.states[index - first].flow = solver->flows[quantity][from];
        FOR_EACH_EDGE(edge, components->chain, from) {
            if (ok && carries(solver, quantity, edge) &&
                dice_edge_is_internal(components, from, edge)) {
                ok = system_add_arc(&system, index - first, solver->number[edge->to],
                                    weigh(solver, from, edge, 1));
            }
        }
        system_close_arcs(&system, index - first);
    }
    ok = ok && system_solve(&system);
    system_free(&system);
    return ok;
}

/* sum += what flows through `from`, times the edge's probability, times `coins`. */
static void add_flow(FractionSolver *solver, mpq_ptr sum, Quantity quantity, int from,
                     const DiceEdge *edge, int64_t coins) {
    if (coins != 0) {
        arithmetic_add_product(&solver->arithmetic, sum, solver->flows[quantity][from],
                               weigh(solver, from, edge, coins));
    }
}

/* Collects an edge's reward, and passes on what leaves the component by it. */
static void follow_edge(FractionSolver *solver, Quantity quantity, int from, const DiceEdge *edge) {
    const DiceComponents *components = solver->components;
    const DiceReward *reward = &components->chain->rewards.items[edge->reward];
    bool is_mass = quantity == QUANTITY_MASS;
    int64_t gain = is_mass ? reward->gain_a : reward->taker == DICE_A;
    add_flow(solver, solver->mean, quantity, from, edge, gain);
    if (carries(solver, quantity, edge) && !dice_edge_is_internal(components, from, edge)) {
        add_flow(solver, solver->flows[quantity][edge->to], quantity, from, edge, 1);
    } else if (is_mass && edge->to == EDGE_ENDS && components->winners_known) {
        int ending = dice_edge_ending(components, from, edge);
        add_flow(solver, solver->endings[ending], quantity, from, edge, 1);
    }
    if (is_mass && reward->surplus) {
        add_flow(solver, solver->flows[QUANTITY_SURPLUS][edge->to], quantity, from, edge,
                 reward->surplus);
    }
}

static bool has_cycle(const DiceComponents *components, int first, int end) {
    bool found = end - first > 1;
    FOR_EACH_EDGE(edge, components->chain, components->order[first]) {
        found |= edge->to == components->order[first];
    }
    return found;
}

/* Releases the flows of the component, whatever happens. */
static bool solve_component(FractionSolver *solver, Quantity quantity, int first, int end) {
    const DiceComponents *components = solver->components;
    const DiceBudget *budget = solver->arithmetic.budget;
    bool ok = budget_is_spent(budget) || !has_cycle(components, first, end) ||
              count_visits(solver, quantity, first, end);
    for (int index = first; index < end; index++) {
        int from = components->order[index];
        FOR_EACH_EDGE(edge, components->chain, from) {
            if (!budget_is_spent(budget)) {
                follow_edge(solver, quantity, from, edge);
            }
        }
        arithmetic_release(&solver->arithmetic, solver->flows[quantity][from]);
    }
    return ok;
}

static bool solve(FractionSolver *solver, int quantities) {
    const DiceComponents *components = solver->components;
    for (int quantity = 0; quantity < quantities; quantity++) {
        for (int state = 0; state < components->end; state++) {
            mpq_init(solver->flows[quantity][state]);
        }
    }
    mpq_srcptr one = solver->arithmetic.one;
    arithmetic_add_product(&solver->arithmetic, solver->flows[QUANTITY_MASS][0], one, one);
    bool ok = true;
    for (int first = components->first, end; first < components->end; first = end) {
        end = components->end_of[components->order[first]];
        for (int quantity = 0; quantity < quantities; quantity++) {
            ok = solve_component(solver, (Quantity)quantity, first, end) && ok;
        }
    }
    return ok;
}

bool dice_answer_take(DiceAnswer *answer, mpq_ptr fraction) {
    mpq_canonicalize(fraction);
    size_t digits =
        mpz_sizeinbase(mpq_numref(fraction), 10) + mpz_sizeinbase(mpq_denref(fraction), 10);
    free(answer->fraction);
    *answer = (DiceAnswer){.value = mpq_get_d(fraction)};
    answer->fraction = malloc(digits + 3);
    return answer->fraction && mpq_get_str(answer->fraction, 10, fraction);
}

bool dice_solve_fractions(const DiceComponents *components, DiceBudget budget,
                          DiceFractions *result, Error *error) {
    size_t count = components->chain->states.count;
    size_t endings = dice_chain_endings(components->chain);
    *result = (DiceFractions){false, calloc(endings + 1, sizeof(mpq_t)), endings};
    if (!result->endings) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i <= endings; i++) {
        mpq_init(result->endings[i]);
    }
    FractionSolver solver = {components, result->endings, result->endings[endings],
                             .flows = {calloc(count, sizeof(mpq_t)), calloc(count, sizeof(mpq_t))},
                             .number = calloc(count, sizeof(int))};
    arithmetic_init(&solver.arithmetic, &budget);
    mpq_init(solver.factor);
    bool ok = solver.flows[0] && solver.flows[1] && solver.number &&
              solve(&solver, components->chain->has_surplus ? 2 : 1);
    mpz_mul_si(mpq_denref(solver.mean), mpq_denref(solver.mean),
               (long)dice_chain_scale(components->chain));
    result->done = ok && !budget_is_spent(&budget);
    mpq_clear(solver.factor);
    arithmetic_free(&solver.arithmetic);
    free(solver.flows[0]);
    free(solver.flows[1]);
    free(solver.number);
    return ok || FAIL_NO_MEMORY(error);
}

void dice_fractions_free(DiceFractions *fractions) {
    for (size_t i = 0; fractions->endings && i <= fractions->count; i++) {
        mpq_clear(fractions->endings[i]);
    }
    free(fractions->endings);
    *fractions = (DiceFractions){0};
}
