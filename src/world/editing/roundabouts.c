/* Draws roundabouts, and keeps them joined to their roads. A ring is the box of a short one-way
 * circle; what lies within it is its island. */
#include "world/editing/editing.h"

enum { MAX_RING_CELLS = 32 };

static bool is_road(const Grid *grid, Point at) {
    return letter_is(grid_letter(grid, at), TERRAIN_ROAD);
}

/* A ring's cells in the order of travel. */
typedef struct RoundaboutRing {
    Area box;
    Turn inward;
    int count;
    Point cells[MAX_RING_CELLS];
    Direction headings[MAX_RING_CELLS];
} RoundaboutRing;

static bool is_corner(const RoundaboutRing *ring, int i) {
    return ring->headings[i] != ring->headings[(i + ring->count - 1) % ring->count];
}

/* A two-way road that goes round a block has a second lane beside most of its sides. */
static bool is_two_way(const Grid *grid, const RoundaboutRing *ring) {
    bool doubled[STRAIGHT_DIRECTIONS] = {0};
    for (int i = 0; i < ring->count; i++) {
        Direction way = ring->headings[i];
        Direction right = direction_turned(way, TURN_RIGHT);
        for (int side = -1; side <= 1 && !is_corner(ring, i); side += 2) {
            char beside = grid_letter(grid, point_moved(ring->cells[i], right, side));
            doubled[way] |= letter_direction(beside) == direction_opposite(way);
        }
    }
    return doubled[EAST] + doubled[SOUTH] + doubled[WEST] + doubled[NORTH] > 2;
}

/* Follows the arrows from `start`, straight across junctions, and tells if they make a ring. */
static bool trace_ring(const Grid *grid, Point start, RoundaboutRing *ring) {
    Direction heading = letter_direction(grid_letter(grid, start));
    if (heading == NO_DIRECTION) {
        return false;
    }
    int turns[STRAIGHT_DIRECTIONS] = {0};
    Point at = start;
    *ring = (RoundaboutRing){.box = {start, start}};
    do {
        if (!is_road(grid, at) || ring->count == MAX_RING_CELLS) {
            return false;
        }
        ring->cells[ring->count] = at;
        ring->headings[ring->count++] = heading;
        ring->box = area_including(ring->box, at);
        at = point_moved(at, heading, 1);
        Direction next = letter_direction(grid_letter(grid, at));
        next = next == NO_DIRECTION ? heading : next;
        turns[turn_between(heading, next)]++;
        heading = next;
    } while (!points_equal(at, start));
    ring->inward = turns[TURN_LEFT] ? TURN_LEFT : TURN_RIGHT;
    Area island = area_grown(ring->box, -1);
    return turns[ring->inward] == 4 && turns[TURN_NONE] == ring->count - 4 &&
           island.low.x <= island.high.x && island.low.y <= island.high.y &&
           !is_two_way(grid, ring);
}

/* Clears the island of roads, and makes a junction wherever a road meets a side of the ring. */
static void join_ring(Grid *grid, const RoundaboutRing *ring) {
    Area island = area_grown(ring->box, -1);
    for (Point at = island.low; at.y <= island.high.y; at.y++) {
        for (at.x = island.low.x; at.x <= island.high.x; at.x++) {
            if (is_road(grid, at)) {
                grid->cells[grid_cell(grid, at)] = MAP_GRASS;
            }
        }
    }
    for (int i = 0; i < ring->count; i++) {
        Direction way = ring->headings[i];
        Direction outward = direction_opposite(direction_turned(way, ring->inward));
        char *letter = &grid->cells[grid_cell(grid, ring->cells[i])];
        if (!is_corner(ring, i) && is_road(grid, point_moved(ring->cells[i], outward, 1))) {
            *letter = MAP_JUNCTION;
        } else if (*letter != MAP_ZEBRA) {
            *letter = direction_letter(way);
        }
    }
}

/* Goes through the rings that have a cell in or near the area, each perhaps several times. Begin
 * with `*place` at 0. */
static bool next_ring(const Grid *grid, Area area, int *place, RoundaboutRing *ring) {
    Area near = area_grown(area, 2);
    int width = near.high.x - near.low.x + 1;
    while (near.low.y + *place / width <= near.high.y) {
        Point at = {near.low.x + *place % width, near.low.y + *place / width};
        ++*place;
        if (trace_ring(grid, at, ring)) {
            return true;
        }
    }
    return false;
}

bool roundabouts_join(Grid *grid, const Polyline *course) {
    bool any = false;
    for (int i = 1; i < course->count; i++) {
        Area leg = area_between(course->corners[i - 1], course->corners[i]);
        RoundaboutRing ring;
        for (int place = 0; next_ring(grid, leg, &place, &ring);) {
            join_ring(grid, &ring);
            any = true;
        }
    }
    return any;
}

static bool is_between(int value, int low, int high) {
    return value >= low && value <= high;
}

void roundabouts_aim(const Grid *grid, Point *from, Point *to) {
    Area drag = area_between(*from, *to);
    RoundaboutRing ring;
    for (int place = 0; next_ring(grid, drag, &place, &ring);) {
        Point low = {ring.box.low.x - 1, ring.box.low.y - 1}; /* a road reaches down and right */
        Point high = ring.box.high;
        Point middle = {(ring.box.low.x + high.x) / 2, (ring.box.low.y + high.y) / 2};
        Area reach = {{low.x - 1, low.y - 1}, {high.x + 1, high.y + 1}};
        *from = area_contains(reach, *from) ? middle : *from;
        *to = area_contains(reach, *to) ? middle : *to;
        if (is_between(from->y, low.y, high.y) && is_between(to->y, low.y, high.y)) {
            from->y = to->y = middle.y;
        } else if (is_between(from->x, low.x, high.x) && is_between(to->x, low.x, high.x)) {
            from->x = to->x = middle.x;
        }
    }
}

Area roundabout_area(Point block) {
    return area_grown((Area){block, {block.x + 1, block.y + 1}}, 2);
}

void roundabout_draw(Grid *grid, Area area) {
    RoundaboutRing ring = {.box = area, .inward = sided_turn(grid, TURN_LEFT)};
    grid_fill(grid, ring.box, MAP_GRASS);
    Point at = ring.box.low;
    Direction way = grid->keeps_left ? EAST : SOUTH;
    do {
        ring.cells[ring.count] = at;
        ring.headings[ring.count++] = way;
        at = point_moved(at, way, 1);
        if (!area_contains(ring.box, point_moved(at, way, 1))) {
            way = direction_turned(way, ring.inward);
        }
    } while (!points_equal(at, ring.box.low));
    join_ring(grid, &ring);
}
