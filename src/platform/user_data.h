/* The folder in which Gridtown keeps things for its user, and locks by which several windows share
 * it. */
#ifndef PLATFORM_USER_DATA_H
#define PLATFORM_USER_DATA_H

#include "platform/files.h"

/* Where the XDG Base Directory Specification puts it. It need not exist yet. */
bool user_data_folder(char out[PATH_SIZE], Error *error);

/* A browser has that folder only in memory. There the first of these fetches what other windows
 * have changed, and the second makes a file, a folder of files, or its removal last. */
void user_data_refresh(void);
bool user_data_commit(const char *path, Error *error);

/* Zeroed, it holds nothing. The system releases it when the program ends, in whatever way. */
typedef struct Lock {
    bool held;
    int descriptor;
} Lock;

/* Makes the file if it is missing. Fails at once if someone else holds its lock. */
bool lock_take(Lock *lock, const char *path, Error *error);
void lock_release(Lock *lock);

#endif
