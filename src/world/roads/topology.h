/* The first half of compiling a map: which cell leads to which, and which cells are shared
 * between streams. Only the files that build a Network use it. */
#ifndef WORLD_ROADS_TOPOLOGY_H
#define WORLD_ROADS_TOPOLOGY_H

#include "world/roads/network.h"

enum { MAX_ROUNDABOUT_CELLS = 32, MAX_TURNING_LANES = 4 };

typedef struct Topology {
    const Grid *grid;
    Network *network;
    RoadRules rules;
    NetworkPatch *patch; /* or NULL */
    bool *shared;        /* by cell: part of a junction */
    uint8_t *noted;      /* by sided_cell: a junction, a link or a flaw may be found from it */
} Topology;

/* Makes room, also for the network's headings and entrances. False when memory runs out; call
 * topology_destroy either way. */
bool topology_create(Topology *topology, Network *network, const Grid *grid, RoadRules rules);
void topology_destroy(Topology *topology);

/* One of these two fills them in. The second is false when memory runs out. */
void topology_survey(const Topology *topology);
bool topology_patch(Topology *topology, NetworkPatch *patch);

static inline void topology_note(const Topology *topology, int cell) {
    topology->noted[sided_cell(topology->grid, cell)] = grid_is(topology->grid, cell, TERRAIN_ROAD);
}

/* Goes through the noted cells, row by row: give it NONE for the first, and it gives NONE after the
 * last. */
int topology_next_noted(const Topology *topology, int cell);

/* The number that the junction or the link on a cell had before the edit, if it is kept; or NONE.
 */
static inline int topology_kept_junction(const Topology *topology, int cell) {
    int old = topology->patch ? junction_at(topology->patch->old, cell) : NONE;
    return old == NONE || topology->patch->junctions[old] == NONE ? NONE : old;
}

static inline int topology_kept_link(const Topology *topology, int cell) {
    const NetworkPatch *patch = topology->patch;
    int old = patch ? slot_link(patch->old, patch->old->cell_slots[cell]) : NONE;
    return old == NONE || patch->links[old] == NONE ? NONE : old;
}

/* The cell that a vehicle reaches by leaving `cell` that way, or NONE if it cannot. */
int topology_next(const Topology *topology, int cell, Direction direction);

/* The cell that leads into `cell` by a step in `direction`, or NONE. */
static inline int topology_previous(const Topology *topology, int cell, Direction direction) {
    bool feeds = topology->network->entrances[cell] & 1U << direction;
    return feeds ? grid_neighbor(topology->grid, cell, direction_turned(direction, TURN_BACK))
                 : NONE;
}

/* For a lane cell that is not shared: the one cell that leads to it, and the one it leads to.
 * Either may be NONE. */
int topology_before(const Topology *topology, int cell);
int topology_after(const Topology *topology, int cell);

/* Whether the cell is a lane, and not shared. False for NONE. */
bool topology_is_plain(const Topology *topology, int cell);

/* What would end a link whose last cell this is. */
LinkEnd topology_end(const Topology *topology, int last);

/* Finds the paths across every junction, once the links are known. False when memory runs out. */
bool topology_paths(const Topology *topology);

/* If the lane at `start` is part of one, marks all its cells as shared. */
void roundabout_share(const Topology *topology, int start);

/* Once the paths are known, sets `circular` for the junctions that are nothing but a circle. */
void roundabouts_mark(Network *network, const Grid *grid);

/* Where a lane leads; NO_DIRECTION for any other cell, and for NONE. */
static inline Direction topology_heading(const Topology *topology, int cell) {
    return cell == NONE ? NO_DIRECTION : (Direction)topology->network->headings[cell];
}

#endif
