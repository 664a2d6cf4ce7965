#include "view/world/camera.h"

static const float MAX_FITTED_CELL = 56;
static const float MAX_CELL = 120;

static float fitting_cell(const Camera *camera) {
    Vec size = camera->map_size;
    return MIN(MIN(camera->rect.w / size.x, camera->rect.h / size.y), MAX_FITTED_CELL);
}

static void keep_in_bounds(Camera *camera) {
    Vec size = camera->map_size;
    if (!camera->free || camera->cell < fitting_cell(camera)) {
        camera->cell = fitting_cell(camera);
    }
    camera->center =
        camera->free ? (Vec){CLAMP(camera->center.x, 0, size.x), CLAMP(camera->center.y, 0, size.y)}
                     : (Vec){size.x / 2, size.y / 2};
}

void camera_fit(Camera *camera, Rect rect, const Grid *grid) {
    Vec size = {(float)grid->width, (float)grid->height};
    camera->free &= size.x == camera->map_size.x && size.y == camera->map_size.y;
    camera->rect = rect;
    camera->map_size = size;
    keep_in_bounds(camera);
}

Canvas camera_canvas(const Camera *camera, const Canvas *screen) {
    Canvas window = canvas_clipped(screen, camera->rect);
    Canvas canvas = canvas_zoomed(&window, camera_to_screen(camera, (Vec){0, 0}), camera->cell);
    /* On whole pixels, so that a kept picture can be moved along. */
    canvas.origin = (Vec){roundf(canvas.origin.x), roundf(canvas.origin.y)};
    return canvas;
}

Vec camera_to_map(const Camera *camera, Vec on_screen) {
    return vec_along(camera->center, vec_sub(on_screen, rect_center(camera->rect)),
                     1 / camera->cell);
}

Vec camera_to_screen(const Camera *camera, Vec on_map) {
    return vec_along(rect_center(camera->rect), vec_sub(on_map, camera->center), camera->cell);
}

Rect camera_area_on_screen(const Camera *camera, Area cells) {
    Vec low = camera_to_screen(camera, (Vec){(float)cells.low.x, (float)cells.low.y});
    return (Rect){low.x, low.y, (float)(cells.high.x - cells.low.x + 1) * camera->cell,
                  (float)(cells.high.y - cells.low.y + 1) * camera->cell};
}

void camera_zoom(Camera *camera, float factor, Vec pivot) {
    Vec fixed = camera_to_map(camera, pivot);
    camera->cell = MIN(camera->cell * factor, MAX_CELL);
    camera->free = camera->cell > fitting_cell(camera) * 1.01F;
    if (camera->free) {
        camera->center = vec_add(camera->center, vec_sub(fixed, camera_to_map(camera, pivot)));
    }
    keep_in_bounds(camera);
}

void camera_pan(Camera *camera, Vec shift) {
    camera->free = true;
    camera->center = vec_along(camera->center, shift, -1 / camera->cell);
    keep_in_bounds(camera);
}

float camera_pinch(Camera *camera, Vec from, Vec to, float factor) {
    Vec held = camera_to_map(camera, from);
    float before = camera->cell;
    camera->cell = CLAMP(before * factor, fitting_cell(camera), MAX_CELL);
    camera_pan(camera, vec_sub(to, camera_to_screen(camera, held)));
    return camera->cell / before;
}

void camera_look_at(Camera *camera, Vec on_map) {
    Vec size = camera->map_size;
    Vec margin = {fminf(camera->rect.w / camera->cell, size.x) / 2,
                  fminf(camera->rect.h / camera->cell, size.y) / 2};
    camera->free = true;
    camera->center = (Vec){CLAMP(on_map.x, margin.x, size.x - margin.x),
                           CLAMP(on_map.y, margin.y, size.y - margin.y)};
}
