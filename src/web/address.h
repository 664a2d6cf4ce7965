/* The options in the page's address, as in gridtown.html?scenario=ring&set=cars.count=20 */
#ifndef WEB_ADDRESS_H
#define WEB_ADDRESS_H

#include "base/array.h"
#include "run/session.h"
#include "view/translate.h"

enum { NO_FRAMES = -1 };

/* It borrows the options' text. Its owner frees the array of settings. */
typedef struct Address {
    SessionRequest request;
    ARRAY(const char *) settings;
    int language;   /* a Language */
    int64_t frames; /* where to go and pause, or NO_FRAMES */
} Address;

/* Each option is KEY=VALUE, and is cut up in place. One that is wrong is left out, and the error
 * tells of the first such. */
bool address_read(Address *address, char **options, int count, Error *error);

#endif
