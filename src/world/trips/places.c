#include "world/trips/places.h"

#include "world/traffic/traffic.h"

Point slot_position(const Traffic *traffic, int slot) {
    return grid_point(&traffic->scenario->grid, slot_cell(&traffic->network, slot));
}

/* From a coordinate to a range of them, on an axis that has `size` cells if it wraps, else 0. */
static int gap_to(int from, int low, int high, int size) {
    int direct = MAX(MAX(low - from, from - high), 0);
    return size ? MIN(direct, size - direct - (high - low)) : direct;
}

int beeline(const Grid *grid, Point from, const Area *to) {
    return gap_to(from.x, to->low.x, to->high.x, grid->wrap & WRAP_X ? grid->width : 0) +
           gap_to(from.y, to->low.y, to->high.y, grid->wrap & WRAP_Y ? grid->height : 0);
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

bool place_from_area(PlaceSlots *place, const Traffic *traffic, Area area) {
    const Network *network = &traffic->network;
    int64_t nearest = INT64_MAX;
    bool ok = true;
    for (int slot = network->junction_slots; ok && slot < (int)network->slots.count; slot++) {
        if (!is_plain_lane(traffic, slot)) {
            continue;
        }
        Point at = slot_position(traffic, slot);
        int64_t x = gap_to(at.x, area.low.x, area.high.x, 0);
        int64_t y = gap_to(at.y, area.low.y, area.high.y, 0);
        if (x * x + y * y < nearest) {
            nearest = x * x + y * y;
            place->slots.count = 0;
        }
        ok = x * x + y * y > nearest || add_slot(place, traffic, slot);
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
        ok = !counts || add_slot(place, traffic, slot);
    }
    return ok;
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
