/* The world in a part of the screen. */
#ifndef VIEW_WORLD_MAP_VIEW_H
#define VIEW_WORLD_MAP_VIEW_H

#include "view/world/backdrop.h"
#include "view/world/camera.h"
#include "view/world/overlays.h"

/* Zeroed, it is ready, and shows the whole map plainly. */
typedef struct MapView {
    Camera camera;
    Backdrop backdrop;
    Overlays overlays;
    const LaneLog *lane; /* borrowed: it is marked; or NULL */
    bool by_speed;       /* actors take their color from their speed */
} MapView;

/* `phase` runs from 0, the frame before, to 1, the world as it is. */
bool map_view_draw(MapView *view, const Canvas *screen, Rect rect, const World *world, float phase,
                   Error *error);

void map_view_destroy(MapView *view);

#endif
