#include "view/world/map_view.h"

#include "view/world/actors/actors.h"
#include "view/world/mayor/mayor_view.h"
#include "view/world/places.h"
#include "view/world/streetmap/drawing.h"
#include "world/query/streets.h"

#include <string.h>

/* After a zoom, the terrain is sharp again within so many pictures. */
enum { BANDS = 6 };

static Rect map_rect(const Scenario *scenario) {
    Vec size = scenario_is_street_map(scenario)
                   ? map_point_vec(scenario->streets.size)
                   : (Vec){(float)scenario->grid.width, (float)scenario->grid.height};
    return (Rect){0, 0, size.x, size.y};
}

/* A map one row high still gets a row of pixels. */
static Canvas canvas_clipped_to_map(const Canvas *canvas, const Scenario *scenario) {
    Rect map = map_rect(scenario);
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

static void draw_part(const Backdrop *backdrop, PixelBox part, const Atlas *atlas,
                      const World *world) {
    if (is_empty(part)) {
        return;
    }
    Canvas canvas = {backdrop->picture, part, backdrop->view.origin, backdrop->view.scale};
    float pixel = 1 / canvas.scale;
    for (int y = part.top; y < part.bottom; y++) {
        canvas_fill_span(&canvas, y, part.left, part.right, COLOR_TABLE);
    }
    draw_shadow(&canvas, rect_moved(map_rect(&world->scenario), 0, 3 * pixel), 0, 14 * pixel,
                COLOR_SHADOW);
    Canvas map = canvas_clipped_to_map(&canvas, &world->scenario);
    if (scenario_is_street_map(&world->scenario)) {
        street_map_draw(&map, atlas, world);
    } else {
        terrain_draw(&map, world);
    }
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

/* Only the part that stays in sight; the rest is drawn anew at once. */
static void shift(Backdrop *backdrop, PixelBox moved, int x, int y) {
    Canvas from = canvas_of(backdrop->picture, 1);
    Canvas to = canvas_of(backdrop->spare, 1);
    for (int row = moved.top; row < moved.bottom; row++) {
        memcpy(canvas_row(&to, row) + moved.left, canvas_row(&from, row - y) + moved.left - x,
               (size_t)(moved.right - moved.left) * sizeof(uint32_t));
    }
    backdrop->picture = to.bitmap;
    backdrop->spare = from.bitmap;
}

static void change_view(Backdrop *backdrop, const Canvas *view, int rows) {
    PixelBox clip = view->clip;
    PixelBox old = backdrop->sharp;
    int x = clamp_to_int(view->origin.x - backdrop->view.origin.x);
    int y = clamp_to_int(view->origin.y - backdrop->view.origin.y);
    PixelBox moved = {MAX(old.left + x, clip.left), MAX(old.top + y, clip.top),
                      MIN(old.right + x, clip.right), MIN(old.bottom + y, clip.bottom)};
    int middle = (clip.top + clip.bottom) / 2;
    bool is_moved = view->scale == backdrop->view.scale && !is_empty(moved);
    if (is_moved && moved.top - rows <= clip.top && moved.bottom + rows >= clip.bottom) {
        shift(backdrop, moved, x, y);
    } else {
        stretch(backdrop, view);
    }
    backdrop->sharp = is_moved ? moved : (PixelBox){clip.left, middle, clip.right, middle};
}

/* Widens the sharp part to the whole view, and lets it grow up and down by so many rows. */
static void sharpen(Backdrop *backdrop, int rows, const Atlas *atlas, const World *world) {
    PixelBox clip = backdrop->view.clip;
    PixelBox old = backdrop->sharp;
    PixelBox grown = {clip.left, MAX(old.top - rows, clip.top), clip.right,
                      MIN(old.bottom + rows, clip.bottom)};
    draw_part(backdrop, (PixelBox){grown.left, old.top, old.left, old.bottom}, atlas, world);
    draw_part(backdrop, (PixelBox){old.right, old.top, grown.right, old.bottom}, atlas, world);
    draw_part(backdrop, (PixelBox){grown.left, grown.top, grown.right, old.top}, atlas, world);
    draw_part(backdrop, (PixelBox){grown.left, old.bottom, grown.right, grown.bottom}, atlas,
              world);
    backdrop->sharp = grown;
}

/* `canvas` is in cells, with its origin on a whole pixel. */
static bool backdrop_update(Backdrop *backdrop, const Canvas *canvas, const Atlas *atlas,
                            const World *world, Error *error) {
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
            change_view(backdrop, canvas, rows);
        }
    }
    backdrop->view = *canvas;
    sharpen(backdrop, rows, atlas, world);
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
    view->camera.footer = scenario_is_street_map(&world->scenario) ? 16 : 0;
    Canvas canvas = camera_canvas(&view->camera, screen);
    return atlas_update(&view->atlas, &world->scenario, error) &&
           backdrop_update(&view->backdrop, &canvas, &view->atlas, world, error) &&
           overlays_update(&view->overlays, world, error);
}

/* Layer by layer. Before each, the bridges are put back as they were without any vehicle; the
 * backdrop's spare picture holds that meanwhile. */
static void draw_traffic(const MapView *view, const Canvas *map, const World *world, float phase) {
    int top = map->scale >= DETAILED_CELL ? view->atlas.top_layer : 0;
    if (top > 0) {
        canvas_copy(&(Canvas){.bitmap = view->backdrop.spare, .clip = map->clip}, map->bitmap);
    }
    for (int layer = 0; layer <= top; layer++) {
        if (layer > 0) {
            bridges_copy(map, view->backdrop.spare, &view->atlas, &world->scenario.streets, layer);
        }
        signals_draw(map, world, top > 0 ? layer : NONE);
        vehicles_draw(map, world, phase, view->by_speed, top > 0 ? layer : NONE);
    }
}

void map_view_draw(const MapView *view, const Canvas *screen, const World *world, float phase) {
    const Grid *grid = &world->scenario.grid;
    Canvas canvas = camera_canvas(&view->camera, screen);
    Canvas map = canvas_clipped_to_map(&canvas, &world->scenario);
    canvas_copy(&canvas, view->backdrop.picture);
    if (view->overlays.streets.by_cell && scenario_is_street_map(&world->scenario)) {
        draw_rect(&map, canvas_visible(&map), color_fade(COLOR_PAPER, 0.55F)); /* dims the roofs */
    }
    scripts_draw_marks(&map, world);
    street_map_frame_places(&map, &view->atlas, &world->scenario);
    places_draw_ground(&map, &world->scenario);
    overlays_draw(&view->overlays, &map, grid);
    street_overlay_draw(&view->overlays.streets, &map, world);
    marks_draw_on_ground(&map, world, view->lane);
    mayor_draw_ground(&map, world, phase);
    draw_traffic(view, &map, world, phase);
    people_draw(&map, world, phase, view->by_speed);
    mayor_draw_people(&map, world, phase);
}

void map_view_destroy(MapView *view) {
    atlas_destroy(&view->atlas);
    backdrop_destroy(&view->backdrop);
    free(view->overlays.to_exits);
    free(view->overlays.difference.by_cell);
    view->overlays.to_exits = NULL;
    view->overlays.difference.by_cell = NULL;
}
