/* The gaps, doors and exits that the user has pointed at. A finger is not exact, so each mark goes
 * to the gap or the wall that is near it. */
#include "input/picture/plan.h"

#include <stdlib.h>

/* In cells. */
enum { DOOR_WIDTH = 2, EXIT_WIDTH = 3, WIDE_DOOR = 6, WIDEST_EXIT = 11, WIDEST_GAP = 16 };
enum { THICKEST_WALL = 6 };

static bool is_wall(const Grid *map, Point at) {
    return grid_letter(map, at) == MAP_WALL;
}

static void put(Grid *map, Point at, char letter) {
    if (area_contains(grid_area(map), at)) {
        map->cells[grid_cell(map, at)] = letter;
    }
}

/* A line from one cell of wall to another. */
typedef struct Gap {
    Point from, to;
} Gap;

static int gap_steps(Gap gap) {
    return MAX(abs(gap.to.x - gap.from.x), abs(gap.to.y - gap.from.y));
}

static Point gap_cell(Gap gap, int step) {
    double share = (double)step / gap_steps(gap);
    Position from = position_of(gap.from);
    return position_point((Position){from.x + share * (gap.to.x - gap.from.x),
                                     from.y + share * (gap.to.y - gap.from.y)});
}

/* Its length, and more the farther it passes from `at`; endless if that is not between its ends. */
static double gap_cost(const Grid *map, Gap gap, Position at) {
    Position a = {gap.from.x + 0.5 - at.x, gap.from.y + 0.5 - at.y};
    Position b = {gap.to.x + 0.5 - at.x, gap.to.y + 0.5 - at.y};
    bool is_open = gap_steps(gap) > 1 && a.x * b.x + a.y * b.y < 0;
    for (int step = 1; is_open && step < gap_steps(gap); step++) {
        is_open = !is_wall(map, gap_cell(gap, step));
    }
    double length = position_distance(a, b);
    return is_open ? length + 2 * fabs(a.x * b.y - a.y * b.x) / length : INFINITY;
}

static bool fill_gap(Grid *map, Position at, int widest, char letter) {
    Point walls[(2 * WIDEST_GAP + 1) * (2 * WIDEST_GAP + 1)];
    int count = 0;
    Area near = area_grown((Area){position_point(at), position_point(at)}, widest);
    for (Point cell = near.low; cell.y <= near.high.y; cell.y++) {
        for (cell.x = near.low.x; cell.x <= near.high.x; cell.x++) {
            walls[count] = cell;
            count += is_wall(map, cell);
        }
    }
    Gap best = {0};
    double least = widest + 1;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            Gap gap = {walls[i], walls[j]};
            double cost = gap_steps(gap) < least ? gap_cost(map, gap, at) : INFINITY;
            best = cost < least ? gap : best;
            least = MIN(least, cost);
        }
    }
    for (int step = 1; step < gap_steps(best); step++) {
        put(map, gap_cell(best, step), letter);
    }
    return gap_steps(best) > 0;
}

/* How many cells of wall lie in a row from `at` on; it stops counting after the thickest. */
static int wall_depth(const Grid *map, Point at, Direction way) {
    int depth = 0;
    while (depth <= THICKEST_WALL && is_wall(map, point_moved(at, way, depth))) {
        depth++;
    }
    return depth;
}

static int wall_thickness(const Grid *map, Point at, Direction way) {
    return wall_depth(map, at, way) + wall_depth(map, at, direction_turned(way, TURN_BACK)) - 1;
}

/* Cuts one cell's width through the wall at or just beyond `at`, unless it runs on that way. */
static bool cut_lane(Grid *map, Point at, Direction through, int thickest, char letter) {
    Direction back = direction_turned(through, TURN_BACK);
    Point ahead = point_moved(at, through, 1);
    at = is_wall(map, at) ? at : is_wall(map, ahead) ? ahead : point_moved(at, back, 1);
    if (!is_wall(map, at) || wall_thickness(map, at, through) > thickest) {
        return false;
    }
    for (at = point_moved(at, back, wall_depth(map, at, back) - 1); is_wall(map, at);) {
        put(map, at, letter);
        at = point_moved(at, through, 1);
    }
    return true;
}

static void cut_wall(Grid *map, Point at, int width, char letter) {
    Direction through =
        wall_thickness(map, at, EAST) < wall_thickness(map, at, SOUTH) ? EAST : SOUTH;
    Direction along = direction_turned(through, TURN_RIGHT);
    int thickest = MIN(wall_thickness(map, at, through) + 1, THICKEST_WALL);
    int cut = cut_lane(map, at, through, thickest, letter);
    int reach[] = {0, 0}; /* to either side, in turn */
    for (int turn = 0; cut > 0 && cut < width && turn < 2 * width; turn++) {
        Point lane = point_moved(at, along, (turn % 2 ? -1 : 1) * (reach[turn % 2] + 1));
        bool has_cut = cut_lane(map, lane, through, thickest, letter);
        reach[turn % 2] += has_cut;
        cut += has_cut;
    }
}

static bool find_wall(const Grid *map, Position at, double reach, Point *wall) {
    Area near = area_grown((Area){position_point(at), position_point(at)}, (int)ceil(reach));
    bool found = false;
    for (Point cell = near.low; cell.y <= near.high.y; cell.y++) {
        for (cell.x = near.low.x; cell.x <= near.high.x; cell.x++) {
            if (is_wall(map, cell) && position_distance(position_of(cell), at) < reach) {
                reach = position_distance(position_of(cell), at);
                *wall = cell;
                found = true;
            }
        }
    }
    return found;
}

/* In a gap, or else through a wall, or else on the open floor, along the map's nearer edge. */
static void put_exit(Grid *map, Position at) {
    Point cell = position_point(at);
    Point wall;
    bool is_at_wall = find_wall(map, at, 1.3, &wall);
    if (!is_wall(map, cell) && fill_gap(map, at, is_at_wall ? WIDE_DOOR : WIDEST_EXIT, MAP_EXIT)) {
        return;
    }
    if (is_at_wall) {
        cut_wall(map, wall, EXIT_WIDTH, MAP_EXIT);
        return;
    }
    bool upright = MIN(at.x, map->width - at.x) < MIN(at.y, map->height - at.y);
    for (int step = -EXIT_WIDTH / 2; step <= EXIT_WIDTH / 2; step++) {
        Point part = point_moved(cell, upright ? SOUTH : EAST, step);
        put(map, part, is_wall(map, part) ? MAP_WALL : MAP_EXIT);
    }
}

static void put_door(Grid *map, Position at) {
    Point wall;
    if (find_wall(map, at, 2, &wall)) {
        cut_wall(map, wall, DOOR_WIDTH, MAP_GROUND);
    }
}

static void put_wall(Grid *map, Position at) {
    fill_gap(map, at, WIDEST_GAP, MAP_WALL);
}

static void put_each(Grid *map, const PlanFrame *frame, const PointArray *pixels,
                     void (*put_one)(Grid *map, Position at)) {
    for (size_t i = 0; i < pixels->count; i++) {
        if (area_contains(grid_area(map), frame_cell(frame, pixels->items[i]))) {
            put_one(map, frame_to_map(frame, position_of(pixels->items[i])));
        }
    }
}

void plan_apply_marks(Grid *map, const PlanFrame *frame, const Section *keys) {
    put_each(map, frame, &keys->walls_at, put_wall);
    put_each(map, frame, &keys->exits_at, put_exit);
    put_each(map, frame, &keys->doors_at, put_door);
}
