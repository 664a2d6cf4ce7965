#include "dice/exact/graph.h"

#include <string.h>

/* A state's key: these three words, and then its live variables, packed. */
enum { KEY_STATEMENT, KEY_POT, KEY_GAIN, KEY_VARIABLES };

/* A node's share includes what the solvers keep for it later. */
enum { STEPS_PER_FRAME = 6, STEPS_PER_NODE = 60, BYTES_PER_NODE = 96, BYTES_PER_INTEGER = 64 };

enum { FALLS_BETWEEN_CHARGES = 64 };

typedef struct Explorer {
    DiceGraph *graph;
    DiceBudget *budget;
    DiceScope scope;
    int from;
    int64_t bytes; /* of the graph, as last charged to the budget */
} Explorer;

static int64_t bytes_of(const DiceGraph *graph) {
    return catalog_bytes(&graph->states) + catalog_bytes(&graph->effect_rows) +
           (int64_t)(graph->nodes.count * BYTES_PER_NODE + graph->edges.count * sizeof(DiceEdge) +
                     graph->effects.count * sizeof(DiceEffect) +
                     (graph->integers.count + graph->sums.count) * BYTES_PER_INTEGER);
}

static void charge_memory(Explorer *explorer) {
    int64_t bytes = bytes_of(explorer->graph);
    explorer->budget->bytes += bytes - explorer->bytes;
    explorer->bytes = bytes;
}

/* Takes the lowest member out of a word of a DiceVariableSet. */
static size_t take_variable(uint64_t *bits, size_t word) {
    size_t variable = 64 * word + (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return variable;
}

static size_t save_state(DiceGraph *graph) {
    const DiceGame *game = &graph->game;
    const DiceVariableSet *live = &graph->sight.statements[game->at].live;
    int64_t *end = graph->key + KEY_VARIABLES;
    graph->key[KEY_STATEMENT] = game->at;
    graph->key[KEY_POT] = MIN(game->coins[DICE_POT], graph->sight.large_pot);
    graph->key[KEY_GAIN] = graph->kind == GRAPH_WITH_GAINS ? game->coins[DICE_A] : 0;
    for (size_t word = 0; 64 * word < graph->rules->variables.count; word++) {
        for (uint64_t bits = live->bits[word]; bits;) {
            size_t i = take_variable(&bits, word);
            end = dice_view_pack(&graph->sight.views[i], &game->variables[i], end);
        }
    }
    return (size_t)(end - graph->key);
}

static void load_state(Explorer *explorer) {
    DiceGraph *graph = explorer->graph;
    DiceGame *game = &graph->game;
    const int64_t *key = catalog_row(&graph->states, explorer->from);
    const int64_t *packed = key + KEY_VARIABLES;
    game->at = (int)key[KEY_STATEMENT];
    game->coins[DICE_POT] = explorer->scope.pot = graph->nodes.items[explorer->from].pot;
    game->coins[DICE_A] = key[KEY_GAIN];
    game->coins[DICE_B] = -key[KEY_GAIN] - game->coins[DICE_POT];
    game->rounds = 0;
    game->running = true;
    const DiceVariableSet *live = &graph->sight.statements[game->at].live;
    for (size_t word = 0; 64 * word < graph->rules->variables.count; word++) {
        for (uint64_t bits = live->bits[word]; bits;) {
            packed = dice_view_unpack(packed, &game->variables[take_variable(&bits, word)]);
        }
    }
}

/* Plays up to the next roll or the end. Returns who took a large pot on the way, or DICE_POT. */
static DiceParty play_on(Explorer *explorer) {
    DiceGame *game = &explorer->graph->game;
    const DiceSight *sight = &explorer->graph->sight;
    DiceScope *scope = &explorer->scope;
    DiceParty taker = DICE_POT;
    bool undecided = scope->pot >= sight->large_pot;
    while (game->running && !scope->failed) {
        const DiceStatement *statement = &game->rules->statements.items[game->at];
        const DiceStatementSight *seen = &sight->statements[game->at];
        if (statement->kind == STATEMENT_ROLL || !budget_spend(explorer->budget, 1 + seen->size)) {
            break;
        }
        int64_t coins_of_a = game->coins[DICE_A];
        game->at = seen->idle ? statement->next : dice_game_execute(game, scope, statement);
        if (undecided && scope->pot == 0) {
            taker = game->coins[DICE_A] > coins_of_a ? DICE_A : DICE_B;
            undecided = false;
        }
    }
    return taker;
}

/* These three return CATALOG_FAILED when memory runs out. */
static int enter_state(Explorer *explorer) {
    DiceGraph *graph = explorer->graph;
    size_t length = save_state(graph);
    budget_spend(explorer->budget, (int64_t)length / 2);
    int node = catalog_enter(&graph->states, graph->key, length);
    DiceNode added = {.pot = graph->game.coins[DICE_POT], .newest_edge = DICE_NONE};
    return (size_t)node != graph->nodes.count || ARRAY_PUSH(&graph->nodes, added) ? node
                                                                                  : CATALOG_FAILED;
}

static int enter_effect(DiceGraph *graph, DiceEffect effect) {
    if (graph->effects.count && !(effect.gain_a | effect.gain_b | effect.surplus | effect.taker)) {
        return 0;
    }
    const int64_t row[] = {effect.gain_a, effect.gain_b, effect.surplus, effect.taker};
    int number = catalog_enter(&graph->effect_rows, row, COUNT_OF(row));
    graph->has_surplus |= effect.surplus != 0;
    return (size_t)number != graph->effects.count || ARRAY_PUSH(&graph->effects, effect)
               ? number
               : CATALOG_FAILED;
}

static int enter_integer(DiceGraph *graph, mpz_srcptr integer) {
    int64_t row[DICE_MAX_DICE]; /* a roll's ways take less than one limb for each die */
    for (size_t i = 0; i < mpz_size(integer); i++) {
        row[i] = (int64_t)mpz_getlimbn(integer, (mp_size_t)i);
    }
    int number = catalog_enter(&graph->integer_rows, row, mpz_size(integer));
    if ((size_t)number == graph->integers.count) {
        if (!integers_extend(&graph->integers, (size_t)number + 1)) {
            return CATALOG_FAILED;
        }
        mpz_set(graph->integers.items[number], integer);
    }
    return number;
}

/* Falls that come to the same share an edge. */
static bool add_edge(Explorer *explorer, DiceEdge edge, mpz_srcptr ways) {
    DiceGraph *graph = explorer->graph;
    int first = graph->nodes.items[explorer->from].first_edge;
    int *newest = edge.to >= 0 ? &graph->nodes.items[edge.to].newest_edge
                               : &graph->effects.items[edge.effect].newest_edge;
    const DiceEdge *twin = *newest >= first ? &graph->edges.items[*newest] : NULL;
    if (twin && twin->to == edge.to && twin->effect == edge.effect &&
        graph->kind != GRAPH_BY_DRAW) {
        mpz_add(graph->sums.items[*newest - first], graph->sums.items[*newest - first], ways);
        return true;
    }
    *newest = (int)graph->edges.count;
    if (!ARRAY_PUSH(&graph->edges, edge) ||
        !integers_extend(&graph->sums, (size_t)(*newest - first) + 1)) {
        return false;
    }
    mpz_set(graph->sums.items[*newest - first], ways);
    return true;
}

/* Plays the rest of a frame and adds its edge, unless the budget runs out. */
static bool follow(Explorer *explorer, mpz_srcptr ways) {
    DiceGraph *graph = explorer->graph;
    const DiceGame *game = &graph->game;
    DiceScope *scope = &explorer->scope;
    int64_t before_a = game->coins[DICE_A];
    int64_t before_b = game->coins[DICE_B];
    DiceEffect effect = {.taker = play_on(explorer), .newest_edge = DICE_NONE};
    if (__builtin_sub_overflow(game->coins[DICE_A], before_a, &effect.gain_a) ||
        __builtin_sub_overflow(game->coins[DICE_B], before_b, &effect.gain_b) ||
        game->coins[DICE_A] == INT64_MIN) {
        dice_scope_overflow(scope, graph->rules->statements.items[game->at].place);
    }
    graph->most_rounds = MAX(graph->most_rounds, game->rounds);
    if (scope->overflowed) {
        graph->overflow = graph->overflows ? graph->overflow : *scope->error;
        graph->overflows = true;
        scope->failed = scope->overflowed = false;
        return add_edge(explorer, (DiceEdge){.to = EDGE_OVERFLOWS}, ways);
    }
    if (scope->failed || !budget_spend(explorer->budget, STEPS_PER_FRAME)) {
        return !scope->failed;
    }
    DiceEdge edge = {.to = EDGE_ENDS};
    if (game->running) {
        if ((edge.to = enter_state(explorer)) == CATALOG_FAILED) {
            return false;
        }
        effect.surplus = scope->pot - graph->nodes.items[edge.to].pot;
    }
    edge.effect = enter_effect(graph, effect);
    return edge.effect != CATALOG_FAILED && add_edge(explorer, edge, ways);
}

/* NULL when memory runs out. */
static const DiceFalls *find_falls(Explorer *explorer, const DiceStatement *roll, int count) {
    DiceGraph *graph = explorer->graph;
    const int64_t row[] = {roll->die, roll->variable, count};
    int number = catalog_enter(&graph->roll_rows, row, COUNT_OF(row));
    bool ok = number != CATALOG_FAILED;
    if ((size_t)number == graph->rolls.count) {
        ok = ARRAY_PUSH(&graph->rolls, (DiceFalls){0}) &&
             dice_falls_init(&graph->rolls.items[number], &graph->rules->dice.items[roll->die],
                             count, &graph->sight.views[roll->variable],
                             graph->kind == GRAPH_BY_DRAW, explorer->budget);
    }
    return ok ? &graph->rolls.items[number] : NULL;
}

static bool follow_falls(Explorer *explorer) {
    DiceGraph *graph = explorer->graph;
    DiceGame *game = &graph->game;
    load_state(explorer);
    const DiceStatement *roll = &graph->rules->statements.items[game->at];
    int count = dice_count_dice(&explorer->scope, roll);
    const DiceFalls *falls = explorer->scope.failed ? NULL : find_falls(explorer, roll, count);
    if (!falls) {
        return false;
    }
    bool by_draw = graph->kind == GRAPH_BY_DRAW;
    size_t total = by_draw ? falls->fall_from.count : falls->ways.count;
    bool ok = true;
    for (size_t i = 0; ok && i < total && !budget_is_spent(explorer->budget); i++) {
        int fall = by_draw ? falls->fall_from.items[i] : (int)i;
        DiceValue *variable = &game->variables[roll->variable];
        load_state(explorer);
        dice_view_unpack(catalog_row(&falls->values, fall), variable);
        /* `high` and `most` compare each die with each. */
        budget_spend(explorer->budget, variable->count * variable->count / 4);
        game->at = roll->next;
        ok = follow(explorer, by_draw ? graph->integers.items[0] : falls->ways.items[fall]);
        /* One roll alone may lead to more states than fit in memory. */
        if ((i + 1) % FALLS_BETWEEN_CHARGES == 0) {
            charge_memory(explorer);
        }
    }
    return ok;
}

static bool finish_node(DiceGraph *graph, DiceNode *node) {
    mpz_ptr total = graph->sums.items[0];
    bool ok = true;
    node->end_edge = (int)graph->edges.count;
    for (int i = 0; ok && i < node->end_edge - node->first_edge; i++) {
        int ways = enter_integer(graph, graph->sums.items[i]);
        graph->edges.items[node->first_edge + i].ways = ways;
        ok = ways != CATALOG_FAILED;
        if (i > 0) {
            mpz_add(total, total, graph->sums.items[i]);
        }
    }
    node->ways = enter_integer(graph, total);
    graph->explored++;
    return ok && node->ways != CATALOG_FAILED;
}

bool dice_graph_explore(DiceGraph *graph, int most_nodes, DiceBudget *budget, Error *error) {
    Explorer explorer = {.graph = graph, .budget = budget, .bytes = bytes_of(graph)};
    explorer.scope =
        (DiceScope){.rules = graph->rules, .variables = graph->game.variables, .error = error};
    bool ok = true;
    while (ok && graph->explored < MIN((int)graph->nodes.count, most_nodes) &&
           budget_spend(budget, STEPS_PER_NODE)) {
        explorer.from = graph->explored;
        graph->nodes.items[explorer.from].first_edge = (int)graph->edges.count;
        ok = explorer.from ? follow_falls(&explorer) : follow(&explorer, graph->integers.items[0]);
        ok = ok &&
             (budget_is_spent(budget) || finish_node(graph, &graph->nodes.items[explorer.from]));
        charge_memory(&explorer);
    }
    graph->broken = explorer.scope.failed;
    return ok || (!graph->broken && FAIL_NO_MEMORY(error));
}

bool dice_graph_init(DiceGraph *graph, const DiceRules *rules, const DiceSurvey *survey,
                     DiceGraphKind kind, Error *error) {
    size_t longest_key = KEY_VARIABLES + rules->variables.count * DICE_PACKED_SIZE;
    *graph = (DiceGraph){.rules = rules, .kind = kind, .key = calloc(longest_key, sizeof(int64_t))};
    if (!dice_sight_init(&graph->sight, rules, survey, kind == GRAPH_BY_DRAW, error) ||
        !dice_game_init(&graph->game, rules, error)) {
        return false;
    }
    graph->game.running = true;
    graph->sight.large_pot = kind == GRAPH_SMALLEST ? graph->sight.large_pot : INT64_MAX;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    bool ok = graph->key && enter_integer(graph, one) == 0 &&
              enter_effect(graph, (DiceEffect){.newest_edge = DICE_NONE}) == 0 &&
              catalog_enter(&graph->states, (const int64_t[]){DICE_NONE}, 1) == 0 &&
              ARRAY_PUSH(&graph->nodes, (DiceNode){0});
    mpz_clear(one);
    return ok || FAIL_NO_MEMORY(error);
}

void dice_graph_free(DiceGraph *graph) {
    for (size_t i = 0; i < graph->rolls.count; i++) {
        dice_falls_free(&graph->rolls.items[i]);
    }
    ARRAY_FREE(&graph->rolls);
    ARRAY_FREE(&graph->nodes);
    ARRAY_FREE(&graph->edges);
    ARRAY_FREE(&graph->effects);
    integers_free(&graph->integers);
    integers_free(&graph->sums);
    catalog_free(&graph->states);
    catalog_free(&graph->effect_rows);
    catalog_free(&graph->integer_rows);
    catalog_free(&graph->roll_rows);
    dice_sight_free(&graph->sight);
    dice_game_free(&graph->game);
    free(graph->key);
    graph->key = NULL;
}
