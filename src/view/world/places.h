/* Places, trips, zones and routes on the map. */
#ifndef VIEW_WORLD_PLACES_H
#define VIEW_WORLD_PLACES_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/query/query.h"

/* Each [place] has its own. */
Color place_color(const Scenario *scenario, const Section *place);

/* Under the actors, on a canvas in cells. */
void places_draw_ground(const Canvas *canvas, const Scenario *scenario);

/* Over the map: their names, and the cars that queue to set out. */
void places_draw_names(Ui *ui, const Camera *camera, const World *world);

/* What the tool for them works on: an arrow for each [trips], and a frame for each [zone]. */
void places_draw_plan(Ui *ui, const Camera *camera, const Scenario *scenario);

/* Marks the place, the trips or the zone that the user has clicked. */
void places_draw_chosen(Ui *ui, const Camera *camera, const Scenario *scenario,
                        const Section *section);

/* From one point of the screen to another. It bends, and so leaves room for the way back. */
void trip_draw_arrow(const Canvas *canvas, Vec from, Vec to, Color color);

/* The last section of that kind which is shown on a cell, or NULL. */
const Section *places_find(const Camera *camera, const Scenario *scenario, SectionKind kind,
                           Point at);

/* The way that a car still means to drive, and a pin at its end. Nothing if it has none. */
void route_draw(const Canvas *canvas, const World *world, const ActorInfo *car);

#endif
