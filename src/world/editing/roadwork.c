#include "world/editing/editing.h"

#include "base/array.h"

/* A cell of a new lane. `out` is NO_DIRECTION at its end, and `in` at its start. */
typedef struct LaneCell {
    Point at;
    Direction in, out;
} LaneCell;

typedef ARRAY(LaneCell) LaneCellArray;

/* Where traffic that is heading each way enters a block of 2 by 2 cells, if it keeps right. */
static const Point block_entries[STRAIGHT_DIRECTIONS] = {
    [EAST] = {0, 1}, [SOUTH] = {0, 0}, [WEST] = {1, 0}, [NORTH] = {1, 1}};

static Direction toward(Point from, Point to) {
    return to.x > from.x ? EAST : to.x < from.x ? WEST : to.y > from.y ? SOUTH : NORTH;
}

static Point entry_of(const Grid *grid, Point block, Direction heading) {
    Point entry = block_entries[sided_direction(grid, heading)];
    return (Point){block.x + (grid->keeps_left ? 1 - entry.x : entry.x), block.y + entry.y};
}

static Point exit_of(const Grid *grid, Point block, Direction heading) {
    return point_moved(entry_of(grid, block, heading), heading, 1);
}

/* Where the lane that comes in heading one way meets the one that leaves heading another. */
static Point corner_of(const Grid *grid, Point block, Direction in, Direction out) {
    Point first = entry_of(grid, block, in);
    Point second = entry_of(grid, block, out);
    return direction_steps[in].x ? (Point){second.x, first.y} : (Point){first.x, second.y};
}

/* The direction of a lane cell. A zebra has that of the arrows in line with it. */
static Direction heading_of(const Grid *grid, int cell) {
    for (int i = 0; cell != NONE && grid->cells[cell] == MAP_ZEBRA && i < ALL_DIRECTIONS; i++) {
        Direction heading = sided_direction(grid, (Direction)(i % STRAIGHT_DIRECTIONS));
        int next = cell;
        do {
            next = grid_neighbor(grid, next,
                                 i < STRAIGHT_DIRECTIONS ? direction_opposite(heading) : heading);
        } while (next != NONE && next != cell && grid->cells[next] == MAP_ZEBRA);
        if (next != NONE && letter_direction(grid->cells[next]) == heading) {
            return heading;
        }
    }
    return cell == NONE ? NO_DIRECTION : letter_direction(grid->cells[cell]);
}

/* Appends every cell along the course. */
static bool trace(const Polyline *course, LaneCellArray *cells) {
    LaneCell piece = {course->corners[0], NO_DIRECTION, NO_DIRECTION};
    for (int i = 1; i < course->count; i++) {
        while (!points_equal(piece.at, course->corners[i])) {
            piece.out = toward(piece.at, course->corners[i]);
            if (!ARRAY_PUSH(cells, piece)) {
                return false;
            }
            piece = (LaneCell){point_moved(piece.at, piece.out, 1), piece.out, NO_DIRECTION};
        }
    }
    return piece.in == NO_DIRECTION || ARRAY_PUSH(cells, piece);
}

/* The course of one of a two-way road's lanes. */
static Polyline lane_of(const Grid *grid, const Polyline *road, bool backward) {
    Polyline along = *road;
    int last = road->count - 1;
    for (int i = 0; backward && i <= last; i++) {
        along.corners[i] = road->corners[last - i];
    }
    Polyline lane = along;
    const Point *at = along.corners;
    lane.corners[0] = entry_of(grid, at[0], toward(at[0], at[1]));
    for (int i = 1; i < last; i++) {
        lane.corners[i] =
            corner_of(grid, at[i], toward(at[i - 1], at[i]), toward(at[i], at[i + 1]));
    }
    lane.corners[last] = exit_of(grid, at[last], toward(at[last - 1], at[last]));
    return lane;
}

/* A cell with more than one way in or out is a junction. */
static char letter_for(const Grid *old, const bool *is_new, LaneCell piece) {
    int cell = grid_cell(old, piece.at);
    Direction heading = piece.out == NO_DIRECTION ? piece.in : piece.out;
    Direction before = heading_of(old, cell);
    bool turns = piece.in != NO_DIRECTION && piece.in != heading;
    if ((before == heading && !turns) || grid_is(old, cell, TERRAIN_JUNCTION)) {
        return old->cells[cell];
    }
    int ways_in = piece.in != NO_DIRECTION;
    for (Direction way = EAST; way <= NORTH; way++) {
        int from = grid_neighbor(old, cell, direction_opposite(way));
        ways_in +=
            way != direction_opposite(heading) && heading_of(old, from) == way && !is_new[from];
    }
    int next = before == NO_DIRECTION ? NONE : grid_neighbor(old, cell, before);
    bool leads_on = grid_is(old, next, TERRAIN_ROAD) && !is_new[next] && before != heading &&
                    before != direction_opposite(heading);
    if (ways_in > 1 || (leads_on && piece.out != NO_DIRECTION)) {
        return MAP_JUNCTION;
    }
    return direction_letter(leads_on ? before : heading);
}

/* Whether a two-way road leaves the block on that side. */
static bool has_arm(const Grid *grid, Point block, Direction side) {
    return heading_of(grid, grid_beside(grid, exit_of(grid, block, side), side)) == side &&
           heading_of(grid, grid_beside(grid, entry_of(grid, block, direction_opposite(side)),
                                        side)) == direction_opposite(side);
}

static void bend_lane(Grid *grid, Point block, Direction in, Direction out) {
    grid->cells[grid_cell(grid, entry_of(grid, block, in))] = direction_letter(in);
    grid->cells[grid_cell(grid, corner_of(grid, block, in, out))] = direction_letter(out);
    grid->cells[grid_cell(grid, exit_of(grid, block, out))] = direction_letter(out);
}

/* Three or four roads make a junction of the whole block, and two that end there make a bend. */
static void tidy_block(Grid *grid, Point block, bool at_an_end) {
    Direction arms[STRAIGHT_DIRECTIONS];
    int count = 0;
    char letter = MAP_JUNCTION;
    bool by_junction = false;
    for (Direction side = EAST; side <= NORTH; side++) {
        arms[count] = side;
        count += has_arm(grid, block, side);
        if (grid->cells[grid_cell(grid, entry_of(grid, block, side))] == MAP_SIGNALS) {
            letter = MAP_SIGNALS;
        }
        by_junction |=
            grid_is(grid, grid_beside(grid, exit_of(grid, block, side), side), TERRAIN_ROAD) &&
            !has_arm(grid, block, side);
    }
    for (Direction side = EAST; count > 2 && side <= NORTH; side++) {
        grid->cells[grid_cell(grid, entry_of(grid, block, side))] = letter;
    }
    if (count == 2 && at_an_end && !by_junction && arms[0] != direction_opposite(arms[1])) {
        bend_lane(grid, block, direction_opposite(arms[0]), arms[1]);
        bend_lane(grid, block, direction_opposite(arms[1]), arms[0]);
    }
}

/* All letters are chosen by the old map, before any is written. False when memory runs out. */
static bool lay(Grid *grid, const LaneCellArray *cells) {
    bool *is_new = calloc((size_t)grid_size(grid), sizeof(bool));
    char *letters = malloc(cells->count + 1);
    bool ok = is_new && letters;
    for (size_t i = 0; ok && i < cells->count; i++) {
        is_new[grid_cell(grid, cells->items[i].at)] = true;
    }
    for (size_t i = 0; ok && i < cells->count; i++) {
        letters[i] = letter_for(grid, is_new, cells->items[i]);
    }
    for (size_t i = 0; ok && i < cells->count; i++) {
        grid->cells[grid_cell(grid, cells->items[i].at)] = letters[i];
    }
    free(letters);
    free(is_new);
    return ok;
}

bool roadwork_draw(Grid *grid, const Polyline *course, bool two_way, Error *error) {
    LaneCellArray middle = {0};
    LaneCellArray lanes = {0};
    bool ok = trace(course, &middle);
    for (int side = 0; ok && two_way && side < 2; side++) {
        Polyline lane = lane_of(grid, course, side);
        ok = trace(&lane, &lanes);
    }
    ok = ok && lay(grid, two_way ? &lanes : &middle);
    for (size_t i = 0; ok && two_way && i < middle.count; i++) {
        tidy_block(grid, middle.items[i].at, i == 0 || i + 1 == middle.count);
    }
    ARRAY_FREE(&middle);
    ARRAY_FREE(&lanes);
    return ok || FAIL_NO_MEMORY(error);
}

/* How well a 2 by 2 block matches the road under it. Junctions and bends score a little higher. */
static int fit_score(const Grid *grid, Point block) {
    int score = 0;
    for (Direction side = EAST; side <= NORTH; side++) {
        int cell = grid_cell(grid, entry_of(grid, block, side));
        score += 8 * grid_is(grid, cell, TERRAIN_ROAD) + grid_is(grid, cell, TERRAIN_JUNCTION) +
                 (has_arm(grid, block, side) &&
                  has_arm(grid, block, direction_turned(side, TURN_RIGHT)));
    }
    return score;
}

static Point snap(const Grid *grid, Point at) {
    Point best = {MIN(at.x, grid->width - 2), MIN(at.y, grid->height - 2)};
    for (Direction side = EAST; side <= NORTH; side++) {
        Point block = {CLAMP(at.x - block_entries[side].x, 0, grid->width - 2),
                       CLAMP(at.y - block_entries[side].y, 0, grid->height - 2)};
        best = fit_score(grid, block) > fit_score(grid, best) ? block : best;
    }
    return best;
}

/* A drag that is off by one cell is meant to be straight. The end that is on a road stays put. */
static void straighten(int *from, int *to, bool keep_end) {
    if (abs(*from - *to) == 1) {
        *from = *to = keep_end ? *to : *from;
    }
}

Polyline roadwork_plan(const Grid *grid, Point from, Point to, bool two_way) {
    bool keep_end = !grid_is(grid, grid_cell(grid, from), TERRAIN_ROAD) &&
                    grid_is(grid, grid_cell(grid, to), TERRAIN_ROAD);
    if (two_way && (grid->width < 2 || grid->height < 2)) {
        return (Polyline){0};
    }
    if (two_way) {
        from = snap(grid, from);
        to = snap(grid, to);
        roundabouts_aim(grid, &from, &to);
    }
    bool across_first = abs(to.x - from.x) >= abs(to.y - from.y);
    straighten(across_first ? &from.y : &from.x, across_first ? &to.y : &to.x, keep_end);
    if (from.x == to.x || from.y == to.y) {
        return (Polyline){points_equal(from, to) ? 0 : 2, {from, to}};
    }
    /* A bend on a road would lay one leg along that road, which is seldom what the drag means. */
    const Point bends[] = {{from.x, to.y}, {to.x, from.y}};
    bool takes_other = grid_is(grid, grid_cell(grid, bends[across_first]), TERRAIN_ROAD) &&
                       !grid_is(grid, grid_cell(grid, bends[!across_first]), TERRAIN_ROAD);
    return (Polyline){3, {from, bends[across_first != takes_other], to}};
}

Point roadwork_plan_roundabout(const Grid *grid, Point at) {
    const int reach = 2;
    if (grid->width < 2 || grid->height < 2) {
        return at;
    }
    Point best = snap(grid, at);
    for (int y = MAX(at.y - reach - 1, 0); y <= MIN(at.y + reach, grid->height - 2); y++) {
        for (int x = MAX(at.x - reach - 1, 0); x <= MIN(at.x + reach, grid->width - 2); x++) {
            best = fit_score(grid, (Point){x, y}) > fit_score(grid, best) ? (Point){x, y} : best;
        }
    }
    /* A click on a roundabout means that one, and not a second that overlaps it. */
    Point same = best;
    roundabouts_aim(grid, &best, &same);
    return best;
}

static Point last_lane(const Grid *grid, Point at, Direction way) {
    Grid unwrapped = *grid;
    unwrapped.wrap = WRAP_NONE;
    for (;;) {
        Direction heading = heading_of(grid, grid_beside(&unwrapped, at, way));
        if (heading == NO_DIRECTION || heading == way || heading == direction_opposite(way)) {
            return at;
        }
        at = point_moved(at, way, 1);
    }
}

Area roadwork_across(const Grid *grid, Point at) {
    Direction heading = heading_of(grid, grid_cell(grid, at));
    Direction way = heading == EAST || heading == WEST ? SOUTH : EAST;
    return heading == NO_DIRECTION
               ? (Area){at, at}
               : (Area){last_lane(grid, at, direction_opposite(way)), last_lane(grid, at, way)};
}
