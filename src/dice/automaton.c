#include "dice/automaton.h"

#include "dice/exact/chain.h"

enum { STEPS_TO_BUILD = 4000000, LARGEST_GAIN = 1 << 24, SMALL_GAIN = 64 };

static DiceTransition transition_of(const DiceChain *chain, const DiceEdge *edge) {
    bool ends = edge->to == EDGE_ENDS;
    const DiceState *next = &chain->states.items[ends ? 1 : edge->to];
    return (DiceTransition){(uint32_t)next->first_edge,
                            (uint32_t)(next->end_edge - next->first_edge),
                            (int32_t)chain->rewards.items[edge->reward].gain_a, ends ? 0 : -1};
}

static void fill(DiceAutomaton *automaton, const DiceChain *chain) {
    for (size_t i = 0; i < chain->rewards.count; i++) {
        const DiceReward *reward = &chain->rewards.items[i];
        if (reward->gain_a < -LARGEST_GAIN || reward->gain_a > LARGEST_GAIN) {
            return;
        }
    }
    automaton->transitions = calloc(chain->edges.count, sizeof *automaton->transitions);
    automaton->start = transition_of(chain, &chain->edges.items[0]);
    automaton->max_throws = chain->rules->max_rounds / MAX(chain->max_rounds, 1) - 1;
    for (size_t i = 0; automaton->transitions && i < chain->edges.count; i++) {
        DiceTransition transition = transition_of(chain, &chain->edges.items[i]);
        /* What the next game pays before its first roll is added here, which saves a step. */
        transition.gain += transition.goes_on ? 0 : automaton->start.gain;
        automaton->transitions[i] = transition;
    }
}

void dice_automaton_build(DiceAutomaton *automaton, const DiceRules *rules) {
    Error ignored;
    DiceChain chain;
    DiceBudget budget = {.steps = STEPS_TO_BUILD};
    if (dice_chain_init(&chain, rules, CHAIN_BY_DRAW, &ignored) &&
        dice_chain_explore(&chain, INT32_MAX, &budget, &ignored) &&
        dice_chain_is_complete(&chain) && chain.states.count > 1) {
        fill(automaton, &chain);
    }
    dice_chain_free(&chain);
}

void dice_automaton_free(DiceAutomaton *automaton) {
    free(automaton->transitions);
    *automaton = (DiceAutomaton){0};
}

/* The running totals at the end of a game. */
typedef struct GameEnd {
    int64_t total, throws;
} GameEnd;

/* Whether the games were over within `max_throws`. The processor cannot predict when a game ends,
 * so no branch depends on that: each throw writes an entry, and only an end moves to the next. */
static bool run(const DiceAutomaton *automaton, GameEnd *ends, const GameEnd *end,
                int64_t max_throws, RandomStream *stream) {
    RandomStream random = *stream;
    const DiceTransition *transitions = automaton->transitions;
    const DiceTransition *transition = &automaton->start;
    GameEnd now = *ends++;
    while (ends <= end && now.throws < max_throws) {
        transition = &transitions[transition->row + dice_draw(&random, transition->ways)];
        now.total += transition->gain;
        now.throws++;
        *ends = now;
        ends += 1 + transition->goes_on;
    }
    *stream = random;
    return ends > end;
}

static void count_games(const GameEnd *ends, int games, DiceTally *tally) {
    int times[2 * SMALL_GAIN] = {0};
    int64_t longest = 0;
    for (int i = 0; i < games; i++) {
        int64_t gain = ends[i + 1].total - ends[i].total;
        longest = MAX(longest, ends[i + 1].throws - ends[i].throws);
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
    tally->throws = ends[games].throws;
    tally->most_throws = longest;
}

void dice_automaton_play(const DiceAutomaton *automaton, int64_t max_throws, DiceBatch *batch) {
    GameEnd ends[DICE_MAX_BATCH + 1];
    ends[0] = (GameEnd){0};
    GameEnd *last = &ends[batch->games];
    bool ok = run(automaton, ends, last - 1, max_throws, &batch->random);
    batch->before_last = batch->random;
    if (ok && run(automaton, last - 1, last, max_throws, &batch->random)) {
        count_games(ends, batch->games, &batch->tally);
        batch->done = batch->tally.most_throws <= automaton->max_throws;
    }
}
