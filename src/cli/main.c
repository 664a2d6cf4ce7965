/* Picks the command, runs it, and turns its outcome into a message and an exit status. */
#include "base/text.h"
#include "cli/command.h"

#include <signal.h>
#include <string.h>

static const char version[] = "1.0.0";

static const CliCommand *const commands[] = {
    &play_command,     &dice_command, &rpsls_command, &sweep_command,
    &distance_command, &list_command, &show_command,
};

static const CliCommand *find_command(const char *word) {
    for (size_t i = 1; word && i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            return commands[i];
        }
    }
    return commands[0];
}

static bool has_option(char **arguments, const char *option) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (strcmp(*arguments, option) == 0) {
            return true;
        }
    }
    return false;
}

static void print_command_help(const CliCommand *command, Writer *out) {
    writer_print(out, "gridtown%s%s%s%s\n  %s\n", command->name ? " " : "",
                 command->name ? command->name : "", command->operands[0] ? " " : "",
                 command->operands, command->summary);
    if (command->options[0].name) {
        writer_print(out, "\n");
        options_print_help(command->options, out);
    }
}

static void print_help(Writer *out) {
    writer_print(out, "Gridtown: a toy town, a dice lab and rock-paper-scissors-lizard-Spock.\n"
                      "Usage:\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        print_command_help(commands[i], out);
        writer_print(out, "\n");
    }
    writer_print(out, "gridtown --help | --version\n\n"
                      "Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage, "
                      "130 interrupted.\n");
}

static ExitStatus run(char **arguments, Writer *out, Error *error) {
    const CliCommand *command = find_command(arguments[0]);
    if (has_option(arguments, "--help") || has_option(arguments, "-h")) {
        if (command->name) {
            print_command_help(command, out);
        } else {
            print_help(out);
        }
        return STATUS_DONE;
    }
    if (has_option(arguments, "--version")) {
        writer_print(out, "gridtown %s\n", version);
        return STATUS_DONE;
    }
    return command->run(arguments + (command->name != NULL), out, error);
}

static void report(Error *error, ExitStatus status) {
    text_make_printable(error->message);
    /* If even standard error cannot be written, the exit status is all that is left. */
    (void)fprintf(stderr, "%s%s\n%s", error->located ? "" : "gridtown: ", error->message,
                  status == STATUS_USAGE ? "Try 'gridtown --help'.\n" : "");
}

int main(int argc, char **argv) {
    Error error = {0};
    Writer out;
    /* A closed pipe or a file size limit is then a failed write like any other. */
    bool ready = (signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR) ||
                 FAIL(&error, "cannot set up signals");
    if (!ready || !writer_open(&out, "-", &error)) {
        report(&error, STATUS_FAILED);
        return STATUS_FAILED;
    }
    ExitStatus status = run(argv + (argc > 0), &out, &error);
    Error write_error;
    if (!writer_close(&out, &write_error) && status == STATUS_DONE) {
        error = write_error;
        status = STATUS_FAILED;
    }
    if (status == STATUS_FAILED || status == STATUS_USAGE) {
        report(&error, status);
    }
    return (int)status;
}
