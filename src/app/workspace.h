/* The three scenes with their files: opening, saving, and noticing changes on disk. It never asks
 * before it drops unsaved edits; the app does. */
#ifndef APP_WORKSPACE_H
#define APP_WORKSPACE_H

#include "app/scene.h"
#include "run/session.h"

typedef struct SceneFile {
    char *path;                        /* what F5 reads; NULL if the scene has no file of its own */
    uint64_t read_stamp, polled_stamp; /* its file_stamp when it was read, and at the last poll */
} SceneFile;

typedef struct Workspace {
    Session *session; /* borrowed */
    Scene scenes[SCENES];
    SceneFile files[SCENES];
    uint64_t saved_edits; /* the hash of the town's edits when it was last opened or saved */
} Workspace;

/* `path` is what the session was opened from, or NULL. Call workspace_destroy either way. */
bool workspace_create(Workspace *workspace, Session *session, const char *path, Notice *notice,
                      Error *error);
void workspace_destroy(Workspace *workspace);

/* Opens a scenario, plan, dice game or recording in its scene. A failure changes nothing. */
bool workspace_open(Workspace *workspace, const char *path, Error *error);
bool workspace_new_town(Workspace *workspace, Error *error);
bool workspace_reload(Workspace *workspace, Error *error);

/* Writes a recording if the name ends in .run, else the town. It replaces what is there. */
bool workspace_save(Workspace *workspace, const char *path, Error *error);
bool workspace_has_unsaved_edits(const Workspace *workspace);

/* True once for each change of the top scene's file, and only when two calls in a row have found
 * the file alike, so that an editor can finish writing it. */
bool workspace_poll_file(Workspace *workspace);

#endif
