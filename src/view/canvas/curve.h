/* Long shapes, such as a map has: lines that bend, and areas with holes. */
#ifndef VIEW_CANVAS_CURVE_H
#define VIEW_CANVAS_CURVE_H

#include "view/canvas/canvas.h"

/* A line through two or more points. It borrows its arrays. */
typedef struct Curve {
    const Vec *points;
    const float *distances; /* of each point from the first, along the line */
    int count;
    Rect bounds;
} Curve;

/* Fills in `distances`, which has room for `count`. */
Curve curve_through(const Vec *points, float *distances, int count);

static inline float curve_length(const Curve *curve) {
    return curve->distances[curve->count - 1];
}

/* So far along it, and `aside` to its right. Beyond its ends it goes straight on. */
Vec curve_point(const Curve *curve, float distance, float aside);

/* Its direction there, on average over `reach` before and after. */
Vec curve_forward(const Curve *curve, float distance, float reach);

/* How far along it the point nearest to `point` lies. */
float curve_nearest(const Curve *curve, Vec point);

/* Whether anything within `margin` of it may show on the canvas. */
bool curve_shows(const Curve *curve, const Canvas *canvas, float margin);

/* A line along a curve. */
typedef struct LineStyle {
    float width;
    float aside;     /* to the right of the curve */
    float from, end; /* so much is left out at the start, and at the end */
    float dash, gap; /* 0 for an unbroken line */
} LineStyle;

/* Its pieces overlap, so the color should be opaque. */
void draw_curve(const Canvas *canvas, const Curve *curve, LineStyle style, Color color);

/* An area is given by closed curves: first its outline, and then its holes. */
void draw_area(const Canvas *canvas, const Curve *rings, int count, Color color);
bool area_has_point(const Curve *rings, int count, Vec point);

/* As draw_area, with a color for each pixel. */
typedef Color Shader(const void *context, int x, int y);
void draw_shaded_area(const Canvas *canvas, const Curve *rings, int count, Shader *shader,
                      const void *context);

#endif
