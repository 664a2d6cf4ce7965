/* What the user has made in a scene, and the way back to it. Whatever would drop some of it without
 * asking goes through here, and first puts a copy aside. */
#ifndef APP_FILES_WORK_H
#define APP_FILES_WORK_H

#include "app/scene.h"

/* After an undo the run is replayed up to the present, unless that takes longer than this. */
#define MAX_UNDO_SECONDS 0.08

/* All that it takes to make a scene again. Zeroed, it holds nothing. */
struct Work {
    Simulation run;    /* only its model, setup, commands and frame; it has no state */
    char *path;        /* the scene's file, or NULL */
    char *typed;       /* what its `keeps_field` holds, or NULL */
    char *draft;       /* only the autosave fills this in: undoing leaves a scene's draft alone */
    bool rewritten;    /* as by scene_is_rewritten */
    uint64_t saved;    /* the scene's `saved_work` */
    size_t undo_depth; /* how many commands the scene had just after this was put aside */
    bool was_revised;  /* it was put aside by scene_revise */
};

/* `work` must be zeroed. Call work_free either way. */
bool work_copy(Work *work, const Scene *scene, Error *error);
void work_free(Work *work);

/* Makes the scene again from the work, and replays it to its frame or its last command, whichever
 * is later. A town that needs more than so many seconds for that is reset instead, with its edits.
 * The work has no run afterwards, unless that cannot even start. */
bool work_resume(Work *work, Scene *scene, double seconds, Error *error);

/* Whether the scene holds work that is neither in a file nor on the command line. */
bool scene_is_unsaved(const Scene *scene);
void scene_mark_saved(Scene *scene);

/* Whether its source is another than when it was last opened or saved, or has a draft. */
bool scene_is_rewritten(const Scene *scene);
void scene_mark_text_saved(Scene *scene);

/* Whether it has commands that are no edits, and so do not outlast a reset: throws, or switches. */
bool scene_has_moves(const Scene *scene);

/* Takes over a copy that was made before a change, or a zeroed one, and returns `changed`. After a
 * change it adds the copy to the scene's, and tells the user. */
bool scene_put_aside(Scene *scene, Work *before, bool changed);

/* Goes back to the newest of these copies. */
bool scene_bring_back(Scene *scene, Error *error);
void scene_clear_aside(Scene *scene);

/* As simulation_restart, simulation_reset and simulation_apply. A failure leaves the old run. */
bool scene_restart(Scene *scene, const Setup *setup, Error *error);
bool scene_reset(Scene *scene, Error *error);
bool scene_apply(Scene *scene, const char *command, Error *error);

/* Appends the text of the scene's file as it would be saved now, with the user's edits. */
bool scene_print_source(const Scene *scene, Buffer *out, Error *error);

/* The one way to change a project's start: the scene begins anew from this text, which has to hold
 * all that the old one, its settings and its edits did. Ctrl+Z undoes it. A failure changes
 * nothing. */
bool scene_revise(Scene *scene, const char *text, Error *error);

#endif
