/* Many games at once. They are played in stretches apart from the match, by the table if there is
 * one, and on several threads, and the stretches are then counted in order. Whatever is unusual (a
 * mistake, a very long game, huge gains) is left to dice_match_throw, so nothing can differ. */
#include "dice/history.h"
#include "platform/threads.h"

enum {
    GAMES_WORTH_A_TABLE = 50000,
    SHORTEST_STRETCH = 16,
    MAX_JOBS = 4096,

    /* The throws for one thread in one call, and how many more one stretch may take. */
    SLOW_THROWS = 200000,
    TABLE_THROWS = 4000000,
    OVERTIME = 8,

    /* What an ordinary throw has at most. */
    STATEMENTS_IN_A_THROW = 100,
    ROUNDS_IN_A_THROW = 4,
};

_Static_assert((int)DICE_BLOCK_GAMES <= (int)DICE_MAX_STRETCH, "a block fits in a stretch");

typedef struct Work {
    DiceStretch stretch;
    int games;
    bool done;
} Work;

/* The jobs of one block share a random stream, so one thread does them all. */
typedef struct Batch {
    const DiceMatch *match;
    ARRAY(Work) jobs;
    ARRAY(size_t) block_ends; /* places in `jobs` */
} Batch;

static int64_t throws_in_a_call(const DiceMatch *match) {
    return match->table.moves ? TABLE_THROWS : SLOW_THROWS;
}

/* How many ordinary throws take as long as one that runs so many rounds of these rules. */
static int64_t weight_of_throw(const DiceRules *rules, int64_t rounds) {
    return 1 + (int64_t)rules->statements.count / STATEMENTS_IN_A_THROW +
           rounds * (DICE_MAX_ROUNDS / rules->most_rounds) / ROUNDS_IN_A_THROW;
}

/* What dice_table_play does, for a game without a table. */
static bool interpret(const DiceRules *rules, int games, int64_t most_throws,
                      DiceStretch *stretch) {
    Error ignored;
    DiceGame game;
    bool ok = dice_game_init(&game, rules, &ignored);
    for (int64_t throws = 0; ok && stretch->tally.games < games; throws++) {
        stretch->before_last = game.running ? stretch->before_last : stretch->random;
        ok = throws <= most_throws && dice_game_throw(&game, &stretch->random, &ignored) &&
             (game.running || dice_tally_add(&stretch->tally, &game));
    }
    dice_game_free(&game);
    return ok;
}

/* A Task of the thread pool. */
static bool play_block(void *context, size_t block, ThreadPool *pool) {
    (void)pool;
    const Batch *batch = context;
    const DiceTable *table = &batch->match->table;
    int64_t throws = OVERTIME * throws_in_a_call(batch->match);
    size_t first = block ? batch->block_ends.items[block - 1] : 0;
    RandomStream random = batch->jobs.items[first].stretch.random;
    bool ok = true;
    for (size_t i = first; ok && i < batch->block_ends.items[block]; i++) {
        /* A copy, because neighboring jobs may share a line of the processor's cache. */
        Work job = {.stretch.random = random, .games = batch->jobs.items[i].games};
        ok = job.done = table->moves
                            ? dice_table_play(table, job.games, throws, &job.stretch)
                            : interpret(batch->match->rules, job.games, throws, &job.stretch);
        throws -= job.stretch.tally.throws;
        random = job.stretch.random;
        batch->jobs.items[i] = job;
    }
    return ok;
}

/* The games after `over` that can be counted in one go: they share a stream, and the history keeps
 * none but the last. */
static Work next_job(const DiceMatch *match, int64_t over, int64_t until) {
    int64_t in_block = over % DICE_BLOCK_GAMES;
    int64_t end = dice_history_next(match, over);
    return (Work){.stretch.random = in_block
                                        ? match->random
                                        : dice_block_stream(match->seed, over / DICE_BLOCK_GAMES),
                  .games = (int)MIN(MIN(until, end) - over, DICE_BLOCK_GAMES - in_block)};
}

/* Not if the total might have overflowed on the way. */
static bool count_job(DiceMatch *match, const Work *job) {
    const DiceTally *more = &job->stretch.tally;
    DiceRange gains = {(double)more->histogram.least, (double)more->histogram.most};
    if (!job->done || fabs((double)match->tally.gain) + job->games * range_reach(gains) > 0x1p62 ||
        !dice_tally_merge(&match->tally, more)) {
        return false;
    }
    dice_history_record(match);
    return true;
}

/* Plays the newest game once more, without counting it, so that the match shows how it ended. */
static bool show_last_game(DiceMatch *match, const DiceStretch *stretch, Error *error) {
    bool ok;
    match->random = stretch->before_last;
    do {
        ok = dice_game_throw(&match->game, &match->random, error);
    } while (ok && match->game.running);
    return ok;
}

/* One thread plays until `until` games are over, or until it has done one call's work. */
static bool play_alone(DiceMatch *match, int64_t until, Error *error) {
    bool by_table = match->table.moves;
    bool ok = true;
    for (int64_t throws = throws_in_a_call(match);
         ok && throws > 0 && match->tally.games < until;) {
        if (by_table && !match->game.running) {
            Work job = next_job(match, match->tally.games, until);
            if (job.games >= SHORTEST_STRETCH) {
                job.done = dice_table_play(&match->table, job.games,
                                           OVERTIME * throws_in_a_call(match), &job.stretch);
                by_table = count_job(match, &job);
                throws -= job.stretch.tally.throws;
                ok = !by_table || show_last_game(match, &job.stretch, error);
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
    if (threads < 2 || tally->games == 0 || match->every < SHORTEST_STRETCH ||
        until - tally->games <= DICE_BLOCK_GAMES) {
        return 0;
    }
    int64_t slow_extra = match->table.moves ? 1 : weight_of_throw(match->rules, match->game.rounds);
    int64_t block_throws = (tally->throws / tally->games + slow_extra) * DICE_BLOCK_GAMES;
    return block_throws > OVERTIME / 2 * throws_in_a_call(match)
               ? 0
               : threads * MAX(throws_in_a_call(match) / block_throws, 1);
}

static bool plan_batch(Batch *batch, int64_t until, int64_t blocks) {
    bool ok = true;
    for (int64_t over = batch->match->tally.games; ok && over < until;) {
        Work job = next_job(batch->match, over, until);
        over += job.games;
        ok = ARRAY_PUSH(&batch->jobs, job);
        if (over % DICE_BLOCK_GAMES == 0 || over == until) {
            ok = ok && ARRAY_PUSH(&batch->block_ends, batch->jobs.count);
            until = --blocks == 0 || batch->jobs.count > MAX_JOBS ? over : until;
        }
    }
    return ok;
}

static bool play_together(DiceMatch *match, int64_t until, int64_t blocks, int threads,
                          Error *error) {
    Batch batch = {.match = match};
    bool ok = plan_batch(&batch, until, blocks) || FAIL_NO_MEMORY(error);
    if (ok) {
        thread_pool_run(threads, batch.block_ends.count, play_block, &batch);
        size_t counted = 0;
        while (counted < batch.jobs.count && count_job(match, &batch.jobs.items[counted])) {
            counted++;
        }
        ok = (!counted || show_last_game(match, &batch.jobs.items[counted - 1].stretch, error)) &&
             (counted == batch.jobs.count || play_alone(match, until, error));
    }
    ARRAY_FREE(&batch.jobs);
    ARRAY_FREE(&batch.block_ends);
    return ok;
}

bool dice_match_play(DiceMatch *match, int64_t games, int threads, Error *error) {
    int64_t until = MIN(games, match->games);
    int64_t over = match->tally.games;
    if (!match->table_tried && match->games >= GAMES_WORTH_A_TABLE &&
        until - over >= SHORTEST_STRETCH) {
        match->table_tried = true;
        dice_table_build(&match->table, match->rules);
    }
    threads = MIN(threads, DICE_MAX_THREADS);
    int64_t blocks = blocks_to_share(match, until, threads);
    if (blocks > 0 && !match->game.running) {
        return play_together(match, until, blocks, threads, error);
    }
    /* Threads start between two games, and need some games to tell how long one is. */
    bool prepares = threads > 1 && (blocks > 0 || over == 0);
    return play_alone(match, prepares ? MIN(until, over + SHORTEST_STRETCH) : until, error);
}
