#include "platform/process.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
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

bool standard_error_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) {
        close(descriptor);
    }
}

bool standard_error_seems_unread(void) {
    int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    close_if_open(terminal);
    struct stat file;
    return terminal < 0 && fstat(STDERR_FILENO, &file) == 0 && !S_ISFIFO(file.st_mode) &&
           (!S_ISREG(file.st_mode) || (fcntl(STDERR_FILENO, F_GETFL) & O_APPEND));
}

/* Tools such as `timeout` send their signal twice in a row, which must count as one request. */
enum { SECONDS_TO_SECOND_REQUEST = 2 };

/* Atomic, because any thread may ask, and any may be the one that gets the signal. */
static atomic_bool catching, requested;
static atomic_long requested_at;

static void note_request(int signal_number) {
    long now = (long)monotonic_seconds();
    if (!requested) {
        requested_at = now;
        requested = true;
    } else if (signal_number != SIGHUP && now - requested_at >= SECONDS_TO_SECOND_REQUEST) {
        _exit(INTERRUPTED_EXIT_STATUS);
    }
}

/* With SA_RESTART, a call that the signal has broken off goes on by itself. */
static bool catch_signals(int flags) {
    struct sigaction action = {.sa_handler = note_request, .sa_flags = flags};
    struct sigaction hangup;
    /* Under nohup a hangup is ignored, and stays so. */
    return sigemptyset(&action.sa_mask) == 0 && sigaction(SIGINT, &action, NULL) == 0 &&
           sigaction(SIGTERM, &action, NULL) == 0 && sigaction(SIGHUP, NULL, &hangup) == 0 &&
           (hangup.sa_handler == SIG_IGN || sigaction(SIGHUP, &action, NULL) == 0);
}

bool interrupt_catch(Error *error) {
    catching = catch_signals(SA_RESTART);
    return catching || FAIL_SYSTEM(error, errno, "cannot catch Ctrl+C");
}

int open_interruptibly(const char *path, int flags) {
    bool switched = catching && catch_signals(0);
    int descriptor = open(path, flags | O_CLOEXEC);
    if (switched) {
        (void)catch_signals(SA_RESTART); /* it has worked before */
    }
    return descriptor;
}

bool interrupt_requested(void) {
    return requested;
}

extern char **environ; // NOLINT(readability-redundant-declaration): not in every <unistd.h>

/* Returns 0 or an errno, as the posix_spawn functions do. */
static int spawn(Child *child, char *const arguments[], int input, int output, int errors) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) {
        return failure;
    }
    failure = posix_spawnattr_init(&attributes);
    if (!failure) {
        bool ready = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) == 0 &&
                     posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
                     posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
                     posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO) == 0;
        pid_t id = 0;
        failure = ready ? posix_spawnp(&id, child->name, &actions, &attributes, arguments, environ)
                        : ENOMEM;
        child->id = id;
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void release(Child *child) {
    if (child->messages) {
        (void)fclose(child->messages); /* we only read it */
    }
    close_if_open(child->output);
    *child = (Child){0};
}

/* A child that held our end of a pipe too would never see its input end. */
static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool child_start(Child *child, char *const arguments[], ChildKind kind, Error *error) {
    bool interactive = kind == CHILD_INTERACTIVE;
    *child = (Child){.name = arguments[0], .messages = interactive ? NULL : tmpfile()};
    int to[2] = {-1, -1};
    int from[2] = {-1, -1};
    int failure;
    if (interactive && open_pipe(to) && open_pipe(from) && fcntl(to[1], F_SETFL, O_NONBLOCK) == 0) {
        failure = spawn(child, arguments, to[0], from[1], STDERR_FILENO);
    } else if (child->messages && open_pipe(to)) {
        failure = spawn(child, arguments, to[0], fileno(child->messages), fileno(child->messages));
    } else {
        failure = errno ? errno : EIO;
    }
    close_if_open(to[0]);
    close_if_open(from[1]);
    child->input = to[1];
    child->output = from[0];
    if (failure) {
        close_if_open(child->input);
        release(child);
        return failure == ENOENT
                   ? FAIL(error, "%s cannot be started: it is not installed", arguments[0])
                   : FAIL_SYSTEM(error, failure, "%s cannot be started", arguments[0]);
    }
    return true;
}

void child_end_input(Child *child) {
    close_if_open(child->input);
    child->input = -1;
}

bool child_finish(Child *child, Error *error) {
    child_end_input(child);
    int status = 0;
    pid_t waited;
    do {
        waited = waitpid((pid_t)child->id, &status, 0);
    } while (waited < 0 && errno == EINTR);

    bool ok = waited > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
    char said[400];
    if (waited < 0) {
        error_set_system(error, errno, "cannot wait for %s", child->name);
    } else if (WIFSIGNALED(status)) {
        error_set(error, "%s was ended by signal %d", child->name, WTERMSIG(status));
    } else if (!ok && child->messages && fseek(child->messages, 0, SEEK_SET) == 0 &&
               fgets(said, sizeof said, child->messages)) {
        error_set(error, "%s failed: %.*s", child->name, (int)strcspn(said, "\r\n"), said);
    } else if (!ok) {
        error_set(error, "%s failed with status %d", child->name, WEXITSTATUS(status));
    }
    release(child);
    return ok;
}

bool child_write(Child *child, const void *bytes, size_t length, Error *error) {
    const char *name = child->name;
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(child->input, (const char *)bytes + sent, length - sent);
        if (count < 0 && errno != EINTR) {
            int failure = errno;
            /* Its own complaint, if it has one, says more than "broken pipe". */
            return child_finish(child, error) &&
                   FAIL_SYSTEM(error, failure, "%s stopped reading", name);
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool child_try_write(const Child *child, const void *bytes, size_t length) {
    return write(child->input, bytes, length) >= 0 || errno == EPIPE;
}

int child_read_byte(const Child *child, double deadline) {
    enum { MAX_WAIT_MS = 100 }; /* between two checks for Ctrl+C */
    while (!interrupt_requested()) {
        double left = deadline - monotonic_seconds();
        struct pollfd output = {.fd = child->output, .events = POLLIN};
        if (poll(&output, 1, (int)CLAMP(left * 1000 + 1, 1, MAX_WAIT_MS)) > 0) {
            unsigned char byte;
            return read(output.fd, &byte, 1) == 1 ? byte : CHILD_OUTPUT_ENDED;
        }
        if (left <= 0) {
            break;
        }
    }
    return CHILD_TIMED_OUT;
}

void child_stop(Child *child) {
    if (child->id > 0) {
        Error ignored;
        kill(-(pid_t)child->id, SIGKILL);
        child_finish(child, &ignored);
    }
}
