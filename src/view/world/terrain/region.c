/* Marching squares: the outline is worked out around each point where four cells meet: which of the
 * four belong to the region decides whether there is a corner, an edge or nothing. */
#include "view/world/terrain/terrain.h"

enum { QUARTERS = 4, ALL_QUARTERS = 15 };

/* From the meeting point toward each of its cells. */
static const Vec toward[QUARTERS] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

typedef struct CornerTile {
    Vec center;
    float radius;
    unsigned filled; /* a bit for each quarter */
    int filled_count;
    bool has_bend, bends[QUARTERS];
    Vec pivots[QUARTERS]; /* of each bend, from the center */
} CornerTile;

/* A bend is a cell with exactly one neighbor in the region across, and exactly one down. */
static bool find_bend(Region region, int x, int y, Vec *pivot) {
    bool east = region.contains(region.grid, x + 1, y);
    bool south = region.contains(region.grid, x, y + 1);
    *pivot = (Vec){(float)(x + east), (float)(y + south)};
    return east != region.contains(region.grid, x - 1, y) &&
           south != region.contains(region.grid, x, y - 1);
}

static CornerTile read_tile(Region region, int x, int y) {
    CornerTile tile = {.center = {(float)x, (float)y}, .radius = region.radius};
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        int cell_x = x - (toward[quarter].x < 0);
        int cell_y = y - (toward[quarter].y < 0);
        if (region.contains(region.grid, cell_x, cell_y)) {
            tile.filled |= 1U << quarter;
            tile.filled_count++;
            tile.bends[quarter] =
                region.sweeping && find_bend(region, cell_x, cell_y, &tile.pivots[quarter]);
            tile.has_bend |= tile.bends[quarter];
            tile.pivots[quarter] = vec_sub(tile.pivots[quarter], tile.center);
        }
    }
    return tile;
}

static float distance_to_quarter(const CornerTile *tile, int quarter, Vec point) {
    return corner_distance((Vec){-toward[quarter].x * point.x, -toward[quarter].y * point.y},
                           tile->radius);
}

static float distance_to_tile(const CornerTile *tile, Vec point) {
    Vec inward = {0, 0};
    float nearest = 1;
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        if (tile->filled & 1U << quarter) {
            inward = vec_add(inward, toward[quarter]);
            float distance = distance_to_quarter(tile, quarter, point);
            nearest = MIN(nearest, distance);
        } else if (tile->filled_count == 3) {
            return -distance_to_quarter(tile, quarter, point);
        }
    }
    bool straight_edge = tile->filled_count == 2 && vec_dot(inward, inward) > 0;
    return straight_edge ? -vec_dot(point, inward) / 2 : nearest;
}

/* The filled quarter that a point is in, or else nearest to. */
static int nearest_quarter(const CornerTile *tile, Vec point) {
    int nearest = 0;
    float closest = -INFINITY;
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        if ((tile->filled & 1U << quarter) && vec_dot(point, toward[quarter]) > closest) {
            closest = vec_dot(point, toward[quarter]);
            nearest = quarter;
        }
    }
    return nearest;
}

static void draw_tile(const Canvas *canvas, const CornerTile *tile, float inset, Color color) {
    PixelBox box = canvas_pixels(canvas, rect_around(tile->center, 1, 1));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            Vec point = vec_sub(canvas_from_pixel(canvas, (Vec){(float)x + 0.5F, (float)y + 0.5F}),
                                tile->center);
            float distance = distance_to_tile(tile, point);
            int quarter = tile->has_bend ? nearest_quarter(tile, point) : 0;
            if (tile->bends[quarter]) {
                float beyond_arc = vec_length(vec_sub(point, tile->pivots[quarter])) - 1;
                distance = MAX(distance, beyond_arc);
            }
            float coverage = 0.5F - (distance + inset) * canvas->scale;
            pixel_cover(&canvas_row(canvas, y)[x], color, CLAMP(coverage, 0, 1));
        }
    }
}

void region_draw(const Canvas *canvas, Region region, float inset, Color color) {
    Area cells = visible_cells(canvas, region.grid, 0);
    for (int y = cells.low.y; y <= cells.high.y + 1; y++) {
        for (int x = cells.low.x; x <= cells.high.x + 1; x++) {
            CornerTile tile = read_tile(region, x, y);
            if (tile.filled == ALL_QUARTERS) {
                draw_rect(canvas, rect_around(tile.center, 1, 1), color);
            } else if (tile.filled) {
                draw_tile(canvas, &tile, inset, color);
            }
        }
    }
}

/* How much a cell and its two neighbors count at a place within it, from 0 to 1, and how fast that
 * changes: a quadratic B-spline. */
typedef struct Weights {
    float of[3], slope[3];
} Weights;

static Weights weights_at(float t) {
    return (Weights){{(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2}, {t - 1, 1 - 2 * t, t}};
}

/* The blob's edge is where the weighted share of cells in the region passes a level. */
static float distance_to_blob(const float around[9], Vec within, float least_slope) {
    const float level = 0.42F;
    Weights across = weights_at(within.x);
    Weights down = weights_at(within.y);
    float share = 0;
    Vec slope = {0, 0};
    for (int i = 0; i < 9; i++) {
        share += around[i] * across.of[i % 3] * down.of[i / 3];
        slope.x += around[i] * across.slope[i % 3] * down.of[i / 3];
        slope.y += around[i] * across.of[i % 3] * down.slope[i / 3];
    }
    return (level - share) / fmaxf(vec_length(slope), least_slope);
}

/* How much each of the 3 by 3 cells round one is in the region; returns their sum. A sweeping blob
 * takes for each the mean of its own 3 by 3, except where it is so thin that it would vanish. */
static float read_around(Region region, Point at, float around[9]) {
    bool inside[5][5] = {0};
    int reach = 1 + region.sweeping;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            inside[y + 2][x + 2] = region.contains(region.grid, at.x + x, at.y + y);
        }
    }
    float sum = 0;
    for (int i = 0; i < 9; i++) {
        bool own = inside[i / 3 + 1][i % 3 + 1];
        int count = 0;
        for (int near = 0; region.sweeping && near < 9; near++) {
            count += inside[i / 3 + near / 3][i % 3 + near % 3];
        }
        around[i] = own && count <= 3 ? 1 : (float)count / 9;
        sum += around[i];
    }
    return sum;
}

static void draw_blob_cell(const Canvas *canvas, Region region, Point at, float inset,
                           Color color) {
    float around[9];
    float sum = read_around(region, at, around);
    Vec corner = {(float)at.x, (float)at.y};
    PixelBox box = canvas_pixels(canvas, (Rect){corner.x, corner.y, 1, 1});
    for (int y = box.top; sum > 0 && y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            Vec point = canvas_from_pixel(canvas, (Vec){(float)x + 0.5F, (float)y + 0.5F});
            float distance = sum >= 9 ? -1
                                      : distance_to_blob(around, vec_sub(point, corner),
                                                         region.sweeping ? 0.25F : 0.4F);
            float coverage = 0.5F - (distance + inset) * canvas->scale;
            pixel_cover(&canvas_row(canvas, y)[x], color, CLAMP(coverage, 0, 1));
        }
    }
}

void region_draw_smooth(const Canvas *canvas, Region region, float inset, Color color) {
    Area cells = visible_cells(canvas, region.grid, 0);
    for (Point at = cells.low; at.y <= cells.high.y; at.y++) {
        for (at.x = cells.low.x; at.x <= cells.high.x; at.x++) {
            draw_blob_cell(canvas, region, at, inset, color);
        }
    }
}
