/* Finds what a mistyped name was probably meant to be.
 *
 *     Suggestion suggestion = {.typed = name};
 *     for (...) suggestion_offer(&suggestion, known[i]);
 *     return FAIL(error, "unknown key '%s'; %p", name, suggestion_advice(&suggestion));
 */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/message.h"

typedef struct Suggestion {
    const char *typed;
    char nearest[64]; /* empty while no name is near enough */
    size_t distance;
    char offered[400];
    Message advice;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

/* "did you mean 'x'?" if a name is near, else "choose from a, b, c". */
const Message *suggestion_advice(Suggestion *suggestion);

#endif
