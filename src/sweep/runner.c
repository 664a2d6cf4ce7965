/* Does the runs of a sweep, on several threads. */
#include "sweep/sweep.h"

#include "platform/threads.h"
#include "run/models/world.h"
#include "sweep/row.h"
#include "world/notes/notes.h"
#include "world/standstill.h"

#include <inttypes.h>
#include <string.h>

typedef struct Runner {
    Sweep *sweep;
    SweepCallbacks callbacks;
    size_t failed_run; /* the lowest, so that the message is the same for any number of threads */
    Error *failure;
} Runner;

static bool is_over(const Sweep *sweep, const Simulation *simulation) {
    const WorldState *state = simulation->state;
    return simulation->frame >= sweep->frames || !simulation_can_step(simulation) ||
           (sweep->until_empty && world_is_emptied(&state->world));
}

/* Leaves `*row` NULL if it is canceled. */
static bool do_run(const Runner *runner, size_t run, char **row, Error *error) {
    Simulation simulation = {0};
    bool ok = sweep_start(runner->sweep, run, &simulation, error);
    while (ok && !is_over(runner->sweep, &simulation) && !sweep_is_canceled(runner->callbacks)) {
        ok = simulation_step(&simulation, error);
    }
    ok = ok && simulation_check(&simulation, error);
    if (ok && is_over(runner->sweep, &simulation)) {
        Figures figures = {0};
        simulation_summarize(&simulation, &figures);
        Notes notes = {0};
        simulation_add_notes(&simulation, &notes);
        size_t quiet = runner->sweep->in_window ? notes.quiet : 0;
        notes.count -= quiet;
        memmove(notes.items, &notes.items[quiet], notes.count * sizeof *notes.items);
        if (runner->sweep->until_empty && !runner->sweep->in_window) {
            const WorldState *state = simulation.state;
            world_add_until_empty_notes(&state->world, simulation.frame >= runner->sweep->frames,
                                        &notes);
        }
        *row = row_pack(&runner->sweep->columns, &figures, &notes, error);
        ok = *row != NULL;
    }
    simulation_destroy(&simulation);
    if (!ok) {
        error_prefix(error, "run %zu, seed %" PRId64 ": ", run + 1, sweep_seed(runner->sweep, run));
    }
    return ok;
}

static bool run_task(void *context, size_t number, ThreadPool *pool) {
    Runner *runner = context;
    Sweep *sweep = runner->sweep;
    size_t run = sweep->shard + number * sweep->shards;
    if (sweep->rows[run] || sweep_is_canceled(runner->callbacks)) {
        return sweep->rows[run] != NULL;
    }
    Error error;
    bool ok = do_run(runner, run, &sweep->rows[run], &error);
    thread_pool_lock(pool);
    ok = ok && (!sweep->rows[run] || !runner->callbacks.finished ||
                runner->callbacks.finished(runner->callbacks.context, run, &error));
    if (!ok && run < runner->failed_run) {
        runner->failed_run = run;
        *runner->failure = error;
    }
    thread_pool_unlock(pool);
    return ok;
}

bool sweep_run(Sweep *sweep, int threads, SweepCallbacks callbacks, Error *error) {
    Runner runner = {sweep, callbacks, sweep->runs, error};
    size_t left = sweep_count(sweep, false);
    thread_pool_run((int)MIN((size_t)threads, left), left + sweep_count(sweep, true), run_task,
                    &runner);
    /* What does not fit into memory side by side may fit with fewer at a time. */
    return runner.failed_run == sweep->runs || (threads > 1 && error->kind == ERROR_NO_MEMORY &&
                                                sweep_run(sweep, threads / 2, callbacks, error));
}
