/* All that a usual step needs to know about a cell, in two bytes. A large crowd spends its time
 * waiting for memory, so it pays to look in one place only. */
#ifndef WORLD_PEOPLE_SPOT_H
#define WORLD_PEOPLE_SPOT_H

#include "world/grid.h"

typedef uint16_t Spot;

enum {
    /* Within a frame: a bit for each direction of a step by which someone wants to get here. */
    SPOT_WANTED = (1 << ALL_DIRECTIONS) - 1,
    SPOT_TAKEN = 1 << ALL_DIRECTIONS,
    /* Walkable, no zebra, exit or stairs, and not at the map's edge. This is only a shortcut: it
     * saves asking the map, which would give the same answers. */
    SPOT_PLAIN = SPOT_TAKEN << 1,
};

typedef struct Spots {
    /* By cell. A margin of empty spots lets one add any stride to any cell without a check. If that
     * leads to a plain spot, it is the true neighbor, because no edge is plain. */
    Spot *of;
    Spot *memory;
    int strides[ALL_DIRECTIONS];
    uint64_t map_fingerprint; /* that SPOT_PLAIN was marked for */
} Spots;

/* False when memory runs out. Call spots_destroy either way. */
bool spots_create(Spots *spots, const Grid *grid);
void spots_destroy(Spots *spots);

/* Brings SPOT_PLAIN up to date between two frames, if the map has changed. */
void spots_mark_plain(Spots *spots, const Grid *grid, uint64_t map_fingerprint);

#endif
