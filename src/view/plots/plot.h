/* Plots with axes. Begin one, then draw curves into it. */
#ifndef VIEW_PLOTS_PLOT_H
#define VIEW_PLOTS_PLOT_H

#include "base/statistics.h"
#include "view/ui.h"

typedef struct Range {
    double low, high;
} Range;

typedef struct PlotAxes {
    const char *title;
    const char *x_unit, *y_unit; /* with an x_unit of NULL, the caller labels that axis */
    Range x, y;                  /* y is widened to round numbers */
    bool whole_y;                /* no ticks between whole numbers */
} PlotAxes;

typedef struct Plot {
    Canvas canvas; /* clipped to the curves' room */
    Rect room;
    Range x, y;
} Plot;

Plot plot_begin(Ui *ui, Rect rect, PlotAxes axes);

/* Where a value is on the screen. */
Vec plot_point(const Plot *plot, double x, double y);

void plot_curve(const Plot *plot, const SeriesPoint *points, size_t count, Color color);

/* 1, 2 or 5 times a power of ten, such that `span` has at most `max_steps` of them. */
double round_step(double span, double max_steps);

/* The smallest range that holds `start` and every point's y. */
Range plot_range(const SeriesPoint *points, size_t count, Range start);

#endif
