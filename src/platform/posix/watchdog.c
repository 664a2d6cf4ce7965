#include "platform/watchdog.h"

#include "platform/process.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Processor time, so that quick work still ends in the usual way on a machine that is busy. */
static const clock_t PATIENCE = CLOCKS_PER_SEC / 25;
enum { LONG_NAP_MS = 10, SHORT_NAP_MS = 2, STACK_BYTES = 1 << 20 };

enum { DISARMED, ARMED, FIRED };
static atomic_int state;
static LastWords *words;
static void *words_context;

/* The copy reads from a pipe. A byte wakes it, and the pipe's end ends it, awake or not. */
static _Atomic pid_t copy;
static int pipe_to_copy, pipe_from_original;

/* Returns its exit status. */
static int wait_for_copy(void) {
    int status = 0;
    pid_t ended;
    do {
        ended = waitpid(copy, &status, 0);
    } while (ended < 0 && errno == EINTR);
    copy = 0;
    return ended > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : INTERRUPTED_EXIT_STATUS;
}

static void nap(long milliseconds) {
    (void)nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL); /* or less */
}

static void *watch(void *unused) {
    (void)unused;
    while (!interrupt_requested()) {
        nap(LONG_NAP_MS);
    }
    clock_t requested_at = clock();
    while ((!copy && clock() - requested_at < PATIENCE) ||
           !atomic_compare_exchange_strong(&state, &(int){ARMED}, FIRED)) {
        nap(SHORT_NAP_MS);
    }
    if (copy && write(pipe_to_copy, "", 1) == 1) {
        _exit(wait_for_copy());
    }
    if (words) {
        words(words_context);
    }
    _exit(INTERRUPTED_EXIT_STATUS);
}

/* Whoever kills the original means the whole program. */
static void *end_with_original(void *unused) {
    (void)unused;
    char byte;
    while (read(pipe_from_original, &byte, 1) == 1) {
    }
    _exit(INTERRUPTED_EXIT_STATUS);
}

/* It takes no signals, which have to break off the other threads' waits. */
static void try_to_start_thread(void *(*work)(void *)) {
    pthread_attr_t attributes;
    pthread_t thread;
    sigset_t all;
    sigset_t before;
    if (pthread_attr_init(&attributes) != 0) {
        return;
    }
    if (pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 && sigfillset(&all) == 0 &&
        pthread_sigmask(SIG_SETMASK, &all, &before) == 0) {
        (void)pthread_create(&thread, &attributes, work, NULL);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    pthread_attr_destroy(&attributes);
}

/* Without the thread, Ctrl+C waits for the work. */
static void start_watching(void) {
    try_to_start_thread(watch);
}

void watchdog_arm(LastWords *last_words, void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_watching);
    words = last_words;
    words_context = context;
    atomic_store(&state, ARMED);
}

bool watchdog_arm_with_copy(void) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    pid_t made = fork();
    (void)close(ends[made == 0 ? 1 : 0]);
    if (made == 0) {
        char byte;
        if (read(ends[0], &byte, 1) != 1) {
            _exit(0);
        }
        pipe_from_original = ends[0];
        try_to_start_thread(end_with_original);
        if (!interrupt_requested()) {
            (void)raise(SIGINT); /* `kill` has reached only the original */
        }
        return true;
    }
    if (made < 0) {
        (void)close(ends[1]);
        return false;
    }
    pipe_to_copy = ends[1];
    copy = made;
    watchdog_arm(NULL, NULL);
    return false;
}

void watchdog_disarm(void) {
    int found = ARMED;
    atomic_compare_exchange_strong(&state, &found, DISARMED);
    while (found == FIRED) { // NOLINT(bugprone-infinite-loop): the other thread is about to exit
        nap(LONG_NAP_MS);
    }
    if (copy) {
        (void)close(pipe_to_copy); /* nothing is buffered */
        (void)wait_for_copy();
    }
}
