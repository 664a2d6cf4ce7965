#include "dice/exact/chain.h"

#include <string.h>

/* A state's key: these three words, and then its live variables, packed. */
enum { KEY_STATEMENT, KEY_POT, KEY_GAIN, KEY_VARIABLES };

/* What is charged to the budget. A state's bytes include what the solvers keep for it later. */
enum { STEPS_PER_FRAME = 6, STEPS_PER_STATE = 60, BYTES_PER_STATE = 96, BYTES_PER_INTEGER = 64 };

enum { OUTCOMES_BETWEEN_CHARGES = 64, OUTCOMES_WORTH_MERGING = 50 };

typedef struct Explorer {
    DiceChain *chain;
    DiceBudget *budget;
    Scope scope;
    int from;
    int64_t bytes; /* of the chain, as last charged to the budget */
} Explorer;

static int64_t bytes_of(const DiceChain *chain) {
    return intern_bytes(&chain->state_keys) + intern_bytes(&chain->reward_keys) +
           intern_bytes(&chain->future_keys) +
           (int64_t)(chain->states.count * BYTES_PER_STATE + chain->edges.count * sizeof(DiceEdge) +
                     chain->rewards.count * sizeof(DiceReward) +
                     (chain->integers.count + chain->sums.count) * BYTES_PER_INTEGER);
}

static void charge_memory(Explorer *explorer) {
    int64_t bytes = bytes_of(explorer->chain);
    explorer->budget->bytes += bytes - explorer->bytes;
    explorer->bytes = bytes;
}

/* Takes the lowest member out of a word of a DiceVariableSet. */
static size_t take_variable(uint64_t *bits, size_t word) {
    size_t variable = 64 * word + (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return variable;
}

/* Packs the sum and the faces of a variable, as far as the rules read them. */
static int64_t *save_variable(const DiceChain *chain, size_t variable, int64_t *words) {
    const DiceProjection *asked = &chain->liveness.projections[variable];
    const Value *value = &chain->game.variables[variable];
    int64_t count = asked->groups | asked->highest | asked->lowest | asked->totals
                        ? value->count
                        : MIN(value->count, 0);
    *words++ = count;
    *words++ = asked->sum && count != NO_NODE ? value->sum : 0;
    for (int i = 0; i < count; i++) {
        *words++ = value->faces[i];
    }
    return words;
}

/* Writes the key of the game's state, and returns its length. */
static size_t save_state(DiceChain *chain) {
    const DiceGame *game = &chain->game;
    const DiceVariableSet *live = &chain->liveness.statements[game->at].live;
    int64_t *end = chain->key + KEY_VARIABLES;
    chain->key[KEY_STATEMENT] = game->at;
    chain->key[KEY_POT] = MIN(game->coins[DICE_POT], chain->liveness.large_pot);
    chain->key[KEY_GAIN] = chain->kind == CHAIN_WITH_GAINS ? game->coins[chain->player] : 0;
    for (size_t word = 0; 64 * word < chain->rules->variables.count; word++) {
        for (uint64_t bits = live->bits[word]; bits;) {
            end = save_variable(chain, take_variable(&bits, word), end);
        }
    }
    return (size_t)(end - chain->key);
}

static void load_state(Explorer *explorer) {
    DiceChain *chain = explorer->chain;
    DiceGame *game = &chain->game;
    const int64_t *key = intern_row(&chain->state_keys, explorer->from);
    const int64_t *packed = key + KEY_VARIABLES;
    game->at = (int)key[KEY_STATEMENT];
    memset(game->coins, 0, sizeof game->coins);
    game->coins[DICE_POT] = explorer->scope.pot = chain->states.items[explorer->from].pot;
    game->coins[chain->player] = key[KEY_GAIN];
    game->coins[chain->player == DICE_A ? DICE_B : DICE_A] = -key[KEY_GAIN] - game->coins[DICE_POT];
    game->rounds = 0;
    game->running = true;
    const DiceVariableSet *live = &chain->liveness.statements[game->at].live;
    for (size_t word = 0; 64 * word < chain->rules->variables.count; word++) {
        for (uint64_t bits = live->bits[word]; bits;) {
            packed = dice_value_unpack(packed, &game->variables[take_variable(&bits, word)]);
        }
    }
}

/* Plays up to the next roll or the end. Returns who took a large pot on the way, or DICE_POT. */
static DiceParty play_on(Explorer *explorer) {
    DiceGame *game = &explorer->chain->game;
    const DiceLiveness *liveness = &explorer->chain->liveness;
    Scope *scope = &explorer->scope;
    DiceVisit *visits = explorer->chain->visits;
    DiceParty taker = DICE_POT;
    bool is_large = scope->pot >= liveness->large_pot;
    while (game->running && !scope->failed) {
        const Statement *statement = &game->rules->statements.items[game->at];
        const DiceLivePoint *point = &liveness->statements[game->at];
        DiceVisit *visit = &visits[game->at];
        visit->reached = true;
        if (statement->kind == STATEMENT_ROLL || !budget_spend(explorer->budget, 1 + point->size)) {
            break;
        }
        int64_t coins_of_a = game->coins[explorer->chain->player];
        game->at = point->faint ? statement->next : dice_game_execute(game, scope, statement);
        visit->passed |= game->at == statement->next;
        if (is_large && scope->pot == 0) {
            taker = game->coins[explorer->chain->player] > coins_of_a ? DICE_A : DICE_B;
            is_large = false;
        }
    }
    return taker;
}

/* These three return INTERN_FAILED when memory runs out. */
static int intern_state(Explorer *explorer) {
    DiceChain *chain = explorer->chain;
    size_t length = save_state(chain);
    budget_spend(explorer->budget, (int64_t)length / 2);
    int state = intern(&chain->state_keys, chain->key, length);
    DiceState added = {.pot = chain->game.coins[DICE_POT], .newest_edge = NO_NODE};
    return (size_t)state != chain->states.count || ARRAY_PUSH(&chain->states, added)
               ? state
               : INTERN_FAILED;
}

static int intern_reward(DiceChain *chain, DiceReward reward) {
    if (chain->rewards.count && !(reward.gain_a | reward.gain_b | reward.surplus | reward.taker)) {
        return 0;
    }
    const int64_t row[] = {reward.gain_a, reward.gain_b, reward.surplus, reward.taker};
    int number = intern(&chain->reward_keys, row, COUNT_OF(row));
    chain->has_surplus |= reward.surplus != 0;
    return (size_t)number != chain->rewards.count || ARRAY_PUSH(&chain->rewards, reward)
               ? number
               : INTERN_FAILED;
}

static int intern_integer(DiceChain *chain, mpz_srcptr integer) {
    int64_t row[DICE_MAX_DICE]; /* a roll's ways take less than one limb for each die */
    for (size_t i = 0; i < mpz_size(integer); i++) {
        row[i] = (int64_t)mpz_getlimbn(integer, (mp_size_t)i);
    }
    int number = intern(&chain->integer_keys, row, mpz_size(integer));
    if ((size_t)number == chain->integers.count) {
        if (!integers_extend(&chain->integers, (size_t)number + 1)) {
            return INTERN_FAILED;
        }
        mpz_set(chain->integers.items[number], integer);
    }
    return number;
}

/* Outcomes with the same target and reward share an edge. */
static bool add_edge(Explorer *explorer, DiceEdge edge, mpz_srcptr ways) {
    DiceChain *chain = explorer->chain;
    int first = chain->states.items[explorer->from].first_edge;
    int *newest = edge.to >= 0 ? &chain->states.items[edge.to].newest_edge
                               : &chain->rewards.items[edge.reward].newest_edge;
    const DiceEdge *same = *newest >= first ? &chain->edges.items[*newest] : NULL;
    if (same && same->to == edge.to && same->reward == edge.reward &&
        chain->kind != CHAIN_BY_DRAW) {
        mpz_add(chain->sums.items[*newest - first], chain->sums.items[*newest - first], ways);
        return true;
    }
    *newest = (int)chain->edges.count;
    if (!ARRAY_PUSH(&chain->edges, edge) ||
        !integers_extend(&chain->sums, (size_t)(*newest - first) + 1)) {
        return false;
    }
    mpz_set(chain->sums.items[*newest - first], ways);
    return true;
}

/* Plays the rest of a frame and adds its edge, unless the budget runs out. */
static bool follow(Explorer *explorer, mpz_srcptr ways) {
    DiceChain *chain = explorer->chain;
    const DiceGame *game = &chain->game;
    Scope *scope = &explorer->scope;
    int64_t before = game->coins[chain->player];
    int64_t pot_before = scope->pot;
    DiceReward reward = {.taker = play_on(explorer), .newest_edge = NO_NODE};
    /* The others gain what neither A nor the pot does. */
    if (__builtin_sub_overflow(game->coins[chain->player], before, &reward.gain_a) ||
        __builtin_sub_overflow(pot_before - scope->pot, reward.gain_a, &reward.gain_b) ||
        game->coins[chain->player] == INT64_MIN) {
        scope_overflow(scope, chain->rules->statements.items[game->at].place);
    }
    chain->max_rounds = MAX(chain->max_rounds, game->rounds);
    if (scope->overflowed) {
        chain->overflow = chain->overflows ? chain->overflow : *scope->error;
        chain->overflows = true;
        scope->failed = scope->overflowed = false;
        return add_edge(explorer, (DiceEdge){.to = EDGE_OVERFLOWS}, ways);
    }
    if (scope->failed || !budget_spend(explorer->budget, STEPS_PER_FRAME)) {
        return !scope->failed;
    }
    DiceEdge edge = {.to = EDGE_ENDS};
    if (game->running) {
        if ((edge.to = intern_state(explorer)) == INTERN_FAILED) {
            return false;
        }
        reward.surplus = scope->pot - chain->states.items[edge.to].pot;
    }
    if (chain->kind == CHAIN_SHOWN) {
        int64_t value = game->running ? 0 : game->variables[chain->rules->shown[0]].sum;
        reward = (DiceReward){value, -MAX(value, -INT64_MAX), .newest_edge = NO_NODE};
    }
    edge.reward = intern_reward(chain, reward);
    return edge.reward != INTERN_FAILED && add_edge(explorer, edge, ways);
}

/* NULL when memory runs out. */
static const DiceOutcomes *find_outcomes(Explorer *explorer, int variable, const RollPlan *plan) {
    DiceChain *chain = explorer->chain;
    int64_t row[1 + DICE_MAX_DICE];
    row[0] = variable;
    for (int i = 0; i < plan->count; i++) {
        row[1 + i] = (int64_t)plan->dice[i] << 32 | plan->sides[i];
    }
    int number = intern(&chain->roll_keys, row, 1 + (size_t)plan->count);
    bool ok = number != INTERN_FAILED;
    if ((size_t)number == chain->rolls.count) {
        ok = ARRAY_PUSH(&chain->rolls, (DiceOutcomes){0}) &&
             dice_outcomes_init(&chain->rolls.items[number],
                                (DiceRoll){chain->rules, &chain->liveness, variable, plan},
                                chain->kind == CHAIN_BY_DRAW, explorer->budget);
    }
    return ok ? &chain->rolls.items[number] : NULL;
}

/* Whether the state that is loaded remembers several dice of a roll. */
static bool holds_pool(const DiceChain *chain) {
    const DiceVariableSet *live = &chain->liveness.statements[chain->game.at].live;
    bool found = false;
    for (int i = 0; (size_t)i < chain->rules->variables.count; i++) {
        found |= dice_set_has(live, i) && chain->game.variables[i].count > 1;
    }
    return found;
}

/* The first state that has the same future as the one that is loaded, which may be that one itself.
 * INTERN_FAILED when memory runs out. */
static int find_equivalent_state(Explorer *explorer, size_t outcomes) {
    DiceChain *chain = explorer->chain;
    if (chain->kind == CHAIN_BY_DRAW || outcomes < OUTCOMES_WORTH_MERGING || !holds_pool(chain)) {
        return explorer->from;
    }
    /* So it never takes much longer than following the outcomes would. */
    if (!dice_chain_find_future(chain, outcomes, explorer->budget)) {
        return INTERN_FAILED;
    }
    if (chain->future.count == 0) {
        return explorer->from;
    }
    int future = intern(&chain->future_keys, chain->future.items, chain->future.count);
    bool ok = future != INTERN_FAILED && ((size_t)future < chain->first_with_future.count ||
                                          ARRAY_PUSH(&chain->first_with_future, explorer->from));
    return ok ? chain->first_with_future.items[future] : INTERN_FAILED;
}

static bool follow_outcomes(Explorer *explorer) {
    DiceChain *chain = explorer->chain;
    DiceGame *game = &chain->game;
    load_state(explorer);
    const Statement *roll = &chain->rules->statements.items[game->at];
    RollPlan plan;
    scope_plan_roll(&explorer->scope, roll, &plan);
    const DiceOutcomes *outcomes =
        explorer->scope.failed ? NULL : find_outcomes(explorer, roll->variable, &plan);
    if (!outcomes) {
        return false;
    }
    int equivalent = find_equivalent_state(explorer, outcomes->ways.count);
    if (equivalent != explorer->from) {
        return equivalent != INTERN_FAILED &&
               add_edge(explorer, (DiceEdge){.to = equivalent}, chain->integers.items[0]);
    }
    bool by_draw = chain->kind == CHAIN_BY_DRAW;
    size_t total = by_draw ? outcomes->of_draw.count : outcomes->ways.count;
    bool ok = true;
    for (size_t i = 0; ok && i < total && !budget_is_spent(explorer->budget); i++) {
        int outcome = by_draw ? outcomes->of_draw.items[i] : (int)i;
        Value *variable = &game->variables[roll->variable];
        load_state(explorer);
        dice_value_unpack(intern_row(&outcomes->examples, outcome), variable);
        if (__builtin_add_overflow(variable->sum, plan.bonus, &variable->sum)) {
            scope_overflow(&explorer->scope, roll->place);
        }
        /* `high` and `most` compare each die with each. */
        budget_spend(explorer->budget, variable->count * variable->count / 4);
        game->at = roll->next;
        ok = follow(explorer, by_draw ? chain->integers.items[0] : outcomes->ways.items[outcome]);
        /* One roll alone may lead to more states than fit in memory. */
        if ((i + 1) % OUTCOMES_BETWEEN_CHARGES == 0) {
            charge_memory(explorer);
        }
    }
    return ok;
}

/* Stores the ways of each of its edges, and their total. */
static bool finish_state(DiceChain *chain, DiceState *state) {
    mpz_ptr total = chain->sums.items[0];
    bool ok = true;
    state->end_edge = (int)chain->edges.count;
    for (int i = 0; ok && i < state->end_edge - state->first_edge; i++) {
        int ways = intern_integer(chain, chain->sums.items[i]);
        chain->edges.items[state->first_edge + i].ways = ways;
        ok = ways != INTERN_FAILED;
        if (i > 0) {
            mpz_add(total, total, chain->sums.items[i]);
        }
    }
    state->ways = intern_integer(chain, total);
    chain->explored++;
    return ok && state->ways != INTERN_FAILED;
}

bool dice_chain_explore(DiceChain *chain, int max_states, DiceBudget *budget, Error *error) {
    Explorer explorer = {.chain = chain, .budget = budget, .bytes = bytes_of(chain)};
    explorer.scope = (Scope){.program = chain->rules,
                             .state = chain->game.variables,
                             .error = error,
                             .divisions = chain->divisions};
    bool ok = true;
    while (ok && chain->explored < MIN((int)chain->states.count, max_states) &&
           budget_spend(budget, STEPS_PER_STATE)) {
        explorer.from = chain->explored;
        chain->states.items[explorer.from].first_edge = (int)chain->edges.count;
        ok = explorer.from ? follow_outcomes(&explorer)
                           : follow(&explorer, chain->integers.items[0]);
        ok = ok &&
             (budget_is_spent(budget) || finish_state(chain, &chain->states.items[explorer.from]));
        charge_memory(&explorer);
    }
    chain->broken = explorer.scope.failed;
    return ok || (!chain->broken && FAIL_NO_MEMORY(error));
}

bool dice_chain_look_ahead(DiceChain *chain, DiceRange *shown, Error *error) {
    const DiceRules *rules = chain->rules;
    size_t count = rules->variables.count;
    DiceRange *starts = calloc(rules->statements.count * count, sizeof *starts);
    if (!starts) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < rules->statements.count * count; i++) {
        starts[i] = RANGE_EMPTY;
    }
    Explorer explorer = {.chain = chain, .from = MAX(chain->explored, 1)};
    for (; (size_t)explorer.from < chain->states.count; explorer.from++) {
        load_state(&explorer);
        const DiceVariableSet *live = &chain->liveness.statements[chain->game.at].live;
        for (size_t i = 0; i < count; i++) {
            range_extend(&starts[(size_t)chain->game.at * count + i],
                         dice_set_has(live, (int)i) ? range_of(chain->game.variables[i].sum)
                                                    : RANGE_ALL);
        }
    }
    DiceIntervals ahead;
    bool ok = dice_intervals_find_ahead(&ahead, rules, starts, error);
    *shown = chain->explored ? ahead.shown[0] : RANGE_ALL;
    dice_intervals_free(&ahead);
    free(starts);
    return ok;
}

bool dice_chain_init(DiceChain *chain, const DiceRules *rules, DiceChainKind kind, Error *error) {
    size_t longest_key = KEY_VARIABLES + rules->variables.count * DICE_PACKED_SIZE;
    *chain = (DiceChain){.rules = rules,
                         .kind = kind,
                         .player = DICE_A,
                         .key = calloc(longest_key, sizeof(int64_t)),
                         .visits = calloc(rules->statements.count, sizeof(DiceVisit)),
                         .divisions = calloc(rules->expressions.count + 1, sizeof(Division))};
    if (!dice_intervals_find(&chain->intervals, rules, error) ||
        !dice_liveness_init(&chain->liveness, rules, &chain->intervals, kind == CHAIN_BY_DRAW,
                            error) ||
        !dice_game_init(&chain->game, rules, error)) {
        return false;
    }
    chain->game.running = true;
    chain->liveness.large_pot = kind == CHAIN_WITH_GAINS ? INT64_MAX : chain->liveness.large_pot;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    bool ok = chain->key && chain->visits && chain->divisions && ARRAY_RESERVE(&chain->edges, 1) &&
              intern_integer(chain, one) == 0 &&
              intern_reward(chain, (DiceReward){.newest_edge = NO_NODE}) == 0 &&
              intern(&chain->state_keys, (const int64_t[]){NO_NODE}, 1) == 0 &&
              ARRAY_PUSH(&chain->states, (DiceState){0});
    mpz_clear(one);
    return ok || FAIL_NO_MEMORY(error);
}

void dice_chain_free(DiceChain *chain) {
    for (size_t i = 0; i < chain->rolls.count; i++) {
        dice_outcomes_free(&chain->rolls.items[i]);
    }
    ARRAY_FREE(&chain->rolls);
    ARRAY_FREE(&chain->states);
    ARRAY_FREE(&chain->edges);
    ARRAY_FREE(&chain->rewards);
    integers_free(&chain->integers);
    integers_free(&chain->sums);
    intern_free(&chain->state_keys);
    intern_free(&chain->reward_keys);
    intern_free(&chain->integer_keys);
    intern_free(&chain->roll_keys);
    intern_free(&chain->future_keys);
    ARRAY_FREE(&chain->first_with_future);
    ARRAY_FREE(&chain->future);
    dice_intervals_free(&chain->intervals);
    dice_liveness_free(&chain->liveness);
    dice_game_free(&chain->game);
    free(chain->key);
    free(chain->visits);
    free(chain->divisions);
    *chain = (DiceChain){0};
}
