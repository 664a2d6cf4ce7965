#include "platform/sdl/worker.h"

enum { STACK_BYTES = 8 << 20 }; /* as much as a program's first thread has */

static int make_calls(void *memory) {
    Worker *worker = memory;
    while (SDL_SemWait(worker->begun) == 0 && worker->call) {
        worker->call(worker->context);
        SDL_SemPost(worker->done);
    }
    return 0;
}

void worker_start(Worker *worker) {
    *worker = (Worker){.begun = SDL_CreateSemaphore(0), .done = SDL_CreateSemaphore(0)};
    if (worker->begun && worker->done) {
        worker->thread = SDL_CreateThreadWithStackSize(make_calls, "app", STACK_BYTES, worker);
    }
}

void worker_begin(Worker *worker, void (*call)(void *context), void *context) {
    worker->call = call;
    worker->context = context;
    if (worker->thread) {
        SDL_SemPost(worker->begun);
    } else if (call) {
        call(context);
    }
}

bool worker_wait(Worker *worker, Uint32 milliseconds) {
    return !worker->thread || SDL_SemWaitTimeout(worker->done, milliseconds) == 0;
}

/* SDL's functions here accept NULL. */
void worker_stop(Worker *worker) {
    worker_begin(worker, NULL, NULL);
    SDL_WaitThread(worker->thread, NULL);
    SDL_DestroySemaphore(worker->begun);
    SDL_DestroySemaphore(worker->done);
}
