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
    size_t
        quiet; /* the first so many only tell how a map was made, and do not open by themselves */
} Notes;

/* Puts "file:line: " in front; "file: " for line 0, and nothing for a NULL file. One that is there
 * already is dropped. If there are too many, the last one says so. */
void notes_add(Notes *notes, const char *file, int line, const char *id, ...) PRINTF_LIKE(4, 5);

#endif
