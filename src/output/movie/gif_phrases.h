/* Spells a screen's changes in LZW phrases. A pixel can be any symbol that keeps it within its
 * limit, so there are many phrases to pick from, and a long one usually fits. */
#ifndef OUTPUT_MOVIE_GIF_PHRASES_H
#define OUTPUT_MOVIE_GIF_PHRASES_H

#include "output/movie/gif_screen.h"
#include "output/movie/lzw.h"

enum { TRANSPARENT = 0 }; /* the symbol that leaves a pixel; a palette's colors count from 1 */

/* Writes the rectangle of the changes to a started `lzw`, and paints the screen as a viewer will.
 */
void phrases_write(Screen *screen, Lzw *lzw);

#endif
