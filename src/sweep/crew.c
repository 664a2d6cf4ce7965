#include "sweep/crew.h"

#include "run/models/world.h"
#include "sweep/row.h"

#include <inttypes.h>
#include <pthread.h>

typedef struct Crew {
    Sweep *sweep;
    CrewWatch watch;
    pthread_mutex_t lock; /* for the sweep's rows, and all below */
    size_t next;
    size_t failed_run; /* the lowest, so that the message is the same for any number of threads */
    Error failure;
} Crew;

static bool is_over(const Sweep *sweep, const Simulation *simulation) {
    const WorldState *state = simulation->state;
    return simulation->frame >= sweep->frames || !simulation_can_step(simulation) ||
           (sweep->until_empty && world_is_emptied(&state->world));
}

/* Leaves `*row` NULL if it is canceled. */
static bool do_run(const Crew *crew, size_t run, char **row, Error *error) {
    Simulation simulation = {0};
    bool ok = sweep_start(crew->sweep, run, &simulation, error);
    while (ok && !is_over(crew->sweep, &simulation) && !crew->watch.canceled()) {
        ok = simulation_step(&simulation, error);
    }
    ok = ok && simulation_check(&simulation, error);
    if (ok && is_over(crew->sweep, &simulation)) {
        Figures figures = {0};
        simulation_summarize(&simulation, &figures);
        *row = row_pack(&figures, error);
        ok = *row != NULL;
    }
    simulation_destroy(&simulation);
    if (!ok) {
        error_prefix(error, "run %zu, seed %" PRId64 ": ", run + 1, sweep_seed(crew->sweep, run));
    }
    return ok;
}

static void *work(void *context) {
    Crew *crew = context;
    Sweep *sweep = crew->sweep;
    pthread_mutex_lock(&crew->lock);
    while (crew->next < crew->failed_run && !crew->watch.canceled()) {
        size_t run = crew->next;
        crew->next += sweep->shards;
        if (sweep->rows[run]) {
            continue;
        }
        char *row = NULL;
        Error error;
        pthread_mutex_unlock(&crew->lock);
        bool ok = do_run(crew, run, &row, &error);
        pthread_mutex_lock(&crew->lock);
        sweep->rows[run] = row;
        ok = ok && (!row || crew->watch.finished(crew->watch.context, run, &error));
        if (!ok && run < crew->failed_run) {
            crew->failed_run = run;
            crew->failure = error;
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static bool run_on_threads(Sweep *sweep, size_t threads, CrewWatch watch, Error *error) {
    Crew crew = {.sweep = sweep,
                 .watch = watch,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .next = sweep->shard,
                 .failed_run = sweep->runs};
    pthread_t helpers[CREW_MAX_THREADS];
    size_t wanted = MIN(threads, sweep_count(sweep, false));
    size_t started = 0;
    /* This thread works too, so one that cannot be started only costs time. */
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, work, &crew) == 0) {
        started++;
    }
    work(&crew);
    for (size_t i = 0; i < started; i++) {
        pthread_join(helpers[i], NULL);
    }
    pthread_mutex_destroy(&crew.lock);
    if (crew.failed_run < sweep->runs) {
        *error = crew.failure;
        return false;
    }
    return true;
}

bool crew_run(Sweep *sweep, size_t threads, CrewWatch watch, Error *error) {
    bool ok = run_on_threads(sweep, threads, watch, error);
    /* What does not fit into memory side by side may fit with fewer at a time. */
    while (!ok && threads > 1 && error->kind == ERROR_NO_MEMORY) {
        threads /= 2;
        ok = run_on_threads(sweep, threads, watch, error);
    }
    return ok;
}
