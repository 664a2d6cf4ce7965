/* Shapes with smooth edges, in the canvas's own units. */
#ifndef VIEW_SHAPES_H
#define VIEW_SHAPES_H

#include "view/canvas.h"

/* A rectangle that may be turned, rounded and blurred. */
typedef struct Box {
    Vec center;
    Vec forward; /* of length 1 */
    float length, width;
    float radius;
    float blur; /* the width of its soft edge; 0 is sharp */
} Box;

/* Any outline that does not cross itself. */
typedef struct Polygon {
    const Vec *points;
    size_t count;
    float radius; /* it grows by this much all round, which rounds its corners */
    float blur;
} Polygon;

/* On whole pixels, with hard edges. */
void draw_rect(const Canvas *canvas, Rect rect, Color color);

void draw_box(const Canvas *canvas, Box box, Color color);
void draw_polygon(const Canvas *canvas, Polygon polygon, Color color);
void draw_rounded(const Canvas *canvas, Rect rect, float radius, Color color);
void draw_shadow(const Canvas *canvas, Rect rect, float radius, float blur, Color color);
void draw_circle(const Canvas *canvas, Vec center, float radius, Color color);
void draw_triangle(const Canvas *canvas, Vec a, Vec b, Vec c, float radius, Color color);

/* With five points, one of them up. */
void draw_star(const Canvas *canvas, Vec center, float radius, Color color);

/* A line just inside a rounded rectangle; with a large radius, a ring. */
void draw_outline(const Canvas *canvas, Rect rect, float radius, float width, Color color);

/* Lines have round ends. Angles are in radians, clockwise from east. */
void draw_line(const Canvas *canvas, Vec from, Vec to, float width, Color color);
void draw_arc(const Canvas *canvas, Vec center, float radius, float from, float to, float width,
              Color color);

/* A V with its tip at `tip`, pointing along `forward`. */
void draw_chevron(const Canvas *canvas, Vec tip, Vec forward, float size, float width, Color color);

/* How far a point is outside the rounded corner that fills x < 0, y < 0; negative inside. */
static inline float corner_distance(Vec point, float radius) {
    Vec from_center = {point.x + radius, point.y + radius};
    bool round = from_center.x > 0 && from_center.y > 0;
    return (round ? vec_length(from_center) : MAX(from_center.x, from_center.y)) - radius;
}

#endif
