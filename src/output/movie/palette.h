/* Picks up to 255 colors to stand for many. Flat colors, those that fill areas, stay exact; the
 * blends along smooth edges share the rest. Use: clear, count each pixel, choose, look up. */
#ifndef OUTPUT_MOVIE_PALETTE_H
#define OUTPUT_MOVIE_PALETTE_H

#include "output/image.h"

enum { PALETTE_MAX_COLORS = 255, PALETTE_MAX_TALLIES = 1 << 15 };

typedef struct ColorTally {
    uint32_t color, count;
    int limit; /* the lowest error limit that it was counted with */
    uint16_t slot;
    uint8_t index; /* of the chosen color that stands for it */
} ColorTally;

/* Zeroed, it is clear. It is too large for the stack. */
typedef struct Palette {
    uint32_t colors[PALETTE_MAX_COLORS];
    int count;
    ColorTally tallies[PALETTE_MAX_TALLIES];
    size_t tally_count;
    uint16_t slots[2 * PALETTE_MAX_TALLIES]; /* hashed by color: 1 + index in `tallies`, or 0 */
} Palette;

void palette_clear(Palette *palette);

/* `limit` is the color_difference that this pixel may be off by: 0 for a flat color. */
void palette_count(Palette *palette, uint32_t color, int limit);

/* A blend that has a chosen color within its limit gets none of its own. The lowest limits are
 * raised if the colors would not fit otherwise. */
void palette_choose(Palette *palette);

/* The index in `colors` of the one that stands for `color`. */
uint8_t palette_index(const Palette *palette, uint32_t color);

/* Whether `color` was counted as flat anywhere. */
bool palette_is_flat(const Palette *palette, uint32_t color);

/* The square of the distance between two colors, with red, green and blue as coordinates, except
 * that a step toward black or white counts only 2/5: on small things a wrong hue shows more. */
static inline int color_difference(uint32_t a, uint32_t b) {
    int red = pixel_red(a) - pixel_red(b);
    int green = pixel_green(a) - pixel_green(b);
    int blue = pixel_blue(a) - pixel_blue(b);
    int gray = red + green + blue;
    return red * red + green * green + blue * blue - gray * gray / 5;
}

#endif
