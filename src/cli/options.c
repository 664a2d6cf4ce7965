#include "cli/options.h"

#include "base/suggest.h"
#include "base/text.h"
#include "view/translate.h"

#include <inttypes.h>
#include <string.h>

enum { MIN_SIDE = 64, MAX_SIDE = 8192 };

/* Every command takes it, but it fills no field of theirs: see options_find_language. */
static const Option language_option = {
    "--lang",
    LANGUAGE_CHOICES,
    OPTION_CHOICE,
    0,
    0,
    0,
    "the language of errors (en), window and pictures (the system's)"};

static const Option *find_option(const Option *table, const char *argument, Error *error) {
    char name[64];
    text_format(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    Suggestion suggestion = {.typed = name};
    for (const Option *option = table; option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            return option;
        }
        suggestion_offer(&suggestion, option->name);
    }
    if (strcmp(language_option.name, name) == 0) {
        return &language_option;
    }
    suggestion_offer(&suggestion, language_option.name);
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    /* In `--help=1` the name is right, so there is nothing to suggest. */
    if (suggestion.nearest[0] && strcmp(suggestion.nearest, name) != 0) {
        error_set(error, "unknown option '%s'; %p", name, suggestion_advice(&suggestion));
    } else {
        error_set(error, "unknown option '%s'", argument);
    }
    return NULL;
}

static bool store_choice(const Option *option, const char *value, int *field, Error *error) {
    char choices[128];
    char *cursor = text_format(choices, sizeof choices, "%s", option->value);
    const char *choice;
    for (int index = 0; (choice = text_split(&cursor, '|')); index++) {
        if (text_same(choice, value)) {
            *field = index;
            return true;
        }
    }
    return FAIL(error, "%s takes %s, not '%s'", option->name, option->value, value);
}

static bool refuse_number(const Option *option, const char *value, Error *error) {
    const Message *what =
        option->kind == OPTION_INTEGER ? MESSAGE("a whole number") : MESSAGE("a number");
    /* A huge limit would only confuse, unless the value is huge too. */
    enum { MANY_DIGITS = 10 };
    if (option->high >= INT32_MAX && strlen(value) < MANY_DIGITS) {
        return FAIL(error, "%s takes %p from %" PRId64 " up, not '%s'", option->name, what,
                    option->low, value);
    }
    return FAIL(error, "%s takes %p from %" PRId64 " to %" PRId64 ", not '%s'", option->name, what,
                option->low, option->high, value);
}

static bool store(const Option *option, const char *value, void *field, Error *error) {
    int64_t *integer = field;
    double *decimal = field;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        return !value || FAIL(error, "%s takes no value", option->name);
    case OPTION_TEXT:
        *(const char **)field = value;
        return true;
    case OPTION_INTEGER:
        return (text_to_integer(value, integer) && *integer >= option->low &&
                *integer <= option->high) ||
               refuse_number(option, value, error);
    case OPTION_DECIMAL:
        return (text_to_decimal(value, decimal) && *decimal >= (double)option->low &&
                *decimal <= (double)option->high) ||
               refuse_number(option, value, error);
    case OPTION_CHOICE:
        return store_choice(option, value, field, error);
    case OPTION_PAIRS:
        if (!strchr(value, '=') || strpbrk(value, "\r\n")) {
            return FAIL(error, "%s takes %s, not '%s'", option->name, option->value, value);
        }
        return ARRAY_PUSH((Arguments *)field, value) || FAIL_NO_MEMORY(error);
    }
    return false;
}

/* Reads the option at **cursor, and moves on to its value if that is a word of its own. */
static bool read_option(const Option *table, char ***cursor, void *target, int *language,
                        Error *error) {
    const Option *option = find_option(table, **cursor, error);
    if (!option) {
        return false;
    }
    const char *equals = strchr(**cursor, '=');
    const char *value = equals ? equals + 1 : NULL;
    if (!value && option->kind != OPTION_FLAG) {
        value = *++*cursor;
        if (!value || strncmp(value, "--", 2) == 0) {
            return FAIL(error, "%s needs a value: %s %s", option->name, option->name,
                        option->value);
        }
    }
    return option == &language_option
               ? store_choice(option, value, language, error)
               : store(option, value, (char *)target + option->offset, error);
}

int options_find_language(char ***arguments) {
    static const Option no_others[] = {{0}};
    int language = LANGUAGE_UNSET;
    for (char **word = *arguments; *word && strcmp(*word, "--") != 0; word++) {
        char **last = word;
        Error ignored; /* options_parse meets the same mistake, and reports it */
        if (read_option(no_others, &last, NULL, &language, &ignored) && word == *arguments) {
            *arguments = last + 1;
        }
    }
    return language;
}

/* A word processor turns two hyphens into an en dash or an em dash. */
static bool starts_with_dash(const char *argument) {
    uint32_t first = utf8_next(&argument);
    return first == 0x2013 || first == 0x2014;
}

bool options_parse(const Option *table, char **arguments, void *target, const char **operands,
                   size_t max_operands, Error *error) {
    size_t operand_count = 0;
    bool options_over = false;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        if (!options_over && strcmp(argument, "--") == 0) {
            options_over = true;
        } else if (!options_over && argument[0] == '-' && argument[1] != '\0') {
            if (!read_option(table, &arguments, target, &(int){0}, error)) {
                return false;
            }
        } else if (!options_over && starts_with_dash(argument)) {
            return FAIL(error, "'%s' starts with a long dash; type two hyphens (--) instead",
                        argument);
        } else if (operand_count < max_operands) {
            operands[operand_count++] = argument;
        } else {
            return FAIL(
                error,
                "'%s' is one argument too many; put quotes around a name or value that has spaces",
                argument);
        }
    }
    return true;
}

static void print_option(const Option *option, Writer *out) {
    char usage[64];
    text_format(usage, sizeof usage, "%s %s", option->name, option->value ? option->value : "");
    writer_print(out, "  %-25s %s\n", usage, option->help);
}

void options_print_help(const Option *table, Writer *out) {
    for (const Option *option = table; option->name; option++) {
        print_option(option, out);
    }
    print_option(&language_option, out);
}

static bool read_side(const char *text, int *side) {
    int64_t value;
    bool ok = text && text_to_integer(text, &value) && value >= MIN_SIDE && value <= MAX_SIDE;
    *side = ok ? (int)value : 0;
    return ok;
}

bool size_option_parse(const char *text, int *width, int *height, Error *error) {
    char copy[32];
    char *rest = text_format(copy, sizeof copy, "%s", text);
    const char *first = text_split(&rest, strchr(copy, 'X') ? 'X' : 'x');
    return (read_side(first, width) && read_side(rest, height)) ||
           FAIL(error, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'", MIN_SIDE,
                MAX_SIDE, text);
}

bool size_option_blame(int width, int height, Error *error) {
    if (error->kind == ERROR_NO_MEMORY) {
        error_set(error, "out of memory for pictures of %dx%d; choose a smaller --size", width,
                  height);
    }
    return false;
}
