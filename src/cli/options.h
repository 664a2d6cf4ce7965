/* Reads a command line by a table, which also makes the help. Options are spelled out, as
 * `--name VALUE` or `--name=VALUE`; after `--` everything is an operand. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/array.h"
#include "platform/writer.h"

/* Each kind names the type of the field that it fills. */
typedef enum OptionKind {
    OPTION_FLAG,    /* bool */
    OPTION_TEXT,    /* const char * */
    OPTION_INTEGER, /* int64_t, from `low` to `high` */
    OPTION_DECIMAL, /* double, from `low` to `high` */
    OPTION_CHOICE,  /* int: the place of the word in `value`, which is like "en|de" */
    OPTION_PAIRS,   /* Arguments: repeatable, each like KEY=VALUE */
} OptionKind;

/* A table ends with a row of zeros. */
typedef struct Option {
    const char *name;  /* "--frames" */
    const char *value; /* "N", for the help; NULL for a flag */
    OptionKind kind;
    size_t offset; /* of the field in the command's own struct */
    int64_t low, high;
    const char *help;
} Option;

/* The strings belong to argv; the caller frees the array. */
typedef ARRAY(const char *) Arguments;

/* Fills the fields of `target` that the NULL-terminated `arguments` name; the others keep their
 * defaults. Up to `most_operands` other words go to `operands`, in order. */
bool options_parse(const Option *table, char **arguments, void *target, const char **operands,
                   size_t most_operands, Error *error);

void options_print_help(const Option *table, Writer *out);

#endif
