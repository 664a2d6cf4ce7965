/* What shows the rules of the streets: colored asphalt, markings, and signs at the curb. */
#ifndef VIEW_WORLD_TERRAIN_SIGNS_H
#define VIEW_WORLD_TERRAIN_SIGNS_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/query/streets.h"

/* The asphalt of a street that has any of these rules, or else `usual`. */
Color asphalt_color(StreetInfo street, Color usual);

/* Part of the terrain, straight after the roads. A street map has colored its asphalt already. */
void signs_paint_roads(const Canvas *canvas, const World *world);

/* Over the map, in a size that stays readable. */
void signs_draw(Ui *ui, const Camera *camera, const World *world);

/* One sign, which may also serve as an icon. Only SIGN_LIMIT shows the `limit`. */
void sign_draw(Ui *ui, SignKind kind, Vec center, float radius, double limit);

#endif
