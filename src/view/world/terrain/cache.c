#include "view/world/terrain/cache.h"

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

Canvas canvas_clipped_to_map(const Canvas *canvas, const Scenario *scenario) {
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

static void draw_part(const TerrainCache *cache, PixelBox part, const Atlas *atlas,
                      const World *world) {
    if (is_empty(part)) {
        return;
    }
    Canvas canvas = {cache->picture, part, cache->view.origin, cache->view.scale};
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
    underlay_draw(&map, cache->underlay, 0.25F);
}

/* Each pixel takes the color that the same place on the map had in the old view. */
static void stretch(TerrainCache *cache, const Canvas *view) {
    Canvas from = canvas_of(cache->picture, 1);
    Canvas to = canvas_of(cache->spare, 1);
    PixelBox clip = view->clip;
    float ratio = cache->view.scale / view->scale;
    Vec corner = vec_along(cache->view.origin, vec_sub((Vec){0.5F, 0.5F}, view->origin), ratio);
    for (int y = clip.top; y < clip.bottom; y++) {
        int old_y = clamp_to_int(corner.y + (float)y * ratio);
        const uint32_t *old = canvas_row(&from, CLAMP(old_y, clip.top, clip.bottom - 1));
        uint32_t *row = canvas_row(&to, y);
        for (int x = clip.left; x < clip.right; x++) {
            int old_x = clamp_to_int(corner.x + (float)x * ratio);
            row[x] = old[CLAMP(old_x, clip.left, clip.right - 1)];
        }
    }
    cache->picture = to.bitmap;
    cache->spare = from.bitmap;
}

/* Only the part that stays in sight; the rest is drawn anew at once. */
static void shift(TerrainCache *cache, PixelBox moved, int x, int y) {
    Canvas from = canvas_of(cache->picture, 1);
    Canvas to = canvas_of(cache->spare, 1);
    for (int row = moved.top; row < moved.bottom; row++) {
        memcpy(canvas_row(&to, row) + moved.left, canvas_row(&from, row - y) + moved.left - x,
               (size_t)(moved.right - moved.left) * sizeof(uint32_t));
    }
    cache->picture = to.bitmap;
    cache->spare = from.bitmap;
}

static void change_view(TerrainCache *cache, const Canvas *view, int rows) {
    PixelBox clip = view->clip;
    PixelBox old = cache->sharp;
    int x = clamp_to_int(view->origin.x - cache->view.origin.x);
    int y = clamp_to_int(view->origin.y - cache->view.origin.y);
    PixelBox moved = {MAX(old.left + x, clip.left), MAX(old.top + y, clip.top),
                      MIN(old.right + x, clip.right), MIN(old.bottom + y, clip.bottom)};
    int middle = (clip.top + clip.bottom) / 2;
    bool is_moved = view->scale == cache->view.scale && !is_empty(moved);
    if (is_moved && moved.top - rows <= clip.top && moved.bottom + rows >= clip.bottom) {
        shift(cache, moved, x, y);
    } else {
        stretch(cache, view);
    }
    cache->sharp = is_moved ? moved : (PixelBox){clip.left, middle, clip.right, middle};
}

/* Widens the sharp part to the whole view, and lets it grow up and down by so many rows. */
static void sharpen(TerrainCache *cache, int rows, const Atlas *atlas, const World *world) {
    PixelBox clip = cache->view.clip;
    PixelBox old = cache->sharp;
    PixelBox grown = {clip.left, MAX(old.top - rows, clip.top), clip.right,
                      MIN(old.bottom + rows, clip.bottom)};
    draw_part(cache, (PixelBox){grown.left, old.top, old.left, old.bottom}, atlas, world);
    draw_part(cache, (PixelBox){old.right, old.top, grown.right, old.bottom}, atlas, world);
    draw_part(cache, (PixelBox){grown.left, grown.top, grown.right, old.top}, atlas, world);
    draw_part(cache, (PixelBox){grown.left, old.bottom, grown.right, grown.bottom}, atlas, world);
    cache->sharp = grown;
}

bool terrain_cache_update(TerrainCache *cache, const Canvas *canvas, const Atlas *atlas,
                          const World *world, Error *error) {
    const Canvas *old = &cache->view;
    PixelBox clip = canvas->clip;
    Bitmap screen = canvas->bitmap;
    int rows = clip.bottom - clip.top;
    uint64_t fingerprint = world->scenario.map_fingerprint ^ query_streets_fingerprint(world);
    if (cache->map_fingerprint != fingerprint || !same_box(old->clip, clip) ||
        old->bitmap.width != screen.width || old->bitmap.height != screen.height) {
        if (!bitmap_resize(&cache->picture, screen.width, screen.height, error) ||
            !bitmap_resize(&cache->spare, screen.width, screen.height, error)) {
            return false;
        }
        cache->map_fingerprint = fingerprint;
        cache->sharp = (PixelBox){clip.left, clip.top, clip.right, clip.top};
    } else {
        rows = rows / (2 * BANDS) + 1;
        if (old->scale != canvas->scale || old->origin.x != canvas->origin.x ||
            old->origin.y != canvas->origin.y) {
            change_view(cache, canvas, rows);
        }
    }
    cache->view = *canvas;
    sharpen(cache, rows, atlas, world);
    return true;
}

bool terrain_cache_is_sharp(const TerrainCache *cache) {
    return same_box(cache->sharp, cache->view.clip);
}

void terrain_cache_destroy(TerrainCache *cache) {
    bitmap_free(&cache->picture);
    bitmap_free(&cache->spare);
    *cache = (TerrainCache){0};
}
