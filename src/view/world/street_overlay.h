/* Streets colored by a figure of each: how many drive there, what they lose, or what has changed.
 */
#ifndef VIEW_WORLD_STREET_OVERLAY_H
#define VIEW_WORLD_STREET_OVERLAY_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/query/trips.h"

typedef enum StreetFigure { STREET_VOLUME, STREET_DELAY, STREET_CHANGE } StreetFigure;

/* Zeroed, it shows nothing. */
typedef struct StreetOverlay {
    StreetFigure figure;
    const CellUse *by_cell; /* borrowed */
    double factor;          /* from the counts to vehicles an hour, or to seconds */
    double top;             /* the round figure at which the colors end */
} StreetOverlay;

/* Of what has been counted for so many frames. For STREET_CHANGE, `passes` may be negative. */
StreetOverlay street_overlay_of(const World *world, StreetFigure figure, const CellUse *by_cell,
                                int64_t frames);

/* Under the actors, on a canvas in cells. */
void street_overlay_draw(const StreetOverlay *overlay, const Canvas *canvas, const World *world);

enum { MAX_SPOTS = 200 };

/* The middles of small things on the screen, which words should keep clear of. */
typedef struct Spots {
    Vec at[MAX_SPOTS];
    int count;
} Spots;

/* Over the map: the figure beside each street that has room for it. */
Spots street_overlay_draw_numbers(const StreetOverlay *overlay, Ui *ui, const Camera *camera,
                                  const World *world);

/* The colors and their ends in real units, cut off the top of `rest`. */
void street_overlay_draw_legend(const StreetOverlay *overlay, Ui *ui, Rect *rest);

#endif
