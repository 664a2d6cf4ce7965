/* A note says "this ran, but is probably not what you meant", with the place and the remedy. Notes
 * are worked out from a state whenever someone asks, so they rewind and replay with it. */
#ifndef BASE_NOTES_H
#define BASE_NOTES_H

#include "base/message.h"

enum { MAX_NOTES = 20 };

/* Zeroed, there are none. It owns no memory. */
typedef struct Notes {
    Message items[MAX_NOTES];
    size_t count;
    /* The first so many only tell how a map was made, and do not open by themselves. */
    size_t quiet;
} Notes;

/* Puts "file:line: " in front; "file: " for line 0, and nothing for a NULL file. One that is there
 * already is dropped. If there are too many, the last one says so. */
void notes_add(Notes *notes, const char *file, int line, const char *id, ...) PRINTF_LIKE(4, 5);

/* The same for a finished message, which keeps its location. */
void notes_add_message(Notes *notes, const Message *note);

/* Whether one of them has the same words. */
bool notes_have(const Notes *notes, const Message *note);

#endif
