/* A command of the program. Each is a file or folder here and one row in main.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/options.h"
#include "platform/process.h"

typedef enum ExitStatus {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* bad input or a failed write */
    STATUS_USAGE = 2,
    STATUS_INTERRUPTED = INTERRUPTED_EXIT_STATUS,
} ExitStatus;

typedef struct CliCommand {
    const char *name;     /* NULL for the one that runs when no other is named */
    const char *operands; /* "[RULES]" */
    const char *summary;
    const Option *options;

    /* `arguments` are the words after the name, ending with NULL. `out` is standard output, which
     * main closes and checks. main prints `error` after STATUS_FAILED and STATUS_USAGE. */
    ExitStatus (*run)(char **arguments, Writer *out, Error *error);
} CliCommand;

/* For long work that asks a callback whether to stop. */
static inline bool canceled_by_interrupt(void *context) {
    (void)context;
    return interrupt_requested();
}

extern const CliCommand play_command;
extern const CliCommand dice_command;
extern const CliCommand rpsls_command;
extern const CliCommand sweep_command;
extern const CliCommand grade_command;
extern const CliCommand distance_command;
extern const CliCommand route_command;
extern const CliCommand list_command;
extern const CliCommand show_command;

#endif
