/* Open roads: newcomers at the lanes that come in over the map's edge. Those who cannot enter
 * queue outside, and count as standing. */
#include "world/traffic/driving.h"

/* A lane that begins inside the map may just be the far side of roadworks, so it counts only if a
 * section's area names it. */
static bool enters_by(const Traffic *traffic, const Section *section, const Link *link) {
    const Grid *grid = &traffic->scenario->grid;
    int cell = slot_cell(&traffic->network, link->first);
    Direction back = direction_turned(slot_heading(&traffic->network, link->first), TURN_BACK);
    bool named = section_has(section, SETTING_AREA) || section_has(section, SETTING_AT);
    return section_is_fleet(section) && link->length >= section->length &&
           area_contains(section->area, grid_point(grid, cell)) &&
           (named || grid_neighbor(grid, cell, back) == NONE);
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
    vehicle.speed = (uint8_t)section->max_speed;
    inlet->waiting--;
    if (rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS)) {
        totals->of[TOTAL_ENTRIES]++;
        detectors_count_entry(traffic, &vehicle, totals);
    }
    return traffic_add(traffic, inlet->section, vehicle, error);
}

bool inflow_step(Traffic *traffic, Moment now, int *next_id, Totals *totals, Error *error) {
    uint64_t key = traffic->inlets.count ? chance_key(now, PURPOSE_INFLOW) : 0;
    int64_t outside = 0;
    Inlet *longest = NULL;
    for (size_t i = 0; i < traffic->inlets.count; i++) {
        Inlet *inlet = &traffic->inlets.items[i];
        const Section *section = &traffic->scenario->sections.items[inlet->section];
        outside += inlet->waiting;
        if (inlet->link == NONE) {
            continue;
        }
        int place = sided_cell(&traffic->scenario->grid, inlet->cell);
        inlet->waiting +=
            chance_arrivals(chance_for(chance_for(key, place), section->group), section->inflow);
        /* Of the sections that share a lane, the one with the longest queue goes. */
        longest = inlet->waiting > (longest ? longest->waiting : 0) ? inlet : longest;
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
