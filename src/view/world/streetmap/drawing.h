/* What does not move on a street map. A canvas is as in view/world/terrain/terrain.h, and the atlas
 * has to be that of the world. */
#ifndef VIEW_WORLD_STREETMAP_DRAWING_H
#define VIEW_WORLD_STREETMAP_DRAWING_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "view/world/street_overlay.h"
#include "view/world/streetmap/atlas.h"

/* In the place of terrain_draw. */
void street_map_draw(const Canvas *canvas, const Atlas *atlas, const World *world);

/* Its parts: what lies flat, what is built on it, and the footways and rails of one layer. */
void scenery_draw_land(const Canvas *canvas, const Atlas *atlas, const StreetMap *map);
void scenery_draw_buildings(const Canvas *canvas, const Atlas *atlas, const StreetMap *map);
void scenery_draw_lines(const Canvas *canvas, const Atlas *atlas, const StreetMap *map, int layer);

/* Of the ground that a line of that kind covers. */
float scenery_width(SceneryKind kind);

/* What a bridge has under a way so wide: its shadow, or else its deck with the railings. */
void bridge_draw(const Canvas *canvas, const Curve *curve, float width, bool shadow);

/* A line along each side of a street, which marks it and hides nothing on it. */
void street_draw_frame(const Canvas *canvas, const DrawnStreet *street, Color color);

/* Frames the streets of each [place] that names some. */
void street_map_frame_places(const Canvas *canvas, const Atlas *atlas, const Scenario *scenario);

/* Copies the bridges of that layer and above from `source`, which is as large as the canvas's
 * bitmap. That hides what was drawn under them since. */
void bridges_copy(const Canvas *canvas, Bitmap source, const Atlas *atlas, const StreetMap *map,
                  int layer);

/* Over the map: the streets' names, clear of the `numbers`; a scale, and the credit that the data
 * asks for. */
void street_map_draw_names(Ui *ui, const Camera *camera, const Atlas *atlas, const World *world,
                           const Spots *numbers);
void street_map_draw_margin(Ui *ui, const Camera *camera, const Scenario *scenario);

#endif
