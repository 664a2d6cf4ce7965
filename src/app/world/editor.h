/* Changing the town from the window. Each gesture becomes one command when the button is let go. */
#ifndef APP_WORLD_EDITOR_H
#define APP_WORLD_EDITOR_H

#include "app/world/workbench.h"

enum { COMMAND_SIZE = 200 };

/* Gives the command, unless it is empty. */
bool editor_apply(Scene *scene, const char *command, Error *error);

/* The last command goes, as if it had never been given; or comes back, in the present frame. */
bool editor_undo(App *app, Scene *scene, Error *error);
bool editor_redo(App *app, Scene *scene, Error *error);
void editor_forget_undone(Workbench *bench);

bool editor_drag_slider(Scene *scene, const Drag *drag, Error *error);
bool editor_switch_lights(App *app, Scene *scene, Error *error);

/* The command that the chosen brush would give for a drag between two cells, which may lie beyond
 * the map. If there is none, `command` is empty and the result says why. */
const char *brush_command(const Scene *scene, Point from, Point to, char command[COMMAND_SIZE]);

/* Cuts the chosen tool's brushes off the top of the side panel, if it has any. The map thus stays
 * where it is, and none of it is covered. */
void editor_draw_brushes(const Workbench *bench, Ui *ui, Rect *panel);

/* Shows on the map what letting go would do. */
void editor_draw_preview(const Scene *scene, Ui *ui);

#endif
