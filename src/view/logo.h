/* The four squares, in the top bar and as the window's icon. */
#ifndef VIEW_LOGO_H
#define VIEW_LOGO_H

#include "view/canvas.h"

void logo_draw(const Canvas *canvas, Vec center, float width);

enum { ICON_SIDE = 64 };

/* On a rounded tile, row by row. Unlike a Bitmap's, these pixels are transparent around it. */
void logo_draw_icon(Color pixels[ICON_SIDE * ICON_SIDE]);

#endif
