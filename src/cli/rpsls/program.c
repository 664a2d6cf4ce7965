#include "cli/rpsls/program.h"

#include "base/text.h"
#include "platform/clock.h"
#include "rpsls/hand_line.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* How long a program has to end by itself after a match, perhaps to save what it learned. */
static const double SECONDS_TO_LEAVE = 0.2;

static bool start(void *guest, int symbols, uint64_t seed, Error *error) {
    Program *program = guest;
    program->symbols = symbols;
    char letters[40];
    char number[40];
    text_format(letters, sizeof letters, "GRIDTOWN_SYMBOLS=%.*s", symbols, RPSLS_SYMBOLS);
    /* 31 bits fit the integers of any language. */
    text_format(number, sizeof number, "GRIDTOWN_SEED=%" PRIu64, seed >> 33);
    char *arguments[] = {"env", letters, number, "sh", "-c", (char *)program->command, NULL};
    return child_start(&program->child, arguments, CHILD_INTERACTIVE, error);
}

static void let_leave(Program *program) {
    child_end_input(&program->child);
    double deadline = monotonic_seconds() + SECONDS_TO_LEAVE;
    while (child_read_byte(&program->child, deadline) >= 0 && monotonic_seconds() < deadline) {
        /* The hand for a round that will not come. */
    }
}

static bool ask(void *guest, Hand *hand, Error *error) {
    Program *program = guest;
    double deadline = monotonic_seconds() + program->timeout;
    HandLine line = {0};
    int byte;
    do {
        byte = child_read_byte(&program->child, deadline);
    } while (byte >= 0 && !hand_line_add(&line, byte));
    if (byte == CHILD_TIMED_OUT) {
        return FAIL(error,
                    "no line came within %g s; it must print its hand and a line end, and flush "
                    "them, before it reads",
                    program->timeout);
    }
    if (byte == CHILD_OUTPUT_ENDED && line.length == 0) {
        return FAIL(error, "it ended; it must play on until its input ends");
    }
    return hand_line_take(&line, program->symbols, hand, error);
}

static bool tell(void *guest, Hand their, Error *error) {
    const Program *program = guest;
    const char line[] = {hand_letter(their), '\n'};
    /* Whether a program that is gone had thrown enough shows when it is next asked. */
    if (child_try_write(&program->child, line, sizeof line) || errno == EPIPE) {
        return true;
    }
    return FAIL(error, "it does not read its input (%p); it must read a line after each throw",
                errno == EAGAIN ? MESSAGE("the pipe is full") : MESSAGE("%s", strerror(errno)));
}

static void stop(void *guest) {
    Program *program = guest;
    if (program->child.id > 0) {
        let_leave(program);
        child_stop(&program->child);
    }
}

const GuestCalls program_calls = {start, ask, tell, stop};
