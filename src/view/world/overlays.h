/* What can be laid over the map, under the actors. */
#ifndef VIEW_WORLD_OVERLAYS_H
#define VIEW_WORLD_OVERLAYS_H

#include "view/world/journal.h"
#include "view/world/street_overlay.h"
#include "world/query/cells.h"

typedef enum Overlay {
    OVERLAY_NONE,
    OVERLAY_EXIT_DISTANCE,
    OVERLAY_CROWDING,
    OVERLAY_TRAILS,
    OVERLAY_VOLUME,
    OVERLAY_DELAY,
    OVERLAY_DIFFERENCE,
    OVERLAYS
} Overlay;

/* How the traffic of one variant differs from another's. Zeroed, there is none. */
typedef struct Difference {
    CellUse *by_cell;         /* owned */
    uint64_t numbering;       /* see cell_numbering */
    int64_t frames;           /* in all the runs of one */
    char words[MESSAGE_SIZE]; /* what was compared; translated */
} Difference;

/* The same for all towns in which a cell's number means the same place. On one street map, longer
 * buses make for other cells. */
static inline uint64_t cell_numbering(const World *world) {
    const Scenario *scenario = &world->scenario;
    return random_key(scenario_is_street_map(scenario) ? scenario->map_fingerprint
                                                       : (uint64_t)scenario->grid.width,
                      (uint64_t)query_cell_count(world));
}

static inline bool difference_fits(const Difference *difference, const World *world) {
    return difference->by_cell && difference->numbering == cell_numbering(world);
}

/* Zeroed, it shows none. */
typedef struct Overlays {
    Overlay shown;
    const Footprints *footprints; /* borrowed; for crowding and trails */
    const StreetLog *street_log;  /* borrowed; for volume and delay */
    Difference difference;
    StreetOverlay streets; /* whichever of those three is shown, as of the last update */

    /* The walk to the nearest exit, kept until the map changes. */
    Distance *to_exits; /* by cell */
    uint64_t map_fingerprint;
    Distance farthest;
} Overlays;

/* Works out what the shown overlay needs. Call it before drawing. */
bool overlays_update(Overlays *overlays, const World *world, Error *error);
void overlays_destroy(Overlays *overlays);
void overlays_draw(const Overlays *overlays, const Canvas *canvas, const Grid *grid);

/* The color scales, for a share from 0 to 1. */
Color color_along(Color low, Color middle, Color high, float share);
Color distance_color(float share);
Color crowding_color(float share);
Color speed_color(float share);

#endif
