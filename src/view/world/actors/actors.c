/* What all actors' drawing shares, and the traffic lights. */
#include "view/world/actors/actors.h"

#include "view/world/streetmap/atlas.h"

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

static const Color lamps[] = {[LIGHT_GREEN] = COLOR_LAMP_GREEN,
                              [LIGHT_AMBER] = COLOR_LAMP_AMBER,
                              [LIGHT_RED] = COLOR_LAMP_RED,
                              [LIGHT_RED_AMBER] = COLOR_LAMP_RED,
                              [LIGHT_ARROW] = COLOR_LAMP_RED};

/* The lit lamp can be told by its place as well as by its color. */
void signal_draw_head(const Canvas *canvas, Vec center, LightColor color) {
    Rect housing = rect_around(center, 0.4F, 0.94F);
    draw_shadow(canvas, rect_moved(housing, 0.08F, 0.1F), 0.18F, 0.12F, COLOR_CAST_SHADOW);
    draw_rounded(canvas, housing, 0.18F, COLOR_GLASS);
    for (LightColor lamp = LIGHT_GREEN; lamp <= LIGHT_RED; lamp++) {
        Vec at = {center.x, center.y + 0.28F * (1 - (float)lamp)};
        bool lit = lamp == color || (color == LIGHT_RED_AMBER && lamp != LIGHT_GREEN) ||
                   (color == LIGHT_ARROW && lamp == LIGHT_RED);
        draw_circle(canvas, at, lit ? 0.15F : 0.1F, lit ? lamps[lamp] : COLOR_BAR_RAISED);
    }
}

/* It goes ahead and then bends `across`, and is about a cell long. */
static void draw_green_arrow(const Canvas *canvas, Vec center, Vec forward, Vec across) {
    Vec bend = vec_along(vec_along(center, forward, 0.14F), across, -0.2F);
    Vec tip = vec_along(bend, across, 0.5F);
    draw_circle(canvas, center, 0.5F, COLOR_GLASS);
    draw_line(canvas, vec_along(bend, forward, -0.4F), bend, 0.13F, COLOR_LAMP_GREEN);
    draw_line(canvas, bend, tip, 0.13F, COLOR_LAMP_GREEN);
    draw_chevron(canvas, tip, across, 0.17F, 0.13F, COLOR_LAMP_GREEN);
}

/* How many lanes are drawn where one ends. Traffic does not use those that are very short. */
static int lanes_beside(const World *world, CellInfo cell) {
    const StreetMap *map = &world->scenario.streets;
    if (cell.street == NONE) {
        return cell.lane + 1;
    }
    const Street *street = &map->streets.items[cell.street];
    Vec ahead =
        vec_sub(map_point_vec(map->nodes.items[street->to].at), (Vec){cell.pose.x, cell.pose.y});
    bool is_forward = vec_dot(ahead, (Vec){cell.pose.dx, cell.pose.dy}) > 0;
    return MAX(is_forward ? street->lanes : street->back, cell.lane + 1);
}

/* A line across the lane, and a lamp by the lane at the curb. From afar there is only the line. */
static void draw_street_light(const Canvas *canvas, const World *world, LightInfo light) {
    Vec forward = road_forward(world, light.stop_cell);
    Vec line = vec_along(road_center(world, light.stop_cell), forward, 0.45F);
    if (!rect_contains(rect_inset(canvas_visible(canvas), -3, -3), line)) {
        return;
    }
    float thickness = MAX(0.1F, 2 / canvas->scale);
    Vec curb = curb_side(world, forward);
    CellInfo cell = query_cell(world, light.stop_cell);
    for (int lane = 0, lanes = lanes_beside(world, cell); lane < lanes - cell.lane; lane++) {
        Vec middle = vec_along(line, curb, -LANE_WIDTH * (float)lane);
        draw_box(canvas, (Box){middle, forward, thickness, 0.44F, 0.04F, 0}, lamps[light.color]);
    }
    if (canvas->scale < 2.5F * DETAILED_CELL || cell.lane > 0) {
        return;
    }
    float aside = 0.5F + 0.16F * fabsf(curb.y);
    Canvas head =
        canvas_zoomed(canvas, vec_along(vec_along(line, forward, -0.35F), curb, aside), 0.62F);
    signal_draw_head(&head, (Vec){0, 0}, light.color);
    if (light.color == LIGHT_ARROW) {
        draw_green_arrow(&head, vec_along((Vec){0, 0}, forward, -1.1F), forward,
                         (Vec){-curb.x, -curb.y});
    }
}

static void draw_light(const Canvas *canvas, const World *world, LightInfo light) {
    const Grid *grid = &world->scenario.grid;
    Point at = grid_point(grid, light.stop_cell);
    if (!rect_contains(rect_inset(canvas_visible(canvas), -2, -2), cell_center(at))) {
        return;
    }
    Direction heading = query_heading(world, light.stop_cell);
    Vec forward = direction_vec(heading);
    draw_box(canvas,
             (Box){vec_along(cell_center(at), forward, 0.5F), forward, 0.12F, 0.8F, 0.05F, 0},
             lamps[light.color]);
    Direction curb = direction_turned(heading, sided_turn(grid, TURN_RIGHT));
    if (!grid_is(grid, grid_beside(grid, at, curb), TERRAIN_ROAD)) {
        float aside = axis_of(heading) == AXIS_EAST_WEST ? 0.98F : 0.72F;
        signal_draw_head(canvas, vec_along(cell_center(at), direction_vec(curb), aside),
                         light.color);
        if (light.color == LIGHT_ARROW) {
            Vec beside =
                vec_along(vec_along(cell_center(at), direction_vec(curb), 0.98F), forward, -0.85F);
            Canvas lamp = canvas_zoomed(canvas, beside, 0.8F);
            draw_green_arrow(&lamp, (Vec){0, 0}, forward, direction_vec(direction_opposite(curb)));
        }
    }
}

void signals_draw(const Canvas *canvas, const World *world, int layer) {
    bool on_streets = scenario_is_street_map(&world->scenario);
    for (LightInfo light = {0};
         canvas->scale >= DETAILED_CELL && query_next_light(world, &light);) {
        int own = query_cell(world, light.stop_cell).layer;
        if (layer == NONE || MAX(own, 0) == layer) {
            (on_streets ? draw_street_light : draw_light)(canvas, world, light);
        }
    }
}
