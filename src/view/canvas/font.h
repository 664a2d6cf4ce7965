/* Letters as pixels, from an installed font. */
#ifndef VIEW_CANVAS_FONT_H
#define VIEW_CANVAS_FONT_H

#include "view/canvas/canvas.h"

typedef struct Font Font;

/* `wanted` is a font file or a family's name; NULL picks an installed one. */
Font *font_open(const char *wanted, Error *error);

/* Accepts NULL. */
void font_close(Font *font);

/* How far a character moves the pen, at size 1. All digits move it alike, so numbers that change
 * do not jitter. */
float font_advance(Font *font, uint32_t character, bool bold);

/* `pen` is on the baseline. */
void font_draw(Font *font, const Canvas *canvas, Vec pen, uint32_t character, float size, bool bold,
               Color color);

/* For a grid of characters: centers one in the cell to the right of `pen`, and squeezes it if it is
 * too wide. That makes a typewriter's font of any other. */
#define FONT_CELL_WIDTH 0.62F /* at size 1 */
void font_draw_in_cell(Font *font, const Canvas *canvas, Vec pen, uint32_t character, float size,
                       Color color);

/* A letter of a line that may run in any direction. */
typedef struct Slanted {
    uint32_t character;
    Vec center, forward;
    float size;
    bool bold;
} Slanted;

/* Its `halo` is a thicker shape, to put under it where the ground is busy. */
void font_draw_slanted(Font *font, const Canvas *canvas, Slanted letter, bool halo, Color color);

/* False if a letter could not be drawn since the last call. */
bool font_check(Font *font, Error *error);

#endif
