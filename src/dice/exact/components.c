/* The strongly connected components of a chain: groups of states that can all reach each other. A
 * game never returns to a component that it has left, so in topological order they can be solved
 * one at a time. The ranges of the players' gains are found in that order too. */
#include "dice/exact/chain.h"

/* Gains that still grow after so many passes through a component are taken to have no limit. */
enum { MAX_PASSES = 24 };

typedef struct SearchFrame {
    int state, edge;
    int index; /* on Tarjan's stack */
} SearchFrame;

/* Tarjan's algorithm (1972), with `path` in place of recursion. It finds the last component first,
 * so `order` fills from the back, and its front serves as Tarjan's stack. */
static void find_components(DiceComponents *components, SearchFrame *path, int *low_link) {
    const DiceChain *chain = components->chain;
    int stacked = 0;
    int depth = 0;
    for (int next = 0; next >= 0 || depth > 0;) {
        if (next >= 0) {
            path[depth++] = (SearchFrame){next, chain->states.items[next].first_edge, stacked};
            components->order[stacked++] = next;
            low_link[next] = stacked;
            next = NO_NODE;
        }
        SearchFrame *frame = &path[depth - 1];
        if (frame->edge < chain->states.items[frame->state].end_edge) {
            int to = chain->edges.items[frame->edge].to;
            if (to >= 0 && !low_link[to]) {
                next = to;
                continue;
            }
            if (to >= 0 && !components->end_of[to]) {
                low_link[frame->state] = MIN(low_link[frame->state], low_link[to]);
            }
            frame->edge++;
            continue;
        }
        for (int end = components->first;
             low_link[frame->state] > frame->index && stacked > frame->index;) {
            int member = components->order[--stacked];
            components->order[--components->first] = member;
            components->end_of[member] = end;
        }
        depth--;
    }
}

static DiceGains gains_after(const DiceComponents *components, int from, const DiceEdge *edge) {
    DiceGains gains = components->gains[from];
    if (edge->reward == 0) {
        return gains;
    }
    const DiceReward *reward = &components->chain->rewards.items[edge->reward];
    DiceParty owed = components->chain->has_surplus ? reward->taker : DICE_POT;
    return (DiceGains){owed == DICE_A ? RANGE_ALL : range_add(gains.a, range_of(reward->gain_a)),
                       owed == DICE_B ? RANGE_ALL : range_add(gains.b, range_of(reward->gain_b))};
}

static DiceRange final_gain(const DiceComponents *components, int from, const DiceEdge *edge) {
    DiceGains gains = gains_after(components, from, edge);
    return range_meet(gains.a, range_negate(gains.b));
}

int dice_edge_ending(const DiceComponents *components, int from, const DiceEdge *edge) {
    if (components->chain->kind == CHAIN_SHOWN) {
        return edge->reward;
    }
    DiceRange gain = final_gain(components, from, edge);
    return gain.low > 0 ? DICE_A : gain.high < 0 ? DICE_B : DICE_POT;
}

/* Like range_extend. An end that has moved becomes infinite in `widened`. */
static bool extend(DiceRange *range, DiceRange more, DiceRange *widened) {
    widened->low = more.low < range->low ? -INFINITY : widened->low;
    widened->high = more.high > range->high ? INFINITY : widened->high;
    return range_extend(range, more);
}

/* Passes the gains along the edges of one component, until they reach a fixed point. */
static void propagate_gains(DiceComponents *components, int first, int end, DiceBudget *budget) {
    bool grown = true;
    for (int pass = 1; grown; pass++) {
        DiceGains widened = {RANGE_EMPTY, RANGE_EMPTY};
        DiceRange ignored = RANGE_EMPTY;
        grown = false;
        for (int index = first; index < end; index++) {
            int from = components->order[index];
            FOR_EACH_EDGE(edge, components->chain, from) {
                budget_poll(budget, 1);
                if (edge->to >= 0) {
                    bool stays = dice_edge_is_internal(components, from, edge);
                    DiceGains gains = gains_after(components, from, edge);
                    DiceGains *known = &components->gains[edge->to];
                    grown |= extend(&known->a, gains.a, stays ? &widened.a : &ignored) && stays;
                    grown |= extend(&known->b, gains.b, stays ? &widened.b : &ignored) && stays;
                }
            }
        }
        for (int index = first; pass >= MAX_PASSES && index < end; index++) {
            DiceGains *gains = &components->gains[components->order[index]];
            *gains = (DiceGains){range_join(gains->a, widened.a), range_join(gains->b, widened.b)};
        }
    }
}

/* Adds what one component tells about the whole game. */
static void summarize(DiceComponents *components, int first, int end) {
    const DiceChain *chain = components->chain;
    bool has_exit = components->order[first] >= chain->explored;
    for (int index = first; index < end; index++) {
        int from = components->order[index];
        range_extend(&components->midgame_gain, components->gains[from].a);
        FOR_EACH_EDGE(edge, chain, from) {
            has_exit |= !dice_edge_is_internal(components, from, edge);
            if (edge->to == EDGE_ENDS) {
                DiceRange gain = final_gain(components, from, edge);
                range_extend(&components->gain, gain);
                components->winners_known &= !range_contains(gain, 0) || gain.low == gain.high;
            }
        }
    }
    components->closed = has_exit ? components->closed : components->order[first];
}

bool dice_components_init(DiceComponents *components, const DiceChain *chain, DiceBudget *budget,
                          Error *error) {
    size_t count = chain->states.count;
    *components = (DiceComponents){.chain = chain,
                                   .order = calloc(count, sizeof *components->order),
                                   .first = (int)count,
                                   .end = (int)count,
                                   .end_of = calloc(count, sizeof *components->end_of),
                                   .gains = calloc(count, sizeof *components->gains),
                                   .gain = RANGE_EMPTY,
                                   .winners_known = true,
                                   .closed = NO_NODE};
    SearchFrame *path = calloc(count, sizeof *path);
    int *low_link = calloc(count, sizeof *low_link); /* 0 until a state is visited */
    bool ok = components->order && components->end_of && components->gains && path && low_link;
    if (ok) {
        find_components(components, path, low_link);
        for (size_t i = 1; i < count; i++) {
            components->gains[i] = (DiceGains){RANGE_EMPTY, RANGE_EMPTY};
        }
        for (int first = components->first, end; first < components->end; first = end) {
            end = components->end_of[components->order[first]];
            propagate_gains(components, first, end, budget);
            summarize(components, first, end);
        }
    }
    free(path);
    free(low_link);
    return ok || FAIL_NO_MEMORY(error);
}

void dice_components_free(DiceComponents *components) {
    free(components->order);
    free(components->end_of);
    free(components->gains);
    *components = (DiceComponents){0};
}
