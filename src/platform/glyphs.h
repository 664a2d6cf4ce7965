/* The shapes of single characters, from the system's fonts. Sizes are in pixels. */
#ifndef PLATFORM_GLYPHS_H
#define PLATFORM_GLYPHS_H

#include "base/error.h"

typedef struct Typeface Typeface;

typedef struct GlyphImage {
    const uint32_t *pixels; /* the top byte of each says how much of it is covered */
    int width, height;      /* 0 for a character that has no picture */
    int stride;             /* pixels from one row to the next */
    int left, top;          /* of its corner, from the pen on the baseline */
} GlyphImage;

/* `wanted` is a font file or a family's name; NULL picks an installed one. A character that it
 * lacks is taken from another installed font. */
Typeface *typeface_open(const char *wanted, bool bold, Error *error);

/* Accepts NULL. */
void typeface_close(Typeface *face);

/* How far the character moves the pen; 0 if that is unknown. */
int typeface_advance(Typeface *face, uint32_t character, int size);

/* The image lasts until the next call. False if the font is broken. */
bool typeface_render(Typeface *face, uint32_t character, int size, GlyphImage *image);

#endif
