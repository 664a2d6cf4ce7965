#include "cli/rpsls/program.h"

#include "base/text.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "rpsls/hand_line.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* How long a program has to end by itself after a match, perhaps to save what it learned. */
static const double SECONDS_TO_LEAVE = 0.2;

enum { OUTPUT_ENDED = -1, TOO_LATE = -2, LONGEST_WAIT_MS = 100 };

static bool start(void *guest, int symbols, uint64_t seed, Error *error) {
    Program *program = guest;
    program->symbols = symbols;
    char letters[40];
    char number[40];
    text_format(letters, sizeof letters, "GRIDTOWN_SYMBOLS=%.*s", symbols, RPSLS_SYMBOLS);
    /* 31 bits fit the integers of any language. */
    text_format(number, sizeof number, "GRIDTOWN_SEED=%" PRIu64, seed >> 33);
    char *arguments[] = {"env", letters, number, "sh", "-c", (char *)program->command, NULL};
    return child_start_dialog(&program->child, arguments, error);
}

/* A byte, OUTPUT_ENDED or TOO_LATE. */
static int next_byte(const Program *program, double deadline) {
    while (!interrupt_requested()) {
        double left = MAX(deadline - seconds_now(), 0);
        struct pollfd output = {.fd = program->child.output, .events = POLLIN};
        if (poll(&output, 1, (int)MIN(left * 1000 + 1, LONGEST_WAIT_MS)) > 0) {
            unsigned char byte;
            return read(output.fd, &byte, 1) == 1 ? byte : OUTPUT_ENDED;
        }
        if (left == 0) {
            break;
        }
    }
    return TOO_LATE;
}

static void let_leave(Program *program) {
    child_end_input(&program->child);
    double deadline = seconds_now() + SECONDS_TO_LEAVE;
    while (next_byte(program, deadline) >= 0 && seconds_now() < deadline) {
        /* The hand for a round that will not come. */
    }
}

static bool ask(void *guest, Hand *hand, Error *error) {
    Program *program = guest;
    double deadline = seconds_now() + program->timeout;
    HandLine line = {0};
    int byte;
    do {
        byte = next_byte(program, deadline);
    } while (byte >= 0 && !hand_line_add(&line, byte));
    if (byte == TOO_LATE) {
        return FAIL(error,
                    "no line came within %g s; it must print its hand and a line end, and flush "
                    "them, before it reads",
                    program->timeout);
    }
    if (byte == OUTPUT_ENDED && line.length == 0) {
        return FAIL(error, "it ended; it must play on until its input ends");
    }
    return hand_line_take(&line, program->symbols, hand, error);
}

static bool tell(void *guest, Hand their, Error *error) {
    const Program *program = guest;
    const char line[] = {hand_letter(their), '\n'};
    /* Whether a program that is gone had thrown enough shows when it is next asked. */
    if (write(program->child.input, line, sizeof line) >= 0 || errno == EPIPE) {
        return true;
    }
    return FAIL(error, "it does not read its input (%s); it must read a line after each throw",
                errno == EAGAIN ? "the pipe is full" : strerror(errno));
}

static void stop(void *guest) {
    Program *program = guest;
    if (program->child.process > 0) {
        let_leave(program);
        child_stop(&program->child);
    }
}

const GuestCalls program_calls = {start, ask, tell, stop};
