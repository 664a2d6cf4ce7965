#include "world/roads/topology.h"

#include <string.h>

int topology_next_noted(const Topology *topology, int cell) {
    const Grid *grid = topology->grid;
    int first = cell == NONE ? 0 : sided_cell(grid, cell) + 1;
    const uint8_t *found = memchr(topology->noted + first, true, (size_t)(grid_size(grid) - first));
    return found ? sided_cell(grid, (int)(found - topology->noted)) : NONE;
}

/* A zebra takes its heading from the arrow in line with it: TURN_NONE passes an arrow's heading
 * forward, and TURN_BACK backward. */
static void direct_zebras(const Topology *topology, int cell, Turn side) {
    const Grid *grid = topology->grid;
    Direction heading = letter_direction(grid->cells[cell]);
    for (int next = cell; heading != NO_DIRECTION;) {
        next = grid_neighbor(grid, next, direction_turned(heading, side));
        if (next == NONE || grid->cells[next] != MAP_ZEBRA ||
            topology_heading(topology, next) != NO_DIRECTION) {
            break;
        }
        topology->network->headings[next] = (int8_t)heading;
    }
}

static void direct_zebras_ahead(const Topology *topology, int cell) {
    direct_zebras(topology, cell, TURN_NONE);
}

static void direct_zebras_behind(const Topology *topology, int cell) {
    direct_zebras(topology, cell, TURN_BACK);
}

/* Whether the lane on a cell heads that way, and has no road `beyond` it. */
static bool lane_stops(const Topology *topology, int cell, Direction heading, Direction beyond) {
    if (topology_heading(topology, cell) != heading) {
        return false;
    }
    int next = grid_neighbor(topology->grid, cell, beyond);
    return next != NONE && !grid_is(topology->grid, next, TERRAIN_ROAD) &&
           grid_is(topology->grid,
                   grid_neighbor(topology->grid, cell, direction_turned(beyond, TURN_BACK)),
                   TERRAIN_ROAD);
}

/* A lane stops at `outermost`. If those toward `side` do too, up to one that comes back, this bends
 * their last cells that way. So a turning place is lane like any other, and needs no rules of
 * its own. */
static bool turn_round(const Topology *topology, int outermost, Turn side) {
    const Grid *grid = topology->grid;
    Direction heading = topology_heading(topology, outermost);
    Direction across = direction_turned(heading, side);
    int outside = grid_neighbor(grid, outermost, direction_turned(across, TURN_BACK));
    if (topology_heading(topology, outside) == heading) {
        return false;
    }
    int back = outermost;
    for (int i = 0; i < MAX_TURNING_LANES && lane_stops(topology, back, heading, heading); i++) {
        back = grid_neighbor(grid, back, across);
    }
    bool turns = lane_stops(topology, back, direction_turned(heading, TURN_BACK), heading);
    for (int cell = outermost; turns && cell != back; cell = grid_neighbor(grid, cell, across)) {
        topology->network->headings[cell] = (int8_t)across;
    }
    return turns;
}

static void make_turning_place(const Topology *topology, int cell) {
    Direction heading = topology_heading(topology, cell);
    if (heading != NO_DIRECTION && lane_stops(topology, cell, heading, heading) &&
        !turn_round(topology, cell, sided_turn(topology->grid, TURN_LEFT))) {
        turn_round(topology, cell, sided_turn(topology->grid, TURN_RIGHT));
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
    return next != NONE && (topology->network->entrances[next] & 1U << direction) ? next : NONE;
}

int topology_before(const Topology *topology, int cell) {
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        if (topology->network->entrances[cell] & 1U << direction) {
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

static void share_merge_or_junction(const Topology *topology, int cell) {
    bool junction = grid_is(topology->grid, cell, TERRAIN_JUNCTION);
    if (junction || topology_heading(topology, cell) != NO_DIRECTION) {
        unsigned entrances = topology->network->entrances[cell] = find_entrances(topology, cell);
        bool merge = (entrances & (entrances - 1)) != 0;
        topology->shared[cell] = junction || merge;
    }
}

static void share_lane_beyond_junction(const Topology *topology, int cell) {
    int before = topology_is_plain(topology, cell) ? topology_before(topology, cell) : NONE;
    if (before != NONE && topology->shared[before]) {
        roundabout_share(topology, cell);
        share_if_short(topology, cell, topology->rules.longest_vehicle);
    }
}

static void for_each_road(const Topology *topology, void (*visit)(const Topology *, int cell)) {
    for (int cell = NONE; (cell = topology_next_noted(topology, cell)) != NONE;) {
        visit(topology, cell);
    }
}

void topology_survey(const Topology *topology) {
    const Grid *grid = topology->grid;
    for (int cell = 0; cell < grid_size(grid); cell++) {
        topology->network->headings[cell] = NO_DIRECTION;
        if (grid_is(grid, cell, TERRAIN_ROAD)) {
            topology->network->headings[cell] = (int8_t)letter_direction(grid->cells[cell]);
            topology_note(topology, cell);
        }
    }
    if (grid_find(grid, MAP_ZEBRA, 0) != NONE) {
        for_each_road(topology, direct_zebras_ahead);
        for_each_road(topology, direct_zebras_behind);
    }
    if (rules_have(topology->rules.version, RULES_TURNING_PLACES)) {
        for_each_road(topology, make_turning_place);
    }
    for_each_road(topology, share_merge_or_junction);
    for_each_road(topology, share_lane_beyond_junction);
}

bool topology_create(Topology *topology, Network *network, const Grid *grid, RoadRules rules) {
    size_t size = (size_t)grid_size(grid);
    *topology = (Topology){grid, network, rules, NULL, calloc(size, sizeof(bool)), calloc(size, 1)};
    network->headings = malloc(size);
    network->entrances = calloc(size, 1);
    return topology->shared && topology->noted && network->headings && network->entrances;
}

void topology_destroy(Topology *topology) {
    free(topology->shared);
    free(topology->noted);
}
