/* The world in a part of the screen. */
#ifndef VIEW_WORLD_MAP_VIEW_H
#define VIEW_WORLD_MAP_VIEW_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "view/world/journal.h"
#include "view/world/street_overlay.h"
#include "view/world/streetmap/atlas.h"
#include "view/world/terrain/underlay.h"
#include "world/query/query.h"

/* What can be laid over the map, under the actors. */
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

/* The same for all towns in which a cell's number means the same place. */
static inline uint64_t cell_numbering(const Scenario *scenario) {
    return scenario_is_street_map(scenario)
               ? scenario->map_fingerprint
               : (uint64_t)scenario->grid.width << 32 | (uint64_t)scenario->grid.height;
}

static inline bool difference_fits(const Difference *difference, const Scenario *scenario) {
    return difference->by_cell && difference->numbering == cell_numbering(scenario);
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
void overlays_draw(const Overlays *overlays, const Canvas *canvas, const Grid *grid);

/* The color scales, for a share from 0 to 1. */
Color color_along(Color low, Color middle, Color high, float share);
Color distance_color(float share);
Color crowding_color(float share);
Color speed_color(float share);

/* A cached picture of the terrain, which is slow to draw and rarely changes. When the camera moves,
 * the picture is moved or stretched at once, and then drawn anew a band at a time. */
typedef struct Backdrop {
    Bitmap picture, spare;
    Canvas view; /* that the picture was made for */
    uint64_t map_fingerprint;
    Underlay underlay; /* that is drawn into it; destroy the backdrop before changing this */
    PixelBox sharp;    /* the part that was drawn for this view */
} Backdrop;

/* Zeroed, it is ready, and shows the whole map plainly. */
typedef struct MapView {
    Camera camera;
    Atlas atlas;
    Backdrop backdrop;
    Overlays overlays;
    const LaneLog *lane; /* borrowed: it is marked; or NULL */
    Action results;      /* for a button on the banner that ends a drill; zeroed for none */
    bool by_speed;       /* actors take their color from their speed */
} MapView;

/* Fits the camera into `rect`, and renews what is cached. It draws nothing on `screen`. */
bool map_view_update(MapView *view, const Canvas *screen, Rect rect, const World *world,
                     Error *error);

/* Call it after a successful update for the same screen and map. `phase` runs from 0, the frame
 * before, to 1, the world as it is. */
void map_view_draw(const MapView *view, const Canvas *screen, const World *world, float phase);
void map_view_destroy(MapView *view);

/* False while the next update would make the terrain sharper. */
bool backdrop_is_sharp(const Backdrop *backdrop);
void backdrop_destroy(Backdrop *backdrop);

/* Under the actors: the lane of the space-time diagram if there is one, gridlock and detectors. */
void marks_draw_on_ground(const Canvas *canvas, const World *world, const LaneLog *log);

/* On the map, from any cell of a junction with lights. */
Vec junction_middle(const World *world, int cell);

/* What scripts show: their marks, under the actors, and speech bubbles, over them. */
void scripts_draw_marks(const Canvas *canvas, const World *world);
void scripts_draw_speech(Ui *ui, const Camera *camera, const World *world, float phase);

/* After map_view_draw: names, signs and figures, which a report has too. The second draws those,
 * what the actors say and count, and a line about what is wrong. */
void marks_draw_words(Ui *ui, const MapView *view, const World *world);
void marks_draw(Ui *ui, const MapView *view, const World *world, float phase);

/* The id of the actor that is shown nearest to a point of the map and within `reach`, or NONE. */
int inspector_pick(const World *world, Vec point, float reach, float phase);

/* Where that actor, or the bus that it rides, is shown, in cells. False if it is not there. */
bool inspector_locate(const World *world, int id, float phase, Vec *at);

/* A ring around the actor, and a card in a corner of the camera's window. */
void inspector_draw(Ui *ui, const Camera *camera, const World *world, int id, float phase,
                    bool followed);

/* Marks what the user has clicked. `at` and `size` are on the screen, here and below. */
void selection_draw_ring(Ui *ui, const Camera *camera, Vec at, float size);

/* In a lower corner of the map that leaves `at` in sight, with a button that closes it. Returns the
 * room inside it, and in `title` the room beside that button. */
Rect selection_draw_card(Ui *ui, const Camera *camera, Vec at, float height, Rect *title);

#endif
