/* What the viewer of a GIF sees, beside what it should see, and how far the two may differ.
 * Every error is measured against the true picture, so errors never add up. */
#ifndef OUTPUT_MOVIE_GIF_SCREEN_H
#define OUTPUT_MOVIE_GIF_SCREEN_H

#include "base/array.h"
#include "output/movie/palette.h"

/* Errors are values of color_difference. */
typedef struct ScreenPixel {
    uint32_t shown;    /* 0 before the first picture */
    int error;         /* of `shown` */
    int limit;         /* the most error that this picture may leave here */
    int jump;          /* the size of its last change */
    uint32_t backdrop; /* the color that it has kept the longest, */
    uint16_t record;   /* for so many pictures */
    uint16_t since;    /* the picture of its last change; wrapping around does no harm */
} ScreenPixel;

typedef struct Spot {
    uint16_t x, y;
} Spot;

/* Starts zeroed. It is too large for the stack. */
typedef struct Screen {
    int width, height;
    uint16_t picture;
    uint32_t *wanted; /* the last picture as it was given; zeros match no opaque pixel */
    ScreenPixel *pixels;
    ARRAY(Spot) changes; /* in reading order */
    Spot low, high;      /* their rectangle, ends included */
    Palette palette;     /* has a color within the limit of each change */
} Screen;

/* False if memory runs out. Call screen_free either way. */
bool screen_init(Screen *screen, int width, int height);
void screen_free(Screen *screen);

/* Finds the changes, their limits and their palette. All other pixels may only get better. */
void screen_take(Screen *screen, Image image);

void screen_paint(Screen *screen, Spot spot, uint32_t color);

static inline size_t screen_place(const Screen *screen, Spot spot) {
    return spot.y * (size_t)screen->width + spot.x;
}

#endif
