/* The ground as people see it, and walking distances: eight directions, no cutting of corners,
 * across the wrap. */
#ifndef WORLD_PEOPLE_DISTANCE_H
#define WORLD_PEOPLE_DISTANCE_H

#include "base/heap.h"
#include "world/grid.h"

/* All that a usual step needs to know about a cell, in two bytes. A large crowd spends its time
 * waiting for memory, so it pays to look in one place only. */
typedef uint16_t CellFlags;

enum {
    /* Within a frame: a bit for each direction of a step by which someone wants to get here. */
    CELL_WANTED = (1 << ALL_DIRECTIONS) - 1,
    CELL_TAKEN = 1 << ALL_DIRECTIONS,
    /* Walkable, no zebra, exit or stairs, and not at the map's edge. This is only a shortcut: it
     * saves asking the map, which would give the same answers. */
    CELL_PLAIN = CELL_TAKEN << 1,
};

typedef struct FlagGrid {
    /* By cell. A zeroed margin lets one add any stride to any cell without a check. If that
     * leads to a plain cell, it is the true neighbor, because no edge is plain. */
    CellFlags *of;
    CellFlags *memory;           /* what was allocated, margins included */
    int strides[ALL_DIRECTIONS]; /* what a step in each direction adds to a cell's number */
    uint64_t map_fingerprint;    /* that CELL_PLAIN was marked for */
} FlagGrid;

/* In cells, with 32 fraction bits, so that sums are exact and the same everywhere. */
typedef int64_t Distance;

#define DISTANCE_STRAIGHT ((Distance)1 << 32)
#define DISTANCE_DIAGONAL INT64_C(6074001000) /* the square root of 2 */
#define DISTANCE_ENDLESS INT64_MAX

/* What a walker would go out of the way to avoid a cell that someone stands on. */
#define CROWD_DETOUR (4 * DISTANCE_STRAIGHT)

static inline Distance step_length(Direction direction) {
    return direction <= NORTH ? DISTANCE_STRAIGHT : DISTANCE_DIAGONAL;
}

/* Going down stairs takes this many times as long as level ground, and all stairs count so in every
 * distance. Going up, people have that percentage of their speed. */
enum { STAIRS_SLOWNESS = 2, UPSTAIRS_PERCENT = 42 };

static inline double distance_in_cells(Distance distance) {
    return (double)distance / (double)DISTANCE_STRAIGHT;
}

/* The cell one step from `from`, or NONE if the map does not let a person take that step. */
int walk_target(const Grid *grid, Point from, Direction direction);

/* The time that a crowd adds to a cell is counted in these parts of a step. */
#define DELAY_UNIT (DISTANCE_STRAIGHT / 1024)

/* The frontier of fast marching: a ring of buckets, each a linked list of the cells whose times lie
 * in one short span. Lists end at NONE. */
typedef struct WaveEntry {
    int cell, next;
} WaveEntry;

typedef struct Wave {
    int *buckets;
    ARRAY(WaveEntry) entries;
    size_t waiting; /* entries that are still in a bucket */
    int64_t span;   /* the number of the next one to be emptied */
} Wave;

/* The distance from cells to the nearest of some goals. It spreads outward only as far as it is
 * asked, so the work follows the distances and not the map's size. Zeroed, it is ready for
 * field_reset. */
typedef struct DistanceField {
    const Grid *grid;
    const CellFlags *crowded; /* by cell, or NULL: going through a taken one costs a detour */
    const uint8_t *jams;      /* by cell, or NULL: each counts as so many cells more */
    const uint16_t *delays;   /* by cell, or NULL: only a field of travel times has them */
    bool shuns_exits;         /* no way leads over an exit that is not a goal */
    Distance *distances; /* by cell: never too low, and exact for all nearer than one asked for */
    ARRAY(int) reached;
    Heap open; /* the frontier of Dijkstra's algorithm */
    Wave wave;
} DistanceField;

/* These are false when memory runs out. After the reset set `jams` and `shuns_exits` if wanted, add
 * all goals, and then ask. */
bool field_reset(DistanceField *field, const Grid *grid, const CellFlags *crowded);
bool field_add_goal(DistanceField *field, int cell);

/* A goal that counts as `distance` away already. */
bool field_add_start(DistanceField *field, int cell, Distance distance);

/* Resets the field, with every exit cell as a goal. It reads the map alone, so an overlay can keep
 * a field of its own: call this when the scenario's map_fingerprint changes, then field_reach. */
bool field_aim_at_exits(DistanceField *field, const Grid *grid);

/* Makes distances[cell] exact: DISTANCE_ENDLESS if there is no way. */
bool field_reach(DistanceField *field, int cell);

/* Makes all distances up to `limit` exact. */
bool field_spread(DistanceField *field, Distance limit);

/* Travel times (marching.c), which are false when memory runs out. After the goals are added, the
 * first takes the place of setting `jams`, and the second that of field_reach. */
bool field_begin_march(DistanceField *field, const uint16_t *delays, const uint8_t *jams);
bool field_march_to(DistanceField *field, int cell);

/* As walk_target, but also NONE for an exit that the field shuns. */
int field_step_target(const DistanceField *field, Point from, Direction direction);

/* What a step in `direction` onto `cell` costs. */
Distance field_step_cost(const DistanceField *field, int cell, Direction direction);

/* The straight step that lowers the distance most, or NO_DIRECTION if none lowers it. */
Direction field_downhill(const DistanceField *field, Point at);

void field_destroy(DistanceField *field);

#endif
