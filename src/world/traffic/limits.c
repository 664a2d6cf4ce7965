/* Speed limits. A limit is seldom a whole number of cells per frame, so a vehicle carries the rest
 * over, as Bresenham's line does: it takes a cell at once, and `lag` is how much of it it still has
 * to roll. At 30 km/h it so moves one cell in eight frames out of nine, and two in the ninth. */
#include "world/traffic/driving.h"

/* The limit so many cells ahead, along the way that the vehicle has chosen so far. */
static int limit_ahead(const Traffic *traffic, const Vehicle *vehicle, int cells) {
    const Network *network = &traffic->network;
    const Link *link = &network->links.items[vehicle->link];
    int number = vehicle->crossing ? vehicle->path : vehicle->next_path;
    int slot = vehicle->crossing ? NONE : link_slot_from(link, vehicle->slot, cells);
    if (slot == NONE && number != NONE) {
        const Path *path = &network->paths.items[number];
        int step =
            cells + (vehicle->crossing ? vehicle->step : vehicle->slot - link_last(link) - 1);
        bool on_map = step < path->length + network->links.items[path->exit].length;
        slot = on_map ? path_slot(network, path, step) : NONE;
    }
    return slot == NONE ? NO_LIMIT : traffic->zones.slots[slot].limit;
}

Allowance limits_allow(const Traffic *traffic, const Section *section, const Vehicle *vehicle,
                       int wanted) {
    int open = vehicle->crossing ? wanted
                                 : zones_open_ahead(&traffic->zones, &traffic->network,
                                                    vehicle->slot, road_user(section), wanted);
    SlotRules here = traffic->zones.slots[vehicle->slot];
    int pace = pace_under(here.limit, section);
    int cells = 0;
    for (; cells < open; cells++) {
        int limit = cells < here.alike ? here.limit : limit_ahead(traffic, vehicle, cells + 1);
        pace = limit == here.limit ? pace : MIN(pace, pace_under(limit, section));
        if (cells * CELL_PARTS + vehicle->lag >= pace) {
            return (Allowance){cells, true};
        }
    }
    return (Allowance){cells, pace < NO_LIMIT && cells * CELL_PARTS + vehicle->lag >= pace};
}

void limits_carry_over(const Traffic *traffic, const Section *section, Vehicle *vehicle) {
    int limit = NO_LIMIT;
    for (int cells = 0; cells <= vehicle->speed - vehicle->overshoot; cells++) {
        int slot = vehicle_slot_behind(&traffic->network, vehicle, cells);
        limit = MIN(limit, traffic->zones.slots[slot].limit);
    }
    roll_on(vehicle, MIN(pace_under(limit, section), limit));
}
