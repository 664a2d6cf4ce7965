/* Sliders for the main settings, and for the lights of one junction. */
#ifndef VIEW_WORLD_SLIDERS_H
#define VIEW_WORLD_SLIDERS_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/query.h"

/* A slider that the user is dragging. Zeroed, there is none. */
typedef struct Grip {
    bool held;
    int slider;
    double value; /* that it shows until it is let go */
} Grip;

/* The side panel's page. A slider's action is WORLD_SLIDER with its number. */
void sliders_draw_page(Ui *ui, Rect rect, const World *world, Grip grip);

/* A card over the map for the lights at `cell`; nothing if there are none. */
void sliders_draw_junction(Ui *ui, const Camera *camera, const World *world, int cell, Grip grip);

/* The drag of the hotspot's slider, with the pointer at `point`. */
Grip slider_grip(const World *world, Hotspot hotspot, Vec point);

/* The command that ends the drag; empty if nothing would change. `cell` is the junction whose card
 * is shown, or NONE. */
void slider_command(const World *world, Grip grip, int cell, char *command, size_t size);

#endif
