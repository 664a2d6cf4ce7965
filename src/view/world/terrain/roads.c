/* Asphalt, curbs and what is painted on them. */
#include "view/world/terrain/terrain.h"

static const float LINE_WIDTH = 0.07F;
static const float CURB_WIDTH = 0.07F;
static const float TURNING_RADIUS = 1.3F;
static const float ISLAND_RADIUS = 0.24F;

static bool is_road(const Grid *grid, int x, int y) {
    /* Beyond the map, a road goes on only if it leads there. */
    char letter = letter_near(grid, x, y);
    Direction heading = letter_direction(letter);
    bool beside_map =
        heading != NO_DIRECTION && (axis_of(heading) == AXIS_EAST_WEST ? y < 0 || y >= grid->height
                                                                       : x < 0 || x >= grid->width);
    return letter_is(letter, TERRAIN_ROAD) && !beside_map;
}

static Direction heading_beside(const World *world, Point at, Direction direction) {
    const Grid *grid = &world->scenario.grid;
    Point next = point_moved(at, direction, 1);
    return grid_contains(grid, next) ? query_heading(world, grid_cell(grid, next)) : NO_DIRECTION;
}

/* The direction in which the lane comes into the cell. */
static Direction arrival_at(const World *world, Point at, Direction heading) {
    for (Turn turn = TURN_NONE; turn <= TURN_LEFT; turn++) {
        Direction arrival = direction_turned(heading, turn);
        if (turn != TURN_BACK &&
            heading_beside(world, at, direction_opposite(arrival)) == arrival) {
            return arrival;
        }
    }
    return heading;
}

static void draw_zebra(const Canvas *canvas, Vec center, Vec forward) {
    for (int stripe = -1; stripe <= 1; stripe++) {
        Vec middle = vec_along(center, vec_right(forward), (float)stripe / 3.15F);
        draw_box(canvas, (Box){middle, forward, 0.78F, 0.16F, 0.03F, 0}, COLOR_MARKING);
    }
}

/* A dash around the outside of a bend, if another lane runs around it. */
static void draw_bend(const Canvas *canvas, const World *world, Point at, Direction arrival,
                      Direction heading) {
    if (heading_beside(world, at, arrival) != NO_DIRECTION &&
        heading_beside(world, at, direction_opposite(heading)) != NO_DIRECTION) {
        Vec outward = vec_sub(direction_vec(arrival), direction_vec(heading));
        float middle = atan2f(outward.y, outward.x);
        for (int side = -1; side <= 1; side += 2) {
            float angle = middle + 0.4F * (float)side;
            draw_arc(canvas, vec_along(cell_center(at), outward, -0.5F), 1, angle - 0.16F,
                     angle + 0.16F, LINE_WIDTH, COLOR_MARKING);
        }
    }
}

static void draw_straight(const Canvas *canvas, const World *world, Point at, Direction heading) {
    Vec forward = direction_vec(heading);
    Direction inward = direction_turned(heading, sided_turn(&world->scenario.grid, TURN_LEFT));
    Direction beside = heading_beside(world, at, inward);
    Point other = point_moved(at, inward, 1);
    bool oncoming = beside == direction_opposite(heading);
    if ((beside == heading || (oncoming && heading <= SOUTH)) &&
        arrival_at(world, other, beside) == beside) {
        Vec edge = vec_along(cell_center(at), direction_vec(inward), 0.5F);
        float half = oncoming ? 0.18F : 0.08F;
        draw_line(canvas, vec_along(edge, forward, -half), vec_along(edge, forward, half),
                  LINE_WIDTH, COLOR_MARKING);
    }
    bool one_way = beside == NO_DIRECTION || beside == heading;
    if (one_way && (axis_of(heading) == AXIS_EAST_WEST ? at.x : at.y) % 5 == 2) {
        draw_chevron(canvas, vec_along(cell_center(at), forward, 0.08F), forward, 0.16F, LINE_WIDTH,
                     color_mix(COLOR_ASPHALT, COLOR_MARKING, 0.35F));
    }
}

/* Where a street ends, the last cell before the lane back leads across, unlike its arrow. This
 * gives the point that the vehicles drive round there. */
static bool find_turning_place(const World *world, Point at, Vec *pivot) {
    const Grid *grid = &world->scenario.grid;
    Direction across = query_heading(world, grid_cell(grid, at));
    if (across == NO_DIRECTION || across == letter_direction(grid_letter(grid, at))) {
        return false;
    }
    Direction back = heading_beside(world, at, across);
    if (back == NO_DIRECTION || axis_of(back) == axis_of(across) ||
        heading_beside(world, at, back) != direction_opposite(back)) {
        return false;
    }
    *pivot = vec_along(cell_center(at), vec_add(direction_vec(across), direction_vec(back)), 0.5F);
    return true;
}

/* The circle of road at each turning place, or the `island` in its middle. */
static void draw_turning_places(const Canvas *canvas, const World *world, bool island, float inset,
                                Color color) {
    const Grid *grid = &world->scenario.grid;
    Area cells = visible_cells(canvas, grid, 2);
    for (Point at = cells.low; at.y <= cells.high.y; at.y++) {
        for (at.x = cells.low.x; at.x <= cells.high.x; at.x++) {
            Vec pivot;
            if (!find_turning_place(world, at, &pivot)) {
                continue;
            }
            /* A street of several lanes is wide enough, and gets only the island. */
            Direction across = query_heading(world, grid_cell(grid, at));
            if (island || heading_beside(world, at, direction_opposite(across)) != across) {
                draw_circle(canvas, pivot, (island ? ISLAND_RADIUS : TURNING_RADIUS) - inset,
                            color);
            }
        }
    }
}

void roads_draw(const Canvas *canvas, const World *world) {
    const Grid *grid = &world->scenario.grid;
    Region road = {grid, is_road, 0.35F, true};
    region_draw(canvas, road, 0, COLOR_CURB);
    draw_turning_places(canvas, world, false, 0, COLOR_CURB);
    region_draw(canvas, road, CURB_WIDTH, COLOR_ASPHALT);
    draw_turning_places(canvas, world, false, CURB_WIDTH, COLOR_ASPHALT);
    Area cells = visible_cells(canvas, grid, 1);
    for (Point at = cells.low; at.y <= cells.high.y; at.y++) {
        for (at.x = cells.low.x; at.x <= cells.high.x; at.x++) {
            Direction heading = query_heading(world, grid_cell(grid, at));
            if (heading == NO_DIRECTION) {
                continue;
            }
            Direction arrival = arrival_at(world, at, heading);
            if (grid->cells[grid_cell(grid, at)] == MAP_ZEBRA) {
                Vec pivot;
                draw_zebra(
                    canvas, cell_center(at),
                    direction_vec(find_turning_place(world, at, &pivot) ? arrival : heading));
            } else if (arrival != heading) {
                draw_bend(canvas, world, at, arrival, heading);
            } else {
                draw_straight(canvas, world, at, heading);
            }
        }
    }
    draw_turning_places(canvas, world, true, 0, COLOR_CURB);
    draw_turning_places(canvas, world, true, CURB_WIDTH, COLOR_GRASS);
}

void lane_draw_stripe(const Canvas *canvas, const World *world, int from, int to, float width,
                      Color color) {
    Vec start = road_center(world, from);
    Vec end = road_center(world, to);
    bool across_the_wrap = world->scenario.grid.wrap && vec_length(vec_sub(end, start)) > 1.5F;
    draw_line(canvas, across_the_wrap ? end : start, end,
              MAX(width * lane_width(world), 2 / canvas->scale), color);
}
