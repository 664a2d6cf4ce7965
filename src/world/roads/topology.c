#include "world/roads/topology.h"

#include <string.h>

/* A zebra takes its heading from the arrow in line with it: TURN_NONE passes each arrow's heading
 * forward, and TURN_BACK backward. */
static void direct_zebras(const Topology *topology, Turn side) {
    const Grid *grid = topology->grid;
    for (int i = 0; i < grid_size(grid); i++) {
        int cell = sided_cell(grid, i);
        Direction heading =
            grid_is(grid, cell, TERRAIN_LANE) ? letter_direction(grid->cells[cell]) : NO_DIRECTION;
        for (int next = cell; heading != NO_DIRECTION;) {
            next = grid_neighbor(grid, next, direction_turned(heading, side));
            if (next == NONE || grid->cells[next] != MAP_ZEBRA ||
                topology_heading(topology, next) != NO_DIRECTION) {
                break;
            }
            topology->network->headings[next] = (int8_t)heading;
        }
    }
}

/* Whether the lane on a cell heads that way, and has no road `beyond` it. */
static bool lane_stops(const Topology *topology, int cell, Direction heading, Direction beyond) {
    if (topology_heading(topology, cell) != heading) {
        return false;
    }
    int next = grid_neighbor(topology->grid, cell, beyond);
    int previous = grid_neighbor(topology->grid, cell, direction_turned(beyond, TURN_BACK));
    return next != NONE && !grid_is(topology->grid, next, TERRAIN_ROAD) &&
           grid_is(topology->grid, previous, TERRAIN_ROAD);
}

/* If a street ends at `outermost`, and toward `side` its lanes are followed by one that comes back,
 * bends their last cells that way. So a turning place is lane like any other, and needs no rules of
 * its own. */
static void turn_round(const Topology *topology, int outermost, Turn side) {
    const Grid *grid = topology->grid;
    Direction heading = topology_heading(topology, outermost);
    if (heading == NO_DIRECTION || !lane_stops(topology, outermost, heading, heading)) {
        return;
    }
    Direction across = direction_turned(heading, side);
    int outside = grid_neighbor(grid, outermost, direction_turned(across, TURN_BACK));
    if (topology_heading(topology, outside) == heading) {
        return;
    }
    int back = outermost;
    while (lane_stops(topology, back, heading, heading)) {
        back = grid_neighbor(grid, back, across);
    }
    if (lane_stops(topology, back, direction_turned(heading, TURN_BACK), heading)) {
        for (int cell = outermost; cell != back; cell = grid_neighbor(grid, cell, across)) {
            topology->network->headings[cell] = (int8_t)across;
        }
    }
}

static void make_turning_places(const Topology *topology) {
    const Grid *grid = topology->grid;
    for (int i = 0; i < grid_size(grid); i++) {
        turn_round(topology, sided_cell(grid, i), sided_turn(grid, TURN_LEFT));
        turn_round(topology, sided_cell(grid, i), sided_turn(grid, TURN_RIGHT));
    }
}

static bool leads_into(const Topology *topology, int from, Direction direction, int to) {
    if (grid_is(topology->grid, from, TERRAIN_JUNCTION)) {
        return from != to && (grid_is(topology->grid, to, TERRAIN_JUNCTION) ||
                              topology_heading(topology, to) == direction);
    }
    return topology_heading(topology, from) == direction &&
           topology_heading(topology, to) != direction_turned(direction, TURN_BACK);
}

static uint8_t find_entrances(const Topology *topology, int cell) {
    unsigned entrances = 0;
    unsigned from_the_side = 0;
    for (Direction i = EAST; i <= NORTH; i++) {
        Direction direction = sided_direction(topology->grid, i);
        Direction back = direction_turned(direction, TURN_BACK);
        int from = grid_neighbor(topology->grid, cell, back);
        if (leads_into(topology, from, direction, cell)) {
            entrances |= 1U << direction;
        } else if (grid_is(topology->grid, from, TERRAIN_JUNCTION) && from != cell &&
                   topology_heading(topology, cell) != back) {
            from_the_side = 1U << direction;
        }
    }
    /* A lane that begins beside a junction is a way out of it that bends at once. */
    return (uint8_t)(entrances ? entrances : from_the_side);
}

int topology_next(const Topology *topology, int cell, Direction direction) {
    int next = direction == NO_DIRECTION ? NONE : grid_neighbor(topology->grid, cell, direction);
    return next != NONE && (topology->entrances[next] & 1U << direction) ? next : NONE;
}

int topology_before(const Topology *topology, int cell) {
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        if (topology->entrances[cell] & 1U << direction) {
            return topology_previous(topology, cell, direction);
        }
    }
    return NONE;
}

int topology_after(const Topology *topology, int cell) {
    return topology_next(topology, cell, topology_heading(topology, cell));
}

bool topology_is_plain(const Topology *topology, int cell) {
    return topology_heading(topology, cell) != NO_DIRECTION && !topology->shared[cell];
}

LinkEnd topology_end(const Topology *topology, int last) {
    int after = topology_after(topology, last);
    if (after != NONE) {
        return topology->shared[after] ? END_JUNCTION : END_LOOP;
    }
    Direction heading = (Direction)topology->network->headings[last];
    return grid_neighbor(topology->grid, last, heading) == NONE ? END_EDGE : END_DEAD;
}

/* Makes the lane from `start` part of the junctions around it, if it is too short to wait on. */
static void share_if_short(const Topology *topology, int start, int longest_vehicle) {
    int end = start;
    int length = 0;
    for (; topology_is_plain(topology, end) && length < longest_vehicle; length++) {
        end = topology_after(topology, end);
    }
    if (length > 0 && length < longest_vehicle && end != NONE) {
        for (int cell = start; cell != end; cell = topology_after(topology, cell)) {
            topology->shared[cell] = true;
        }
    }
}

static void find_shared_cells(const Topology *topology, int longest_vehicle) {
    const Grid *grid = topology->grid;
    for (int cell = 0; cell < grid_size(grid); cell++) {
        bool junction = grid_is(grid, cell, TERRAIN_JUNCTION);
        if (junction || topology_heading(topology, cell) != NO_DIRECTION) {
            unsigned entrances = topology->entrances[cell] = find_entrances(topology, cell);
            bool merge = (entrances & (entrances - 1)) != 0;
            topology->shared[cell] = junction || merge;
        }
    }
    for (int i = 0; i < grid_size(grid); i++) {
        int cell = sided_cell(grid, i);
        int before = topology_is_plain(topology, cell) ? topology_before(topology, cell) : NONE;
        if (before != NONE && topology->shared[before]) {
            roundabout_share(topology, cell);
            share_if_short(topology, cell, longest_vehicle);
        }
    }
}

bool topology_create(Topology *topology, Network *network, const Grid *grid, int longest_vehicle,
                     RulesVersion rules) {
    size_t size = (size_t)grid_size(grid);
    *topology = (Topology){grid, network, calloc(size, 1), calloc(size, sizeof(bool))};
    network->headings = malloc(size);
    if (!topology->entrances || !topology->shared || !network->headings) {
        return false;
    }
    memset(network->headings, NO_DIRECTION, size);
    for (int cell = 0; cell < grid_size(grid); cell++) {
        if (grid_is(grid, cell, TERRAIN_ROAD)) {
            network->headings[cell] = (int8_t)letter_direction(grid->cells[cell]);
            network->road_cells++;
        }
    }
    direct_zebras(topology, TURN_NONE);
    direct_zebras(topology, TURN_BACK);
    if (rules_have(rules, RULES_TURNING_PLACES)) {
        make_turning_places(topology);
    }
    find_shared_cells(topology, longest_vehicle);
    return true;
}

void topology_destroy(Topology *topology) {
    free(topology->entrances);
    free(topology->shared);
}
