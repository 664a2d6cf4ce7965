#include "world/transit/line.h"

#include "base/heap.h"
#include "world/streetmap/shapes.h"
#include "world/totals.h"
#include "world/traffic/driving.h"

/* More than the one cell that it takes, so that a bus keeps to its lane where it can. */
enum { LANE_CHANGE_COST = 3 };

/* On a street map, a stop is no more than so many cells from its lane. */
enum { STOP_REACH = 6 };

typedef struct StopSearch {
    const Network *network;
    const Grid *grid;
    const Zones *zones;
    int length; /* of a bus */
    const StreetMap *map;
    int *distances;
    Heap open;
} StopSearch;

static bool reach(StopSearch *search, int slot, int distance) {
    if (slot == NONE || distance >= search->distances[slot]) {
        return true;
    }
    search->distances[slot] = distance;
    return heap_push(&search->open, distance, slot);
}

static bool reach_across_junction(StopSearch *search, int exit, int distance) {
    const Network *network = search->network;
    const Junction *junction = &network->junctions.items[network->links.items[exit].from];
    bool ok = true;
    for (int i = 0; i < junction->entry_count; i++) {
        const Link *entry = &network->links.items[junction->first_entry + i];
        for (int path = entry->first_path; ok && path < entry->first_path + entry->usual_paths;
             path++) {
            ok = network->paths.items[path].exit != exit ||
                 !zones_allow_path(search->zones, path, USER_BUS) ||
                 reach(search, link_last(entry), distance + network->paths.items[path].length + 1);
        }
    }
    return ok;
}

/* Goes against the traffic, to every slot from which a bus could get to this one. */
static bool expand(StopSearch *search, int slot) {
    const Network *network = search->network;
    const Link *link = link_at(network, slot);
    int distance = search->distances[slot];
    int before = link_slot_from(link, slot, -1);
    bool open = before != NONE && zones_open_ahead(search->zones, network, before, USER_BUS, 1);
    bool ok = (!open || reach(search, before, distance + 1)) &&
              (slot != link->first || link->from == NONE ||
               reach_across_junction(search, slot_link(network, slot), distance));
    for (Turn side = TURN_RIGHT; ok && link->has_parallel && side <= TURN_LEFT; side += 2) {
        int beside = network_parallel_slot(network, search->grid, slot, side);
        ok = beside == NONE || !zones_allow_slot(search->zones, network, slot, USER_BUS) ||
             !lanes_can_change(network, search->grid, beside, slot, search->length) ||
             reach(search, beside, distance + LANE_CHANGE_COST);
    }
    return ok;
}

static bool find_distances(Stop *stop, StopSearch search) {
    size_t slots = search.network->slots.count;
    free(stop->distances);
    search.distances = stop->distances = malloc((slots + 1) * sizeof(int));
    for (size_t slot = 0; search.distances && slot < slots; slot++) {
        search.distances[slot] = NO_ROUTE;
    }
    bool ok = search.distances && reach(&search, stop->slot, 0);
    while (ok && search.open.count > 0) {
        HeapEntry next = heap_pop(&search.open);
        ok = next.cost > search.distances[next.item] || expand(&search, next.item);
    }
    ARRAY_FREE(&search.open);
    return ok;
}

/* The slot beside a stop where buses halt, or NONE. It prefers a lane with the stop at its curb.
 */
static int find_halt(const Network *network, const Grid *grid, int cell) {
    int found = NONE;
    for (Direction i = EAST; i <= NORTH && grid->cells[cell] == MAP_STOP; i++) {
        Direction direction = sided_direction(grid, i);
        int lane = grid_neighbor(grid, cell, direction);
        int slot =
            lane == NONE || grid->cells[lane] == MAP_ZEBRA ? NONE : network->cell_slots[lane];
        if (slot_link(network, slot) != NONE &&
            (found == NONE ||
             network_turn(network, slot_heading(network, slot), direction) == TURN_LEFT)) {
            found = slot;
        }
    }
    return found;
}

/* On a street map: the nearest slot at a curb that has room for a bus. If the map has a stop on
 * that cell, its exact place tells the side of the street. */
static int find_curb(const StopSearch *search, int cell) {
    const Network *network = search->network;
    Point at = grid_point(search->grid, cell);
    Vector place = {at.x + 0.5, at.y + 0.5};
    for (size_t i = 0; i < search->map->stops.count; i++) {
        MapPoint stop = search->map->stops.items[i].at;
        if (grid_cell(search->grid, map_point_cell(search->map, stop)) == cell) {
            place = vector_times(vector_of(stop), 1 / STREET_CELL_METERS);
        }
    }
    int found = NONE;
    double nearest = STOP_REACH * STOP_REACH;
    for (int slot = network->junction_slots; slot < (int)network->sites.count; slot++) {
        const Site *site = &network->sites.items[slot];
        double square = pose_squared_distance(site->pose, place.x, place.y);
        const Link *link = link_at(network, slot);
        if (square < nearest && slot <= link_last(link) && site->beside[0] == NONE &&
            link->from != NONE && link->to != NONE) {
            found = MAX(slot, link->first + search->length - 1);
            nearest = square;
        }
    }
    return found;
}

static int halt_for(const StopSearch *search, int cell) {
    return search->network->is_street_map ? find_curb(search, cell)
                                          : find_halt(search->network, search->grid, cell);
}

static bool add_stop(Line *line, int cell, StopSearch search) {
    Stop *stop = &line->stops[line->count++];
    *stop = (Stop){cell, halt_for(&search, cell), NULL, NEVER, NONE};
    return find_distances(stop, search);
}

static bool is_new_halt(const Line *line, int cell, StopSearch search) {
    int slot = halt_for(&search, cell);
    bool usable = slot != NONE && fits_on_link(search.network, slot, search.length);
    for (int i = 0; usable && i < line->count; i++) {
        usable = line->stops[i].slot != slot;
    }
    return usable;
}

/* A nearest-neighbor tour: each stop is followed by the nearest of those that are left. */
static void order_as_a_tour(Line *line) {
    for (int i = 1; i < line->count; i++) {
        int from = line->stops[i - 1].slot;
        for (int j = i + 1; j < line->count; j++) {
            if (line->stops[j].distances[from] < line->stops[i].distances[from]) {
                Stop nearer = line->stops[j];
                line->stops[j] = line->stops[i];
                line->stops[i] = nearer;
            }
        }
    }
}

static bool add_all_stops(Line *line, StopSearch search) {
    for (size_t i = 0; i < search.map->stops.count && line->count < MAX_STOPS; i++) {
        int cell =
            grid_cell(search.grid, map_point_cell(search.map, search.map->stops.items[i].at));
        if (is_new_halt(line, cell, search) && !add_stop(line, cell, search)) {
            return false;
        }
    }
    for (int i = 0; i < grid_size(search.grid) && line->count < MAX_STOPS; i++) {
        int cell = sided_cell(search.grid, i);
        if (search.grid->cells[cell] == MAP_STOP && is_new_halt(line, cell, search) &&
            !add_stop(line, cell, search)) {
            return false;
        }
    }
    order_as_a_tour(line);
    return true;
}

bool line_create(Line *line, const Section *section, const Network *network,
                 const Scenario *scenario) {
    const Grid *grid = &scenario->grid;
    const PointList *stops = &section->stops;
    StopSearch search = {.network = network,
                         .grid = grid,
                         .zones = &(Zones){0},
                         .length = section->length,
                         .map = &scenario->streets};
    line->count = 0;
    line->stops = NULL;
    if (stops->count == 0 && !stops->all) {
        return true;
    }
    line->stops = calloc(MAX_STOPS, sizeof(Stop));
    bool ok = line->stops && (!stops->all || add_all_stops(line, search));
    for (int i = 0; ok && !stops->all && i < stops->count; i++) {
        ok = add_stop(line, grid_cell(grid, stops->items[i]), search);
    }
    if (stops->all && line->count == 1 && !rules_have(scenario->rules, RULES_ONE_STOP_LINE)) {
        line_destroy(line);
    }
    return ok;
}

bool line_reroute(Line *line, const Section *section, const Network *network, const Grid *grid,
                  const Zones *zones) {
    StopSearch search = {network, grid, zones, .length = section->length};
    bool ok = true;
    for (int i = 0; ok && i < line->count; i++) {
        ok = find_distances(&line->stops[i], search);
    }
    return ok;
}

bool line_serves(const Line *line, int cell) {
    for (int i = 0; i < line->count; i++) {
        if (line->stops[i].cell == cell && line->stops[i].slot != NONE) {
            return true;
        }
    }
    return false;
}

bool line_connects(const Line *line, int from, int to) {
    int slot = line->stops[from].slot;
    int distance = slot == NONE ? NO_ROUTE : line->stops[to].distances[slot];
    return distance > 0 && distance < NO_ROUTE;
}

void line_destroy(Line *line) {
    for (int i = 0; i < line->count; i++) {
        free(line->stops[i].distances);
    }
    free(line->stops);
    *line = (Line){0};
}

int line_distance(const Line *line, const Network *network, const Vehicle *vehicle) {
    if (vehicle->stop == NONE || vehicle->leaving) {
        return NO_ROUTE;
    }
    const int *distances = line->stops[vehicle->stop].distances;
    if (slot_link(network, vehicle->slot) != NONE) {
        return distances[vehicle->slot];
    }
    int in_junction = network->paths.items[vehicle->path].length - vehicle->step;
    return MIN(distances[network->links.items[vehicle->link].first] + in_junction, NO_ROUTE);
}

int line_choose_path(const Line *line, const Network *network, const Zones *zones,
                     const Vehicle *vehicle) {
    const Link *link = &network->links.items[vehicle->link];
    int best = NONE;
    int shortest = NO_ROUTE;
    for (int i = link->first_path;
         vehicle->stop != NONE && i < link->first_path + link->usual_paths; i++) {
        const Path *path = &network->paths.items[i];
        int distance =
            line->stops[vehicle->stop].distances[network->links.items[path->exit].first] +
            path->length;
        if (distance < shortest && zones_allow_path(zones, i, USER_BUS)) {
            best = i;
            shortest = distance;
        }
    }
    return best;
}
