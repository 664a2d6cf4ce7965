/* Finds the paths across each junction with Dijkstra's algorithm: from every entry, the cheapest
 * way to every exit. Bends cost more than cells, so paths keep to their lane. An improper turn
 * costs so much that drivers take it by choice only where the entry has no better one. */
#include "base/heap.h"
#include "world/roads/topology.h"

#include <string.h>

static const int64_t COST_CELL = 1;
static const int64_t COST_BEND = 4;
/* An improper turn is one across a parallel lane. A U-turn costs twice as much. */
static const int64_t COST_IMPROPER = 1 << 20;

/* Where a driver is: on a slot, entered in `heading`, in a block of junction cells that was
 * entered in `arrival`. */
typedef struct Position {
    int slot;
    Direction heading, arrival;
} Position;

enum { POSITIONS_PER_SLOT = STRAIGHT_DIRECTIONS * STRAIGHT_DIRECTIONS };

/* The cheapest known way to a position or an exit. */
typedef struct BestWay {
    int64_t cost;
    int previous; /* position */
} BestWay;

typedef struct ExitWay {
    int link;
    Direction heading;
    BestWay way;
} ExitWay;

typedef struct PathSearch {
    const Topology *topology;
    const Junction *junction;
    int entry;
    ARRAY(BestWay) ways; /* by position */
    ARRAY(ExitWay) exits;
    Heap open;
} PathSearch;

static int position_number(const PathSearch *search, Position at) {
    return (at.slot - search->junction->first) * POSITIONS_PER_SLOT +
           at.heading * STRAIGHT_DIRECTIONS + at.arrival;
}

static Position position_of(const PathSearch *search, int number) {
    return (Position){search->junction->first + number / POSITIONS_PER_SLOT,
                      (Direction)(number / STRAIGHT_DIRECTIONS % STRAIGHT_DIRECTIONS),
                      (Direction)(number % STRAIGHT_DIRECTIONS)};
}

static int parallel_link(const Topology *topology, int slot, Turn side) {
    return slot_link(topology->network,
                     network_parallel_slot(topology->network, topology->grid, slot, side));
}

/* The cost of the whole turn that a driver made in a block, on leaving it in `direction`. */
static int64_t improper_turn_cost(const PathSearch *search, Position from, Direction direction) {
    const Network *network = search->topology->network;
    Turn turn = network_turn(network, from.arrival, direction);
    if (turn == TURN_BACK) {
        return 2 * COST_IMPROPER;
    }
    int stop_line = link_last(&network->links.items[search->entry]);
    bool cuts_across = turn != TURN_NONE && from.arrival == slot_heading(network, stop_line) &&
                       parallel_link(search->topology, stop_line, turn) != NONE;
    return cuts_across ? COST_IMPROPER : 0;
}

static ExitWay *find_exit(const PathSearch *search, int link) {
    for (size_t i = 0; i < search->exits.count; i++) {
        if (search->exits.items[i].link == link) {
            return &search->exits.items[i];
        }
    }
    return NULL;
}

static bool reach(PathSearch *search, Position to, BestWay way) {
    int link = slot_link(search->topology->network, to.slot);
    if (link != NONE) {
        ExitWay *known = find_exit(search, link);
        if (known && way.cost < known->way.cost) {
            known->way = way;
        }
        return known || ARRAY_PUSH(&search->exits, (ExitWay){link, to.heading, way});
    }
    int number = position_number(search, to);
    if (way.cost >= search->ways.items[number].cost) {
        return true;
    }
    search->ways.items[number] = way;
    return heap_push(&search->open, way.cost, number);
}

static bool expand(PathSearch *search, int number) {
    const Topology *topology = search->topology;
    Position from = position_of(search, number);
    int cell = slot_cell(topology->network, from.slot);
    bool in_block = grid_is(topology->grid, cell, TERRAIN_JUNCTION);
    for (Direction i = EAST; i <= NORTH; i++) {
        Direction direction = sided_direction(topology->grid, i);
        int next = topology_next(topology, cell, direction);
        if (next == NONE || turn_between(from.heading, direction) == TURN_BACK) {
            continue;
        }
        bool stays = in_block && grid_is(topology->grid, next, TERRAIN_JUNCTION);
        BestWay way = {search->ways.items[number].cost + COST_CELL, number};
        way.cost += direction != from.heading ? COST_BEND : 0;
        way.cost += in_block && !stays ? improper_turn_cost(search, from, direction) : 0;
        Position to = {topology->network->cell_slots[next], direction,
                       stays ? from.arrival : direction};
        if (!reach(search, to, way)) {
            return false;
        }
    }
    return true;
}

static bool explore(PathSearch *search) {
    const Network *network = search->topology->network;
    size_t positions = (size_t)search->junction->size * POSITIONS_PER_SLOT;
    if (!ARRAY_RESERVE(&search->ways, positions)) {
        return false;
    }
    for (size_t i = 0; i < positions; i++) {
        search->ways.items[i].cost = INT64_MAX;
    }
    search->exits.count = 0;
    int stop_line = slot_cell(network, link_last(&network->links.items[search->entry]));
    Direction heading = link_heading(network, search->entry);
    Position start = {network->cell_slots[topology_after(search->topology, stop_line)], heading,
                      heading};
    bool ok = reach(search, start, (BestWay){0, NONE});
    while (ok && search->open.count > 0) {
        HeapEntry next = heap_pop(&search->open);
        ok = next.cost > search->ways.items[next.item].cost || expand(search, next.item);
    }
    return ok;
}

/* A path that crosses itself would have a long vehicle run into its own tail. */
static bool crosses_itself(const PathSearch *search, const ExitWay *exit) {
    bool passed[MAX_JUNCTION_CELLS];
    memset(passed, 0, (size_t)search->junction->size);
    for (int at = exit->way.previous; at != NONE; at = search->ways.items[at].previous) {
        if (passed[at / POSITIONS_PER_SLOT]) {
            return true;
        }
        passed[at / POSITIONS_PER_SLOT] = true;
    }
    return false;
}

/* Whether a lane beside this exit is cheaper to reach. Drivers usually take the nearest. */
static bool has_nearer_twin(const PathSearch *search, const ExitWay *exit) {
    int start = search->topology->network->links.items[exit->link].first;
    const ExitWay *left = find_exit(search, parallel_link(search->topology, start, TURN_LEFT));
    const ExitWay *right = find_exit(search, parallel_link(search->topology, start, TURN_RIGHT));
    return (left && left->way.cost < exit->way.cost) || (right && right->way.cost < exit->way.cost);
}

/* Makes room for a path's steps, and gives them. NULL when memory runs out. */
static PathStep *add_steps(Network *network, Path *path) {
    if (network->steps.count > INT32_MAX - MAX_JUNCTION_CELLS ||
        !ARRAY_RESERVE(&network->steps, network->steps.count + (size_t)path->length)) {
        return NULL;
    }
    path->first = (int)network->steps.count;
    network->steps.count += (size_t)path->length;
    return &network->steps.items[path->first];
}

static bool add_path(const PathSearch *search, const ExitWay *exit) {
    Network *network = search->topology->network;
    Path path = {
        .entry = search->entry,
        .exit = exit->link,
        .turn = (int8_t)network_turn(network, link_heading(network, search->entry), exit->heading)};
    for (int at = exit->way.previous; at != NONE; at = search->ways.items[at].previous) {
        path.length++;
    }
    PathStep *step = add_steps(network, &path);
    if (!step) {
        return false;
    }
    step += path.length;
    for (int at = exit->way.previous; at != NONE; at = search->ways.items[at].previous) {
        Position position = position_of(search, at);
        *--step = (PathStep){position.slot, position.heading};
    }
    path.merges =
        !grid_is(search->topology->grid, slot_cell(network, step->slot), TERRAIN_JUNCTION);
    network->links.items[search->entry].path_count++;
    return ARRAY_PUSH(&network->paths, path);
}

/* Adds the usual paths, or if `usual` is false the detours, among which there is no U-turn. */
static bool add_turns(const PathSearch *search, const ExitWay *straight, int64_t least_penalty,
                      bool usual) {
    bool ok = true;
    for (size_t i = 0; ok && i < search->exits.count; i++) {
        const ExitWay *exit = &search->exits.items[i];
        int64_t penalty = exit->way.cost / COST_IMPROPER;
        bool is_usual = penalty == least_penalty && !has_nearer_twin(search, exit);
        if (exit != straight && is_usual == usual && penalty <= MAX(least_penalty, 1) &&
            !crosses_itself(search, exit)) {
            ok = add_path(search, exit);
        }
    }
    return ok;
}

static bool add_paths(PathSearch *search) {
    Network *network = search->topology->network;
    Direction heading = link_heading(network, search->entry);
    int64_t least_penalty = INT64_MAX;
    const ExitWay *straight = NULL;
    for (size_t i = 0; i < search->exits.count; i++) {
        const ExitWay *exit = &search->exits.items[i];
        if (!crosses_itself(search, exit)) {
            least_penalty = MIN(least_penalty, exit->way.cost / COST_IMPROPER);
            if (exit->heading == heading && exit->way.cost < COST_IMPROPER &&
                (!straight || exit->way.cost < straight->way.cost)) {
                straight = exit;
            }
        }
    }
    Link *link = &network->links.items[search->entry];
    link->first_path = (int)network->paths.count;
    link->goes_straight = straight != NULL;
    bool ok = !straight || add_path(search, straight);
    ok = ok && add_turns(search, straight, least_penalty, true);
    link->usual_paths = link->path_count;
    return ok && add_turns(search, straight, least_penalty, false);
}

/* The paths from an entry of a junction that an edit has left as it was. */
static bool copy_paths(const Topology *topology, int entry, int kept) {
    Network *network = topology->network;
    const Network *old = topology->patch->old;
    Link *link = &network->links.items[entry];
    const Link *same = &old->links.items[kept];
    int shift = network->junctions.items[link->to].first - old->junctions.items[same->to].first;
    link->first_path = (int)network->paths.count;
    link->path_count = same->path_count;
    link->usual_paths = same->usual_paths;
    link->goes_straight = same->goes_straight;
    for (int i = 0; i < same->path_count; i++) {
        Path path = old->paths.items[same->first_path + i];
        const PathStep *steps = &old->steps.items[path.first];
        path.entry = entry;
        path.exit = topology->patch->links[path.exit];
        PathStep *copies = add_steps(network, &path);
        for (int j = 0; copies && j < path.length; j++) {
            copies[j] = (PathStep){steps[j].slot + shift, steps[j].direction};
        }
        if (!copies || !ARRAY_PUSH(&network->paths, path)) {
            return false;
        }
    }
    return true;
}

bool topology_paths(const Topology *topology) {
    const Network *network = topology->network;
    PathSearch search = {.topology = topology};
    bool ok = true;
    for (int i = 0; ok && i < (int)network->links.count; i++) {
        const Link *link = &network->links.items[i];
        search.entry = i;
        search.junction = link->to == NONE ? NULL : &network->junctions.items[link->to];
        if (!search.junction || search.junction->size > MAX_JUNCTION_CELLS ||
            junction_has_too_many_lanes(search.junction)) {
            continue;
        }
        ok = topology_kept_junction(topology, slot_cell(network, search.junction->first)) == NONE
                 ? explore(&search) && add_paths(&search)
                 : copy_paths(topology, i,
                              topology_kept_link(topology, slot_cell(network, link->first)));
    }
    ARRAY_FREE(&search.ways);
    ARRAY_FREE(&search.exits);
    ARRAY_FREE(&search.open);
    return ok;
}
