/* A page that is opened from a file can have no threads, so a job is a coroutine: it has a stack of
 * its own, and runs in short turns between the ticks. job_is_canceled ends a turn.
 *
 * WebAssembly cannot switch stacks. Binaryen's Asyncify, in tools/web/asyncify.sh, rewrites
 * the functions on the way to job_is_canceled so that they can unwind (save their variables and
 * return) and later rewind (restore them, and go on where they were). */
#include "platform/threads.h"

#include "platform/clock.h"
#include "platform/web/browser.h"

#include <stdlib.h>

static const double SECONDS_PER_TURN = 0.006;

int processor_count(void) {
    return 1;
}

void thread_pool_run(int threads, size_t count, Task *task, void *context) {
    (void)threads;
    for (size_t number = 0; number < count && task(context, number, NULL); number++) {
    }
}

void thread_pool_lock(ThreadPool *pool) {
    (void)pool;
}

void thread_pool_unlock(ThreadPool *pool) {
    (void)pool;
}

/* The free part of the memory into which Asyncify unwinds. */
typedef struct UnwindRoom {
    char *next, *end;
} UnwindRoom;

#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(name)))
ASYNCIFY("start_unwind") void asyncify_start_unwind(UnwindRoom *room);
ASYNCIFY("stop_unwind") void asyncify_stop_unwind(void);
ASYNCIFY("start_rewind") void asyncify_start_rewind(UnwindRoom *room);
ASYNCIFY("stop_rewind") void asyncify_stop_rewind(void);

/* Emscripten's access to the pointer of C's stack, which holds arrays and whatever has an address
 * taken. It grows downward. */
char *stackSave(void);
void stackRestore(char *pointer);

FROM_PAGE("wakeJobs") void page_wake_jobs(void);
FOR_PAGE("runJobs") bool jobs_run(void);

enum { STACK_SIZE = 8 << 20, UNWIND_SIZE = 1 << 20 };

struct Job {
    void (*work)(void *context, Job *job);
    void *context;
    bool canceled, paused, done;
    size_t progress;
    double turn_ends;
    Job *next; /* in the queue */
    UnwindRoom room;
    char *stack_pointer;
    char unwound[UNWIND_SIZE];
    _Alignas(16) char stack[STACK_SIZE]; /* the compiler relies on this alignment */
};

/* The jobs that wait for a turn. */
static Job *queue;

/* The link that points to `job`, or else the one at the end. */
static Job **find_link(const Job *job) {
    Job **link = &queue;
    while (*link && *link != job) {
        link = &(*link)->next;
    }
    return link;
}

static void leave_queue(Job *job) {
    Job **link = find_link(job);
    *link = job->next;
    job->next = NULL;
}

/* Unwinding ends here. It must not be inlined, or Asyncify would take its caller for the end. */
__attribute__((noinline)) static void take_turn(Job *job) {
    char *own_stack = stackSave();
    stackRestore(job->stack_pointer);
    job->turn_ends = monotonic_seconds() + SECONDS_PER_TURN;
    if (job->paused) {
        asyncify_start_rewind(&job->room);
    }
    job->work(job->context, job);
    /* Stopping reads the room that was used last. Without a pause that is another's, or freed. */
    if (job->paused) {
        asyncify_stop_unwind();
    }
    job->done = !job->paused;
    stackRestore(own_stack);
}

/* It is called twice for each pause: to unwind, and again when the rewinding has come this far. */
__attribute__((noinline)) static void pause_job(Job *job) {
    job->paused = !job->paused;
    if (job->paused) {
        job->stack_pointer = stackSave();
        asyncify_start_unwind(&job->room);
    } else {
        asyncify_stop_rewind();
    }
}

/* Gives the first job a turn. Returns whether any is still waiting. */
bool jobs_run(void) {
    Job *job = queue;
    if (job) {
        leave_queue(job);
        take_turn(job);
        *find_link(NULL) = job->done ? NULL : job;
    }
    return queue != NULL;
}

Job *job_start(void (*work)(void *context, Job *job), void *context, Error *error) {
    Job *job = aligned_alloc(_Alignof(Job), sizeof *job); /* most of it is never touched */
    if (!job) {
        error_set_no_memory(error);
        return NULL;
    }
    job->work = work;
    job->context = context;
    job->canceled = job->paused = job->done = false;
    job->progress = 0;
    job->next = NULL;
    job->room = (UnwindRoom){job->unwound, job->unwound + UNWIND_SIZE};
    job->stack_pointer = job->stack + STACK_SIZE;
    *find_link(NULL) = job;
    page_wake_jobs();
    return job;
}

bool job_is_canceled(Job *job) {
    if (!job->canceled && monotonic_seconds() > job->turn_ends) {
        pause_job(job);
    }
    return job->canceled;
}

bool job_is_done(Job *job) {
    return job->done;
}

void job_set_progress(Job *job, size_t done) {
    job->progress = done;
}

size_t job_progress(Job *job) {
    return job->progress;
}

void job_end(Job *job) {
    if (job && !job->done) {
        job->canceled = true; /* so this turn is its last */
        leave_queue(job);
        take_turn(job);
    }
    free(job);
}
