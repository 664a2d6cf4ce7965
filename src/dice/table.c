#include "dice/table.h"

#include "dice/exact/graph.h"

enum { STEPS_TO_BUILD = 4000000, LARGEST_GAIN = 1 << 24, SMALL_GAIN = 64 };

static DiceMove move_along(const DiceGraph *graph, const DiceEdge *edge) {
    bool ends = edge->to == EDGE_ENDS;
    const DiceNode *next = &graph->nodes.items[ends ? 1 : edge->to];
    return (DiceMove){(uint32_t)next->first_edge, (uint32_t)(next->end_edge - next->first_edge),
                      (int32_t)graph->effects.items[edge->effect].gain_a, ends ? 0 : -1};
}

static void fill(DiceTable *table, const DiceGraph *graph) {
    for (size_t i = 0; i < graph->effects.count; i++) {
        const DiceEffect *effect = &graph->effects.items[i];
        if (effect->gain_a < -LARGEST_GAIN || effect->gain_a > LARGEST_GAIN) {
            return;
        }
    }
    table->moves = calloc(graph->edges.count, sizeof *table->moves);
    table->start = move_along(graph, &graph->edges.items[0]);
    table->most_throws = graph->rules->most_rounds / MAX(graph->most_rounds, 1) - 1;
    for (size_t i = 0; table->moves && i < graph->edges.count; i++) {
        table->moves[i] = move_along(graph, &graph->edges.items[i]);
        /* Each game's start is paid with its end, which saves the loop a step. */
        table->moves[i].gain += table->moves[i].goes_on ? 0 : table->start.gain;
    }
}

void dice_table_build(DiceTable *table, const DiceRules *rules) {
    Error ignored;
    DiceSurvey survey;
    DiceGraph graph = {0};
    DiceBudget budget = {.steps = STEPS_TO_BUILD};
    if (dice_survey(&survey, rules, &ignored) &&
        dice_graph_init(&graph, rules, &survey, GRAPH_BY_DRAW, &ignored) &&
        dice_graph_explore(&graph, INT32_MAX, &budget, &ignored) &&
        dice_graph_is_complete(&graph) && graph.nodes.count > 1) {
        fill(table, &graph);
    }
    dice_graph_free(&graph);
    dice_survey_free(&survey);
}

void dice_table_free(DiceTable *table) {
    free(table->moves);
    *table = (DiceTable){0};
}

/* Where things stood when a game ended. */
typedef struct Mark {
    int64_t total, throws;
} Mark;

/* Returns whether the games were over within `most_throws`. The end of a game is a surprise to the
 * processor, so no branch depends on it: each throw writes the mark, and only an end moves on. */
static bool run(const DiceTable *table, Mark *marks, const Mark *end, int64_t most_throws,
                RandomStream *stream) {
    RandomStream random = *stream;
    const DiceMove *moves = table->moves;
    const DiceMove *move = &table->start;
    Mark now = *marks++;
    while (marks <= end && now.throws < most_throws) {
        move = &moves[move->row + dice_draw(&random, move->ways)];
        now.total += move->gain;
        now.throws++;
        *marks = now;
        marks += 1 + move->goes_on;
    }
    *stream = random;
    return marks > end;
}

static void count_games(const Mark *marks, int games, DiceTally *tally) {
    int times[2 * SMALL_GAIN] = {0};
    int64_t longest = 0;
    for (int i = 0; i < games; i++) {
        int64_t gain = marks[i + 1].total - marks[i].total;
        longest = MAX(longest, marks[i + 1].throws - marks[i].throws);
        if (gain >= -SMALL_GAIN && gain < SMALL_GAIN) {
            times[gain + SMALL_GAIN]++;
        } else {
            dice_tally_add_gains(tally, gain, 1);
        }
    }
    for (int i = 0; i < 2 * SMALL_GAIN; i++) {
        if (times[i]) {
            dice_tally_add_gains(tally, i - SMALL_GAIN, times[i]);
        }
    }
    tally->throws = marks[games].throws;
    tally->most_throws = longest;
}

bool dice_table_play(const DiceTable *table, int games, int64_t most_throws, DiceStretch *stretch) {
    Mark marks[DICE_MAX_STRETCH + 1];
    marks[0] = (Mark){0};
    if (!run(table, marks, &marks[games - 1], most_throws, &stretch->random)) {
        return false;
    }
    stretch->before_last = stretch->random;
    if (!run(table, &marks[games - 1], &marks[games], most_throws, &stretch->random)) {
        return false;
    }
    count_games(marks, games, &stretch->tally);
    return stretch->tally.most_throws <= table->most_throws;
}
