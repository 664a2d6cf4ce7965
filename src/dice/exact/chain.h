/* A game as an absorbing Markov chain with rewards (Kemeny and Snell, Finite Markov Chains). A
 * state is the game just before a roll, and an edge is one frame from there. What the players gain
 * is no part of a state: it is the edge's reward. A chain follows one player, who is called A here,
 * and B stands for all the others (see DICE_CAMPS). */
#ifndef DICE_EXACT_CHAIN_H
#define DICE_EXACT_CHAIN_H

#include "dice/exact/outcomes.h"
#include "dice/game.h"

/* Where an edge may lead besides a state. */
enum { EDGE_ENDS = -1, EDGE_OVERFLOWS = -2 };

typedef enum DiceChainKind {
    CHAIN_SMALLEST,   /* merges all states that have the same future */
    CHAIN_WITH_GAINS, /* states differ by the gains so far, too */
    CHAIN_BY_DRAW,    /* a state has an edge for each draw, in order, and no pots are merged */
    CHAIN_SHOWN, /* like the smallest, but A's only gain is the first shown value, at the end */
} DiceChainKind;

/* What a frame does with coins. All large pots (see DiceLiveness) share one state, which has the
 * first such pot that was found. `surplus` is what the real pot has more than that; whoever takes
 * the pot later gets it too. */
typedef struct DiceReward {
    int64_t gain_a, gain_b, surplus;
    DiceParty taker; /* who took a large pot, else DICE_POT */
    int newest_edge; /* that ends a game with this reward */
} DiceReward;

/* Its probability is its `ways` divided by its state's. Both are indexes into `integers`. */
typedef struct DiceEdge {
    int to, reward, ways;
} DiceEdge;

typedef struct DiceState {
    int64_t pot;
    int first_edge, end_edge; /* none until it is explored */
    int ways;
    int newest_edge; /* that leads here */
} DiceState;

typedef struct DiceChain {
    const DiceRules *rules; /* borrowed */
    DiceChainKind kind;
    DiceParty player; /* DICE_A, unless it is changed before exploring */
    DiceIntervals intervals;
    ARRAY(DiceState) states; /* the first is the start, with one edge and no roll */
    ARRAY(DiceEdge) edges;
    ARRAY(DiceReward) rewards; /* the first does nothing */
    IntegerArray integers;     /* each number of ways, stored once */
    int explored;              /* the states before this one have their edges */
    bool has_surplus;          /* on any edge */
    int64_t max_rounds;        /* of loops, on one edge */

    bool overflows; /* on any edge; `overflow` tells where */
    Error overflow;
    bool broken; /* exploring met another mistake in the rules */

    /* What exploring has seen happen. */
    DiceVisit *visits;   /* for each statement */
    Division *divisions; /* for each expression */

    /* For exploring. */
    DiceLiveness liveness;
    DiceGame game;
    InternTable state_keys, reward_keys, integer_keys, roll_keys, future_keys;
    ARRAY(int) first_with_future; /* a state for each of `future_keys` */
    ARRAY(int64_t) future;        /* see dice_chain_find_future */
    ARRAY(DiceOutcomes) rolls;
    IntegerArray sums; /* the ways of each edge of the state being explored */
    int64_t *key;      /* room for one state's key */
} DiceChain;

/* After a failure too, release it with dice_chain_free. */
bool dice_chain_init(DiceChain *chain, const DiceRules *rules, DiceChainKind kind, Error *error);
void dice_chain_free(DiceChain *chain);

/* Explores breadth first, until all or `max_states` are done or the budget is spent. It may
 * be called again with more states. False for lack of memory, or if the chain is `broken`. */
bool dice_chain_explore(DiceChain *chain, int max_states, DiceBudget *budget, Error *error);

/* For chain.c: plays on from the state in `game`, and describes the rest of the game in `future`,
 * which is left empty if that meets a mistake. False when memory runs out. */
bool dice_chain_find_future(DiceChain *chain, size_t max_statements, DiceBudget *budget);

/* What the first shown variable may end with in the games that get to a state that is not explored.
 * False when memory runs out. */
bool dice_chain_look_ahead(DiceChain *chain, DiceRange *shown, Error *error);

/* Of A's gains. */
static inline int64_t dice_chain_scale(const DiceChain *chain) {
    const DiceRules *rules = chain->rules;
    return chain->kind == CHAIN_SHOWN ? rules->variables.items[rules->shown[0]].scale
                                      : rules->scale;
}

/* The solvers find the chance of each way to end: that of each camp to win, or in a CHAIN_SHOWN
 * that of each reward. */
static inline size_t dice_chain_endings(const DiceChain *chain) {
    return chain->kind == CHAIN_SHOWN ? chain->rewards.count : DICE_CAMPS;
}

static inline bool dice_chain_is_complete(const DiceChain *chain) {
    return (size_t)chain->explored == chain->states.count && !chain->overflows;
}

/* Whether exploring has seen a coin move. */
static inline bool dice_chain_has_paid(const DiceChain *chain) {
    return chain->game.last.payment_count > 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `edge` is the name being declared
#define FOR_EACH_EDGE(edge, chain, from)                                                           \
    for (const DiceEdge *edge = &(chain)->edges.items[(chain)->states.items[from].first_edge],     \
                        *edges_end = &(chain)->edges.items[(chain)->states.items[from].end_edge];  \
         edge < edges_end; edge++)
// NOLINTEND(bugprone-macro-parentheses)

/* The `roll` that a state stands before. */
static inline const Statement *dice_chain_statement(const DiceChain *chain, int state) {
    return &chain->rules->statements.items[MAX(intern_row(&chain->state_keys, state)[0], 0)];
}

/* Explores a fresh chain for some milliseconds. False only for lack of memory; mistakes in the
 * rules are left to the game. */
bool dice_bounds_find(DiceBounds *bounds, DiceChain *chain, Error *error);

/* What each player may have gained when a game comes to a state. */
typedef struct DiceGains {
    DiceRange a, b;
} DiceGains;

/* The strongly connected components, in topological order. */
typedef struct DiceComponents {
    const DiceChain *chain; /* borrowed */
    int *order;       /* all states, component after component; no edge leads to an earlier one */
    int first, end;   /* the part of `order` that is filled */
    int *end_of;      /* for each state: the index in `order` after its component */
    DiceGains *gains; /* for each state */

    DiceRange gain;         /* A's at the end, in the explored part of the chain */
    DiceRange midgame_gain; /* A's at any state */
    bool winners_known;     /* each edge that ends a game has one winner, whatever came before */
    int closed;             /* a state in a closed class, where no game can end; or NO_NODE */
} DiceComponents;

/* After a failure too, release it with dice_components_free. */
bool dice_components_init(DiceComponents *components, const DiceChain *chain, DiceBudget *budget,
                          Error *error);
void dice_components_free(DiceComponents *components);

/* Which of dice_chain_endings an edge is that ends the game. Only if `winners_known`. */
int dice_edge_ending(const DiceComponents *components, int from, const DiceEdge *edge);

static inline bool dice_edge_is_internal(const DiceComponents *components, int from,
                                         const DiceEdge *edge) {
    return edge->to >= 0 && components->end_of[edge->to] == components->end_of[from];
}

/* Zeroed, it is empty. The fractions need not be reduced. */
typedef struct DiceFractions {
    bool done;      /* the budget was enough; else the rest means nothing */
    mpq_t *endings; /* their chances, only if `winners_known`; and after them, the mean */
    size_t count;   /* of the endings */
} DiceFractions;

/* For a chain without a closed class. Games that get to a state that is not explored are left out.
 * False only for lack of memory. Either way, release the result with dice_fractions_free. */
bool dice_solve_fractions(const DiceComponents *components, DiceBudget budget,
                          DiceFractions *result, Error *error);
void dice_fractions_free(DiceFractions *fractions);

/* Reduces the fraction, and makes it the answer. False when memory runs out. */
bool dice_answer_take(DiceAnswer *answer, mpq_ptr fraction);

typedef struct DiceDecimals {
    double mean;
    double *endings;   /* their chances, only if `winners_known` */
    double unexplored; /* the probability mass that did not reach an end */
    double overflow;   /* the part of it that met an overflow */
    int fullest;       /* the state at which most of it was left */

    /* Upper bounds on the rounding errors in the total mass and in the mean. */
    double rounded_chance, rounded_mean;
} DiceDecimals;

/* For any chain. A spent budget leaves more unexplored. False only for lack of memory. `result`
 * is zeroed or holds an earlier one; either way, free its `endings` afterward. */
bool dice_solve_decimals(const DiceComponents *components, DiceBudget budget, DiceDecimals *result,
                         Error *error);

#endif
