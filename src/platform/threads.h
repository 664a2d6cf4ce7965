/* Work on other threads. No result may depend on how many there are: a back end may have none. */
#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

#include "base/error.h"

enum { MAX_THREADS = 1024 };

/* From 1 to MAX_THREADS. */
int processor_count(void);

typedef struct ThreadPool ThreadPool;

/* Returning false keeps further tasks from being started. */
typedef bool Task(void *context, size_t number, ThreadPool *pool);

/* Starts the tasks 0 to count - 1 in that order, on at most so many threads, and waits for them.
 * The caller's thread is one of these, so a thread that cannot be started only costs time. */
void thread_pool_run(int threads, size_t count, Task *task, void *context);

/* Only one task at a time is between these two. */
void thread_pool_lock(ThreadPool *pool);
void thread_pool_unlock(ThreadPool *pool);

/* Long work, which goes on while the window answers. */
typedef struct Job Job;

/* `work` has `context` to itself until the job is done. It has to ask job_is_canceled every few
 * milliseconds, which is also where a back end without threads lets the window have its turn. */
Job *job_start(void (*work)(void *context, Job *job), void *context, Error *error);
bool job_is_canceled(Job *job);
bool job_is_done(Job *job);

/* How far it has come, in units of its own. Any thread may set it or ask. It starts at 0. */
void job_set_progress(Job *job, size_t done);
size_t job_progress(Job *job);

/* Cancels it if it is not done, waits until it has stopped, and frees it. NULL is fine. */
void job_end(Job *job);

#endif
