/* One actor under the magnifying glass. */
#ifndef VIEW_WORLD_INSPECTOR_H
#define VIEW_WORLD_INSPECTOR_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/inspect.h"

/* The id of the actor that is shown nearest to a point of the map and within `reach`, or NONE. */
int inspector_pick(const World *world, Vec point, float reach, float phase);

/* In cells. The actor must be there. */
Vec inspector_position(const World *world, Actor actor, float phase);

/* A ring around the actor, and a card in a corner of the camera's window. */
void inspector_draw(Ui *ui, const Camera *camera, const World *world, int id, float phase,
                    bool followed);

#endif
