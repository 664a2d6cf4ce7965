/* Keeps a copy of all unsaved work in the user's data folder while the window is open, so that it
 * does not matter how the program ends. leftovers.h offers it at the next start. */
#ifndef APP_FILES_KEEPER_H
#define APP_FILES_KEEPER_H

#include "app/files/kept_work.h"
#include "app/files/workspace.h"
#include "platform/threads.h"

/* Zeroed, it keeps nothing and touches no file. It must not move while it is `on`. */
typedef struct Keeper {
    bool on;
    bool has_complained;
    uint64_t hash;   /* of the work that is kept or being written; 0 for none */
    double retry_at; /* after a failure */
    Job *job;        /* writes the copy, and has the fields below to itself */
    KeptWork copy;
    char folder[PATH_SIZE];
    Lock lock; /* held while that folder exists */
    Error failure;
} Keeper;

/* The folder that holds every window's folder. These are named by their local_timestamp. */
bool keeper_root(char out[PATH_SIZE], Error *error);

/* There too: the games of the last window that was closed on purpose. */
#define QUIT_FOLDER "quit"

/* Call it a few times a second. It never waits for a write, and reports only the first failure. */
bool keeper_update(Keeper *keeper, const Workspace *workspace, Error *error);

/* Whether the present work is on disk already, or there is none. */
bool keeper_is_current(const Keeper *keeper, const Workspace *workspace);

/* Waits until the present work is on disk, or is gone from there if all is saved. */
bool keeper_flush(Keeper *keeper, const Workspace *workspace, Error *error);

/* The same, and then lets go of that copy, as if the window had closed. */
bool keeper_leave_behind(Keeper *keeper, const Workspace *workspace, Error *error);

/* For a keeper that has kept nothing yet: it goes on in that folder, and takes over its lock. */
void keeper_adopt(Keeper *keeper, const char *folder, Lock lock);

/* Leaves on disk what is there; if the user is `done_with_it`, as the new QUIT_FOLDER. */
void keeper_destroy(Keeper *keeper, bool done_with_it);

#endif
