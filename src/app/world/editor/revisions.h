/* What the editor does to the town's text rather than by a command. Each of these starts the town
 * anew, as one step for Ctrl+Z. */
#ifndef APP_WORLD_EDITOR_REVISIONS_H
#define APP_WORLD_EDITOR_REVISIONS_H

#include "app/world/editor/editor.h"

/* Starts anew from the text if all is `ok`, and frees it. A town that ran goes on running. */
bool revise_and_go_on(Scene *scene, Buffer *text, bool ok, Error *error);

/* Makes a command part of the start. Only then does a new exit get a figure of its own. */
bool revise_with_command(Scene *scene, const char *command, Error *error);

/* Adds a group of people in that area, who are otherwise like the first group. */
bool revise_with_people(Scene *scene, Area area, Error *error);

/* Changes the text of a label of the town; adds one at `at` if `old` is NULL. An empty text removes
 * it. */
bool revise_with_label(Scene *scene, const Section *old, Point at, const char *words, Error *error);

/* Gives an `erase` command, and takes away the labels in its area too. */
bool erase_with_labels(Scene *scene, const char *command, Area area, Error *error);

bool is_label_in(const Section *section, Area area);

/* How many people suit an area: one to 2 m² in a building, as in a classroom. */
int people_for_area(const Grid *grid, Area area);

#endif
