/* Which part of the map is seen, and how large. */
#ifndef VIEW_WORLD_CAMERA_H
#define VIEW_WORLD_CAMERA_H

#include "view/canvas/canvas.h"
#include "world/grid.h"

/* Zeroed, it fits the whole map. */
typedef struct Camera {
    bool free;  /* else it keeps fitting */
    Vec center; /* in cells */
    float cell; /* a cell's size on the screen */
    Rect rect;  /* where it was shown last */
    Vec map_size;
    float footer; /* cards leave so much more room at the bottom, for a scale and a credit */
} Camera;

/* Tells it where on the screen which map is shown. The calls below go by the last one of these. */
void camera_fit(Camera *camera, Rect rect, const Grid *grid);

/* A canvas in cells, clipped to that part of the screen. */
Canvas camera_canvas(const Camera *camera, const Canvas *screen);

Vec camera_to_map(const Camera *camera, Vec on_screen);
Vec camera_to_screen(const Camera *camera, Vec on_map);
Rect camera_area_on_screen(const Camera *camera, Area cells);

/* What is at `pivot` on the screen stays there. Zooming far out fits the map again. */
void camera_zoom(Camera *camera, float factor, Vec pivot);

/* Moves the map by that much on the screen. */
void camera_pan(Camera *camera, Vec shift);

/* What is at `from` on the screen goes to `to`. Returns how much of the zoom was possible. */
float camera_pinch(Camera *camera, Vec from, Vec to, float factor);

/* Centers on a point, but shows no more beyond the map's edges than it has to. */
void camera_look_at(Camera *camera, Vec on_map);

#endif
