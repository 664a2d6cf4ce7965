/* A window's unsaved work as it lies on disk, in a folder of its own:
 *
 *     work.run  a recording that ends at frame 0, with all commands still to come
 *     scenes    for each scene that is unsaved: its file, its frame, what was typed, and its draft
 *     lock      held for as long as the window is open */
#ifndef APP_FILES_KEPT_WORK_H
#define APP_FILES_KEPT_WORK_H

#include "app/files/workspace.h"
#include "platform/user_data.h"

/* Zeroed, it is empty. */
typedef struct KeptWork {
    Work scenes[SCENES];
    bool unsaved[SCENES]; /* the others are there only because a recording needs them */
    Project project;      /* it belongs to the town */
    SceneId top;
} KeptWork;

/* Whether that scene counts as unsaved. */
bool kept_work_wants(const Workspace *workspace, SceneId id);

/* `kept` must be empty. Call kept_work_free either way. */
bool kept_work_copy(KeptWork *kept, const Workspace *workspace, Error *error);

bool kept_work_exists(const char *folder);
bool kept_work_lock(Lock *lock, const char *folder, Error *error);
bool kept_work_write(const KeptWork *kept, const char *folder, Error *error);

/* The first leaves out the runs, and is quick. Call kept_work_free either way. */
bool kept_work_peek(KeptWork *kept, const char *folder, Error *error);
bool kept_work_read(KeptWork *kept, const char *folder, Error *error);
void kept_work_free(KeptWork *kept);

/* With its folder. */
bool kept_work_remove(const char *folder, Error *error);

#endif
