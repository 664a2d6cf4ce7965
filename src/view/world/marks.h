/* What the map tells beyond its actors: gridlock, flaws, waiting strokes, queues and counts. */
#ifndef VIEW_WORLD_MARKS_H
#define VIEW_WORLD_MARKS_H

#include "view/ui.h"
#include "view/world/map_view.h"

/* Under the actors. */
void marks_draw_on_ground(const Canvas *canvas, const World *world);

/* Over them, after map_view_draw: signs, numbers and a line about what is wrong. */
void marks_draw(Ui *ui, const MapView *view, const World *world, float phase);

/* The lane of the space-time diagram. */
void marks_draw_lane(const Canvas *canvas, const Grid *grid, const Lane *lane);

#endif
