/* Walls. Where they are at least two cells thick they may be houses, and are else plain masonry. */
#include "view/theme.h"
#include "view/world/terrain/terrain.h"

static const Color roofs[] = {0xffd98a6cU, 0xffcf7561U, 0xffe3ab72U,
                              0xff8fa3bdU, 0xffc99a8aU, 0xff86aaa5U};
static const Vec SHADOW_OFFSET = {0.16F, 0.2F};

/* The cells that one house takes along one axis. */
typedef struct Lot {
    int start, length;
} Lot;

static bool is_wall(const Grid *grid, int x, int y) {
    return grid_contains(grid, (Point){x, y}) && letter_near(grid, x, y) == MAP_WALL;
}

static bool is_house(const Grid *grid, int x, int y) {
    for (Direction corner = SOUTHEAST; corner <= NORTHEAST && is_wall(grid, x, y); corner++) {
        Point step = direction_steps[corner];
        if (is_wall(grid, x + step.x, y) && is_wall(grid, x, y + step.y) &&
            is_wall(grid, x + step.x, y + step.y)) {
            return true;
        }
    }
    return false;
}

static bool is_masonry(const Grid *grid, int x, int y) {
    return is_wall(grid, x, y) && !is_house(grid, x, y);
}

/* Divides the row or column of house cells through `at` into lots of two or three cells, and
 * returns the one that `at` is in. A long row is cut at every RASTER-th cell, so that the
 * search for its ends stays short. */
static Lot lot_along(const Grid *grid, Point at, Point step) {
    enum { RASTER = 24 };
    int position = step.x ? at.x : at.y;
    int before = 0;
    int after = 0;
    while ((position - before) % RASTER &&
           is_house(grid, at.x - (before + 1) * step.x, at.y - (before + 1) * step.y)) {
        before++;
    }
    while ((position + after + 1) % RASTER &&
           is_house(grid, at.x + (after + 1) * step.x, at.y + (after + 1) * step.y)) {
        after++;
    }
    Lot lot = {position - before, 0};
    for (int rest = before + 1 + after; lot.start + lot.length <= position; rest -= lot.length) {
        lot.start += lot.length;
        lot.length = rest <= 3   ? rest
                     : rest == 4 ? 2
                                 : 2 + (int)(random_bits_at(lot.start, rest) & 1);
    }
    return lot;
}

static bool same_lot(const Grid *grid, Point at, Lot across, Lot down) {
    if (!is_house(grid, at.x, at.y)) {
        return false;
    }
    Lot own_across = lot_along(grid, at, (Point){1, 0});
    Lot own_down = lot_along(grid, at, (Point){0, 1});
    return own_across.start == across.start && own_down.start == down.start;
}

/* The house whose top left cell is `at`, if there is one. */
static bool find_house(const Grid *grid, Point at, Rect *house) {
    if (!is_house(grid, at.x, at.y)) {
        return false;
    }
    Lot across = lot_along(grid, at, (Point){1, 0});
    Lot down = lot_along(grid, at, (Point){0, 1});
    if (same_lot(grid, (Point){at.x - 1, at.y}, across, down) ||
        same_lot(grid, (Point){at.x, at.y - 1}, across, down)) {
        return false;
    }
    int width = 1;
    int height = 1;
    while (same_lot(grid, (Point){at.x + width, at.y}, across, down)) {
        width++;
    }
    while (same_lot(grid, (Point){at.x, at.y + height}, across, down) &&
           is_house(grid, at.x + width - 1, at.y + height)) {
        height++;
    }
    *house = (Rect){(float)at.x, (float)at.y, (float)width, (float)height};
    return true;
}

static void draw_flat_roof(const Canvas *canvas, Rect roof, Color color, uint64_t bits) {
    Color deck = color_mix(color, COLOR_GROUND, 0.45F);
    draw_rounded(canvas, roof, 0.1F, color);
    draw_rounded(canvas, rect_inset(roof, 0.14F, 0.14F), 0.05F, deck);
    Vec spot = vec_add(rect_center(roof), (Vec){(bits & 1 ? 0.2F : -0.2F) * roof.w,
                                                (bits & 2 ? 0.17F : -0.17F) * roof.h});
    draw_rounded(canvas, rect_moved(rect_around(spot, 0.5F, 0.4F), 0.06F, 0.07F), 0.05F,
                 COLOR_CAST_SHADOW);
    draw_rounded(canvas, rect_around(spot, 0.5F, 0.4F), 0.05F, color_mix(deck, COLOR_WHITE, 0.6F));
}

/* Four faces that meet in a ridge, lit from the top left. */
static void draw_pitched_roof(const Canvas *canvas, Rect roof, Color color, uint64_t bits) {
    static const float light[] = {0.2F, -0.08F, -0.17F, 0.08F};
    float slope = MIN(roof.w, roof.h) / 2;
    bool along_x = roof.w > roof.h || (roof.w == roof.h && (bits & 1));
    float hip = bits & 6 ? 0.75F * slope : 0;
    Vec half_ridge = along_x ? (Vec){roof.w / 2 - hip, 0} : (Vec){0, roof.h / 2 - hip};
    Vec a = vec_sub(rect_center(roof), half_ridge);
    Vec b = vec_add(rect_center(roof), half_ridge);
    Vec corners[] = {{roof.x, roof.y},
                     {roof.x + roof.w, roof.y},
                     {roof.x + roof.w, roof.y + roof.h},
                     {roof.x, roof.y + roof.h}};
    Vec ridge[] = {a, along_x ? b : a, b, along_x ? a : b};
    draw_rounded(canvas, roof, 0.04F, color);
    for (int side = 0; side < 4; side++) {
        int next = (side + 1) % 4;
        if (hip > 0 || along_x == (side % 2 == 0)) {
            Vec face[] = {corners[side], corners[next], ridge[next], ridge[side]};
            Color tint = light[side] > 0 ? COLOR_WHITE : COLOR_GLASS;
            draw_polygon(canvas, (Polygon){face, 4, 0, 0}, color_fade(tint, fabsf(light[side])));
        }
    }
    if (bits & 8 && slope > 0.6F) {
        Rect chimney = rect_around(vec_between(rect_center(roof), corners[2], 0.45F), 0.22F, 0.22F);
        draw_rounded(canvas, rect_moved(chimney, 0.06F, 0.07F), 0.03F, COLOR_CAST_SHADOW);
        draw_rounded(canvas, chimney, 0.03F, COLOR_GROUND);
    }
}

Color roof_color(uint64_t bits) {
    return roofs[(bits >> 32) % COUNT_OF(roofs)];
}

static void draw_house(const Canvas *canvas, Rect house) {
    uint64_t bits = random_bits_at((int)house.x, (int)house.y);
    Color color = roof_color(bits);
    bool flat = house.w >= 2 && house.h >= 2 && (bits >> 8) % 5 == 0;
    (flat ? draw_flat_roof : draw_pitched_roof)(canvas, rect_inset(house, 0.04F, 0.04F), color,
                                                bits);
}

void buildings_draw(const Canvas *canvas, const Grid *grid, bool has_houses) {
    Canvas shifted = canvas_zoomed(canvas, SHADOW_OFFSET, 1);
    region_draw(&shifted, (Region){grid, is_wall, 0.2F, false}, 0.04F, COLOR_CAST_SHADOW);
    region_draw(canvas, (Region){grid, is_wall, 0.12F, false}, 0.04F,
                color_mix(COLOR_WALL, COLOR_GLASS, 0.2F));
    region_draw(canvas, (Region){grid, has_houses ? is_masonry : is_wall, 0.12F, false}, 0.14F,
                COLOR_WALL);
    Area cells = visible_cells(canvas, grid, 3);
    for (Point at = cells.low; has_houses && at.y <= cells.high.y; at.y++) {
        for (at.x = cells.low.x; at.x <= cells.high.x; at.x++) {
            Rect house;
            if (find_house(grid, at, &house)) {
                draw_house(canvas, house);
            }
        }
    }
}
