/* A page in a browser cannot look into folders. Its files come and go through the browser: by its
 * picker, as downloads, and inside links. Whatever comes in arrives as an INPUT_DROP. */
#ifndef PLATFORM_TRANSFER_H
#define PLATFORM_TRANSFER_H

#include "base/error.h"

/* A browser allows all but a download only while an event is being handled. */
typedef struct Transfer {
    void (*pick_files)(void);
    void (*ask_for_links)(const char *prompt, const char *close); /* both are translated */

    /* These two take the file away. The second goes on after it has returned, and tells the user
     * how it went. */
    void (*download)(const char *path);
    void (*copy_as_link)(const char *path);
} Transfer;

/* NULL where the program has the user's folders. */
const Transfer *transfer(void);

#endif
