#include "view/world/terrain/signs.h"

#include "base/text.h"
#include "view/world/terrain/terrain.h"

static const Color SLOW_ASPHALT = 0xff7c7a80U;
static const Color BUS_ASPHALT = 0xff9a6864U;
static const Color PAVING = 0xffb3aca2U;

/* Cells smaller than this on the screen have no room for signs. */
static const float SIGNED_CELL = 8;

static int greenness(Color color) {
    return (int)(color >> 8 & 0xff);
}

/* Colors only the asphalt in a cell, by how dark each pixel is, so curbs and lines keep their
 * shape. */
static void tint(const Canvas *canvas, Point at, Color color) {
    PixelBox box = canvas_pixels(canvas, rect_around(cell_center(at), 1, 1));
    float range = (float)(greenness(COLOR_CURB) - greenness(COLOR_ASPHALT));
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *row = canvas_row(canvas, y);
        for (int x = box.left; x < box.right; x++) {
            float lightness = (float)(greenness(row[x]) - greenness(COLOR_ASPHALT)) / range;
            row[x] = color_mix(color, row[x], lightness);
        }
    }
}

/* Seen from the front, about one unit wide. */
static void draw_bus_symbol(const Canvas *canvas, Color color, Color ground) {
    draw_rounded(canvas, rect_around((Vec){0, -0.05F}, 0.9F, 0.9F), 0.2F, color);
    draw_rounded(canvas, rect_around((Vec){0, -0.17F}, 0.64F, 0.36F), 0.06F, ground);
    for (int side = -1; side <= 1; side += 2) {
        draw_circle(canvas, (Vec){0.24F * (float)side, 0.21F}, 0.08F, ground);
        draw_circle(canvas, (Vec){0.27F * (float)side, 0.44F}, 0.12F, color);
    }
}

/* Bends and turning places reach a little into the cells beside the road. */
static int owner_of_asphalt(const Canvas *canvas, const Grid *grid, Point at) {
    int cell = grid_cell(grid, at);
    for (Direction way = EAST; way <= NORTH && canvas->scale >= DETAILED_CELL; way++) {
        int beside = grid_beside(grid, at, way);
        if (!grid_is(grid, cell, TERRAIN_ROAD) && grid_is(grid, beside, TERRAIN_ROAD)) {
            cell = beside;
        }
    }
    return cell;
}

Color asphalt_color(StreetInfo street, Color usual) {
    return street.closed       ? PAVING
           : street.buses_only ? BUS_ASPHALT
           : street.limit > 0  ? SLOW_ASPHALT
                               : usual;
}

static void paint_cell(const Canvas *canvas, const World *world, Point at) {
    int cell = grid_cell(&world->scenario.grid, at);
    StreetInfo street = query_street(world, owner_of_asphalt(canvas, &world->scenario.grid, at));
    if (asphalt_color(street, 0)) {
        tint(canvas, at, asphalt_color(street, 0));
    }
    Direction heading = letter_direction(world->scenario.grid.cells[cell]);
    if (street.buses_only && heading != NO_DIRECTION && canvas->scale >= SIGNED_CELL &&
        (axis_of(heading) == AXIS_EAST_WEST ? at.x : at.y) % 5 == 0) {
        Canvas symbol = canvas_zoomed(canvas, cell_center(at), 0.46F);
        draw_bus_symbol(&symbol, color_mix(BUS_ASPHALT, COLOR_MARKING, 0.7F), BUS_ASPHALT);
    }
}

static void draw_barrier(const Canvas *canvas, Vec center, Vec forward) {
    Box board = {vec_along(center, forward, -0.3F), forward, 0.2F, 0.92F, 0.06F, 0};
    Box shadow = board;
    shadow.center = vec_add(board.center, (Vec){0.06F, 0.09F});
    shadow.blur = 0.12F;
    draw_box(canvas, shadow, COLOR_SHADOW);
    draw_box(canvas, board, COLOR_WHITE);
    for (int stripe = -1; stripe <= 1; stripe++) {
        Vec middle = vec_along(board.center, vec_right(forward), 0.36F * (float)stripe);
        draw_box(canvas, (Box){middle, forward, 0.2F, 0.2F, 0.03F, 0}, COLOR_RED);
    }
}

/* "Shark's teeth", which point at those who have to give way. */
static void draw_teeth(const Canvas *canvas, Vec center, Vec forward) {
    for (int tooth = -1; tooth <= 1; tooth++) {
        Vec base =
            vec_along(vec_along(center, forward, 0.48F), vec_right(forward), 0.28F * (float)tooth);
        draw_triangle(canvas, vec_along(base, vec_right(forward), -0.1F),
                      vec_along(base, vec_right(forward), 0.1F), vec_along(base, forward, -0.26F),
                      0.01F, COLOR_MARKING);
    }
}

void signs_paint_roads(const Canvas *canvas, const World *world) {
    const Grid *grid = &world->scenario.grid;
    if (!query_streets_fingerprint(world)) {
        return;
    }
    Area cells = visible_cells(canvas, grid, 1);
    bool on_grid = !scenario_is_street_map(&world->scenario);
    for (Point at = cells.low; on_grid && at.y <= cells.high.y; at.y++) {
        for (at.x = cells.low.x; at.x <= cells.high.x; at.x++) {
            paint_cell(canvas, world, at);
        }
    }
    for (SignInfo signs = {0}; canvas->scale >= DETAILED_CELL && query_next_signs(world, &signs);) {
        Canvas lane = canvas_zoomed(canvas, road_center(world, signs.cell), lane_width(world));
        Vec forward = road_forward(world, signs.cell);
        if (signs.kinds & 1U << SIGN_BARRIER) {
            draw_barrier(&lane, (Vec){0, 0}, forward);
        }
        if (signs.kinds & 1U << SIGN_GIVE_WAY &&
            !(on_grid && grid->cells[signs.cell] == MAP_ZEBRA)) {
            draw_teeth(&lane, vec_along((Vec){0, 0}, forward, on_grid ? 0 : 0.5F), forward);
        }
    }
}

static void draw_disc(const Canvas *face, Color rim, float inner, Color color) {
    draw_circle(face, (Vec){0, 0}, 1, rim);
    draw_circle(face, (Vec){0, 0}, inner, color);
}

static void draw_number(Ui *ui, Vec center, float radius, double limit) {
    char text[16];
    text_format(text, sizeof text, "%.0f", limit);
    float size = radius * (limit < 99.5 ? 1.0F : 0.74F);
    label(ui, rect_around(center, 4 * radius, 2 * radius),
          TEXT_STYLE(size, COLOR_INK, .bold = true, .align = ALIGN_CENTER), text);
}

void sign_draw(Ui *ui, SignKind kind, Vec center, float radius, double limit) {
    const Canvas unit = canvas_zoomed(&ui->canvas, center, radius);
    const Canvas *face = &unit;
    const Vec diagonal = vec_unit((Vec){1, -1});
    draw_shadow(face, rect_around((Vec){0.14F, 0.2F}, 1.7F, 1.7F), 0.85F, 0.35F, COLOR_SHADOW);
    switch (kind) {
    case SIGN_BARRIER:
    case SIGN_NO_ENTRY:
        draw_disc(face, COLOR_WHITE, 0.9F, COLOR_RED);
        draw_rounded(face, rect_around((Vec){0, 0}, 1.25F, 0.36F), 0.06F, COLOR_WHITE);
        break;
    case SIGN_BUS_LANE:
        draw_disc(face, COLOR_WHITE, 0.9F, COLOR_BLUE);
        draw_bus_symbol(face, COLOR_WHITE, COLOR_BLUE);
        break;
    case SIGN_LIMIT:
        draw_disc(face, COLOR_RED, 0.78F, COLOR_WHITE);
        draw_number(ui, center, radius, limit);
        break;
    case SIGN_LIMIT_ENDS:
        draw_disc(face, COLOR_FAINT, 0.92F, COLOR_WHITE);
        draw_box(face, (Box){{0, 0}, diagonal, 1.86F, 0.32F, 0.04F, 0}, COLOR_FAINT);
        break;
    case SIGN_PRIORITY:
        draw_box(face, (Box){{0, 0}, diagonal, 1.58F, 1.58F, 0.2F, 0}, COLOR_FAINT);
        draw_box(face, (Box){{0, 0}, diagonal, 1.46F, 1.46F, 0.16F, 0}, COLOR_WHITE);
        draw_box(face, (Box){{0, 0}, diagonal, 0.96F, 0.96F, 0.06F, 0}, COLOR_YELLOW);
        break;
    case SIGN_GIVE_WAY:
        draw_triangle(face, (Vec){-0.85F, -0.6F}, (Vec){0.85F, -0.6F}, (Vec){0, 0.85F}, 0.15F,
                      COLOR_RED);
        draw_triangle(face, (Vec){-0.54F, -0.43F}, (Vec){0.54F, -0.43F}, (Vec){0, 0.5F}, 0.02F,
                      COLOR_WHITE);
        break;
    case SIGN_KINDS:
        break;
    }
}

/* The last cell of road from `at` toward the curb. */
static Point find_curb(const World *world, Point at, Direction heading, Direction curb) {
    const Grid *grid = &world->scenario.grid;
    for (Point next = point_moved(at, curb, 1);
         grid_contains(grid, next) && query_heading(world, grid_cell(grid, next)) == heading;
         next = point_moved(at, curb, 1)) {
        at = next;
    }
    return at;
}

/* Several signs stand in a row, away from the junction's corner. */
static void draw_signpost(Ui *ui, const Camera *camera, const World *world, SignInfo signs) {
    const Grid *grid = &world->scenario.grid;
    Direction curb = direction_turned(signs.heading, sided_turn(grid, TURN_RIGHT));
    Vec at = scenario_is_street_map(&world->scenario)
                 ? road_center(world, signs.cell)
                 : cell_center(find_curb(world, grid_point(grid, signs.cell), signs.heading, curb));
    float lane = camera->cell * lane_width(world);
    float radius = roundf(CLAMP(0.3F * lane + 3.5F, 7, 24));
    float spacing = 2.15F * radius;
    Vec forward = road_forward(world, signs.cell);
    Vec center =
        vec_along(camera_to_screen(camera, at), curb_side(world, forward), lane / 2 + radius + 1);
    center = vec_along(center, forward, signs.at_junction ? spacing : 0);
    if (signs.kinds >> SIGN_PRIORITY) {
        forward = (Vec){-forward.x, -forward.y};
    }
    for (SignKind kind = SIGN_KINDS - 1; kind > SIGN_BARRIER; kind--) {
        if (signs.kinds & 1U << kind &&
            rect_contains(rect_inset(camera->rect, -spacing, -spacing), center)) {
            sign_draw(ui, kind, center, radius, signs.limit);
            center = vec_along(center, forward, spacing);
        }
    }
}

void signs_draw(Ui *ui, const Camera *camera, const World *world) {
    for (SignInfo signs = {0}; camera->cell >= SIGNED_CELL && query_next_signs(world, &signs);) {
        /* Every street of a street map has a limit, so none ends there. */
        signs.kinds &= scenario_is_street_map(&world->scenario) ? ~(1U << SIGN_LIMIT_ENDS) : ~0U;
        if (query_cell(world, signs.cell).lane == 0) {
            draw_signpost(ui, camera, world, signs);
        }
    }
}
