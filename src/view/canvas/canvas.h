/* Pixels to draw on. All drawing happens here in memory, for the window and for files alike, which
 * gives smooth edges and motion finer than a pixel on any graphics driver. */
#ifndef VIEW_CANVAS_CANVAS_H
#define VIEW_CANVAS_CANVAS_H

#include "base/error.h"
#include "view/canvas/geometry.h"

/* 0xAARRGGBB */
typedef uint32_t Color;

/* The right and bottom edges do not belong to it. */
typedef struct PixelBox {
    int left, top, right, bottom;
} PixelBox;

/* Opaque pixels, owned. Zeroed, it is empty. */
typedef struct Bitmap {
    uint32_t *pixels;
    int width, height;
} Bitmap;

/* A way of looking at a bitmap, cheap to copy: a point p lands on pixel origin + p * scale, and
 * nothing outside `clip` is touched. */
typedef struct Canvas {
    Bitmap bitmap; /* borrowed */
    PixelBox clip;
    Vec origin;
    float scale;
} Canvas;

/* The contents are undefined afterwards. A failure leaves the bitmap as it was. */
bool bitmap_resize(Bitmap *bitmap, int width, int height, Error *error);
void bitmap_free(Bitmap *bitmap);

Canvas canvas_of(Bitmap bitmap, float scale);
Canvas canvas_clipped(const Canvas *canvas, Rect rect);

/* A canvas whose 0,0 is at `origin` of this one, and whose unit is `unit` of this one's. */
Canvas canvas_zoomed(const Canvas *canvas, Vec origin, float unit);

/* The part of the canvas that can be drawn on, in its own units. */
Rect canvas_visible(const Canvas *canvas);

/* The pixels within the clip whose centers lie in `rect`. Rectangles that touch leave no gap. */
PixelBox canvas_pixels(const Canvas *canvas, Rect rect);

/* Blends a color over pixels `left` to `right` - 1 of a row, which must be within the clip. */
void canvas_fill_span(const Canvas *canvas, int y, int left, int right, Color color);

/* Copies the pixels within the clip from a bitmap of the same size. */
void canvas_copy(const Canvas *canvas, Bitmap source);

static inline Vec canvas_to_pixel(const Canvas *canvas, Vec point) {
    return vec_along(canvas->origin, point, canvas->scale);
}

static inline Vec canvas_from_pixel(const Canvas *canvas, Vec pixel) {
    return vec_along((Vec){0, 0}, vec_sub(pixel, canvas->origin), 1 / canvas->scale);
}

static inline uint32_t *canvas_row(const Canvas *canvas, int y) {
    return canvas->bitmap.pixels + (size_t)y * (size_t)canvas->bitmap.width;
}

/* `weight` runs from 0, all `under`, to 256, all `over`. Red and blue share one multiplication. */
static inline Color color_weigh(Color under, Color over, uint32_t weight) {
    uint32_t red_blue = (under & 0xff00ff) * (256 - weight) + (over & 0xff00ff) * weight;
    uint32_t green = (under & 0xff00) * (256 - weight) + (over & 0xff00) * weight;
    return 0xff000000 | (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Blends a color over a pixel of which it covers a share from 0 to 1. */
static inline void pixel_cover(uint32_t *pixel, Color color, float coverage) {
    *pixel =
        color_weigh(*pixel, color, (uint32_t)(coverage * (float)(color >> 24) * (256.5F / 255)));
}

/* An opaque color a `share` of the way from `a` to `b`. */
static inline Color color_mix(Color a, Color b, float share) {
    return color_weigh(a, b, (uint32_t)(CLAMP(share, 0, 1) * 256));
}

static inline Color color_fade(Color color, float opacity) {
    return (uint32_t)((float)(color >> 24) * CLAMP(opacity, 0, 1)) << 24 | (color & 0xffffff);
}

/* Shapes, with smooth edges and in the canvas's own units. */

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
