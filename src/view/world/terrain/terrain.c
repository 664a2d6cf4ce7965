#include "view/world/terrain/terrain.h"

#include "view/theme.h"
#include "view/world/terrain/signs.h"
#include "world/mayor/mayor.h"

static int clamp_cell(float position, int size) {
    return (int)CLAMP(position, 0, (float)size - 1);
}

Area visible_cells(const Canvas *canvas, const Grid *grid, int margin) {
    Rect seen = rect_inset(canvas_visible(canvas), (float)-margin, (float)-margin);
    Point high = {clamp_cell(seen.x + seen.w, grid->width),
                  clamp_cell(seen.y + seen.h, grid->height)};
    /* A float may round a huge map's last column up. */
    return (Area){{clamp_cell(seen.x, grid->width), clamp_cell(seen.y, grid->height)},
                  {MIN(high.x, grid->width - 1), MIN(high.y, grid->height - 1)}};
}

char letter_near(const Grid *grid, int x, int y) {
    return grid->cells[grid_cell(
        grid, (Point){CLAMP(x, 0, grid->width - 1), CLAMP(y, 0, grid->height - 1)})];
}

static int count_around(const Grid *grid, int x, int y, char letter) {
    int count = 0;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        count += letter_near(grid, x + direction_steps[direction].x,
                             y + direction_steps[direction].y) == letter;
    }
    return count;
}

/* Under trees, ponds and houses there is grass if there is grass around them. */
static bool is_green(const Grid *grid, int x, int y) {
    char letter = letter_near(grid, x, y);
    if (letter == MAP_TREE || letter == MAP_WATER) {
        return count_around(grid, x, y, MAP_GROUND) < 2 || count_around(grid, x, y, MAP_GRASS) > 0;
    }
    if (letter == MAP_WALL) {
        return count_around(grid, x, y, MAP_GRASS) + count_around(grid, x, y, MAP_TREE) >
               count_around(grid, x, y, MAP_GROUND);
    }
    return letter == MAP_GRASS;
}

static bool is_water(const Grid *grid, int x, int y) {
    return letter_near(grid, x, y) == MAP_WATER;
}

void tree_draw(const Canvas *canvas, Vec center, uint64_t bits, bool shadow) {
    float radius = 0.42F + 0.03F * (float)(bits % 5);
    center = vec_along(center, vec_at_angle((float)(bits >> 8 & 63)), 0.05F);
    if (shadow) {
        Rect crown = rect_around(vec_add(center, (Vec){0.14F, 0.18F}), 2 * radius, 2 * radius);
        draw_shadow(canvas, crown, radius, 0.14F, COLOR_CAST_SHADOW);
        return;
    }
    Color leaves = color_mix(COLOR_TREE, bits >> 16 & 1 ? 0xff3f8f6bU : 0xffa3c35cU,
                             (float)(bits >> 20 & 3) / 5);
    draw_circle(canvas, center, radius, color_mix(leaves, COLOR_GLASS, 0.12F));
    draw_circle(canvas, vec_add(center, (Vec){-0.04F, -0.05F}), radius - 0.07F, leaves);
    draw_circle(canvas, vec_add(center, (Vec){-0.13F, -0.15F}), radius * 0.38F,
                color_mix(leaves, COLOR_WHITE, 0.16F));
}

void exit_draw(const Canvas *canvas, Vec center) {
    draw_rounded(canvas, rect_around(center, 0.92F, 0.92F), 0.2F, COLOR_GREEN);
    Vec tip = vec_add(center, (Vec){0.28F, 0});
    draw_line(canvas, vec_add(center, (Vec){-0.06F, 0}), tip, 0.09F, COLOR_WHITE);
    draw_chevron(canvas, tip, (Vec){1, 0}, 0.14F, 0.09F, COLOR_WHITE);
    const Vec door[] = {{0, -0.27F}, {-0.26F, -0.27F}, {-0.26F, 0.27F}, {0, 0.27F}};
    for (size_t i = 1; i < COUNT_OF(door); i++) {
        draw_line(canvas, vec_add(center, door[i - 1]), vec_add(center, door[i]), 0.09F,
                  COLOR_WHITE);
    }
}

void stairs_draw(const Canvas *canvas, Vec center, Direction up, bool with_arrow) {
    Vec forward = direction_vec(up);
    draw_rect(canvas, rect_around(center, 1, 1), COLOR_STAIRS);
    for (int tread = -1; tread <= 1; tread++) {
        draw_box(canvas,
                 (Box){vec_along(center, forward, (float)tread / 3), forward, 0.1F, 1, 0, 0},
                 color_mix(COLOR_STAIRS, COLOR_GLASS, with_arrow ? 0.15F : 0.3F));
    }
    if (with_arrow) {
        draw_chevron(canvas, vec_along(center, forward, 0.14F), forward, 0.28F, 0.13F, COLOR_WHITE);
    }
}

/* Whether the way over these stairs leads east or west: its nearest wall is north or south. */
static bool leads_across(const Grid *grid, Point at) {
    const int widest = 12;
    int open[2] = {0, 0};
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        Point next = at;
        for (int cells = 0; cells < widest && grid_move(grid, &next, direction) &&
                            grid_is(grid, grid_cell(grid, next), TERRAIN_WALKABLE);
             cells++) {
            open[direction % 2]++;
        }
    }
    return open[EAST] >= open[SOUTH];
}

void stop_draw(const Canvas *canvas, Vec center, Vec toward_road) {
    Vec along = vec_right(toward_road);
    draw_box(canvas, (Box){center, along, 0.96F, 0.9F, 0.16F, 0},
             color_mix(COLOR_YELLOW, COLOR_GROUND, 0.35F));
    draw_box(canvas, (Box){center, {1, 0}, 0.46F, 0.5F, 0.1F, 0}, COLOR_GLASS);
    draw_rounded(canvas, rect_around(vec_add(center, (Vec){0, -0.07F}), 0.32F, 0.2F), 0.04F,
                 COLOR_GROUND);
    for (int side = -1; side <= 1; side += 2) {
        draw_circle(canvas, vec_add(center, (Vec){0.12F * (float)side, 0.14F}), 0.045F,
                    COLOR_YELLOW);
        draw_circle(canvas, vec_add(center, (Vec){0.14F * (float)side, 0.27F}), 0.06F, COLOR_GLASS);
    }
}

static Vec toward_road(const Grid *grid, Point at) {
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        if (grid_is(grid, grid_beside(grid, at, direction), TERRAIN_LANE)) {
            return direction_vec(direction);
        }
    }
    return direction_vec(SOUTH);
}

/* In two passes: the `flat` one draws exits, stairs, stops and the shadows of trees, and the other
 * the trees. */
static void draw_fixtures(const Canvas *canvas, const Grid *grid, bool flat) {
    Area cells = visible_cells(canvas, grid, 1);
    for (Point at = cells.low; at.y <= cells.high.y; at.y++) {
        for (at.x = cells.low.x; at.x <= cells.high.x; at.x++) {
            char letter = grid->cells[grid_cell(grid, at)];
            if (letter == MAP_TREE) {
                tree_draw(canvas, cell_center(at), random_bits_at(at.x, at.y), flat);
            } else if (letter == MAP_EXIT && flat) {
                exit_draw(canvas, cell_center(at));
            } else if (letter == MAP_STAIRS && flat) {
                stairs_draw(canvas, cell_center(at), leads_across(grid, at) ? EAST : SOUTH, false);
            } else if (grid_is(grid, grid_cell(grid, at), TERRAIN_STAIRS) && flat) {
                stairs_draw(canvas, cell_center(at), stairs_direction(letter), true);
            } else if (letter == MAP_STOP && flat) {
                stop_draw(canvas, cell_center(at), toward_road(grid, at));
            }
        }
    }
}

static void draw_flat_cells(const Canvas *canvas, const Grid *grid) {
    static const Color colors[256] = {
        [MAP_GROUND] = COLOR_GROUND, [MAP_GRASS] = COLOR_GRASS,   [MAP_TREE] = COLOR_TREE,
        [MAP_WATER] = COLOR_WATER,   [MAP_EXIT] = COLOR_GREEN,    [MAP_STOP] = COLOR_YELLOW,
        [MAP_WALL] = 0xffb9b4b0U,    [MAP_STAIRS] = COLOR_STAIRS,
    };
    for (int y = canvas->clip.top; y < canvas->clip.bottom; y++) {
        for (int x = canvas->clip.left; x < canvas->clip.right; x++) {
            Vec point = canvas_from_pixel(canvas, (Vec){(float)x + 0.5F, (float)y + 0.5F});
            Color color = colors[letter_kind(letter_near(grid, (int)point.x, (int)point.y))];
            canvas_row(canvas, y)[x] = color ? color : COLOR_ASPHALT;
        }
    }
}

void terrain_draw(const Canvas *canvas, const World *world) {
    const Grid *grid = &world->scenario.grid;
    if (canvas->scale < DETAILED_CELL) {
        draw_flat_cells(canvas, grid);
        signs_paint_roads(canvas, world);
        return;
    }
    /* A game is seen from afar, and its rivers flow on under the bridges. */
    bool is_game = world->mayor;
    const Grid *ground = is_game ? &world->mayor->ground : grid;
    Region green = {ground, is_green, 0.4F, is_game};
    Region water = {ground, is_water, 0, is_game};
    draw_rect(canvas, canvas_visible(canvas), COLOR_GROUND);
    if (is_game) {
        region_draw_smooth(canvas, green, 0, COLOR_GRASS);
    } else {
        region_draw(canvas, green, 0, COLOR_GRASS_EDGE);
        region_draw(canvas, green, 0.06F, COLOR_GRASS);
    }
    region_draw_smooth(canvas, water, 0, COLOR_SHORE);
    region_draw_smooth(canvas, water, 0.1F, COLOR_SHALLOWS);
    region_draw_smooth(canvas, water, 0.25F, COLOR_WATER);
    roads_draw(canvas, world);
    signs_paint_roads(canvas, world);
    draw_fixtures(canvas, grid, true);
    buildings_draw(canvas, grid, !scenario_world(&world->scenario)->backdrop);
    draw_fixtures(canvas, grid, false);
}
