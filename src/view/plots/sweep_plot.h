/* The means of a sweep as a picture: curves over numbers, or bars over words. */
#ifndef VIEW_PLOTS_SWEEP_PLOT_H
#define VIEW_PLOTS_SWEEP_PLOT_H

#include "sweep/sweep.h"
#include "view/canvas/font.h"

/* Draws one of the sweep's columns over the first setting that has several values. Each
 * combination of the scenarios and the later settings has a color of its own. */
bool sweep_plot(Bitmap bitmap, Font *font, const Sweep *sweep, size_t column, Error *error);

#endif
