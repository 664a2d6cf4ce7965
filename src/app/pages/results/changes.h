/* How one town differs from another, in plain words and real units. */
#ifndef APP_PAGES_RESULTS_CHANGES_H
#define APP_PAGES_RESULTS_CHANGES_H

#include "view/world/streetmap/atlas.h"
#include "world/scenario/scenario.h"

/* Appends a line for each change, in the window's language. Both scenarios must be a world's. */
void changes_print(const Scenario *before, const Scenario *after, Buffer *out);

/* Frames the cells that differ, on a canvas in cells. Maps of different sizes get no frames. */
void changes_draw(const Canvas *canvas, const Grid *before, const Grid *after);

/* The same for the streets of a street map, whose atlas is that of `after`. */
void changes_draw_streets(const Canvas *canvas, const Atlas *atlas, const World *before,
                          const World *after);

#endif
