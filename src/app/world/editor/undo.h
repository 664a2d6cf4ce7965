/* Going back and forth through what the user has done to the town: commands, and revisions of its
 * text, in the order in which they were made. */
#ifndef APP_WORLD_EDITOR_UNDO_H
#define APP_WORLD_EDITOR_UNDO_H

#include "app/files/work.h"

/* A command goes as if it had never been given, and comes back in the present frame. Where undoing
 * reaches work that was put aside, it brings that back. */
bool town_undo(Scene *scene, Error *error);
bool town_redo(Scene *scene, Error *error);

#endif
