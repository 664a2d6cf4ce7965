#include "world/trips/places.h"

#include "world/streetmap/shapes.h"
#include "world/traffic/traffic.h"

#include <math.h>

/* A street counts as being just as near, if it is no more than this further away. */
#define AS_NEAR_METERS 1.0

enum { MAX_DOOR_DRAWS = 64 };

Point slot_position(const Traffic *traffic, int slot) {
    return slot_point(&traffic->network, &traffic->scenario->grid, slot);
}

Beeline beeline_to(const Traffic *traffic, Area to) {
    const Grid *grid = &traffic->scenario->grid;
    Point around = {grid->wrap & WRAP_X ? grid->width - (to.high.x - to.low.x) : INT32_MAX,
                    grid->wrap & WRAP_Y ? grid->height - (to.high.y - to.low.y) : INT32_MAX};
    return (Beeline){to, around, traffic->network.is_street_map};
}

static bool add_slot(PlaceSlots *place, const Traffic *traffic, int slot) {
    Point at = slot_position(traffic, slot);
    place->box = place->slots.count ? area_including(place->box, at) : (Area){at, at};
    return ARRAY_PUSH(&place->slots, slot);
}

/* Nobody sets out or halts on a zebra. */
static bool is_plain_lane(const Traffic *traffic, int slot) {
    return !(traffic->track[slot] & (TRACK_END | TRACK_ZEBRA));
}

static int door_slot(Door door, bool begin) {
    return begin ? door.start : door.goal;
}

/* The slots of a street map's doors, each once. */
static bool add_doors(PlaceSlots *place, const Traffic *traffic, bool only_edge, bool begin) {
    const Doors *doors = &traffic->network.doors;
    bool *has_door = calloc(traffic->network.slots.count + 1, sizeof(bool));
    size_t edges = doors->edges.count;
    bool ok = has_door != NULL;
    for (size_t i = 0; ok && i < edges + (only_edge ? 0 : doors->houses.count); i++) {
        int slot =
            door_slot(i < edges ? doors->edges.items[i] : doors->houses.items[i - edges], begin);
        if (slot != NONE) {
            has_door[slot] = true;
        }
    }
    for (int slot = 0; ok && slot < (int)traffic->network.slots.count; slot++) {
        ok = !has_door[slot] || add_slot(place, traffic, slot);
    }
    free(has_door);
    place->has_doors = true;
    place->edge_chance = only_edge ? CERTAIN : doors->edge_chance;
    place->begins = begin;
    return ok;
}

/* Lamping and Veach's jump consistent hash: when the list grows, only the draws that fall to its
 * new entries change. */
static Door pick_door(const DoorArray *doors, uint64_t key) {
    Door door = {NONE, NONE};
    for (uint64_t next = 0; next < doors->count;) {
        door = doors->items[next];
        next = ((next + 1) << 31) / ((random_key(key, next) >> 33) + 1);
    }
    return door;
}

int place_draw_door(const PlaceSlots *place, const Traffic *traffic, uint64_t key) {
    bool at_edge = random_chance(key, place->edge_chance);
    for (uint64_t draw = 0; draw < MAX_DOOR_DRAWS; draw++) {
        const DoorArray *doors =
            at_edge ? &traffic->network.doors.edges : &traffic->network.doors.houses;
        int slot = door_slot(pick_door(doors, random_key(key, draw)), place->begins);
        if (slot != NONE) {
            return slot;
        }
        /* A one-way street over the edge brings only half the trips. */
        at_edge = at_edge && random_chance(random_key(~key, draw), place->edge_chance);
    }
    return place->slots.items[random_pick(key, (uint32_t)place->slots.count)];
}

/* Of a link's slots on the `picked` streets or, if that is NULL, on `street`: the nearest, or NONE.
 */
static int nearest_on_streets(const Network *network, const Link *link, const bool *picked,
                              int street, Vector at) {
    int nearest = NONE;
    double least = INFINITY;
    for (int slot = link->first; slot <= link_last(link); slot++) {
        const Site *site = &network->sites.items[slot];
        double square = pose_squared_distance(site->pose, at.x, at.y);
        if (square < least && (picked ? picked[site->street] : site->street == street)) {
            nearest = slot;
            least = square;
        }
    }
    return nearest;
}

/* A slot of a street map, and those beside it on all lanes of its street. */
static bool add_across_street(PlaceSlots *place, const Traffic *traffic, int slot) {
    const Network *network = &traffic->network;
    const Site *site = &network->sites.items[slot];
    bool ok = true;
    for (size_t i = 0; ok && i < network->links.count; i++) {
        int beside = nearest_on_streets(network, &network->links.items[i], NULL, site->street,
                                        (Vector){site->pose.x, site->pose.y});
        ok = beside == NONE || add_slot(place, traffic, beside);
    }
    return ok;
}

/* Those that cars may drive, and that are nearest to a point: at a node, there are several. */
static void pick_nearest_streets(const Traffic *traffic, Vector at, bool *picked) {
    const StreetMap *map = &traffic->scenario->streets;
    Vector meters = vector_times(at, STREET_CELL_METERS);
    double least = INFINITY;
    for (size_t turn = 0; turn < 2 * map->streets.count; turn++) {
        size_t i = turn % map->streets.count;
        const Street *street = &map->streets.items[i];
        if (traffic->network.street_fates[i] == STREET_DRIVEN && !street->buses_only) {
            double distance = street_distance(map, street, meters);
            least = MIN(least, distance);
            picked[i] = distance <= least + AS_NEAR_METERS;
        }
    }
}

/* From within a junction one sets out on its way out, and one gets there by its way in. */
static void choose_end_of_path(const Network *network, const Path *path, Vector at, bool is_origin,
                               int *chosen) {
    int slot = path_slot(network, path, is_origin ? path->length : -1);
    int link = slot_link(network, slot);
    if (chosen[link] == NONE && pose_squared_distance(network->sites.items[slot].pose, at.x, at.y) <
                                    POINT_REACH * POINT_REACH) {
        chosen[link] = slot;
    }
}

bool place_from_point(PlaceSlots *place, const Traffic *traffic, double x, double y,
                      bool is_origin) {
    const Network *network = &traffic->network;
    bool *picked = calloc(traffic->scenario->streets.streets.count + 1, sizeof(bool));
    int *chosen = calloc(network->links.count + 1, sizeof(int));
    bool ok = picked && chosen;
    Vector at = {x, y};
    if (ok) {
        pick_nearest_streets(traffic, at, picked);
    }
    for (size_t i = 0; ok && i < network->links.count; i++) {
        chosen[i] = nearest_on_streets(network, &network->links.items[i], picked, NONE, at);
    }
    for (size_t i = 0; ok && i < network->passages.count; i++) {
        Passage passage = network->passages.items[i];
        if (picked[passage.street]) {
            choose_end_of_path(network, &network->paths.items[passage.path], at, is_origin, chosen);
        }
    }
    for (size_t i = 0; ok && i < network->links.count; i++) {
        ok = chosen[i] == NONE || add_slot(place, traffic, chosen[i]);
    }
    free(picked);
    free(chosen);
    int nearest = network_nearest_slot(network, network->junction_slots, (int)network->slots.count,
                                       x, y, INFINITY);
    return ok && (place->slots.count > 0 || nearest == NONE ||
                  add_across_street(place, traffic, nearest));
}

bool place_from_area(PlaceSlots *place, const Traffic *traffic, Area area) {
    const Network *network = &traffic->network;
    int64_t nearest = INT64_MAX;
    bool ok = true;
    for (int slot = network->junction_slots; ok && slot < (int)network->slots.count; slot++) {
        if (!is_plain_lane(traffic, slot)) {
            continue;
        }
        Point at = slot_position(traffic, slot);
        int64_t x = gap_to(at.x, area.low.x, area.high.x, INT32_MAX);
        int64_t y = gap_to(at.y, area.low.y, area.high.y, INT32_MAX);
        if (x * x + y * y < nearest) {
            nearest = x * x + y * y;
            place->slots.count = 0;
        }
        ok = x * x + y * y > nearest || add_slot(place, traffic, slot);
    }
    bool is_cell = area.low.x == area.high.x && area.low.y == area.high.y;
    if (ok && network->is_street_map && place->slots.count > 0 && (nearest > 0 || is_cell)) {
        int slot = place->slots.items[place->slots.count / 2];
        place->slots.count = 0;
        return add_across_street(place, traffic, slot);
    }
    return ok;
}

bool place_from_section(PlaceSlots *place, const Traffic *traffic, const Section *section) {
    if (!section_names_streets(section)) {
        return place_from_area(place, traffic, section->area);
    }
    const Network *network = &traffic->network;
    const StreetMap *map = &traffic->scenario->streets;
    bool ok = true;
    bool picked = false;
    for (int slot = network->junction_slots, street = NONE; ok && slot < (int)network->sites.count;
         slot++) {
        if (network->sites.items[slot].street != street) {
            street = network->sites.items[slot].street;
            picked = street != NONE && section_picks_street(traffic->scenario, section, street);
        }
        ok = !picked || add_slot(place, traffic, slot);
    }
    /* A street may lie within a junction, or in a pocket. */
    for (int i = 0; ok && place->slots.count == 0 && i < (int)map->streets.count; i++) {
        if (section_picks_street(traffic->scenario, section, i)) {
            Point at = street_middle_cell(map, &map->streets.items[i]);
            return place_from_area(place, traffic, (Area){at, at});
        }
    }
    return ok;
}

bool place_from_anywhere(PlaceSlots *place, const Traffic *traffic, bool begin) {
    const Network *network = &traffic->network;
    if (network->is_street_map) {
        return add_doors(place, traffic, false, begin);
    }
    if (!ARRAY_RESERVE(&place->slots, network->slots.count)) {
        return false;
    }
    size_t count = 0;
    for (int slot = network->junction_slots; slot < (int)network->slots.count; slot++) {
        place->slots.items[count] = slot;
        count += is_plain_lane(traffic, slot);
    }
    place->slots.count = count;
    place->box = grid_area(&traffic->scenario->grid);
    return true;
}

bool place_from_edge(PlaceSlots *place, const Traffic *traffic, bool inward) {
    if (traffic->network.is_street_map) {
        return add_doors(place, traffic, true, inward);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < traffic->network.links.count; i++) {
        const Link *link = &traffic->network.links.items[i];
        int slot = inward ? link->first : link_last(link);
        while (inward && slot < link_last(link) && !is_plain_lane(traffic, slot)) {
            slot++;
        }
        bool counts = inward ? inflow_comes_over_edge(traffic, link) && is_plain_lane(traffic, slot)
                             : link->end == END_EDGE;
        ok = !counts || add_slot(place, traffic, slot);
    }
    return ok;
}

int place_slot_nearby(const PlaceSlots *place, const Traffic *traffic, int slot,
                      bool (*suits)(const Traffic *traffic, int slot)) {
    const Site *sites = traffic->network.sites.items;
    int nearest = NONE;
    double least = WALKING_CELLS * WALKING_CELLS;
    for (size_t i = 0; i < place->slots.count; i++) {
        int other = place->slots.items[i];
        double square =
            pose_squared_distance(sites[other].pose, sites[slot].pose.x, sites[slot].pose.y);
        if (square < least && suits(traffic, other)) {
            nearest = other;
            least = square;
        }
    }
    return nearest;
}

/* A binary search. */
size_t place_count_below(const PlaceSlots *place, int slot) {
    size_t low = 0;
    for (size_t high = place->slots.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (place->slots.items[middle] < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int place_next_slot(const PlaceSlots *place, int slot) {
    size_t index = place_count_below(place, slot);
    return index < place->slots.count ? place->slots.items[index] : INT32_MAX;
}
