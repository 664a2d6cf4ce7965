/* The three scenes with their files: opening, saving, and noticing changes on disk. It never asks
 * before it drops one of the stakes below; filing.h does. Other work is put aside. */
#ifndef APP_FILES_WORKSPACE_H
#define APP_FILES_WORKSPACE_H

#include "app/files/work.h"
#include "run/session.h"

extern const SceneType *const scene_types[SCENES];

typedef struct Workspace {
    Session *session; /* borrowed */
    Scene scenes[SCENES];
    Achievements achievements;
    uint64_t saved_project; /* its project_hash when it was last opened or saved */
} Workspace;

/* The work that is never dropped without a question, as bits. */
enum {
    STAKE_TOWN = 1 << SCENE_WORLD,
    STAKE_DICE = 1 << SCENE_DICE, /* only its source; the numbers in its fields are put aside */
    STAKE_BOT = 1 << SCENE_RPSLS, /* only its script */
    STAKE_PROJECT = 1 << SCENES,  /* the variants and the author */
    STAKE_ALL = STAKE_TOWN | STAKE_DICE | STAKE_BOT | STAKE_PROJECT
};

/* `path` is what the session was opened from, or NULL. Call workspace_destroy either way. */
bool workspace_create(Workspace *workspace, Session *session, const char *path, Notice *notice,
                      Error *error);
void workspace_destroy(Workspace *workspace);

/* Opens a scenario, plan, dice game, bot or recording in its scene. A failure changes nothing. */
bool workspace_open(Workspace *workspace, const char *path, Error *error);

/* For a town that has just been opened: begins it anew with that seed, or SEED_UNSET. */
bool workspace_reseed(Workspace *workspace, int64_t seed, Error *error);

bool workspace_new(Workspace *workspace, SceneId id, char *text, Error *error);
bool workspace_reload(Workspace *workspace, Error *error);

/* Writes a recording if the name ends in .run, the dice game for .dice, the bot for .script, and
 * else the town. It replaces what is there. */
bool workspace_save(Workspace *workspace, const char *path, Error *error);

/* The same, but the work does not count as saved. `brief` is as for recording_write_brief. */
bool workspace_write(Workspace *workspace, const char *path, bool brief, Error *error);

/* Whether its text is a bot's script, rather than a sequence of hands. */
static inline bool scene_has_bot(const Scene *scene) {
    return scene->type == &rpsls_scene && file_is_script(scene->simulation->setup.name);
}

/* The stakes that are in no file. */
unsigned workspace_unsaved(const Workspace *workspace);

static inline bool workspace_has_unsaved_edits(const Workspace *workspace) {
    return workspace_unsaved(workspace) != 0;
}

/* Sets the project's author. A project that counted as saved still does. */
bool workspace_sign(Workspace *workspace, const char *author, Error *error);

/* Lets them count as saved, so that nothing keeps them. */
void workspace_give_up(Workspace *workspace);

/* For a session that was written as a recording. */
void workspace_mark_recorded(Workspace *workspace);

/* Before a scene gets another file, the first copies what that would drop, if anything. The second
 * is as scene_put_aside for that copy. */
bool workspace_copy_dropped(Workspace *workspace, SceneId id, Work *before, Error *error);
bool workspace_put_aside(Workspace *workspace, SceneId id, Work *before, bool changed);

/* True once for each change of the top scene's file, and only when two calls in a row have found
 * the file alike, so that an editor can finish writing it. */
bool workspace_poll_file(Workspace *workspace);

#endif
