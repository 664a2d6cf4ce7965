#include "sweep/sweep.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/threads.h"
#include "run/models/world.h"
#include "sweep/results.h"
#include "world/notes/notes.h"
#include "world/standstill.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static uint64_t checksum(const Sweep *sweep, size_t run, const char *row) {
    return hash_bytes(hash_integer(sweep->fingerprint, (int64_t)run), row, strlen(row));
}

/* A line is "CHECKSUM RUN ROW". False only if memory runs out. */
static bool take_line(Sweep *sweep, char *line) {
    line[strcspn(line, "\r\n")] = '\0';
    const char *sum_text = text_split(&line, ' ');
    const char *run_text = text_split(&line, ' ');
    uint64_t sum;
    int64_t run;
    if (!run_text || !hash_parse(sum_text, &sum) || !text_to_integer(run_text, &run) ||
        (uint64_t)run >= sweep->runs || sweep->rows[run] ||
        (size_t)run % sweep->shards != sweep->shard || sum != checksum(sweep, (size_t)run, line) ||
        !row_is_valid(line, &sweep->columns)) {
        return true;
    }
    sweep->rows[run] = strdup(line);
    return sweep->rows[run] != NULL;
}

static bool take_lines(FILE *stream, Sweep *sweep) {
    /* The pieces of a longer line fail their checksums. */
    char line[MAX_FIGURES * 128 + MAX_NOTES * MESSAGE_SIZE];
    bool ok = fseek(stream, 0, SEEK_SET) == 0;
    while (ok && fgets(line, sizeof line, stream)) {
        ok = take_line(sweep, line);
    }
    return ok && feof(stream);
}

static bool refuse(const ResumeFile *resume, Error *error) {
    return FAIL_ON_FILE(error, errno, resume->path, "cannot keep the finished runs");
}

bool resume_file_name(ResumeFile *resume, const char *stem, const Sweep *sweep, Error *error) {
    char fingerprint[HASH_TEXT_SIZE];
    hash_format(sweep->fingerprint, fingerprint);
    Buffer path = {0};
    buffer_print(&path, "%s.%s.resume", stem, fingerprint);
    resume->path = buffer_take(&path, error);
    return resume->path != NULL;
}

bool resume_file_open(ResumeFile *resume, Sweep *sweep, Error *error) {
    /* The user did not choose this name, so a link or a pipe that has it is not written to. */
    if (path_is_link(resume->path) ||
        (path_exists(resume->path) && !path_is_plain_file(resume->path))) {
        return FAIL_AT(error, resume->path, 0, "is in the way, and no plain file; remove it");
    }
    resume->stream = fopen(resume->path, "a+");
    return (resume->stream && take_lines(resume->stream, sweep)) || refuse(resume, error);
}

bool resume_file_add(ResumeFile *resume, const Sweep *sweep, size_t run, Error *error) {
    if (!resume->stream) {
        return true;
    }
    char sum[HASH_TEXT_SIZE];
    hash_format(checksum(sweep, run, sweep->rows[run]), sum);
    /* The line end comes first, in case a kill has cut the last line short. */
    return (fprintf(resume->stream, "\n%s %zu %s", sum, run, sweep->rows[run]) > 0 &&
            fflush(resume->stream) == 0) ||
           refuse(resume, error);
}

void resume_file_close(ResumeFile *resume, bool keep_file) {
    if (resume->stream) {
        /* Each line was flushed and checked, and a file that stays behind does no harm. */
        (void)fclose(resume->stream);
        if (!keep_file) {
            (void)remove(resume->path);
        }
    }
    free(resume->path);
    *resume = (ResumeFile){0};
}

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
