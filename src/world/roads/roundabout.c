/* Recognizes roundabouts. One is crossed as a single junction, so it cannot fill up, and those on
 * it go first. */
#include "world/roads/topology.h"

#include <string.h>

enum { MIN_ROUNDABOUT_CELLS = 8, MIN_ARM_LANES = 4 };

/* Follows the lane from `start`, straight across junction cells, and notes the way in `ring`.
 * Returns its length if it is a roundabout: a short circle without lights around an island that
 * no street crosses. Else 0. */
static int trace_roundabout(const Topology *topology, int start, int ring[MAX_ROUNDABOUT_CELLS]) {
    const Grid *grid = topology->grid;
    Direction heading = topology_heading(topology, start);
    int quarter_turns = 0;
    int roads_beside[] = {[TURN_RIGHT] = 0, [TURN_LEFT] = 0};
    int length = 0;
    for (int cell = start; length == 0 || cell != start;) {
        ring[length++] = cell;
        cell = topology_next(topology, cell, heading);
        if (cell == NONE || grid->cells[cell] == MAP_SIGNALS ||
            (cell != start && length == MAX_ROUNDABOUT_CELLS)) {
            return 0;
        }
        Direction next = topology_heading(topology, cell) == NO_DIRECTION
                             ? heading
                             : topology_heading(topology, cell);
        quarter_turns += (turn_between(heading, next) == TURN_RIGHT) -
                         (turn_between(heading, next) == TURN_LEFT);
        for (Turn side = TURN_RIGHT; side <= TURN_LEFT && next == heading; side += 2) {
            roads_beside[side] += grid_is(
                grid, grid_neighbor(grid, cell, direction_turned(heading, side)), TERRAIN_ROAD);
        }
        heading = next;
    }
    Turn inside = quarter_turns > 0 ? TURN_RIGHT : TURN_LEFT;
    bool has_arms = roads_beside[TURN_RIGHT + TURN_LEFT - inside] >= MIN_ARM_LANES;
    return abs(quarter_turns) == 4 && roads_beside[inside] == 0 && has_arms ? length : 0;
}

void roundabout_share(const Topology *topology, int start) {
    int ring[MAX_ROUNDABOUT_CELLS];
    for (int i = trace_roundabout(topology, start, ring); i > 0; i--) {
        topology->shared[ring[i - 1]] = true;
    }
}

/* Whether going back against `directions` passes every slot before it comes round. */
static bool is_one_circle(const Network *network, const Grid *grid, const Junction *junction,
                          const int8_t *directions) {
    int slot = junction->first;
    int length = 0;
    do {
        Direction back = direction_turned((Direction)directions[slot - junction->first], TURN_BACK);
        slot = network->cell_slots[grid_neighbor(grid, slot_cell(network, slot), back)];
    } while (++length < junction->size && slot != junction->first);
    return slot == junction->first && length == junction->size;
}

/* In a roundabout, each slot is reached from only one other. */
static bool is_circular(const Network *network, const Grid *grid, const Junction *junction) {
    int8_t directions[MAX_JUNCTION_CELLS];
    if (junction->signaled || junction->size < MIN_ROUNDABOUT_CELLS ||
        junction->size > MAX_JUNCTION_CELLS) {
        return false;
    }
    memset(directions, NO_DIRECTION, (size_t)junction->size);
    int reached = 0;
    for (int i = 0; i < junction->entry_count; i++) {
        const Link *entry = &network->links.items[junction->first_entry + i];
        for (int j = 0; j < entry->path_count; j++) {
            const Path *path = &network->paths.items[entry->first_path + j];
            for (int k = 1; k < path->length; k++) {
                PathStep step = network->steps.items[path->first + k];
                int8_t *known = &directions[step.slot - junction->first];
                if (*known != NO_DIRECTION && *known != step.direction) {
                    return false;
                }
                reached += *known == NO_DIRECTION;
                *known = (int8_t)step.direction;
            }
        }
    }
    return reached == junction->size && is_one_circle(network, grid, junction, directions);
}

void roundabouts_mark(Network *network, const Grid *grid) {
    for (size_t i = 0; i < network->junctions.count; i++) {
        network->junctions.items[i].circular =
            is_circular(network, grid, &network->junctions.items[i]);
    }
    for (size_t i = 0; i < network->paths.count; i++) {
        Path *path = &network->paths.items[i];
        path->circular = network->junctions.items[network->links.items[path->entry].to].circular;
    }
}
