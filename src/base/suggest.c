#include "base/suggest.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME = 63 };

/* How many letters must be added, dropped, changed or swapped to turn `a` into `b`. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_NAME);
    size_t columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t change = cost[i - 1][j - 1] + (text_lower(a[i - 1]) != text_lower(b[j - 1]));
            cost[i][j] = MIN(change, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    static const char more[] = ", ...";
    size_t used = strlen(suggestion->offered);
    size_t room = sizeof suggestion->offered - used;
    if (!text_ends_with(suggestion->offered, more)) {
        bool fits = strlen(", ") + strlen(name) + sizeof more <= room;
        text_format(suggestion->offered + used, room, "%s%s", used ? ", " : "",
                    fits ? name : "...");
    }

    size_t length = strlen(suggestion->typed);
    size_t distance = edit_distance(suggestion->typed, name);
    bool abbreviated = length >= 3 && strncmp(suggestion->typed, name, length) == 0;
    bool near = abbreviated || (distance <= (length - strspn(suggestion->typed, "-") + 2) / 3 &&
                                distance < length);
    if (near && (!suggestion->nearest[0] || distance < suggestion->distance)) {
        text_format(suggestion->nearest, sizeof suggestion->nearest, "%s", name);
        suggestion->distance = distance;
    }
}

const Message *suggestion_advice(Suggestion *suggestion) {
    suggestion->advice = suggestion->nearest[0]
                             ? *MESSAGE("did you mean '%s'?", suggestion->nearest)
                         : suggestion->offered[0] ? *MESSAGE("choose from %s", suggestion->offered)
                                                  : *MESSAGE("there is none to choose from");
    return &suggestion->advice;
}
