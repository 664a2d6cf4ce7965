/* The three scenes with their files: opening, saving, and noticing changes on disk. It never asks
 * before it drops a town's unsaved edits; the app does. Other work is put aside. */
#ifndef APP_WORKSPACE_H
#define APP_WORKSPACE_H

#include "app/work.h"
#include "run/session.h"

extern const SceneType *const scene_types[SCENES];

typedef struct Workspace {
    Session *session; /* borrowed */
    Scene scenes[SCENES];
} Workspace;

/* `path` is what the session was opened from, or NULL. Call workspace_destroy either way. */
bool workspace_create(Workspace *workspace, Session *session, const char *path, Notice *notice,
                      Error *error);
void workspace_destroy(Workspace *workspace);

/* Opens a scenario, plan, dice game or recording in its scene. A failure changes nothing. */
bool workspace_open(Workspace *workspace, const char *path, Error *error);
bool workspace_new_town(Workspace *workspace, Error *error);
bool workspace_new(Workspace *workspace, SceneId id, char *text, Error *error);
bool workspace_reload(Workspace *workspace, Error *error);

/* Writes a recording if the name ends in .run, else the town. It replaces what is there. */
bool workspace_save(Workspace *workspace, const char *path, Error *error);
bool workspace_has_unsaved_edits(const Workspace *workspace);

/* For a session that was written as a recording. */
void workspace_mark_recorded(Workspace *workspace);

/* Before a scene gets another file: copies what that would drop, if anything, for scene_put_aside.
 */
bool workspace_copy_dropped(Workspace *workspace, SceneId id, Work *before, Error *error);

/* True once for each change of the top scene's file, and only when two calls in a row have found
 * the file alike, so that an editor can finish writing it. */
bool workspace_poll_file(Workspace *workspace);

#endif
