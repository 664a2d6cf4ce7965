/* Numbers the junctions and links of a map whose topology is known, and lists its flaws. The
 * helpers are false when memory runs out. */
#include "world/roads/topology.h"

#include <string.h>

/* On a street map, X,Y may miss a lane or a junction by so many cells. */
enum { LANE_REACH = 4, JUNCTION_REACH = 2 };

static bool add_slot(Network *network, int cell, int owner) {
    if (cell != NONE) {
        network->cell_slots[cell] = (int)network->slots.count;
    }
    return ARRAY_PUSH(&network->slots, (Slot){cell, owner});
}

static bool copy_slots(Network *network, const Slot *old, int count, int owner) {
    if (!ARRAY_RESERVE(&network->slots, network->slots.count + (size_t)count)) {
        return false;
    }
    int first = (int)network->slots.count;
    Slot *slots = &network->slots.items[first];
    int *cell_slots = network->cell_slots;
    for (int i = 0; i < count; i++) {
        int cell = old[i].cell;
        slots[i] = (Slot){cell, owner};
        cell_slots[cell] = first + i;
    }
    network->slots.count += (size_t)count;
    return true;
}

/* Floods out from `start`; the new slots serve as the queue. */
static bool flood_junction(const Topology *topology, int start, int number) {
    Network *network = topology->network;
    int first = (int)network->slots.count;
    bool ok = add_slot(network, start, number);
    for (int slot = first; ok && slot < (int)network->slots.count; slot++) {
        int cell = slot_cell(network, slot);
        for (int i = 0; ok && i < 2 * STRAIGHT_DIRECTIONS; i++) {
            Direction direction = sided_direction(topology->grid, (Direction)(i / 2));
            int other = i % 2 ? topology_previous(topology, cell, direction)
                              : topology_next(topology, cell, direction);
            if (other != NONE && topology->shared[other] && network->cell_slots[other] == NONE) {
                ok = add_slot(network, other, number);
            }
        }
    }
    return ok;
}

static bool add_junction(const Topology *topology, int start) {
    Network *network = topology->network;
    int number = (int)network->junctions.count;
    Junction junction = {.first = (int)network->slots.count};
    int kept = topology_kept_junction(topology, start);
    bool ok;
    if (kept == NONE) {
        ok = flood_junction(topology, start, number);
    } else {
        const Network *old = topology->patch->old;
        Junction same = old->junctions.items[kept];
        topology->patch->junctions[kept] = number;
        ok = copy_slots(network, &old->slots.items[same.first], same.size, number);
    }
    for (int slot = junction.first; slot < (int)network->slots.count; slot++) {
        junction.size++;
        junction.signaled |= topology->grid->cells[slot_cell(network, slot)] == MAP_SIGNALS;
    }
    network->has_lights |= junction.signaled;
    return ok && ARRAY_PUSH(&network->junctions, junction);
}

static bool has_lane_beside(const Topology *topology, int cell, Turn side) {
    Direction heading = topology_heading(topology, cell);
    int other = grid_neighbor(topology->grid, cell, direction_turned(heading, side));
    return other != cell && topology_heading(topology, other) == heading &&
           !topology->shared[other];
}

/* Gives slots to the whole lane that `member` is a cell of. */
static bool trace_link(const Topology *topology, int member, Link *link) {
    Network *network = topology->network;
    int start = member;
    int before = topology_before(topology, start);
    for (; topology_is_plain(topology, before) && before != member;
         before = topology_before(topology, start)) {
        start = before;
    }
    int cell = before == member ? member : start;
    for (; topology_is_plain(topology, cell) && network->cell_slots[cell] == NONE; link->length++) {
        if (!add_slot(network, cell, (int)network->links.count)) {
            return false;
        }
        link->has_parallel |= has_lane_beside(topology, cell, TURN_RIGHT) ||
                              has_lane_beside(topology, cell, TURN_LEFT);
        cell = topology_after(topology, cell);
    }
    return true;
}

/* Where a link begins and ends. */
static void find_ends(const Topology *topology, Link *link) {
    const Network *network = topology->network;
    int last = slot_cell(network, link_last(link));
    link->end = (int8_t)topology_end(topology, last);
    link->heading = network->headings[last];
    link->from = junction_at(network, topology_before(topology, slot_cell(network, link->first)));
    link->to = junction_at(network, topology_after(topology, last));
}

static int kept_number(const NetworkPatch *patch, int junction) {
    return junction == NONE ? NONE : patch->junctions[junction];
}

static bool copy_link(const Topology *topology, int kept, Link *link) {
    NetworkPatch *patch = topology->patch;
    const Link *same = &patch->old->links.items[kept];
    int number = patch->links[kept] = (int)topology->network->links.count;
    link->length = same->length;
    link->has_parallel = same->has_parallel;
    link->end = same->end;
    link->heading = same->heading;
    link->from = kept_number(patch, same->from);
    link->to = kept_number(patch, same->to);
    return copy_slots(topology->network, &patch->old->slots.items[same->first], same->length,
                      number);
}

/* Adds the link that `member` is a cell of. */
static bool add_link(const Topology *topology, int member) {
    Network *network = topology->network;
    Link link = {.first = (int)network->slots.count, .from = NONE};
    int kept = topology_kept_link(topology, member);
    if (!(kept == NONE ? trace_link(topology, member, &link) : copy_link(topology, kept, &link))) {
        return false;
    }
    if (link.from == NONE || link.to == NONE) { /* else it lies between two kept junctions */
        find_ends(topology, &link);
    }
    if (link.from != NONE) {
        Junction *from = &network->junctions.items[link.from];
        from->exit_count = (uint8_t)MIN(from->exit_count + 1, MAX_JUNCTION_LANES + 1);
    }
    network->has_parallel |= link.has_parallel;
    return add_slot(network, NONE, (int)network->links.count) && ARRAY_PUSH(&network->links, link);
}

static bool add_entries(const Topology *topology, Junction *junction) {
    Network *network = topology->network;
    junction->first_entry = (int)network->links.count;
    for (int slot = junction->first; slot < junction->first + junction->size; slot++) {
        for (Direction direction = EAST; direction <= NORTH; direction++) {
            int from = topology_previous(topology, slot_cell(network, slot),
                                         sided_direction(topology->grid, direction));
            if (topology_is_plain(topology, from) && !add_link(topology, from)) {
                return false;
            }
        }
    }
    junction->entry_count = (int)network->links.count - junction->first_entry;
    return true;
}

static bool add_junctions_and_links(const Topology *topology) {
    Network *network = topology->network;
    bool ok = true;
    for (int cell = NONE; ok && (cell = topology_next_noted(topology, cell)) != NONE;) {
        ok = !topology->shared[cell] || network->cell_slots[cell] != NONE ||
             add_junction(topology, cell);
    }
    network->junction_slots = (int)network->slots.count;
    for (size_t i = 0; ok && i < network->junctions.count; i++) {
        ok = add_entries(topology, &network->junctions.items[i]);
    }
    for (int cell = NONE; ok && (cell = topology_next_noted(topology, cell)) != NONE;) {
        ok = !topology_is_plain(topology, cell) || network->cell_slots[cell] != NONE ||
             add_link(topology, cell);
    }
    return ok;
}

int network_parallel_slot(const Network *network, const Grid *grid, int slot, Turn side) {
    if (network->is_street_map) {
        return network->sites.items[slot].beside[side == TURN_LEFT];
    }
    Direction heading = slot_heading(network, slot);
    int cell = grid_neighbor(grid, slot_cell(network, slot),
                             direction_turned(heading, sided_turn(grid, side)));
    int other =
        cell == NONE || network->headings[cell] != heading ? NONE : network->cell_slots[cell];
    return other != slot && slot_link(network, other) != NONE ? other : NONE;
}

int network_nearest_slot(const Network *network, int first, int end, double x, double y,
                         double reach) {
    int nearest = NONE;
    double least = reach * reach;
    for (int slot = first; slot < end; slot++) {
        double square = pose_squared_distance(network->sites.items[slot].pose, x, y);
        if (square < least && slot_cell(network, slot) != NONE) {
            nearest = slot;
            least = square;
        }
    }
    return nearest;
}

int network_cell_at(const Network *network, const Grid *grid, Point at) {
    return network->is_street_map
               ? network_nearest_slot(network, network->junction_slots, (int)network->slots.count,
                                      at.x + 0.5, at.y + 0.5, LANE_REACH)
               : grid_cell(grid, at);
}

int network_junction_cell_at(const Network *network, const Grid *grid, Point at) {
    return network->is_street_map ? network_nearest_slot(network, 0, network->junction_slots,
                                                         at.x + 0.5, at.y + 0.5, JUNCTION_REACH)
                                  : grid_cell(grid, at);
}

Turn network_angle(const Network *network, int from, int to) {
    if (!network->is_street_map) {
        return network_turn(network, link_heading(network, from), link_heading(network, to));
    }
    Pose a = network->sites.items[link_last(&network->links.items[from])].pose;
    Pose b = network->sites.items[link_last(&network->links.items[to])].pose;
    float cosine = a.dx * b.dx + a.dy * b.dy;
    bool clockwise = a.dx * b.dy > a.dy * b.dx;
    return cosine > 0.98F                     ? TURN_NONE
           : cosine < -0.8F                   ? TURN_BACK
           : clockwise != network->keeps_left ? TURN_RIGHT
                                              : TURN_LEFT;
}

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
    for (int cell = NONE; ok && (cell = topology_next_noted(topology, cell)) != NONE;) {
        Direction heading = (Direction)network->headings[cell];
        if (heading == NO_DIRECTION) {
            network->road_cells += grid->cells[cell] == MAP_ZEBRA; /* it has no slot */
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

bool network_build(Network *network, const Grid *grid, RoadRules rules, NetworkPatch *patch,
                   Error *error) {
    size_t bytes = (size_t)grid_size(grid) * sizeof(int);
    *network = (Network){
        .cell_count = grid_size(grid), .cell_slots = malloc(bytes), .keeps_left = grid->keeps_left};
    Topology topology;
    bool ok = topology_create(&topology, network, grid, rules) && network->cell_slots &&
              (!patch || topology_patch(&topology, patch));
    if (ok) {
        memset(network->cell_slots, NONE, bytes);
    }
    if (ok && !patch) {
        topology_survey(&topology);
    }
    ok = ok && add_junctions_and_links(&topology) && topology_paths(&topology) &&
         find_lane_flaws(&topology) && find_junction_flaws(network);
    topology_destroy(&topology);
    if (ok) {
        network->road_cells += (int)(network->slots.count - network->links.count);
        roundabouts_mark(network, grid);
    }
    return ok || FAIL_NO_MEMORY(error);
}

void network_destroy(Network *network) {
    free(network->headings);
    free(network->entrances);
    free(network->cell_slots);
    ARRAY_FREE(&network->slots);
    ARRAY_FREE(&network->links);
    ARRAY_FREE(&network->junctions);
    ARRAY_FREE(&network->paths);
    ARRAY_FREE(&network->steps);
    ARRAY_FREE(&network->flaws);
    ARRAY_FREE(&network->sites);
    ARRAY_FREE(&network->doors.houses);
    ARRAY_FREE(&network->doors.edges);
    ARRAY_FREE(&network->rival_starts);
    ARRAY_FREE(&network->rivals);
    ARRAY_FREE(&network->passages);
    free(network->street_fates);
    free(network->node_junctions);
    *network = (Network){0};
}

void flaw_describe(Flaw flaw, const Grid *grid, Error *error) {
    static const char *const texts[] = {
        [FLAW_HEAD_ON] = N_("the lane at %d,%d meets another head-on; turn one of the arrows"),
        [FLAW_DEAD_END] = N_("the lane at %d,%d leads nowhere; continue it, or end it beside a "
                             "lane that goes on or comes back"),
        [FLAW_LOOSE_ZEBRA] =
            N_("the zebra at %d,%d is on no lane; put an arrow before or after it"),
        [FLAW_NO_WAY_OUT] = N_("the junction at %d,%d has no way out; add a lane that points away "
                               "from it, with a + where it leaves"),
        [FLAW_HUGE_JUNCTION] =
            N_("the junction at %d,%d has more than 1024 cells; split it with longer lanes"),
        [FLAW_TOO_MANY_LANES] = N_(
            "the junction at %d,%d has more than 64 lanes in or out; split it with longer lanes"),
    };
    Point at = grid_point(grid, flaw.cell);
    error_set(error, texts[flaw.kind], at.x, at.y);
}
