#include "dice/exact/elimination.h"

enum { BYTES_PER_ARC = 112, BYTES_PER_STATE = 256, STEPS_PER_ARC = 15 };

void arithmetic_init(Arithmetic *arithmetic, DiceBudget *budget) {
    *arithmetic = (Arithmetic){.budget = budget, .reduce_above = 2};
    mpz_inits(arithmetic->numerator, arithmetic->denominator, arithmetic->common, NULL);
    mpq_init(arithmetic->one);
    mpq_set_ui(arithmetic->one, 1, 1);
}

void arithmetic_free(Arithmetic *arithmetic) {
    mpz_clears(arithmetic->numerator, arithmetic->denominator, arithmetic->common, NULL);
    mpq_clear(arithmetic->one);
}

static int64_t limbs(mpq_srcptr fraction) {
    return (int64_t)(mpz_size(mpq_numref(fraction)) + mpz_size(mpq_denref(fraction)));
}

static int64_t bytes(mpq_srcptr fraction) {
    return (limbs(fraction) - 1) * (int64_t)sizeof(mp_limb_t);
}

/* Adds the product in `arithmetic`. Returns, for the cost, the limbs of the factors that bring the
 * two to a common denominator. */
static int64_t add(Arithmetic *arithmetic, mpq_ptr sum) {
    mpz_ptr numerator = arithmetic->numerator;
    mpz_ptr denominator = arithmetic->denominator;
    mpz_ptr common = arithmetic->common;
    if (mpq_sgn(sum) == 0) {
        mpz_set(mpq_numref(sum), numerator);
        mpz_set(mpq_denref(sum), denominator);
        return 0;
    }
    if (mpz_cmp(mpq_denref(sum), denominator) == 0) {
        mpz_add(mpq_numref(sum), mpq_numref(sum), numerator);
        return 0;
    }
    mpz_gcd(common, mpq_denref(sum), denominator);
    mpz_divexact(denominator, denominator, common);
    mpz_divexact(common, mpq_denref(sum), common);
    mpz_mul(mpq_numref(sum), mpq_numref(sum), denominator);
    mpz_addmul(mpq_numref(sum), numerator, common);
    mpz_mul(mpq_denref(sum), mpq_denref(sum), denominator);
    return (int64_t)(mpz_size(denominator) + mpz_size(common));
}

void arithmetic_add_product(Arithmetic *arithmetic, mpq_ptr sum, mpq_srcptr a, mpq_srcptr b) {
    DiceBudget *budget = arithmetic->budget;
    if (mpq_sgn(a) == 0 || mpq_sgn(b) == 0 || budget_is_spent(budget)) {
        return;
    }
    budget->bytes -= bytes(sum);
    mpz_mul(arithmetic->numerator, mpq_numref(a), mpq_numref(b));
    mpz_mul(arithmetic->denominator, mpq_denref(a), mpq_denref(b));
    int64_t apart = add(arithmetic, sum);
    int64_t steps = 10 + limbs(a) * limbs(b) / 16 + apart * (20 + limbs(sum) / 3);
    if (mpz_size(mpq_denref(sum)) > arithmetic->reduce_above) {
        steps += limbs(sum) * (20 + limbs(sum) / 16);
        mpq_canonicalize(sum);
        size_t reduced = mpz_size(mpq_denref(sum));
        arithmetic->reduce_above = MAX(arithmetic->reduce_above, reduced + reduced / 2);
    }
    budget->bytes += bytes(sum);
    budget_spend(budget, steps);
}

void arithmetic_release(Arithmetic *arithmetic, mpq_ptr sum) {
    arithmetic->budget->bytes -= bytes(sum);
    mpq_clear(sum);
}

bool system_init(LinearSystem *system, int count, Arithmetic *arithmetic) {
    *system = (LinearSystem){arithmetic, calloc((size_t)count, sizeof(SystemState)),
                             calloc((size_t)count, sizeof(int)), 0};
    system->count = system->states && system->order ? count : 0;
    arithmetic->budget->bytes += (int64_t)system->count * BYTES_PER_STATE;
    return system->count > 0;
}

static void free_arcs(LinearSystem *system, ArcArray *arcs) {
    for (size_t i = 0; i < arcs->count; i++) {
        arithmetic_release(system->arithmetic, arcs->items[i].chance);
    }
    system->arithmetic->budget->bytes -= (int64_t)arcs->count * BYTES_PER_ARC;
    ARRAY_FREE(arcs);
}

void system_free(LinearSystem *system) {
    for (int i = 0; i < system->count; i++) {
        SystemState *state = &system->states[i];
        free_arcs(system, &state->out);
        free_arcs(system, &state->in);
        ARRAY_FREE(&state->sources);
        if (state->eliminated) {
            mpq_clear(state->repeats);
        }
    }
    system->arithmetic->budget->bytes -= (int64_t)system->count * BYTES_PER_STATE;
    free(system->states);
    free(system->order);
}

/* The arc's chance, which starts at 0. NULL when memory runs out. */
static mpq_ptr find_arc(LinearSystem *system, int from, int to) {
    ArcArray *out = &system->states[from].out;
    SystemState *target = &system->states[to];
    if (!target->slot) {
        if (!ARRAY_PUSH(&target->sources, from) || !ARRAY_PUSH(out, (SystemArc){.state = to})) {
            return NULL;
        }
        target->in_count++;
        target->slot = (int)out->count;
        mpq_init(out->items[out->count - 1].chance);
        system->arithmetic->budget->bytes += BYTES_PER_ARC;
        budget_spend(system->arithmetic->budget, STEPS_PER_ARC);
    }
    return out->items[target->slot - 1].chance;
}

bool system_add_arc(LinearSystem *system, int from, int to, mpq_srcptr chance) {
    mpq_ptr arc = find_arc(system, from, to);
    if (arc) {
        arithmetic_add_product(system->arithmetic, arc, chance, system->arithmetic->one);
    }
    return arc != NULL;
}

/* Lets find_arc look up the arcs from this state in constant time, until they are closed. */
static void open_arcs(LinearSystem *system, int from) {
    const ArcArray *out = &system->states[from].out;
    for (size_t i = 0; i < out->count; i++) {
        system->states[out->items[i].state].slot = (int)i + 1;
    }
    budget_spend(system->arithmetic->budget, (int64_t)out->count);
}

void system_close_arcs(LinearSystem *system, int from) {
    const ArcArray *out = &system->states[from].out;
    for (size_t i = 0; i < out->count; i++) {
        system->states[out->items[i].state].slot = 0;
    }
}

/* Moves the arc from `from` to `to`, if there is one, to the end of `arcs`. */
static bool move_arc(LinearSystem *system, int from, int to, ArcArray *arcs) {
    ArcArray *out = &system->states[from].out;
    for (size_t i = 0; i < out->count; i++) {
        if (out->items[i].state == to) {
            if (!ARRAY_PUSH(arcs, out->items[i])) {
                return false;
            }
            arcs->items[arcs->count - 1].state = from;
            out->items[i] = out->items[--out->count];
            break;
        }
    }
    return true;
}

static void multiply(Arithmetic *arithmetic, mpq_ptr fraction, mpq_srcptr factor) {
    if (!mpq_equal(factor, arithmetic->one)) {
        mpq_t product;
        mpq_init(product);
        arithmetic_add_product(arithmetic, product, fraction, factor);
        mpq_swap(fraction, product);
        arithmetic_release(arithmetic, product);
    }
}

/* With a self-loop of probability p, each arrival makes 1 / (1 - p) visits: a geometric series. */
static bool eliminate_self_loop(LinearSystem *system, int number) {
    SystemState *state = &system->states[number];
    ArcArray loop = {0};
    state->eliminated = true;
    mpq_init(state->repeats);
    bool ok = move_arc(system, number, number, &loop);
    if (loop.count > 0) {
        mpq_set(state->repeats, loop.items[0].chance);
        mpq_canonicalize(state->repeats);
    }
    mpz_sub(mpq_numref(state->repeats), mpq_denref(state->repeats), mpq_numref(state->repeats));
    mpq_inv(state->repeats, state->repeats);
    free_arcs(system, &loop);
    return ok;
}

static bool eliminate(LinearSystem *system, int number) {
    Arithmetic *arithmetic = system->arithmetic;
    SystemState *state = &system->states[number];
    bool ok = eliminate_self_loop(system, number);
    for (size_t i = 0; ok && i < state->sources.count; i++) {
        int source = state->sources.items[i];
        ok = system->states[source].eliminated || move_arc(system, source, number, &state->in);
    }
    for (size_t i = 0; i < state->out.count; i++) {
        SystemArc *arc = &state->out.items[i];
        SystemState *target = &system->states[arc->state];
        multiply(arithmetic, arc->chance, state->repeats);
        arithmetic_add_product(arithmetic, target->flow, state->flow, arc->chance);
        target->in_count--;
    }
    for (size_t i = 0; ok && i < state->in.count && !budget_is_spent(arithmetic->budget); i++) {
        const SystemArc *in = &state->in.items[i];
        open_arcs(system, in->state);
        for (size_t j = 0; ok && j < state->out.count; j++) {
            mpq_ptr shortcut = find_arc(system, in->state, state->out.items[j].state);
            ok = shortcut != NULL;
            if (ok) {
                arithmetic_add_product(arithmetic, shortcut, in->chance,
                                       state->out.items[j].chance);
            }
        }
        system_close_arcs(system, in->state);
    }
    free_arcs(system, &state->out);
    return ok;
}

bool system_solve(LinearSystem *system) {
    DiceBudget *budget = system->arithmetic->budget;
    int eliminated = 0;
    /* States that make few new arcs go first (Markowitz's rule), which keeps the system sparse. */
    for (int64_t max_fill_in = 1; eliminated < system->count && budget_spend(budget, system->count);
         max_fill_in += 1 + max_fill_in / 2) {
        for (int i = system->count - 1; i >= 0 && !budget_is_spent(budget); i--) {
            const SystemState *state = &system->states[i];
            if (!state->eliminated && state->in_count * (int64_t)state->out.count <= max_fill_in) {
                system->order[eliminated++] = i;
                if (!eliminate(system, i)) {
                    return false;
                }
            }
        }
    }
    /* Back substitution: each state depends only on those that were eliminated after it. */
    while (eliminated > 0) {
        SystemState *state = &system->states[system->order[--eliminated]];
        for (size_t i = 0; i < state->in.count; i++) {
            const SystemArc *in = &state->in.items[i];
            arithmetic_add_product(system->arithmetic, state->flow, system->states[in->state].flow,
                                   in->chance);
        }
        multiply(system->arithmetic, state->flow, state->repeats);
    }
    return true;
}
