/* Work on other threads. No result may depend on how many there are: a back end may have none. */
#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

#include "base/error.h"
#include "platform/thread_pool.h"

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
