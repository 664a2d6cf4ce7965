#include "cli/interrupt.h"

#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Tools such as `timeout` send one request twice in a row, which is no sign of impatience. */
enum { SECONDS_OF_PATIENCE = 2 };

/* Atomic, because any thread may ask, and any may be the one that gets the signal. */
static atomic_bool requested;
static atomic_long first_second;

static void note_request(int signal_number) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    if (!requested) {
        first_second = (long)now.tv_sec;
        requested = true;
    } else if (signal_number == SIGINT && now.tv_sec - first_second >= SECONDS_OF_PATIENCE) {
        _exit(STATUS_INTERRUPTED);
    }
}

bool interrupt_catch(Error *error) {
    struct sigaction action = {.sa_handler = note_request};
    struct sigaction hangup;
    /* Under nohup a hangup is ignored, and stays so. */
    bool ok = sigemptyset(&action.sa_mask) == 0 && sigaction(SIGINT, &action, NULL) == 0 &&
              sigaction(SIGTERM, &action, NULL) == 0 && sigaction(SIGHUP, NULL, &hangup) == 0 &&
              (hangup.sa_handler == SIG_IGN || sigaction(SIGHUP, &action, NULL) == 0);
    return ok || FAIL(error, "cannot catch Ctrl+C: %s", strerror(errno));
}

bool interrupt_requested(void) {
    return requested;
}
