/* A thread that makes one call at a time for the window's own, which SDL needs for events and
 * pictures. So the window stays alive however long a frame, a seek or opening a file takes. */
#ifndef PLATFORM_SDL_WORKER_H
#define PLATFORM_SDL_WORKER_H

#include <SDL.h>
#include <stdbool.h>

/* It must not move once it is started. */
typedef struct Worker {
    SDL_Thread *thread; /* without one, each call is made by the caller */
    SDL_sem *begun, *done;
    void (*call)(void *context);
    void *context;
} Worker;

void worker_start(Worker *worker);
void worker_stop(Worker *worker);

/* Begins a call. Then ask worker_wait, until that says that it has returned. */
void worker_begin(Worker *worker, void (*call)(void *context), void *context);
bool worker_wait(Worker *worker, Uint32 milliseconds);

#endif
