/* Picks the command, runs it, and turns its outcome into a message and an exit status. */
#include "base/bundle.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "cli/console.h"
#include "platform/process.h"
#include "run/version.h"
#include "view/translate.h"

#include <gmp.h>
#include <string.h>

static const CliCommand *const commands[] = {
    &play_command,     &dice_command,  &rpsls_command, &sweep_command, &grade_command,
    &distance_command, &route_command, &list_command,  &show_command,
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
    writer_print(out, "gridtown%s%s%s%s\n  %s\n\n", command->name ? " " : "",
                 command->name ? command->name : "", command->operands[0] ? " " : "",
                 command->operands, command->summary);
    options_print_help(command->options, out);
}

static void print_help(Writer *out) {
    writer_print(out, "Gridtown: a toy town, a dice lab and rock-paper-scissors-lizard-Spock.\n"
                      "Usage:\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        print_command_help(commands[i], out);
        writer_print(out, "\n");
    }
    /* This comes last, because the end of a long text is what stays in view. */
    writer_print(out,
                 "gridtown --help | --version\n\n"
                 "Words in CAPITALS stand for your own values, [brackets] for what may be left "
                 "out,\nand (parentheses) give the value that counts if you name none.\n"
                 "Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage, "
                 "130 interrupted.\n\n"
                 "To begin, type one of these. Ctrl+C stops any of them.\n"
                 "    gridtown                        opens the town; press h there for the keys\n"
                 "    gridtown list                   names all bundled scenarios and dice games\n"
                 "    gridtown school                 opens one of them\n"
                 "    gridtown show ring > my.town    makes a copy of one, to edit\n"
                 "    gridtown dice craps             finds out whether a dice game is fair\n"
                 "    gridtown dice --help            explains just that command\n");
}

/* Without this, `gridtown swep ring` would only be told that it names two scenarios. */
static bool check_spelling(const char *word, Error *error) {
    if (!word || strpbrk(word, "./") || bundle_find(word, NULL) || path_exists(word)) {
        return true;
    }
    Suggestion suggestion = {.typed = word};
    for (size_t i = 1; i < COUNT_OF(commands); i++) {
        suggestion_offer(&suggestion, commands[i]->name);
    }
    for (size_t i = 0; i < bundled_file_count; i++) {
        suggestion_offer(&suggestion, bundled_files[i].name);
    }
    return !find_command(suggestion.nearest)->name ||
           FAIL(error, "there is no command '%s'; %p", word, suggestion_advice(&suggestion));
}

static ExitStatus run(const CliCommand *command, char **arguments, Writer *out, Error *error) {
    bool says_help = arguments[0] && strcmp(arguments[0], "help") == 0;
    if (says_help || has_option(arguments, "--help") || has_option(arguments, "-h")) {
        command = says_help ? find_command(arguments[1]) : command;
        if (command->name) {
            print_command_help(command, out);
        } else {
            print_help(out);
        }
        return STATUS_DONE;
    }
    if (has_option(arguments, "--version")) {
        writer_print(out, "gridtown %s\n", GRIDTOWN_VERSION);
        return STATUS_DONE;
    }
    if (!command->name && !check_spelling(arguments[0], error)) {
        return STATUS_USAGE;
    }
    return command->run(arguments + (command->name != NULL), out, error);
}

/* GMP cannot report a lack of memory to its caller, and would abort. */
static void *exit_if_null(void *memory) {
    if (!memory) {
        notice("out of memory");
        _Exit(STATUS_FAILED);
    }
    return memory;
}

static void *allocate_for_gmp(size_t size) {
    return exit_if_null(malloc(size));
}

static void *reallocate_for_gmp(void *memory, size_t old_size, size_t size) {
    (void)old_size;
    return exit_if_null(realloc(memory, size));
}

/* Scripts read the console, so only --lang translates it, and the environment never does. */
static bool choose_language(char ***arguments, Error *error) {
    int language = options_find_language(arguments);
    if (language == LANGUAGE_UNSET) {
        return language_choose(language_of_environment(), error);
    }
    console_set_translator(tr);
    return language_choose((Language)language, error);
}

int main(int argc, char **argv) {
    char **arguments = argv + (argc > 0);
    Error error = {0};
    Writer out;
    mp_set_memory_functions(allocate_for_gmp, reallocate_for_gmp, NULL);
    if (!choose_language(&arguments, &error) || !process_prepare(&error) ||
        !writer_open(&out, "-", &error)) {
        notice_error(&error);
        return STATUS_FAILED;
    }
    const CliCommand *command = find_command(arguments[0]);
    ExitStatus status = run(command, arguments, &out, &error);
    Error write_error;
    if (!writer_close(&out, &write_error) && status == STATUS_DONE) {
        error = write_error;
        status = STATUS_FAILED;
    }
    /* Ctrl+C may come as late as the last write, while that waits for a slow reader. */
    if (interrupt_requested() && (status == STATUS_DONE || error.kind == ERROR_INTERRUPTED)) {
        status = STATUS_INTERRUPTED;
    }
    if (status == STATUS_FAILED || status == STATUS_USAGE) {
        notice_error(&error);
    }
    if (status == STATUS_USAGE) {
        console_print(MESSAGE("Try 'gridtown %s%s--help'.", command->name ? command->name : "",
                              command->name ? " " : ""));
    }
    return (int)status;
}
