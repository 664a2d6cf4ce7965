#include "view/world/overlays.h"

#include "view/theme.h"
#include "view/world/terrain/terrain.h"

enum { TRAIL_FRAMES = 40, DISTANCE_BANDS = 12 };

Color color_along(Color low, Color middle, Color high, float share) {
    return share < 0.5F ? color_mix(low, middle, 2 * share)
                        : color_mix(middle, high, 2 * share - 1);
}

Color distance_color(float share) {
    return color_along(0xfff9ee7aU, 0xff3fb8a8U, 0xff4a3f9cU, share);
}

Color crowding_color(float share) {
    return color_along(0xffbfe3f2U, 0xff6c9ce0U, 0xff43307fU, share);
}

/* From red to blue rather than green, which more people can tell apart. */
Color speed_color(float share) {
    return color_along(0xffe8392fU, COLOR_YELLOW, 0xff4aa8f5U, share);
}

static void update_streets(Overlays *overlays, const World *world) {
    const StreetLog *log = overlays->street_log;
    const Difference *difference = &overlays->difference;
    if (overlays->shown == OVERLAY_DIFFERENCE && !difference_fits(difference, world)) {
        overlays->shown = OVERLAY_NONE;
    }
    if (overlays->shown == OVERLAY_DIFFERENCE) {
        overlays->streets =
            street_overlay_of(world, STREET_CHANGE, difference->by_cell, difference->frames);
    } else if (log && (overlays->shown == OVERLAY_VOLUME || overlays->shown == OVERLAY_DELAY)) {
        overlays->streets = street_overlay_of(
            world, overlays->shown == OVERLAY_VOLUME ? STREET_VOLUME : STREET_DELAY, log->by_cell,
            log->last - log->first);
    } else {
        overlays->streets = (StreetOverlay){0};
    }
}

bool overlays_update(Overlays *overlays, const World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    update_streets(overlays, world);
    if (overlays->shown != OVERLAY_EXIT_DISTANCE ||
        (overlays->to_exits && overlays->map_fingerprint == scenario->map_fingerprint)) {
        return true;
    }
    free(overlays->to_exits);
    overlays->to_exits = query_exit_distances(&scenario->grid);
    overlays->map_fingerprint = scenario->map_fingerprint;
    overlays->farthest = 0;
    for (int cell = 0; overlays->to_exits && cell < grid_size(&scenario->grid); cell++) {
        if (overlays->to_exits[cell] != DISTANCE_ENDLESS) {
            overlays->farthest = MAX(overlays->farthest, overlays->to_exits[cell]);
        }
    }
    return overlays->to_exits || FAIL_NO_MEMORY(error);
}

void overlays_destroy(Overlays *overlays) {
    free(overlays->to_exits);
    free(overlays->difference.by_cell);
    overlays->to_exits = NULL;
    overlays->difference.by_cell = NULL;
}

/* In bands, whose edges show the lines of equal distance. */
static Color distance_tint(const Overlays *overlays, int cell) {
    Distance distance = overlays->to_exits[cell];
    if (distance == 0 || distance == DISTANCE_ENDLESS) {
        return 0;
    }
    Distance band = (distance - 1) / (overlays->farthest / DISTANCE_BANDS + 1);
    return color_fade(distance_color((float)band / (DISTANCE_BANDS - 1)), 0.7F);
}

static Color crowding_tint(const Overlays *overlays, int cell) {
    const Footprints *footprints = overlays->footprints;
    if (!footprints->visits[cell]) {
        return 0;
    }
    float share = (float)footprints->visits[cell] / (float)(footprints->end - footprints->first);
    return color_fade(crowding_color(share), MIN(0.3F + 3 * share, 0.85F));
}

/* Where cells are smaller than three pixels, one cell gives the color of a whole block. */
static void tint_cells(const Overlays *overlays, const Canvas *canvas, const Grid *grid,
                       Color (*tint)(const Overlays *, int cell)) {
    int step = 1 + (int)(3 / canvas->scale);
    Area cells = visible_cells(canvas, grid, 0);
    for (int y = cells.low.y / step * step; y <= cells.high.y; y += step) {
        for (int x = cells.low.x / step * step; x <= cells.high.x; x += step) {
            Color color = tint(overlays, grid_cell(grid, (Point){x, y}));
            if (color) {
                draw_rect(canvas, (Rect){(float)x, (float)y, (float)step, (float)step}, color);
            }
        }
    }
}

/* The newest step is left out: it is still being walked. */
static void draw_trails(const Footprints *footprints, const Canvas *canvas, const Grid *grid) {
    const size_t max_lines = 20000;
    Rect seen = rect_inset(canvas_visible(canvas), -2, -2);
    size_t lines = 0;
    for (int age = 2;
         age < TRAIL_FRAMES && footprints->end - age >= footprints->first && lines < max_lines;
         age++) {
        const FootprintArray *prints = &footprints->frames[(footprints->end - age) % RECENT_FRAMES];
        Color color = color_fade(COLOR_PURPLE, 0.5F * (1 - (float)age / TRAIL_FRAMES));
        for (size_t i = 0; i < prints->count; i++) {
            Footprint print = prints->items[i];
            Vec at = cell_center(grid_point(grid, print.cell));
            if (print.step != NO_DIRECTION && rect_contains(seen, at)) {
                draw_line(canvas, vec_sub(at, direction_vec(print.step)), at,
                          MAX(0.13F, 1 / canvas->scale), color);
                lines++;
            }
        }
    }
}

void overlays_draw(const Overlays *overlays, const Canvas *canvas, const Grid *grid) {
    bool has_footprints = overlays->footprints && overlays->footprints->visits;
    if (overlays->shown == OVERLAY_EXIT_DISTANCE && overlays->to_exits) {
        tint_cells(overlays, canvas, grid, distance_tint);
    } else if (overlays->shown == OVERLAY_CROWDING && has_footprints) {
        tint_cells(overlays, canvas, grid, crowding_tint);
    } else if (overlays->shown == OVERLAY_TRAILS && has_footprints) {
        draw_trails(overlays->footprints, canvas, grid);
    }
}
