/* Someone's own program as a player, over pipes. The shell starts it anew for each match. */
#include "base/text.h"
#include "cli/rpsls/command.h"
#include "platform/clock.h"
#include "rpsls/hand_line.h"

#include <inttypes.h>

/* How long a program has to end by itself after a match, perhaps to save what it learned. */
static const double SECONDS_TO_EXIT = 0.2;

static bool start_program(void *context, int symbols, uint64_t seed, Error *error) {
    BotProgram *program = context;
    program->symbols = symbols;
    char letters[40];
    char number[40];
    text_format(letters, sizeof letters, "GRIDTOWN_SYMBOLS=%.*s", symbols, RPSLS_SYMBOLS);
    /* 31 bits fit the integers of any language. */
    text_format(number, sizeof number, "GRIDTOWN_SEED=%" PRIu64, seed >> 33);
    char *arguments[] = {"env", letters, number, "sh", "-c", (char *)program->command, NULL};
    return child_start(&program->child, arguments, CHILD_INTERACTIVE, error);
}

static void wait_for_exit(BotProgram *program) {
    child_end_input(&program->child);
    double deadline = monotonic_seconds() + SECONDS_TO_EXIT;
    while (child_read_byte(&program->child, deadline) >= 0 && monotonic_seconds() < deadline) {
        /* Skips its hand for the round after the last. */
    }
}

static bool ask_program(void *context, Hand *hand, Error *error) {
    BotProgram *program = context;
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

static bool tell_program(void *context, Hand their, Error *error) {
    const BotProgram *program = context;
    const char line[] = {hand_letter(their), '\n'};
    /* It may have exited after its last hand. If it exited too early, ask_program finds out. */
    return child_try_write(&program->child, line, sizeof line) ||
           FAIL(error, "it does not read its input (%p); it must read a line after each throw",
                MESSAGE("the pipe is full"));
}

static void stop_program(void *context) {
    BotProgram *program = context;
    if (program->child.id > 0) {
        wait_for_exit(program);
        child_stop(&program->child);
    }
}

const ExternalBot program_calls = {start_program, ask_program, tell_program, stop_program};
