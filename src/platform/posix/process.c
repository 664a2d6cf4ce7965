#include "platform/process.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

bool process_prepare(Error *error) {
    /* The next file to be opened would get a closed stream's number, and with it that stream's
     * text. /dev/null takes the number, opened in the wrong direction so that using it fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) {
            return FAIL(error, "standard input, output or error is closed");
        }
    }
    return (signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR) ||
           FAIL(error, "cannot set up signals");
}

long process_id(void) {
    return (long)getpid();
}

bool standard_input_is_terminal(void) {
    return isatty(STDIN_FILENO);
}

bool standard_error_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

/* Tools such as `timeout` send their signal twice in a row, which must count as one request. */
enum { SECONDS_TO_SECOND_REQUEST = 2 };

/* Atomic, because any thread may ask, and any may be the one that gets the signal. */
static atomic_bool requested;
static atomic_long requested_at;

static void note_request(int signal_number) {
    long now = (long)monotonic_seconds();
    if (!requested) {
        requested_at = now;
        requested = true;
    } else if (signal_number == SIGINT && now - requested_at >= SECONDS_TO_SECOND_REQUEST) {
        _exit(INTERRUPTED_EXIT_STATUS);
    }
}

bool interrupt_catch(Error *error) {
    struct sigaction action = {.sa_handler = note_request};
    struct sigaction hangup;
    /* Under nohup a hangup is ignored, and stays so. */
    bool ok = sigemptyset(&action.sa_mask) == 0 && sigaction(SIGINT, &action, NULL) == 0 &&
              sigaction(SIGTERM, &action, NULL) == 0 && sigaction(SIGHUP, NULL, &hangup) == 0 &&
              (hangup.sa_handler == SIG_IGN || sigaction(SIGHUP, &action, NULL) == 0);
    return ok || FAIL_SYSTEM(error, errno, "cannot catch Ctrl+C");
}

bool interrupt_requested(void) {
    return requested;
}
