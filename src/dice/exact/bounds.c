/* Interval analysis is quick for any game, but cannot see how variables and coins move together.
 * The Markov chain can, if there are few states. Both are sound, so their overlap is too. */
#include "dice/exact/chain.h"
#include "dice/verdict.h"

enum { STEPS_TO_TIGHTEN = 300000, STEPS_TO_FIND = 4000000 };

#define LIKELY 1e-5

/* The likeliest path to a state that is known so far. */
typedef struct LikelyPath {
    double chance, gain;
} LikelyPath;

static bool find_likely(const DiceChain *chain, DiceRange *likely, Error *error) {
    LikelyPath *paths = calloc(chain->states.count, sizeof *paths);
    if (!paths) {
        return FAIL_NO_MEMORY(error);
    }
    paths[0].chance = 1;
    for (int from = 0; from < chain->explored; from++) {
        FOR_EACH_EDGE(edge, chain, from) {
            double chance = mpz_get_d(chain->integers.items[edge->ways]) /
                            mpz_get_d(chain->integers.items[chain->states.items[from].ways]);
            LikelyPath path = {paths[from].chance * chance,
                               paths[from].gain +
                                   (double)chain->rewards.items[edge->reward].gain_a};
            if (path.chance >= LIKELY) {
                range_extend(likely, (DiceRange){path.gain, path.gain});
            }
            if (edge->to > from && path.chance > paths[edge->to].chance) {
                paths[edge->to] = path;
            }
        }
    }
    free(paths);
    return true;
}

bool dice_bounds_find(DiceBounds *bounds, DiceChain *chain, Error *error) {
    *bounds = (DiceBounds){chain->intervals.gains[chain->player], {-1, 1}};
    DiceBudget budget = {.steps =
                             range_is_bounded(bounds->sure) ? STEPS_TO_TIGHTEN : STEPS_TO_FIND};
    if (!dice_chain_explore(chain, INT32_MAX, &budget, error)) {
        return chain->broken;
    }
    DiceComponents components = {0};
    bool ok =
        !dice_chain_is_complete(chain) || dice_components_init(&components, chain, &budget, error);
    if (ok && dice_chain_is_complete(chain) && !range_is_empty(components.gain)) {
        bounds->sure = range_meet(bounds->sure, components.gain);
    }
    dice_components_free(&components);
    return ok && (range_is_bounded(bounds->sure) || find_likely(chain, &bounds->likely, error));
}
