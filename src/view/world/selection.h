/* How the map shows what was clicked: a ring around it, and a card about it. */
#ifndef VIEW_WORLD_SELECTION_H
#define VIEW_WORLD_SELECTION_H

#include "view/ui.h"
#include "view/world/camera.h"

/* `at` and `size` are on the screen, here and below. */
void selection_draw_ring(Ui *ui, const Camera *camera, Vec at, float size);

/* In a lower corner of the map that leaves `at` in sight, with a button that closes it. Returns the
 * room inside it, and in `title` the room beside that button. */
Rect selection_draw_card(Ui *ui, const Camera *camera, Vec at, float height, Rect *title);

#endif
