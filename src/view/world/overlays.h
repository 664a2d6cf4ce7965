/* What can be laid over the map, under the actors. */
#ifndef VIEW_WORLD_OVERLAYS_H
#define VIEW_WORLD_OVERLAYS_H

#include "view/canvas.h"
#include "view/journal/journal.h"

typedef enum Overlay {
    OVERLAY_NONE,
    OVERLAY_EXIT_DISTANCE,
    OVERLAY_CROWDING,
    OVERLAY_TRAILS,
    OVERLAYS
} Overlay;

/* Zeroed, it shows none. */
typedef struct Overlays {
    Overlay shown;
    const Footprints *footprints; /* borrowed; for crowding and trails */

    /* The walk to the nearest exit, kept until the map changes. */
    Distance *to_exits; /* by cell */
    uint64_t map_fingerprint;
    Distance farthest;
} Overlays;

/* Works out what the shown overlay needs. Call it before drawing. */
bool overlays_update(Overlays *overlays, const Scenario *scenario, Error *error);
void overlays_draw(const Overlays *overlays, const Canvas *canvas, const Grid *grid);
void overlays_destroy(Overlays *overlays);

/* The color scales, for a share from 0 to 1. */
Color distance_color(float share);
Color crowding_color(float share);
Color speed_color(float share);

#endif
