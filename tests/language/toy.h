/* A small dialect, for the tests and the benchmark. */
#ifndef LANGUAGE_TOY_H
#define LANGUAGE_TOY_H

#include "base/suggest.h"
#include "language/machine.h"

#include <string.h>

enum { GO, WAIT, SAY, X, NEAR };

static const DialectWord toy_words[] = {
    {WORD_ACTION, "go", GO, {ARGUMENT_NUMBER}, "go east", ""},
    {WORD_ACTION, "wait", WAIT, {0}, "wait", ""},
    {WORD_EFFECT, "say", SAY, {ARGUMENT_TEXT}, "say \"hello\"", ""},
    {WORD_SENSE, "x", X, {0}, "x", ""},
    {WORD_SENSE, "near", NEAR, {ARGUMENT_WORD, ARGUMENT_NUMBER}, "near(dogs, 3)", ""},
    {WORD_CONSTANT, "east", 1, {0}, "east", ""},
    {WORD_CONSTANT, "south", 2, {0}, "south", ""},
};

static inline bool toy_resolve(void *context, int kind, const char *word, int64_t *value,
                               Error *error) {
    static const char *const labels[] = {"dogs", "line-2"};
    (void)context;
    (void)kind;
    Suggestion suggestion = {.typed = word};
    for (*value = 0; (size_t)*value < COUNT_OF(labels); ++*value) {
        if (strcmp(labels[*value], word) == 0) {
            return true;
        }
        suggestion_offer(&suggestion, labels[*value]);
    }
    return FAIL(error, "unknown label '%s'; %p", word, suggestion_advice(&suggestion));
}

static const Dialect toy = {toy_words, COUNT_OF(toy_words), .resolve = toy_resolve};

#define WANDERER "while 1\n roll way = d4\n for i = 1 to 5\n  go way\n end\nend\n"

#endif
