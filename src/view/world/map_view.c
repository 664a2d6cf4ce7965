#include "view/world/map_view.h"

#include "view/mayor/mayor_view.h"
#include "view/world/actors.h"
#include "view/world/places.h"
#include "world/query_streets.h"

/* After a zoom, the terrain is sharp again within so many pictures. */
enum { BANDS = 6 };

static Rect map_rect(const Grid *grid) {
    return (Rect){0, 0, (float)grid->width, (float)grid->height};
}

/* A map one row high still gets a row of pixels. */
static Canvas canvas_clipped_to_map(const Canvas *canvas, const Grid *grid) {
    Rect map = map_rect(grid);
    float least = 2 / canvas->scale;
    return canvas_clipped(canvas,
                          rect_around(rect_center(map), MAX(map.w, least), MAX(map.h, least)));
}

static bool same_box(PixelBox a, PixelBox b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static bool is_empty(PixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

/* Zoomed in on a huge map, a position in pixels can overflow an int. */
static int clamp_to_int(float pixels) {
    return (int)CLAMP(pixels, -1e9F, 1e9F);
}

static void draw_part(const Backdrop *backdrop, PixelBox part, const World *world) {
    if (is_empty(part)) {
        return;
    }
    const Grid *grid = &world->scenario.grid;
    Canvas canvas = {backdrop->picture, part, backdrop->view.origin, backdrop->view.scale};
    float pixel = 1 / canvas.scale;
    for (int y = part.top; y < part.bottom; y++) {
        canvas_fill_span(&canvas, y, part.left, part.right, COLOR_TABLE);
    }
    draw_shadow(&canvas, rect_moved(map_rect(grid), 0, 3 * pixel), 0, 14 * pixel, COLOR_SHADOW);
    Canvas map = canvas_clipped_to_map(&canvas, grid);
    terrain_draw(&map, world);
    underlay_draw(&map, backdrop->underlay, 0.25F);
}

/* Each pixel takes the color that the same place on the map had in the old view. */
static void stretch(Backdrop *backdrop, const Canvas *view) {
    Canvas from = canvas_of(backdrop->picture, 1);
    Canvas to = canvas_of(backdrop->spare, 1);
    PixelBox clip = view->clip;
    float ratio = backdrop->view.scale / view->scale;
    Vec corner = vec_along(backdrop->view.origin, vec_sub((Vec){0.5F, 0.5F}, view->origin), ratio);
    for (int y = clip.top; y < clip.bottom; y++) {
        int old_y = clamp_to_int(corner.y + (float)y * ratio);
        const uint32_t *old = canvas_row(&from, CLAMP(old_y, clip.top, clip.bottom - 1));
        uint32_t *row = canvas_row(&to, y);
        for (int x = clip.left; x < clip.right; x++) {
            int old_x = clamp_to_int(corner.x + (float)x * ratio);
            row[x] = old[CLAMP(old_x, clip.left, clip.right - 1)];
        }
    }
    backdrop->picture = to.bitmap;
    backdrop->spare = from.bitmap;
}

static void change_view(Backdrop *backdrop, const Canvas *view) {
    PixelBox clip = view->clip;
    PixelBox old = backdrop->sharp;
    int x = clamp_to_int(view->origin.x - backdrop->view.origin.x);
    int y = clamp_to_int(view->origin.y - backdrop->view.origin.y);
    PixelBox moved = {MAX(old.left + x, clip.left), MAX(old.top + y, clip.top),
                      MIN(old.right + x, clip.right), MIN(old.bottom + y, clip.bottom)};
    int middle = (clip.top + clip.bottom) / 2;
    stretch(backdrop, view);
    backdrop->sharp = view->scale == backdrop->view.scale && !is_empty(moved)
                          ? moved
                          : (PixelBox){clip.left, middle, clip.right, middle};
}

/* Widens the sharp part to the whole view, and lets it grow up and down by so many rows. */
static void sharpen(Backdrop *backdrop, int rows, const World *world) {
    PixelBox clip = backdrop->view.clip;
    PixelBox old = backdrop->sharp;
    PixelBox grown = {clip.left, MAX(old.top - rows, clip.top), clip.right,
                      MIN(old.bottom + rows, clip.bottom)};
    draw_part(backdrop, (PixelBox){grown.left, old.top, old.left, old.bottom}, world);
    draw_part(backdrop, (PixelBox){old.right, old.top, grown.right, old.bottom}, world);
    draw_part(backdrop, (PixelBox){grown.left, grown.top, grown.right, old.top}, world);
    draw_part(backdrop, (PixelBox){grown.left, old.bottom, grown.right, grown.bottom}, world);
    backdrop->sharp = grown;
}

/* `canvas` is in cells, with its origin on a whole pixel. */
static bool backdrop_update(Backdrop *backdrop, const Canvas *canvas, const World *world,
                            Error *error) {
    const Canvas *old = &backdrop->view;
    PixelBox clip = canvas->clip;
    Bitmap screen = canvas->bitmap;
    int rows = clip.bottom - clip.top;
    uint64_t fingerprint = world->scenario.map_fingerprint ^ query_streets_fingerprint(world);
    if (backdrop->map_fingerprint != fingerprint || !same_box(old->clip, clip) ||
        old->bitmap.width != screen.width || old->bitmap.height != screen.height) {
        if (!bitmap_resize(&backdrop->picture, screen.width, screen.height, error) ||
            !bitmap_resize(&backdrop->spare, screen.width, screen.height, error)) {
            return false;
        }
        backdrop->map_fingerprint = fingerprint;
        backdrop->sharp = (PixelBox){clip.left, clip.top, clip.right, clip.top};
    } else {
        rows = rows / (2 * BANDS) + 1;
        if (old->scale != canvas->scale || old->origin.x != canvas->origin.x ||
            old->origin.y != canvas->origin.y) {
            change_view(backdrop, canvas);
        }
    }
    backdrop->view = *canvas;
    sharpen(backdrop, rows, world);
    return true;
}

bool backdrop_is_sharp(const Backdrop *backdrop) {
    return same_box(backdrop->sharp, backdrop->view.clip);
}

void backdrop_destroy(Backdrop *backdrop) {
    bitmap_free(&backdrop->picture);
    bitmap_free(&backdrop->spare);
    *backdrop = (Backdrop){0};
}

bool map_view_update(MapView *view, const Canvas *screen, Rect rect, const World *world,
                     Error *error) {
    camera_fit(&view->camera, rect, &world->scenario.grid);
    Canvas canvas = camera_canvas(&view->camera, screen);
    return backdrop_update(&view->backdrop, &canvas, world, error) &&
           overlays_update(&view->overlays, world, error);
}

void map_view_draw(const MapView *view, const Canvas *screen, const World *world, float phase) {
    const Grid *grid = &world->scenario.grid;
    Canvas canvas = camera_canvas(&view->camera, screen);
    Canvas map = canvas_clipped_to_map(&canvas, grid);
    canvas_copy(&canvas, view->backdrop.picture);
    scripts_draw_marks(&map, world);
    places_draw_ground(&map, &world->scenario);
    overlays_draw(&view->overlays, &map, grid);
    street_overlay_draw(&view->overlays.streets, &map, world);
    marks_draw_on_ground(&map, world, view->lane);
    mayor_draw_ground(&map, world, phase);
    signals_draw(&map, world);
    vehicles_draw(&map, world, phase, view->by_speed);
    people_draw(&map, world, phase, view->by_speed);
    mayor_draw_people(&map, world, phase);
}

void map_view_destroy(MapView *view) {
    backdrop_destroy(&view->backdrop);
    free(view->overlays.to_exits);
    free(view->overlays.difference.by_cell);
    view->overlays.to_exits = NULL;
    view->overlays.difference.by_cell = NULL;
}
