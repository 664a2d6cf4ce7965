/* Draws rooms that share their walls, and finds good places for doors. */
#include "world/editing/editing.h"

enum { SNAP = 2, WIDEST_DOOR = 6, MIN_ROOM = 4, THICKEST_WALL = 4 };

static bool is_wall(const Grid *grid, Point at) {
    return grid_letter(grid, at) == MAP_WALL;
}

static Direction right_of(Direction way) {
    return direction_turned(way, TURN_RIGHT);
}

/* How many cells lie beyond `at` before a wall or the map's edge. */
static int free_run(const Grid *grid, Point at, Direction way) {
    int run = 0;
    at = point_moved(at, way, 1);
    for (; grid_contains(grid, at) && !is_wall(grid, at); at = point_moved(at, way, 1)) {
        run++;
    }
    return run;
}

static bool sees_edge(const Grid *grid, Point at, Direction way) {
    return !is_wall(grid, at) && !is_wall(grid, point_moved(at, way, free_run(grid, at, way) + 1));
}

/* Through a door one may see the map's edge straight ahead, but hardly to the side as well. */
static bool leads_outdoors(const Grid *grid, Point door, Direction way) {
    Point beyond = point_moved(door, way, 1);
    return sees_edge(grid, beyond, way) &&
           (sees_edge(grid, beyond, right_of(way)) ||
            sees_edge(grid, beyond, direction_opposite(right_of(way))));
}

static bool is_thin_wall(const Grid *grid, Point at, Direction along) {
    return is_wall(grid, at) && !is_wall(grid, point_moved(at, right_of(along), 1)) &&
           !is_wall(grid, point_moved(at, right_of(along), -1));
}

/* Whether the cell lies in a short gap of a wall that runs `along`. If so, gives that gap. */
static bool find_doorway(const Grid *grid, Point at, Direction along, Area *gap) {
    int ahead = free_run(grid, at, along);
    int behind = free_run(grid, at, direction_opposite(along));
    Point first = point_moved(at, along, -behind - 1);
    Point last = point_moved(at, along, ahead + 1);
    *gap = area_between(point_moved(at, along, -behind), point_moved(at, along, ahead));
    return !is_wall(grid, at) && ahead + behind < WIDEST_DOOR && is_wall(grid, first) &&
           is_wall(grid, last) &&
           (is_thin_wall(grid, first, along) || is_thin_wall(grid, last, along));
}

/* One side of a box, which runs east or south. */
typedef struct Side {
    Point start;
    Direction along;
    int length;
} Side;

static Side side_of(Area box, Direction outward) {
    Point start = {outward == EAST ? box.high.x : box.low.x,
                   outward == SOUTH ? box.high.y : box.low.y};
    return outward == NORTH || outward == SOUTH ? (Side){start, EAST, box.high.x - box.low.x + 1}
                                                : (Side){start, SOUTH, box.high.y - box.low.y + 1};
}

static Area pushed_out(Area box, Direction outward, int cells) {
    Point *corner = outward == EAST || outward == SOUTH ? &box.high : &box.low;
    *corner = point_moved(*corner, outward, cells);
    return box;
}

static int count_walls(const Grid *grid, Side side) {
    int count = 0;
    for (int i = 0; i < side.length; i++) {
        count += is_wall(grid, point_moved(side.start, side.along, i));
    }
    return count;
}

static bool has_doorway(const Grid *grid, Side side) {
    bool has = false;
    for (int i = 0; !has && i < side.length; i++) {
        has = find_doorway(grid, point_moved(side.start, side.along, i), side.along, &(Area){0});
    }
    return has;
}

/* The walls on a side's line, also a little beyond its ends, where a neighbor's would be. */
static int count_in_line(const Grid *grid, Side side) {
    const int beyond = MIN_ROOM + SNAP;
    return count_walls(grid, (Side){point_moved(side.start, side.along, -beyond), side.along,
                                    side.length + 2 * beyond});
}

/* Moves a side into line with a wall just beside it. Walls that only cross it do not count. */
static Area snap_side(const Grid *grid, Area box, Direction outward) {
    Area best = box;
    int most = MAX(count_in_line(grid, side_of(box, outward)), MIN_ROOM);
    for (int shift = -SNAP; shift <= SNAP; shift++) {
        Area moved = pushed_out(box, outward, shift);
        int count = count_in_line(grid, side_of(moved, outward));
        if (count > most) {
            most = count;
            best = moved;
        }
    }
    return best;
}

/* A door is best into a corridor or hall, then into the open, and last into another room. In the
 * open, a corridor has it at an end, and a room at the top or bottom, as rooms mostly stand side by
 * side. */
static int door_score(const Grid *grid, Area box, Direction outward, Point door) {
    enum { RANK = 4 * MAX_CELLS };
    Side side = side_of(box, outward);
    Point beyond = point_moved(door, outward, 1);
    if (is_wall(grid, beyond) || is_wall(grid, point_moved(beyond, side.along, 1))) {
        return 0;
    }
    int depth = free_run(grid, door, outward);
    if (leads_outdoors(grid, door, outward)) {
        bool is_end = 5 * side.length < 2 * side_of(box, right_of(outward)).length;
        return (is_end ? 3 : side.along == EAST ? 2 : 1) * RANK + depth;
    }
    int extent =
        free_run(grid, beyond, side.along) + free_run(grid, beyond, direction_opposite(side.along));
    return (extent > side.length ? 4 * RANK : 1) + extent + depth;
}

Polyline room_plan(const Grid *grid, Point from, Point to) {
    Area box = area_between(from, to);
    for (Direction outward = EAST; outward <= NORTH; outward++) {
        box = snap_side(grid, box, outward);
    }
    if (MIN(box.high.x - box.low.x, box.high.y - box.low.y) + 1 < MIN_ROOM) {
        return (Polyline){0};
    }
    Polyline plan = {2, {box.low, box.high}};
    int best = 0;
    for (Direction outward = EAST; outward <= NORTH; outward++) {
        Side side = side_of(box, outward);
        /* Where a wall stands before the middle, a third of the way may do. */
        for (int parts = 2; parts <= 3; parts++) {
            Point door = point_moved(side.start, side.along, MAX(side.length / parts - 1, 1));
            int score = door_score(grid, box, outward, door);
            if (score > best) {
                best = score;
                plan.corners[2] = door;
                plan.count = has_doorway(grid, side) ? 2 : 3;
            }
        }
    }
    return plan;
}

/* Leaves the doorways open. An exit that no longer leads outdoors becomes a plain door. */
static void draw_side(Grid *grid, const Grid *old, Area box, Direction outward) {
    Side side = side_of(box, outward);
    for (int i = 0; i < side.length; i++) {
        Point at = point_moved(side.start, side.along, i);
        if (i == 0 || i + 1 == side.length || !find_doorway(old, at, side.along, &(Area){0})) {
            grid->cells[grid_cell(grid, at)] = MAP_WALL;
        } else if (grid_letter(old, at) == MAP_EXIT && !leads_outdoors(old, at, outward)) {
            grid->cells[grid_cell(grid, at)] = MAP_GROUND;
        }
    }
}

/* A room that lies along a part of a much longer side gets a door into it, as into a corridor. */
static void open_neighbors(Grid *grid, Area box, Direction outward) {
    Side side = side_of(box, outward);
    for (int i = 0; i < side.length; i++) {
        Point at = point_moved(side.start, side.along, i);
        Point beyond = point_moved(at, outward, 1);
        int run = is_wall(grid, beyond) ? free_run(grid, beyond, side.along) : 0;
        Point door = point_moved(at, side.along, run / 2);
        if (run >= MIN_ROOM && i + run + 1 < side.length && 3 * run < 2 * side.length &&
            room_around(grid, point_moved(door, outward, 1), &(Area){0}) &&
            !has_doorway(grid, (Side){at, side.along, run + 1})) {
            grid_fill(grid, (Area){door, point_moved(door, side.along, DOOR_WIDTH - 1)},
                      MAP_GROUND);
        }
    }
}

Direction room_door_side(const Polyline *plan) {
    Area box = area_between(plan->corners[0], plan->corners[1]);
    for (Direction outward = EAST; outward <= NORTH; outward++) {
        Side side = side_of(box, outward);
        Area fitting = {point_moved(side.start, side.along, 1),
                        point_moved(side.start, side.along, side.length - DOOR_WIDTH - 1)};
        if (area_contains(fitting, plan->corners[2])) {
            return outward;
        }
    }
    return NO_DIRECTION;
}

bool room_draw(Grid *grid, const Polyline *plan, Error *error) {
    Area box = area_between(plan->corners[0], plan->corners[1]);
    Grid old = {0};
    bool ok = grid_copy(&old, grid, error);
    for (Direction outward = EAST; ok && outward <= NORTH; outward++) {
        draw_side(grid, &old, box, outward);
        open_neighbors(grid, box, outward);
    }
    grid_destroy(&old);
    if (ok && plan->count > 2) {
        Direction outward = room_door_side(plan);
        Point door = plan->corners[2];
        grid_fill(grid,
                  (Area){door, point_moved(door, side_of(box, outward).along, DOOR_WIDTH - 1)},
                  leads_outdoors(grid, door, outward) ? MAP_EXIT : MAP_GROUND);
    }
    return ok;
}

/* As door_plan, for exactly that cell of a wall that runs `along`. */
static char plan_in_wall(const Grid *grid, Point at, Direction along, int dragged, Area *door) {
    if (find_doorway(grid, at, along, door)) {
        bool is_exit = grid_letter(grid, at) == MAP_EXIT;
        Direction way = dragged < 0 ? direction_opposite(along) : along;
        Point end = dragged < 0 ? door->low : door->high;
        while (abs(end.x - at.x + end.y - at.y) < abs(dragged) &&
               is_thin_wall(grid, point_moved(end, way, 1), along)) {
            end = point_moved(end, way, 1);
        }
        *door = area_including(*door, end);
        return is_exit == (dragged != 0) ? MAP_EXIT : MAP_GROUND;
    }
    int length = dragged == 0 ? DOOR_WIDTH : abs(dragged) + 1;
    if (!is_thin_wall(grid, at, along) ||
        (!is_wall(grid, point_moved(at, along, 1)) && !is_wall(grid, point_moved(at, along, -1)))) {
        return '\0';
    }
    Direction way = dragged < 0 ? direction_opposite(along) : along;
    way = is_thin_wall(grid, point_moved(at, way, 1), along) ? way : direction_opposite(way);
    Point end = at;
    for (int i = 1; i < length && is_thin_wall(grid, point_moved(end, way, 1), along); i++) {
        end = point_moved(end, way, 1);
    }
    *door = area_between(at, end);
    bool outer = leads_outdoors(grid, at, right_of(along)) ||
                 leads_outdoors(grid, at, direction_opposite(right_of(along)));
    return outer ? MAP_EXIT : MAP_GROUND;
}

/* The wall's cells in one line through `at`. */
static Area wall_through(const Grid *grid, Point at, Direction way) {
    Point first = at;
    Point last = at;
    while (is_wall(grid, point_moved(first, way, -1))) {
        first = point_moved(first, way, -1);
    }
    while (is_wall(grid, point_moved(last, way, 1))) {
        last = point_moved(last, way, 1);
    }
    return (Area){first, last};
}

/* A passage straight through, as wide as the drag. */
static char plan_in_thick_wall(const Grid *grid, Point from, Point to, Area *door) {
    Area row = wall_through(grid, from, EAST);
    Area column = wall_through(grid, from, SOUTH);
    int width = row.high.x - row.low.x + 1;
    int height = column.high.y - column.low.y + 1;
    if (!is_wall(grid, from) || MIN(width, height) > THICKEST_WALL || width == height) {
        return '\0';
    }
    Direction across = width < height ? EAST : SOUTH;
    Area cut = across == EAST ? row : column;
    Area wall = across == EAST ? column : row;
    if (across == EAST ? to.y == from.y : to.x == from.x) {
        to = (Point){from.x + DOOR_WIDTH - 1, from.y + DOOR_WIDTH - 1};
    }
    *door = area_including(
        cut, (Point){CLAMP(to.x, wall.low.x, wall.high.x), CLAMP(to.y, wall.low.y, wall.high.y)});
    bool outer = leads_outdoors(grid, cut.high, across) ||
                 leads_outdoors(grid, cut.low, direction_opposite(across));
    return outer ? MAP_EXIT : MAP_GROUND;
}

char door_plan(const Grid *grid, Point from, Point to, Area *door) {
    char letter = '\0';
    /* The cell itself first, and then its neighbors: a wall is hard to hit. */
    for (Direction miss = NO_DIRECTION; !letter && miss <= NORTH; miss++) {
        Point at = miss == NO_DIRECTION ? from : point_moved(from, miss, 1);
        for (Direction along = EAST; !letter && along <= SOUTH; along++) {
            int dragged = along == EAST ? to.x - from.x : to.y - from.y;
            if (grid_contains(grid, at)) {
                letter = plan_in_wall(grid, at, along, dragged, door);
            }
        }
    }
    if (!letter) {
        letter = plan_in_thick_wall(grid, from, to, door);
    }
    return letter;
}

bool room_around(const Grid *grid, Point at, Area *floor) {
    *floor = (Area){at, at};
    bool grows = !is_wall(grid, at);
    bool inside = grows;
    while (grows && inside) {
        grows = false;
        for (Direction outward = EAST; inside && outward <= NORTH; outward++) {
            Area larger = pushed_out(*floor, outward, 1);
            Side side = side_of(larger, outward);
            inside = grid_contains(grid, side.start);
            if (inside && count_walls(grid, side) == 0 &&
                !find_doorway(grid, side.start, side.along, &(Area){0})) {
                *floor = larger;
                grows = true;
            }
        }
    }
    return inside;
}
