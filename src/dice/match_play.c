/* Many games at once. They are played in batches apart from the match, by the automaton if there is
 * one, and on several threads, and the batches are then counted in order. Whatever is unusual (a
 * mistake, a very long game, huge gains) is left to dice_match_throw, so nothing can differ. */
#include "dice/match.h"
#include "platform/threads.h"

enum {
    GAMES_WORTH_AN_AUTOMATON = 50000,
    MIN_BATCH = 16,
    MAX_BATCHES = 4096,

    /* The throws for one thread in one call, and how many times that a single block may take. */
    SLOW_THROWS = 200000,
    AUTOMATON_THROWS = 4000000,
    MAX_OVERRUN = 8,

    /* What an ordinary throw has at most. */
    STATEMENTS_IN_A_THROW = 100,
    ROUNDS_IN_A_THROW = 4,
};

_Static_assert((int)DICE_BLOCK_GAMES <= (int)DICE_MAX_BATCH, "a block fits in a batch");

/* The batches of one block share a random stream, so one thread does them all. */
typedef struct Workload {
    const DiceMatch *match;
    ARRAY(DiceBatch) batches;
    ARRAY(size_t) block_ends; /* indexes into `batches` */
} Workload;

static int64_t throws_in_a_call(const DiceMatch *match) {
    return match->automaton.transitions ? AUTOMATON_THROWS : SLOW_THROWS;
}

/* How many ordinary throws take as long as one that runs so many rounds of these rules. */
static int64_t weight_of_throw(const DiceRules *rules, int64_t rounds) {
    return 1 + (int64_t)rules->statements.count / STATEMENTS_IN_A_THROW +
           rounds * (DICE_MAX_ROUNDS / rules->max_rounds) / ROUNDS_IN_A_THROW;
}

/* What dice_automaton_play does, for a game without an automaton. */
static void interpret(const DiceRules *rules, int64_t max_throws, DiceBatch *batch) {
    Error ignored;
    DiceGame game;
    bool ok = dice_game_init(&game, rules, &ignored);
    for (int64_t throws = 0; ok && batch->tally.games < batch->games; throws++) {
        batch->before_last = game.running ? batch->before_last : batch->random;
        ok = throws <= max_throws && dice_game_throw(&game, &batch->random, &ignored) &&
             (game.running || dice_tally_add(&batch->tally, game.coins[DICE_A], game.throws));
    }
    dice_game_free(&game);
    batch->done = ok;
}

/* A Task of the thread pool. */
static bool play_block(void *context, size_t block, ThreadPool *pool) {
    (void)pool;
    const Workload *workload = context;
    const DiceMatch *match = workload->match;
    int64_t throws = MAX_OVERRUN * throws_in_a_call(match);
    size_t first = block ? workload->block_ends.items[block - 1] : 0;
    RandomStream random = workload->batches.items[first].random;
    bool ok = true;
    for (size_t i = first; ok && i < workload->block_ends.items[block]; i++) {
        /* A copy, because neighboring batches may share a line of the processor's cache. */
        DiceBatch batch = {.games = workload->batches.items[i].games, .random = random};
        if (match->automaton.transitions) {
            dice_automaton_play(&match->automaton, throws, &batch);
        } else {
            interpret(match->rules, throws, &batch);
        }
        ok = batch.done;
        throws -= batch.tally.throws;
        random = batch.random;
        workload->batches.items[i] = batch;
    }
    return ok;
}

/* The next games after `over` that can be counted at once: they are in one block, and the history
 * records nothing before the last of them. */
static DiceBatch next_batch(const DiceMatch *match, int64_t over, int64_t until) {
    int64_t in_block = over % DICE_BLOCK_GAMES;
    int64_t end = dice_history_next(match, over);
    return (DiceBatch){.random = in_block ? match->random
                                          : dice_block_stream(match->seed, over / DICE_BLOCK_GAMES),
                       .games = (int)MIN(MIN(until, end) - over, DICE_BLOCK_GAMES - in_block)};
}

/* Adds a batch to the match, unless it is not done or the total might have overflowed within it. */
static bool count_batch(DiceMatch *match, const DiceBatch *batch) {
    const DiceTally *more = &batch->tally;
    DiceRange gains = {(double)more->histogram.least, (double)more->histogram.most};
    if (!batch->done ||
        fabs((double)match->tally.gain) + batch->games * range_magnitude(gains) > 0x1p62 ||
        !dice_tally_merge(&match->tally, more)) {
        return false;
    }
    dice_history_record(match);
    return true;
}

/* Plays the newest game once more, without counting it, so that the match shows how it ended. */
static bool show_last_game(DiceMatch *match, const DiceBatch *batch, Error *error) {
    bool ok;
    match->random = batch->before_last;
    do {
        ok = dice_game_throw(&match->game, &match->random, error);
    } while (ok && match->game.running);
    return ok;
}

/* One thread plays until `until` games are over, or until it has done one call's work. */
static bool play_alone(DiceMatch *match, int64_t until, Error *error) {
    bool by_automaton = match->automaton.transitions;
    bool ok = true;
    for (int64_t throws = throws_in_a_call(match);
         ok && throws > 0 && match->tally.games < until;) {
        if (by_automaton && !match->game.running) {
            DiceBatch batch = next_batch(match, match->tally.games, until);
            if (batch.games >= MIN_BATCH) {
                dice_automaton_play(&match->automaton, MAX_OVERRUN * throws_in_a_call(match),
                                    &batch);
                by_automaton = count_batch(match, &batch);
                throws -= batch.tally.throws;
                ok = !by_automaton || show_last_game(match, &batch, error);
                continue;
            }
        }
        int64_t rounds = match->game.running ? match->game.rounds : 0;
        ok = dice_match_throw(match, error);
        throws -= throws_in_a_call(match) / SLOW_THROWS *
                  weight_of_throw(match->rules, match->game.rounds - rounds);
    }
    return ok;
}

/* The blocks that make one call's work for all threads; 0 if they are not worth sharing out. */
static int64_t blocks_to_share(const DiceMatch *match, int64_t until, int threads) {
    const DiceTally *tally = &match->tally;
    if (threads < 2 || tally->games == 0 || match->every < MIN_BATCH ||
        until - tally->games <= DICE_BLOCK_GAMES) {
        return 0;
    }
    int64_t slow_extra =
        match->automaton.transitions ? 1 : weight_of_throw(match->rules, match->game.rounds);
    int64_t block_throws = (tally->throws / tally->games + slow_extra) * DICE_BLOCK_GAMES;
    return block_throws > MAX_OVERRUN / 2 * throws_in_a_call(match)
               ? 0
               : threads * MAX(throws_in_a_call(match) / block_throws, 1);
}

static bool plan_workload(Workload *workload, int64_t until, int64_t blocks) {
    bool ok = true;
    for (int64_t over = workload->match->tally.games; ok && over < until;) {
        DiceBatch batch = next_batch(workload->match, over, until);
        over += batch.games;
        ok = ARRAY_PUSH(&workload->batches, batch);
        if (over % DICE_BLOCK_GAMES == 0 || over == until) {
            ok = ok && ARRAY_PUSH(&workload->block_ends, workload->batches.count);
            until = --blocks == 0 || workload->batches.count > MAX_BATCHES ? over : until;
        }
    }
    return ok;
}

static bool play_together(DiceMatch *match, int64_t until, int64_t blocks, int threads,
                          Error *error) {
    Workload workload = {.match = match};
    bool ok = plan_workload(&workload, until, blocks) || FAIL_NO_MEMORY(error);
    if (ok) {
        thread_pool_run(threads, workload.block_ends.count, play_block, &workload);
        size_t counted = 0;
        while (counted < workload.batches.count &&
               count_batch(match, &workload.batches.items[counted])) {
            counted++;
        }
        ok = (!counted || show_last_game(match, &workload.batches.items[counted - 1], error)) &&
             (counted == workload.batches.count || play_alone(match, until, error));
    }
    ARRAY_FREE(&workload.batches);
    ARRAY_FREE(&workload.block_ends);
    return ok;
}

bool dice_match_play(DiceMatch *match, int64_t games, int threads, Error *error) {
    int64_t until = MIN(games, match->games);
    int64_t over = match->tally.games;
    /* A batch has only A's tally. */
    if (match->rules->players > 2 || match->rules->shown_count > 0) {
        return play_alone(match, until, error);
    }
    if (!match->automaton_tried && match->games >= GAMES_WORTH_AN_AUTOMATON &&
        until - over >= MIN_BATCH) {
        match->automaton_tried = true;
        dice_automaton_build(&match->automaton, match->rules);
    }
    threads = MIN(threads, DICE_MAX_THREADS);
    int64_t blocks = blocks_to_share(match, until, threads);
    if (blocks > 0 && !match->game.running) {
        return play_together(match, until, blocks, threads, error);
    }
    /* Threads start between two games, and need some games to tell how long one is. */
    bool prepares = threads > 1 && (blocks > 0 || over == 0);
    return play_alone(match, prepares ? MIN(until, over + MIN_BATCH) : until, error);
}
