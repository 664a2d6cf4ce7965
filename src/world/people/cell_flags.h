/* All that a usual step needs to know about a cell, in two bytes. A large crowd spends its time
 * waiting for memory, so it pays to look in one place only. */
#ifndef WORLD_PEOPLE_CELL_FLAGS_H
#define WORLD_PEOPLE_CELL_FLAGS_H

#include "world/grid.h"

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

#endif
