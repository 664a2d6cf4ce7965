/* What the viewer of a GIF sees, beside what it should see, and how far the two may differ.
 * Every error is measured against the true picture, so errors never add up. */
#ifndef OUTPUT_MOVIE_GIF_SCREEN_H
#define OUTPUT_MOVIE_GIF_SCREEN_H

#include "base/array.h"
#include "output/movie/palette.h"

/* Errors are values of color_difference. */
typedef struct ScreenPixel {
    uint32_t shown;      /* 0 before the first picture */
    int error;           /* of `shown` */
    int limit;           /* the most error that this picture may leave here */
    int last_change;     /* as a color_difference */
    uint32_t background; /* the color that it has kept the longest, */
    uint16_t duration;   /* for so many pictures */
    uint16_t since;      /* the picture of its last change; wrapping around does no harm */
} ScreenPixel;

typedef struct PixelPoint {
    uint16_t x, y;
} PixelPoint;

/* Starts zeroed. It is too large for the stack. */
typedef struct GifScreen {
    int width, height;
    uint16_t picture;
    uint32_t *wanted; /* the last picture as it was given; zeros match no opaque pixel */
    ScreenPixel *pixels;
    ARRAY(PixelPoint) changes; /* in reading order */
    PixelPoint low, high;      /* their rectangle, ends included */
    Palette palette;           /* has a color within the limit of each change */
} GifScreen;

/* False if memory runs out. Call screen_free either way. */
bool screen_init(GifScreen *screen, int width, int height);
void screen_free(GifScreen *screen);

/* Finds the changes, their limits and their palette. All other pixels may only get better. */
void screen_update(GifScreen *screen, Image image);

void screen_paint(GifScreen *screen, PixelPoint point, uint32_t color);

static inline size_t screen_index(const GifScreen *screen, PixelPoint point) {
    return point.y * (size_t)screen->width + point.x;
}

#endif
