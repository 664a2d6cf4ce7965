#include "view/world/actors.h"

size_t wrapped_canvases(const Canvas *canvas, const Grid *grid, Vec center, float reach,
                        Canvas copies[MAX_COPIES]) {
    Rect seen = rect_inset(canvas_visible(canvas), -reach, -reach);
    int across = (grid->wrap & WRAP_X) != 0;
    int down = (grid->wrap & WRAP_Y) != 0;
    size_t count = 0;
    for (int y = -down; y <= down; y++) {
        for (int x = -across; x <= across; x++) {
            Vec shift = {(float)(x * grid->width), (float)(y * grid->height)};
            if (rect_contains(seen, vec_add(center, shift))) {
                copies[count++] = canvas_zoomed(canvas, shift, 1);
            }
        }
    }
    return count;
}

static float wrapped(float position, int size, bool wraps) {
    return wraps ? position - floorf(position / (float)size) * (float)size : position;
}

Vec wrapped_point(const Grid *grid, Vec point) {
    return (Vec){wrapped(point.x, grid->width, grid->wrap & WRAP_X),
                 wrapped(point.y, grid->height, grid->wrap & WRAP_Y)};
}

void draw_speck(const Canvas *canvas, Point at, Color color) {
    if (canvas->scale > 1) {
        draw_rect(canvas, rect_around(cell_center(at), 1, 1), color);
        return;
    }
    Vec pixel = canvas_to_pixel(canvas, cell_center(at));
    int x = (int)pixel.x;
    int y = (int)pixel.y;
    PixelBox clip = canvas->clip;
    if (x >= clip.left && x < clip.right && y >= clip.top && y < clip.bottom) {
        canvas_row(canvas, y)[x] = color;
    }
}
