/* What Gridtown remembers for its user from one start to the next, in the data folder. It is only a
 * convenience, so whatever cannot be read or written counts as forgotten. */
#ifndef APP_FILES_REMEMBERED_H
#define APP_FILES_REMEMBERED_H

#include "run/project.h"

enum { MAX_RECENT = 7 };

/* The whole paths of the recent files that still exist, the newest first, each ending with '\n'.
 * The caller frees the text, which may be NULL. */
char *recall_files(void);

/* Ignores all but plain files, such as a bundled name, and all of a page's, which do not last. */
void remember_file(const char *path);

void recall_author(char out[AUTHOR_SIZE]);
void remember_author(const char *name);

#endif
