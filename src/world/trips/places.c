#include "world/trips/places.h"

#include "world/streetmap/shapes.h"
#include "world/traffic/traffic.h"

#include <math.h>

/* In cells. Another lane counts as being just as near, if it is no more than this further away. */
#define AS_NEAR 1.5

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

/* On a street map, as often as its weight says. */
static bool add_weighted(PlaceSlots *place, const Traffic *traffic, int slot) {
    int copies = traffic->network.is_street_map ? traffic->network.sites.items[slot].weight : 1;
    bool ok = true;
    for (; ok && copies > 0; copies--) {
        ok = add_slot(place, traffic, slot);
    }
    return ok;
}

bool place_from_point(PlaceSlots *place, const Traffic *traffic, double x, double y) {
    const Network *network = &traffic->network;
    int nearest = network_nearest_slot(network, network->junction_slots, (int)network->slots.count,
                                       x, y, INFINITY);
    if (nearest == NONE) {
        return true;
    }
    double reach = sqrt(pose_squared_distance(network->sites.items[nearest].pose, x, y)) + AS_NEAR;
    bool ok = true;
    for (size_t i = 0; ok && i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        int slot = network_nearest_slot(network, link->first, link_last(link) + 1, x, y, reach);
        ok = slot == NONE || add_slot(place, traffic, slot);
    }
    return ok;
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
        Pose pose = network->sites.items[place->slots.items[place->slots.count / 2]].pose;
        place->slots.count = 0;
        return place_from_point(place, traffic, pose.x, pose.y);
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
    if (!network->is_street_map) {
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
    bool ok = true;
    for (int slot = network->junction_slots; ok && slot < (int)network->slots.count; slot++) {
        const Link *link = link_at(network, slot);
        bool wrong_way = begin ? link->to == NONE && slot == link_last(link)
                               : link->from == NONE && slot == link->first;
        ok = wrong_way || add_weighted(place, traffic, slot);
    }
    return ok;
}

bool place_from_edge(PlaceSlots *place, const Traffic *traffic, bool inward) {
    bool ok = true;
    for (size_t i = 0; ok && i < traffic->network.links.count; i++) {
        const Link *link = &traffic->network.links.items[i];
        int slot = inward ? link->first : link_last(link);
        while (inward && slot < link_last(link) && !is_plain_lane(traffic, slot)) {
            slot++;
        }
        bool counts = inward ? inflow_comes_over_edge(traffic, link) && is_plain_lane(traffic, slot)
                             : link->end == END_EDGE;
        ok = !counts || add_weighted(place, traffic, slot);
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
int place_next_slot(const PlaceSlots *place, int slot) {
    size_t low = 0;
    for (size_t high = place->slots.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (place->slots.items[middle] < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < place->slots.count ? place->slots.items[low] : INT32_MAX;
}
