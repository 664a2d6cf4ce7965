/* What the user has clicked on the map: a ring around it, and a card with its facts. */
#ifndef VIEW_WORLD_INSPECTOR_H
#define VIEW_WORLD_INSPECTOR_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/query.h"

/* The id of the actor that is shown nearest to a point of the map and within `reach`, or NONE. */
int inspector_pick(const World *world, Vec point, float reach, float phase);

/* Where that actor, or the bus that it rides, is shown, in cells. False if it is not there. */
bool inspector_locate(const World *world, int id, float phase, Vec *at);

/* A ring around the actor, and a card in a corner of the camera's window. */
void inspector_draw(Ui *ui, const Camera *camera, const World *world, int id, float phase,
                    bool followed);

/* `at` and `size` are on the screen, here and below. */
void selection_draw_ring(Ui *ui, const Camera *camera, Vec at, float size);

/* In a lower corner of the map that leaves `at` in sight, with a button that closes it. Returns the
 * room inside it, and in `title` the room beside that button. */
Rect selection_draw_card(Ui *ui, const Camera *camera, Vec at, float height, Rect *title);

#endif
