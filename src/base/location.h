/* The place in a file that a message is about, for those who show the place in their own way. */
#ifndef BASE_LOCATION_H
#define BASE_LOCATION_H

#include "base/message.h"

typedef struct Location {
    int line, column; /* from 1; 0 if it is not known */
} Location;

/* Takes "file:line: " and "column N: " off the front of the message, if they are there. */
Location location_take(Message *message);

#endif
