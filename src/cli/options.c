#include "cli/options.h"

#include "base/suggest.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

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
    for (int place = 0; (choice = text_split(&cursor, '|')); place++) {
        if (text_same(choice, value)) {
            *field = place;
            return true;
        }
    }
    return FAIL(error, "%s takes %s, not '%s'", option->name, option->value, value);
}

static bool refuse_number(const Option *option, const char *value, Error *error) {
    const char *what = option->kind == OPTION_INTEGER ? "a whole number" : "a number";
    /* A limit that only keeps the arithmetic safe is named only to those who reach it. */
    enum { MANY_DIGITS = 10 };
    if (option->high >= INT32_MAX && strlen(value) < MANY_DIGITS) {
        return FAIL(error, "%s takes %s from %" PRId64 " up, not '%s'", option->name, what,
                    option->low, value);
    }
    return FAIL(error, "%s takes %s from %" PRId64 " to %" PRId64 ", not '%s'", option->name, what,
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
static bool read_option(const Option *table, char ***cursor, void *target, Error *error) {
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
    return store(option, value, (char *)target + option->offset, error);
}

/* A word processor turns two hyphens into an en dash or an em dash. */
static bool starts_with_dash(const char *argument) {
    uint32_t first = utf8_next(&argument);
    return first == 0x2013 || first == 0x2014;
}

bool options_parse(const Option *table, char **arguments, void *target, const char **operands,
                   size_t most_operands, Error *error) {
    size_t operand_count = 0;
    bool options_over = false;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        if (!options_over && strcmp(argument, "--") == 0) {
            options_over = true;
        } else if (!options_over && argument[0] == '-' && argument[1] != '\0') {
            if (!read_option(table, &arguments, target, error)) {
                return false;
            }
        } else if (!options_over && starts_with_dash(argument)) {
            return FAIL(error, "'%s' starts with a long dash; type two hyphens (--) instead",
                        argument);
        } else if (operand_count < most_operands) {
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

void options_print_help(const Option *table, Writer *out) {
    for (const Option *option = table; option->name; option++) {
        char usage[64];
        text_format(usage, sizeof usage, "%s %s", option->name, option->value ? option->value : "");
        writer_print(out, "  %-25s %s\n", usage, option->help);
    }
}
