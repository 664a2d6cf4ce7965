#include "world/scripts/targets.h"

#include <string.h>

enum { BITS = 64 }; /* in one item of Target.bits */

static bool is_member(const Target *target, int cell) {
    return target->bits[cell / BITS] >> cell % BITS & 1;
}

static bool same_cells(const CellArray *a, const CellArray *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

bool target_renew(Target *target, const Grid *grid, const FlagGrid *flags, uint64_t map_fingerprint,
                  CellArray *members) {
    if (!target->bits) {
        target->bits = calloc((size_t)grid_size(grid) / BITS + 1, sizeof *target->bits);
    } else if (target->map_fingerprint == map_fingerprint &&
               same_cells(&target->members, members)) {
        return true;
    }
    if (!target->bits) {
        return false;
    }
    CellArray old = target->members;
    for (size_t i = 0; i < old.count; i++) {
        target->bits[old.items[i] / BITS] = 0;
    }
    for (size_t i = 0; i < members->count; i++) {
        target->bits[members->items[i] / BITS] |= UINT64_C(1) << members->items[i] % BITS;
    }
    while (target->queue.count > 0) {
        target->ways[target->queue.items[--target->queue.count]] = (Way){0};
    }
    target->searched = 0;
    target->grid = grid;
    target->flags = flags;
    target->map_fingerprint = map_fingerprint;
    target->members = *members;
    *members = old;
    return true;
}

/* The members on the cells from `first` up to but without `end`. */
static int count_between(const Target *target, int first, int end) {
    int count = 0;
    for (int item = first / BITS; item * BITS < end; item++) {
        uint64_t bits = target->bits[item];
        bits &= item == first / BITS ? UINT64_MAX << first % BITS : UINT64_MAX;
        bits &= item == end / BITS ? ~(UINT64_MAX << end % BITS) : UINT64_MAX;
        count += __builtin_popcountll(bits);
    }
    return count;
}

/* Consecutive columns or rows. Where the edges are joined they may run on past the last. */
typedef struct Interval {
    int first, count;
} Interval;

static Interval interval_around(int middle, int64_t reach, int size, bool wraps) {
    int cells = (int)MIN(reach, size);
    if (wraps) {
        return (Interval){middle - cells + (middle < cells ? size : 0), MIN(2 * cells + 1, size)};
    }
    int first = MAX(middle - cells, 0);
    return (Interval){first, MIN(middle + cells + 1, size) - first};
}

int target_count_near(const Target *target, Point at, int64_t reach) {
    const Grid *grid = target->grid;
    Interval across = interval_around(at.x, reach, grid->width, grid->wrap & WRAP_X);
    Interval down = interval_around(at.y, reach, grid->height, grid->wrap & WRAP_Y);
    int end = across.first + across.count;
    int count = -is_member(target, grid_cell(grid, at));
    for (int y = down.first; y < down.first + down.count; y++) {
        int row = (y < grid->height ? y : y - grid->height) * grid->width;
        count += count_between(target, row + across.first, row + MIN(end, grid->width));
        count += end > grid->width ? count_between(target, row, row + end - grid->width) : 0;
    }
    return count;
}

Way target_way(const Target *target, int cell, int own) {
    const Way *ways = &target->ways[(size_t)cell * WAYS_PER_CELL];
    return ways[ways[0].goal == own];
}

/* Notes a way, unless the cell has one to the same member or has all that it keeps. */
static inline void offer_way(Target *target, int cell, Way way) {
    int index = cell * WAYS_PER_CELL;
    const Way *known = &target->ways[index];
    if (known[0].cells == 0 || (known[1].cells == 0 && known[0].goal != way.goal)) {
        index += known[0].cells > 0;
        target->ways[index] = way;
        target->queue.items[target->queue.count++] = index;
    }
}

static bool start_search(Target *target) {
    if (!target->ways) {
        target->ways = calloc((size_t)grid_size(target->grid), WAYS_PER_CELL * sizeof(Way));
    }
    bool ok = target->ways && ARRAY_RESERVE(&target->queue, target->members.count);
    for (size_t i = 0; ok && i < target->members.count; i++) {
        offer_way(target, target->members.items[i], (Way){target->members.items[i], 1});
    }
    return ok;
}

/* Makes a way one step longer in every direction. None leads over an exit, where it would end. */
static void extend_way(Target *target, int index) {
    const Grid *grid = target->grid;
    int cell = index / WAYS_PER_CELL;
    Way way = {target->ways[index].goal, target->ways[index].cells + 1};
    CellFlags around = CELL_PLAIN;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        around &= target->flags->of[cell + target->flags->strides[direction]];
    }
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int next = around ? cell + target->flags->strides[direction]
                          : walk_target(grid, grid_point(grid, cell), direction);
        if (around || (next != NONE && grid->cells[next] != MAP_EXIT)) {
            offer_way(target, next, way);
        }
    }
}

bool target_search(Target *target, int cell) {
    if (target->queue.count == 0 && !start_search(target)) {
        return false;
    }
    bool is_alone = target->members.count == 1 && is_member(target, cell);
    while (!is_alone && target_way(target, cell, cell).cells == 0 &&
           target->searched < target->queue.count) {
        size_t needed = target->queue.count + ALL_DIRECTIONS;
        if (needed > target->queue.capacity && !ARRAY_RESERVE(&target->queue, needed)) {
            return false;
        }
        extend_way(target, target->queue.items[target->searched++]);
    }
    return true;
}

void target_destroy(Target *target) {
    ARRAY_FREE(&target->members);
    free(target->bits);
    free(target->ways);
    ARRAY_FREE(&target->queue);
    *target = (Target){0};
}
