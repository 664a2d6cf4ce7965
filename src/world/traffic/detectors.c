/* [detector]: counts the vehicles whose front drives onto or over one cell. */
#include "world/traffic/driving.h"

bool detectors_check(const Traffic *traffic, Error *error) {
    const Scenario *scenario = traffic->scenario;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_DETECTOR) {
            continue;
        }
        if (!section_has(section, SETTING_AT)) {
            error_set(error, "a detector needs its cell; add at = x,y");
        } else if (!grid_is(&scenario->grid, grid_cell(&scenario->grid, section->at),
                            TERRAIN_ROAD)) {
            error_set(error, "the detector at %d,%d is not on the road; put it on a lane",
                      section->at.x, section->at.y);
        } else {
            continue;
        }
        return scenario_blame_setting(scenario, section, SETTING_AT, error);
    }
    return true;
}

/* The detectors' slots, in the order of their totals; NONE for one off the road. Returns how many
 * there are. */
static int find_detectors(const Traffic *traffic, int slots[MAX_OLD_DETECTORS]) {
    const Scenario *scenario = traffic->scenario;
    int count = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_DETECTOR) {
            slots[count++] = traffic->network.cell_slots[grid_cell(&scenario->grid, section->at)];
        }
    }
    return count;
}

static void count_vehicle(const Vehicle *vehicle, int detector, Totals *totals) {
    /* The total is in whole cells. Rounding by turns up and down keeps its mean true. */
    int64_t before = totals->of[TOTAL_DETECTED + detector]++ % CELL_PARTS;
    int64_t pace = vehicle_pace(vehicle);
    totals->of[TOTAL_DETECTED_SPEED + detector] +=
        (before + 1) * pace / CELL_PARTS - before * pace / CELL_PARTS;
}

static void count_passing(const Network *network, const VehicleArray *vehicles, int slot,
                          int detector, Totals *totals) {
    for (size_t i = 0; i < vehicles->count; i++) {
        const Vehicle *vehicle = &vehicles->items[i];
        for (int behind = 0; behind < vehicle->speed - vehicle->overshoot; behind++) {
            if (vehicle_slot_behind(network, vehicle, behind) == slot) {
                count_vehicle(vehicle, detector, totals);
            }
        }
    }
}

void detectors_count(const Traffic *traffic, Totals *totals) {
    int slots[MAX_OLD_DETECTORS];
    int count = find_detectors(traffic, slots);
    for (int i = 0; i < count; i++) {
        for (size_t j = 0; slots[i] != NONE && j < traffic->scenario->sections.count; j++) {
            count_passing(&traffic->network, &traffic->fleets[j].vehicles, slots[i], i, totals);
            count_passing(&traffic->network, &traffic->fleets[j].departed, slots[i], i, totals);
        }
    }
}

void detectors_count_entry(const Traffic *traffic, const Vehicle *vehicle, Totals *totals) {
    int slots[MAX_OLD_DETECTORS];
    int count = find_detectors(traffic, slots);
    for (int i = 0; i < count; i++) {
        if (slots[i] <= vehicle->slot && slots[i] > vehicle->slot - vehicle->length) {
            count_vehicle(vehicle, i, totals);
        }
    }
}
