/* Going through a file's text line by line, for readers that name the line of a mistake. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include "base/text.h"

/* Start with {text}, which is cut up in place. */
typedef struct Lines {
    char *rest;
    int number; /* of the line that was returned last */
} Lines;

/* The next line that is not blank, trimmed; NULL at the end. */
static inline char *lines_next(Lines *lines) {
    for (char *line; (line = text_split(&lines->rest, '\n'));) {
        lines->number++;
        line = text_trim(line);
        if (*line) {
            return line;
        }
    }
    return NULL;
}

#endif
