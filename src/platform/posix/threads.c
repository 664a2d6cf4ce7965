#include "platform/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

int processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)CLAMP(count, 1, MAX_THREADS);
}

struct ThreadPool {
    Task *task;
    void *context;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock;
};

static void *take_tasks(void *memory) {
    ThreadPool *pool = memory;
    for (size_t number; (number = atomic_fetch_add(&pool->next, 1)) < pool->count;) {
        if (!pool->task(pool->context, number, pool)) {
            atomic_store(&pool->next, pool->count);
        }
    }
    return NULL;
}

void thread_pool_run(int threads, size_t count, Task *task, void *context) {
    ThreadPool pool = {task, context, count, 0, PTHREAD_MUTEX_INITIALIZER};
    pthread_t others[MAX_THREADS];
    size_t wanted = MIN((size_t)CLAMP(threads, 1, MAX_THREADS), count);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&others[started], NULL, take_tasks, &pool) == 0) {
        started++;
    }
    take_tasks(&pool);
    for (size_t i = 0; i < started; i++) {
        pthread_join(others[i], NULL);
    }
    pthread_mutex_destroy(&pool.lock);
}

void thread_pool_lock(ThreadPool *pool) {
    pthread_mutex_lock(&pool->lock);
}

void thread_pool_unlock(ThreadPool *pool) {
    pthread_mutex_unlock(&pool->lock);
}

struct Job {
    void (*work)(void *context, Job *job);
    void *context;
    atomic_bool canceled, done;
    atomic_size_t progress;
    bool has_thread;
    pthread_t thread;
};

static void *do_job(void *memory) {
    Job *job = memory;
    job->work(job->context, job);
    atomic_store(&job->done, true);
    return NULL;
}

Job *job_start(void (*work)(void *context, Job *job), void *context, Error *error) {
    Job *job = malloc(sizeof *job);
    if (!job) {
        error_set_no_memory(error);
        return NULL;
    }
    *job = (Job){.work = work, .context = context};
    /* Without a thread, the window has to wait. */
    job->has_thread = pthread_create(&job->thread, NULL, do_job, job) == 0;
    if (!job->has_thread) {
        do_job(job);
    }
    return job;
}

bool job_is_canceled(Job *job) {
    return atomic_load(&job->canceled);
}

bool job_is_done(Job *job) {
    return atomic_load(&job->done);
}

void job_set_progress(Job *job, size_t done) {
    atomic_store(&job->progress, done);
}

size_t job_progress(Job *job) {
    return atomic_load(&job->progress);
}

void job_end(Job *job) {
    if (job && job->has_thread) {
        atomic_store(&job->canceled, true);
        pthread_join(job->thread, NULL);
    }
    free(job);
}
