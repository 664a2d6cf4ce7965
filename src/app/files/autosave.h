/* Keeps a copy of all unsaved work in the user's data folder while the window is open, so that it
 * does not matter how the program ends. leftovers.h offers it at the next start. */
#ifndef APP_FILES_AUTOSAVE_H
#define APP_FILES_AUTOSAVE_H

#include "app/files/kept_work.h"
#include "app/files/workspace.h"
#include "platform/threads.h"

/* Zeroed, it keeps nothing and touches no file. It must not move while it is `on`. */
typedef struct Autosave {
    bool on;
    bool has_complained;
    uint64_t hash;   /* of the work that is kept or being written; 0 for none */
    double retry_at; /* after a failure */
    Job *job;        /* writes the copy, and has the fields below to itself */
    KeptWork copy;
    char folder[PATH_SIZE];
    Lock lock; /* held while that folder exists */
    Error failure;
} Autosave;

/* The folder that holds every window's folder. These are named by their local_timestamp. */
bool autosave_root(char out[PATH_SIZE], Error *error);

/* There too: the games of the last window that was closed on purpose. */
#define QUIT_FOLDER "quit"

/* Call it a few times a second. It never waits for a write, and reports only the first failure. */
bool autosave_update(Autosave *autosave, const Workspace *workspace, Error *error);

/* Whether the present work is on disk already, or there is none. */
bool autosave_is_current(const Autosave *autosave, const Workspace *workspace);

/* Waits until the present work is on disk, or is gone from there if all is saved. */
bool autosave_flush(Autosave *autosave, const Workspace *workspace, Error *error);

/* The same, and then lets go of that copy, as if the window had closed. */
bool autosave_leave_behind(Autosave *autosave, const Workspace *workspace, Error *error);

/* For an autosave that has kept nothing yet: it goes on in that folder, and takes over its lock. */
void autosave_adopt(Autosave *autosave, const char *folder, Lock lock);

/* Leaves on disk what is there; if the user is `done_with_it`, as the new QUIT_FOLDER. */
void autosave_destroy(Autosave *autosave, bool done_with_it);

#endif
