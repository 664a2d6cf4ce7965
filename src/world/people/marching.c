/* Travel times by Sethian's fast marching method. It is Dijkstra's algorithm with another way to
 * work out a cell from its neighbors: the time spreads like a wave, equally fast at any angle. With
 * sums of eight steps, a whole crowd would make for the same few lines. */
#include "world/people/distance.h"

#include <math.h>

/* Cells whose times are this close are taken in any order, which is much quicker than a heap and
 * hardly less exact. The ring reaches further ahead than the slowest cell takes. */
#define SPAN (DISTANCE_STRAIGHT / 8)
enum { BUCKETS = 4096 };

/* When a straight wave reaches a cell that takes `cost` to cross, if it has reached a neighbor at
 * `later`, and one at a right angle to that at `earlier`. By Pythagoras that is the t with
 * (t - earlier)^2 + (t - later)^2 = cost^2. */
static Distance arrival(Distance earlier, Distance later, Distance cost) {
    /* Without the lowest bits the squares fit a double, whose root is the same everywhere. */
    enum { DROPPED = 16 };
    int64_t lead = MIN(later - earlier, cost) >> DROPPED;
    int64_t crossing = cost >> DROPPED;
    Distance root = (Distance)sqrt((double)(2 * crossing * crossing - lead * lead)) << DROPPED;
    return MAX((earlier + later + root) / 2, later);
}

static bool enqueue(DistanceField *field, int cell, Distance time) {
    Wave *wave = &field->wave;
    int *bucket = &wave->buckets[time / SPAN % BUCKETS];
    if ((field->distances[cell] == DISTANCE_ENDLESS && !ARRAY_PUSH(&field->reached, cell)) ||
        !ARRAY_PUSH(&wave->entries, ((WaveEntry){cell, *bucket}))) {
        return false;
    }
    field->distances[cell] = time;
    *bucket = (int)wave->entries.count - 1;
    wave->waiting++;
    return true;
}

bool field_begin_march(DistanceField *field, const uint16_t *delays, const uint8_t *jams) {
    Wave *wave = &field->wave;
    field->delays = delays;
    field->jams = jams;
    wave->buckets = wave->buckets ? wave->buckets : malloc(BUCKETS * sizeof(int));
    wave->entries.count = wave->waiting = 0;
    wave->span = 0;
    bool ok = wave->buckets != NULL;
    for (int i = 0; ok && i < BUCKETS; i++) {
        wave->buckets[i] = NONE;
    }
    for (size_t i = 0; ok && i < field->reached.count; i++) {
        ok = enqueue(field, field->reached.items[i], 0);
    }
    return ok;
}

/* Passes a cell's time on to its four neighbors. No way leads over an exit. */
static bool march_from(DistanceField *field, int cell) {
    const Grid *grid = field->grid;
    const Point at = grid_point(grid, cell);
    const Distance now = field->distances[cell];
    const bool inside = area_contains(area_grown(grid_area(grid), -1), at);
    int cells[ALL_DIRECTIONS];
    Distance times[ALL_DIRECTIONS];
    for (Direction way = EAST; way <= NORTHEAST; way++) {
        cells[way] =
            inside ? cell + grid_cell(grid, direction_steps[way]) : grid_beside(grid, at, way);
        times[way] = cells[way] == NONE ? DISTANCE_ENDLESS : field->distances[cells[way]];
    }
    for (Direction way = EAST; way <= NORTH; way++) {
        int next = cells[way];
        if (times[way] <= now || !grid_is(grid, next, TERRAIN_WALKABLE) ||
            grid->cells[next] == MAP_EXIT) {
            continue;
        }
        Distance cost = (DISTANCE_STRAIGHT + field->delays[next] * DELAY_UNIT) *
                        (grid_is(grid, next, TERRAIN_STAIRS) ? STAIRS_SLOWNESS : 1);
        /* To the left and right of `next` lie the two diagonals beside this way. */
        Distance beside =
            MIN(times[SOUTHEAST + way], times[SOUTHEAST + direction_turned(way, TURN_LEFT)]);
        Distance time = (beside <= now ? arrival(beside, now, cost) : now + cost) +
                        field->jams[next] * DISTANCE_STRAIGHT;
        if (time < field->distances[next] && !enqueue(field, next, time)) {
            return false;
        }
    }
    return true;
}

/* It stops only between buckets, so the times do not depend on who asks first. */
bool field_march_to(DistanceField *field, int cell) {
    Wave *wave = &field->wave;
    for (; wave->waiting > 0 && wave->span <= field->distances[cell] / SPAN; wave->span++) {
        int *bucket = &wave->buckets[wave->span % BUCKETS];
        while (*bucket != NONE) {
            WaveEntry entry = wave->entries.items[*bucket];
            *bucket = entry.next;
            wave->waiting--;
            bool outdated = field->distances[entry.cell] / SPAN < wave->span;
            if (!outdated && !march_from(field, entry.cell)) {
                return false;
            }
        }
    }
    return true;
}
