/* What a host adds to the language: a table of its actions, senses and constants. The parser, the
 * editor's colors and its list of words all read that one table.
 *
 *     static const DialectWord words[] = {
 *         {WORD_ACTION, "go", GO, {ARGUMENT_NUMBER}, "go east", N_("takes a step")},
 *         {WORD_SENSE, "near", NEAR, {LABEL, ARGUMENT_NUMBER}, "near(dogs, 3)", N_("...")},
 *         {WORD_CONSTANT, "east", 1, {0}, "east", N_("...")}};
 *     const Dialect dialect = {words, COUNT_OF(words), .resolve = find_label};
 */
#ifndef LANGUAGE_DIALECT_H
#define LANGUAGE_DIALECT_H

#include "base/error.h"

enum { DIALECT_MAX_ARGUMENTS = 3 };

/* A script's own variable, param or def hides a word of the same name, so adding a word breaks no
 * script. */
typedef enum WordKind {
    WORD_ACTION,  /* a statement that ends the actor's frame, as in: go east */
    WORD_EFFECT,  /* a statement after which the actor goes straight on, as in: say "hello" */
    WORD_SENSE,   /* a value from the host, as in x or near(dogs, 3) */
    WORD_CONSTANT /* a name for the number `id` */
} WordKind;

/* Each argument reaches the host as a number. Commas stand between them. */
enum {
    ARGUMENT_NONE,
    ARGUMENT_NUMBER, /* any expression */
    ARGUMENT_TEXT,   /* in quotes, last on its line; gives an index into Program.strings */
    ARGUMENT_TALLY,  /* any name; gives an index into Program.tallies */
    ARGUMENT_WORD    /* this and any higher number: a kind of word that `resolve` knows */
};

typedef struct DialectWord {
    WordKind kind;
    const char *name;
    int id; /* the host's own number for it; 0 or more */
    int arguments[DIALECT_MAX_ARGUMENTS];
    const char *example; /* as it is written in a script */
    const char *help;    /* one line, marked with N_ */
} DialectWord;

/* It must outlive the programs that are read with it. */
typedef struct Dialect {
    const DialectWord *words;
    size_t word_count;

    /* Turns a word such as a label into a number, once, while the script is read. `kind` is
     * ARGUMENT_WORD or higher, and `context` is that of program_create. For an unknown word it
     * fails with advice (base/suggest.h); the parser adds the place. */
    bool (*resolve)(void *context, int kind, const char *word, int64_t *value, Error *error);

    /* A dice game has `pay`, `win` and `pot`, and starts without variables. In any other dialect
     * the program is an actor's script: its variables start at 0, and it has the words below. */
    bool is_game;
} Dialect;

/* The ids of the words that every actor has, which the machine itself carries out. */
enum { SENSE_FRAME = -1, SENSE_ID = -2, SENSE_CHANCE = -3, EFFECT_TALLY = -4 };

/* The host's words and then those of every actor, counted from 0. NULL after the last. */
const DialectWord *dialect_word(const Dialect *dialect, int index);

/* The index of a word of this kind, or -1. Statements and senses with arguments match in any
 * case, as keywords do. */
int dialect_find(const Dialect *dialect, WordKind kind, const char *name);

/* The index of the constant, or the sense without arguments, that this name stands for; or -1. */
int dialect_find_value(const Dialect *dialect, const char *name);
/* The index of the action or effect, or -1. */
int dialect_find_statement(const Dialect *dialect, const char *name);

#endif
