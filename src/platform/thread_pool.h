/* Tasks on several threads. No result may depend on how many there are: a back end may have none.
 */
#ifndef PLATFORM_THREAD_POOL_H
#define PLATFORM_THREAD_POOL_H

#include "base/common.h"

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

#endif
