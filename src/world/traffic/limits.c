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

/* As limits_allow, cell by cell. */
static int allow_toward_lower_limit(const Traffic *traffic, const SpeedRules *rules,
                                    const Vehicle *vehicle, int wanted, int *pace) {
    for (int cells = 0; cells < wanted; cells++) {
        *pace = MIN(*pace, pace_under(limit_ahead(traffic, vehicle, cells + 1), rules));
        if (cells >= cells_at_pace(vehicle, *pace)) {
            return cells;
        }
    }
    return wanted;
}

Allowance limits_allow(const Traffic *traffic, int section, const Vehicle *vehicle, int wanted) {
    const SpeedRules *rules = &traffic->fleets[section].speed_rules;
    const SlotRules *here = &traffic->zones.slots[vehicle->slot];
    int pace = pace_under(here->limit, rules);
    int cells = MIN(wanted, cells_at_pace(vehicle, pace));
    if (!USUALLY(cells <= here->alike)) {
        RoadUser user = road_user(&traffic->scenario->sections.items[section]);
        int open = vehicle->crossing ? cells
                                     : zones_open_ahead(&traffic->zones, &traffic->network,
                                                        vehicle->slot, user, cells);
        cells = allow_toward_lower_limit(traffic, rules, vehicle, open, &pace);
    }
    return (Allowance){cells, (pace < NO_LIMIT) & (cells >= cells_at_pace(vehicle, pace))};
}

int limits_passed(const Traffic *traffic, const Vehicle *vehicle) {
    int limit = NO_LIMIT;
    for (int cells = 0; cells <= vehicle->speed - vehicle->overshoot; cells++) {
        int slot = vehicle_slot_behind(&traffic->network, vehicle, cells);
        limit = MIN(limit, traffic->zones.slots[slot].limit);
    }
    return limit;
}
