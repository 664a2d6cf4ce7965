/* A finished comparison as a picture: a dot for each run, and the means with their intervals. */
#ifndef VIEW_PLOTS_COMPARISON_PLOT_H
#define VIEW_PLOTS_COMPARISON_PLOT_H

#include "sweep/comparison.h"
#include "view/ui.h"

/* It draws no background, and suits a rectangle from about 400 by 200 units. Of `ui` it needs only
 * the canvas and the font. */
void comparison_plot(Ui *ui, Rect rect, const Comparison *comparison, const Quantity *quantity);

/* The color that a candidate has in it. */
Color comparison_color(const Comparison *comparison, size_t candidate);

#endif
