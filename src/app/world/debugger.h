/* Watching a scripted actor think: its way through the script, breakpoints, and mistakes at run
 * time. None of it is part of the world, so it changes no result. Every `scene` here is the town,
 * and lines count from 1 in the text of its simulation's setup. */
#ifndef APP_WORLD_DEBUGGER_H
#define APP_WORLD_DEBUGGER_H

#include "app/scene.h"
#include "language/tracer.h"
#include "run/models/world.h"
#include "view/diagram.h"

/* Zeroed, it is ready. */
typedef struct Debugger {
    Tracer tracer;
    char script[LABEL_SIZE]; /* the name of the watched actor's */
    bool stops_anyone;       /* the user's choice */
    int line;                /* at which the watched actor ended this frame; 0 if it did not run */
    char *name, *text;       /* of the setup that the lines count in */

    /* The step from `mistake_frame` has failed, and `culprit` did this up to there. */
    Error mistake;
    int64_t mistake_frame;
    size_t mistake_commands; /* how many had been given by then */
    TracedActor culprit;
    Trace culprit_trace;

    DiagramView diagram;
    Rect diagram_rect;
    int shown_line; /* debugger_current_line, found once for each picture */
} Debugger;

/* For the scene's functions of these names, and its watcher. */
bool debugger_refresh(Scene *scene, Error *error);
void debugger_destroy(Debugger *debugger);
bool debugger_step(Scene *scene, Error *error);
void debugger_update(Scene *scene);
void debugger_see_frame(Debugger *debugger, WorldState *state);

/* Watches the selected actor or junction if it has a script, and else nobody. It may seek. */
bool debugger_watch_selection(Scene *scene, Error *error);
void debugger_let_go(Debugger *debugger);

/* The watched actor's script, or NULL. It lasts until the next command, seek or restart. */
const Program *debugger_program(const Scene *scene);

/* What the watched actor did in this frame, or up to its mistake in the next. NULL for nothing. */
const Trace *debugger_trace(const Scene *scene);

/* Its variables then, or as they rest between two turns. NULL before its first, or once it is gone.
 */
const int64_t *debugger_state(const Scene *scene);

/* The line that it has got to; 0 if it has no state. */
int debugger_current_line(const Scene *scene);

/* The same, or else a line of the watched actor's script; 0 if nobody is watched. */
int debugger_script_line(const Scene *scene);

/* The mistake that keeps the run from its next frame, or NULL. */
const Error *debugger_mistake(const Scene *scene);

/* Fails for a line that is no statement of a script. */
bool debugger_toggle_breakpoint(Scene *scene, int line, Error *error);
bool debugger_has_breakpoint(const Scene *scene, int line);
const LineArray *debugger_breakpoints(const Scene *scene);

/* debugger_panel.c: it takes the side panel's place while there is a debugger_program. */
bool debugger_panel_update(Scene *scene, Ui *ui, Rect rect, Error *error);
void debugger_panel_draw(const Scene *scene, Ui *ui, Rect rect);
bool debugger_drag(Scene *scene, const Drag *drag, Error *error);

/* lines.c: where a line of one version of a town's text is in another; 0 if it is gone. */
int town_line_in(const char *from, int line, const char *to);

#endif
