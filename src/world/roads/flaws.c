/* Finds the places where a street plan cannot work. Its helpers are false when memory runs out. */
#include "world/roads/topology.h"

#include "base/message.h"

static bool add_flaw(Network *network, FlawKind kind, int cell) {
    return ARRAY_PUSH(&network->flaws, (Flaw){kind, cell});
}

/* A lane may end if, over the lanes beside its last cell, drivers get to one that goes on. */
static bool ends_in_a_merge(const Topology *topology, int cell) {
    const Network *network = topology->network;
    for (Turn side = TURN_RIGHT; side <= TURN_LEFT && topology_is_plain(topology, cell);
         side += 2) {
        int slot = network->cell_slots[cell];
        do {
            slot = network_parallel_slot(network, topology->grid, slot, side);
            if (slot != NONE && topology_end(topology, slot_cell(network, slot)) != END_DEAD) {
                return true;
            }
        } while (slot != NONE && slot != network->cell_slots[cell]);
    }
    return false;
}

static bool find_lane_flaws(const Topology *topology) {
    const Grid *grid = topology->grid;
    Network *network = topology->network;
    bool ok = true;
    for (int cell = 0; ok && cell < grid_size(grid); cell++) {
        Direction heading = (Direction)network->headings[cell];
        if (heading == NO_DIRECTION) {
            ok = grid->cells[cell] != MAP_ZEBRA || add_flaw(network, FLAW_LOOSE_ZEBRA, cell);
        } else if (topology_end(topology, cell) == END_DEAD) {
            bool head_on = network->headings[grid_neighbor(grid, cell, heading)] != NO_DIRECTION;
            ok = (!head_on && ends_in_a_merge(topology, cell)) ||
                 add_flaw(network, head_on ? FLAW_HEAD_ON : FLAW_DEAD_END, cell);
        }
    }
    return ok;
}

static bool find_junction_flaws(Network *network) {
    bool ok = true;
    for (size_t i = 0; ok && i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        if (link->end == END_JUNCTION && link->path_count == 0) {
            const Junction *junction = &network->junctions.items[link->to];
            FlawKind kind = junction->size > MAX_JUNCTION_CELLS     ? FLAW_HUGE_JUNCTION
                            : junction_has_too_many_lanes(junction) ? FLAW_TOO_MANY_LANES
                                                                    : FLAW_NO_WAY_OUT;
            ok = add_flaw(network, kind, slot_cell(network, junction->first));
        }
    }
    return ok;
}

bool topology_flaws(const Topology *topology) {
    return find_lane_flaws(topology) && find_junction_flaws(topology->network);
}

void flaw_describe(Flaw flaw, const Grid *grid, Error *error) {
    static const char *const texts[] = {
        [FLAW_HEAD_ON] = N_("the lane at %d,%d meets another head-on; turn one of the arrows"),
        [FLAW_DEAD_END] = N_(
            "the lane at %d,%d leads nowhere; continue it, or end it beside a lane that goes on"),
        [FLAW_LOOSE_ZEBRA] =
            N_("the zebra at %d,%d is on no lane; put an arrow before or after it"),
        [FLAW_NO_WAY_OUT] =
            N_("the junction at %d,%d has no way out; add a lane that points away from it"),
        [FLAW_HUGE_JUNCTION] =
            N_("the junction at %d,%d has more than 1024 cells; split it with longer lanes"),
        [FLAW_TOO_MANY_LANES] = N_(
            "the junction at %d,%d has more than 64 lanes in or out; split it with longer lanes"),
    };
    Point at = grid_point(grid, flaw.cell);
    error_set(error, texts[flaw.kind], at.x, at.y);
}
