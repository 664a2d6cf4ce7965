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
    OPTION_CHOICE,  /* int: the index of the word in `value`, which is like "en|de" */
    OPTION_PAIRS,   /* Arguments: repeatable, each like KEY=VALUE */
} OptionKind;

/* A table ends with a row of zeros. It need not list --lang, which every command takes. */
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
 * defaults. Up to `max_operands` other words go to `operands`, in order. */
bool options_parse(const Option *table, char **arguments, void *target, const char **operands,
                   size_t max_operands, Error *error);

void options_print_help(const Option *table, Writer *out);

enum { LANGUAGE_UNSET = -1 };

/* The Language that --lang names anywhere on a line, or LANGUAGE_UNSET. It can be asked before the
 * command is known, and moves `*arguments` past a --lang that stands first. */
int options_find_language(char ***arguments);

enum { FRAMES_UNSET = -1 };
#define MAX_FRAMES INT64_C(1000000000000000)

/* Where --until-empty gives up, if --frames does not say. */
enum { LONGEST_EVACUATION = 100000 };

/* Reads the WxH of --size. */
bool size_option_parse(const char *text, int *width, int *height, Error *error);

/* Rewords a lack of memory as advice about --size, and is false. */
bool size_option_blame(int width, int height, Error *error);

#endif
