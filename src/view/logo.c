#include "view/logo.h"

#include "view/shapes.h"
#include "view/theme.h"

void logo_draw(const Canvas *canvas, Vec center, float width) {
    static const Color squares[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN, COLOR_BLUE};
    Canvas unit = canvas_zoomed(canvas, center, width / 80);
    for (size_t i = 0; i < COUNT_OF(squares); i++) {
        Vec at = {i % 2 ? 22.0F : -22.0F, i < 2 ? -22.0F : 22.0F};
        draw_rounded(&unit, rect_around(at, 36, 36), 9, squares[i]);
    }
}

/* In the measures of assets/desktop/gridtown.svg. */
void logo_draw_icon(Color pixels[ICON_SIDE * ICON_SIDE]) {
    const Rect tile = {8, 8, 112, 112};
    Color opacities[ICON_SIDE * ICON_SIDE] = {0};
    Canvas mask = canvas_of((Bitmap){opacities, ICON_SIDE, ICON_SIDE}, ICON_SIDE / 128.0F);
    Canvas icon = canvas_of((Bitmap){pixels, ICON_SIDE, ICON_SIDE}, mask.scale);
    draw_rounded(&mask, tile, 24, COLOR_WHITE);
    for (size_t i = 0; i < COUNT_OF(opacities); i++) {
        pixels[i] = COLOR_BAR;
    }
    logo_draw(&icon, rect_center(tile), 80);
    for (size_t i = 0; i < COUNT_OF(opacities); i++) {
        pixels[i] = opacities[i] << 24 | (pixels[i] & 0xffffff);
    }
}
