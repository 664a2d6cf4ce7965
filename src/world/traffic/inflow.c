/* Open roads: newcomers at the lanes that come in over the map's edge. Those who cannot enter
 * queue outside, and count as standing. */
#include "world/traffic/driving.h"

bool inflow_comes_over_edge(const Traffic *traffic, const Link *link) {
    Direction back = direction_turned(slot_heading(&traffic->network, link->first), TURN_BACK);
    int cell = slot_cell(&traffic->network, link->first);
    return link->from == NONE && link->end != END_LOOP &&
           (traffic->network.is_street_map ||
            grid_neighbor(&traffic->scenario->grid, cell, back) == NONE);
}

/* A lane that begins inside the map may just be the far side of roadworks, so it counts only if a
 * section's area names it. */
static bool enters_by(const Traffic *traffic, const Section *section, const Link *link) {
    const Grid *grid = &traffic->scenario->grid;
    bool named = section_has(section, SETTING_AREA) || section_has(section, SETTING_AT);
    return section_is_fleet(section) && section->kind != SECTION_TRIPS &&
           link->length >= section->length &&
           area_contains(section->area, slot_point(&traffic->network, grid, link->first)) &&
           (named || inflow_comes_over_edge(traffic, link));
}

bool inflow_find_inlets(Traffic *traffic) {
    for (int i = 0; i < (int)traffic->network.links.count; i++) {
        const Link *link = &traffic->network.links.items[i];
        for (int j = 0; link->from == NONE && link->end != END_LOOP &&
                        j < (int)traffic->scenario->sections.count;
             j++) {
            if (enters_by(traffic, &traffic->scenario->sections.items[j], link) &&
                !ARRAY_PUSH(&traffic->inlets,
                            (Inlet){i, slot_cell(&traffic->network, link->first), j, 0})) {
                return false;
            }
        }
    }
    return true;
}

bool inflow_check(const Traffic *traffic, Error *error) {
    /* A new map asks for its inflow before any road is drawn. */
    if (traffic->scenario->may_be_draft && traffic->network.road_cells == 0) {
        return true;
    }
    for (int i = 0; i < (int)traffic->scenario->sections.count; i++) {
        const Section *section = &traffic->scenario->sections.items[i];
        bool served = !section_is_fleet(section) || section->inflow == 0;
        for (size_t j = 0; !served && j < traffic->inlets.count; j++) {
            served = traffic->inlets.items[j].section == i;
        }
        if (!served) {
            error_set(error,
                      section->length > 1
                          ? N_("there is no lane for this inflow; let one of at least "
                               "%d cells come in over an edge that does not wrap")
                          : N_("there is no lane for this inflow; let one of at least "
                               "%d cell come in over an edge that does not wrap"),
                      section->length);
            return scenario_blame_setting(traffic->scenario, section, SETTING_INFLOW, error);
        }
    }
    return true;
}

static bool enter(Traffic *traffic, Inlet *inlet, int *next_id, Totals *totals, Error *error) {
    const Section *section = &traffic->scenario->sections.items[inlet->section];
    int first = traffic->network.links.items[inlet->link].first;
    for (int slot = first; slot < first + section->length; slot++) {
        if (traffic->track[slot] != 0) {
            return true;
        }
    }
    Vehicle vehicle =
        vehicle_at(&traffic->network, (*next_id)++, first + section->length - 1, section->length);
    vehicle.speed = (uint8_t)zones_top_speed(&traffic->zones, vehicle.slot, section->max_speed);
    inlet->waiting--;
    if (rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS)) {
        totals->of[TOTAL_ENTRIES]++;
        detectors_count_entry(traffic, &vehicle, totals);
    }
    return traffic_add(traffic, inlet->section, vehicle, error);
}

static bool may_enter(const Traffic *traffic, const Inlet *inlet) {
    const Section *section = &traffic->scenario->sections.items[inlet->section];
    int first = traffic->network.links.items[inlet->link].first;
    return zones_allow_slot(&traffic->zones, &traffic->network, first, road_user(section)) &&
           zones_allow_stretch(&traffic->zones, &traffic->network, first,
                               first + section->length - 1, road_user(section));
}

/* Whether the zones let its vehicles in, and on to the next junction or another lane. */
static bool leads_on(const Traffic *traffic, const Inlet *inlet) {
    const Zones *zones = &traffic->zones;
    const Network *network = &traffic->network;
    const Link *link = &network->links.items[inlet->link];
    RoadUser user = road_user(&traffic->scenario->sections.items[inlet->section]);
    bool way_on = link->path_count == 0;
    for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
        way_on |= zones_allow_path(zones, path, user);
    }
    return way_on && may_enter(traffic, inlet) &&
           (link->has_parallel ||
            zones_allow_stretch(zones, network, link->first, link_last(link), user));
}

/* Those who wait for a lane that is closed go to the nearest open one of their section, if any. */
static void divert(Traffic *traffic, Inlet *closed) {
    const Network *network = &traffic->network;
    const Grid *grid = &traffic->scenario->grid;
    Point from = slot_point(network, grid, network->links.items[closed->link].first);
    Inlet *nearest = closed;
    int shortest = INT32_MAX;
    for (size_t i = 0; i < traffic->inlets.count; i++) {
        Inlet *other = &traffic->inlets.items[i];
        if (other->link == NONE) {
            continue;
        }
        Point to = slot_point(network, grid, network->links.items[other->link].first);
        int cells = abs(to.x - from.x) + abs(to.y - from.y);
        if (other->section == closed->section && cells < shortest && leads_on(traffic, other)) {
            nearest = other;
            shortest = cells;
        }
    }
    int64_t waiting = closed->waiting;
    closed->waiting = 0;
    nearest->waiting += waiting;
}

/* Returns how many were waiting before. */
static int64_t bring_arrivals(Traffic *traffic, Moment now) {
    uint64_t key = traffic->inlets.count ? chance_key(now, PURPOSE_INFLOW) : 0;
    int64_t outside = inflow_waiting(traffic);
    for (size_t i = 0; i < traffic->inlets.count; i++) {
        Inlet *inlet = &traffic->inlets.items[i];
        const Section *section = &traffic->scenario->sections.items[inlet->section];
        if (inlet->link == NONE) {
            continue;
        }
        int place = sided_cell(&traffic->scenario->grid, inlet->cell);
        inlet->waiting +=
            chance_arrivals(chance_for(chance_for(key, place), section->group), section->inflow);
        if (traffic->zones.slots && inlet->waiting > 0 && !leads_on(traffic, inlet)) {
            divert(traffic, inlet);
        }
    }
    return outside;
}

bool inflow_step(Traffic *traffic, Moment now, int *next_id, Totals *totals, Error *error) {
    int64_t outside = bring_arrivals(traffic, now);
    Inlet *longest = NULL;
    for (size_t i = 0; i < traffic->inlets.count; i++) {
        Inlet *inlet = &traffic->inlets.items[i];
        if (inlet->link == NONE) {
            continue;
        }
        /* Of the sections that share a lane, the one with the longest queue goes. */
        if (inlet->waiting > (longest ? longest->waiting : 0) && may_enter(traffic, inlet)) {
            longest = inlet;
        }
        if (i + 1 == traffic->inlets.count || inlet[1].link != inlet->link) {
            if (longest && !enter(traffic, longest, next_id, totals, error)) {
                return false;
            }
            longest = NULL;
        }
    }
    totals->of[TOTAL_VEHICLE_FRAMES] += outside;
    totals->of[TOTAL_STOPPED_FRAMES] += outside;
    if (rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS)) {
        totals->of[TOTAL_OUTSIDE_FRAMES] += outside;
    }
    return true;
}

int64_t inflow_waiting(const Traffic *traffic) {
    int64_t waiting = 0;
    for (size_t i = 0; i < traffic->inlets.count; i++) {
        waiting += traffic->inlets.items[i].waiting;
    }
    return waiting;
}
