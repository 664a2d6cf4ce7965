/* The picture that a map was made from, laid where the map is. */
#ifndef VIEW_WORLD_TERRAIN_UNDERLAY_H
#define VIEW_WORLD_TERRAIN_UNDERLAY_H

#include "platform/picture_file.h"
#include "view/canvas/canvas.h"

/* Zeroed, there is none. */
typedef struct Underlay {
    const Picture *picture; /* borrowed */
    Vec origin, across;     /* the canvas's 0,0 and its step to the right, in the file's pixels */
} Underlay;

/* Darkens the canvas as if the picture were printed on it, with a `strength` from 0 to 1. */
void underlay_draw(const Canvas *canvas, Underlay underlay, float strength);

#endif
