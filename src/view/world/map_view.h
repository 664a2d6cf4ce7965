/* The world in a part of the screen. */
#ifndef VIEW_WORLD_MAP_VIEW_H
#define VIEW_WORLD_MAP_VIEW_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "view/world/overlays.h"
#include "view/world/terrain/cache.h"
#include "world/query/query.h"

/* Zeroed, it is ready, and shows the whole map plainly. */
typedef struct MapView {
    Camera camera;
    Atlas atlas;
    TerrainCache terrain;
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

/* Under the actors: the lane of the space-time diagram if there is one, gridlock and detectors. */
void annotations_draw_on_ground(const Canvas *canvas, const World *world, const LaneLog *log);

/* On the map, from any cell of a junction with lights. */
Vec junction_middle(const World *world, int cell);

/* What scripts show: their marks, under the actors, and speech bubbles, over them. */
void scripts_draw_marks(const Canvas *canvas, const World *world);
void scripts_draw_speech(Ui *ui, const Camera *camera, const World *world, float phase);

/* After map_view_draw. The first draws names, signs and figures, which a report has too. The second
 * adds what the actors say and count, and banners about what is wrong. */
void annotations_draw_words(Ui *ui, const MapView *view, const World *world);
void annotations_draw(Ui *ui, const MapView *view, const World *world, float phase);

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
