/* The text by which a bot that is a program tells its hand, and is told the other's. */
#ifndef RPSLS_HAND_LINE_H
#define RPSLS_HAND_LINE_H

#include "base/error.h"
#include "rpsls/hand.h"

/* A line of the pipe protocol: one letter, with any blanks around it. Zeroed, it is empty. */
typedef struct HandLine {
    char text[40];
    size_t length;
} HandLine;

/* Whether that character ends the line. An overlong line ends early, and is no hand. What is not
 * printable ASCII is kept as '?', so a message can quote the line. */
bool hand_line_add(HandLine *line, int32_t character);

/* Empties the line. */
bool hand_line_take(HandLine *line, int symbols, Hand *hand, Error *error);

#endif
