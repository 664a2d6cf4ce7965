/* [detector]: counts the vehicles whose front drives onto or over one cell. */
#include "world/traffic/driving.h"

bool detectors_find(Traffic *traffic) {
    const Scenario *scenario = traffic->scenario;
    bool ok = true;
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_DETECTOR) {
            int cell = network_cell_at(&traffic->network, &scenario->grid, section->at);
            ok = ARRAY_PUSH(&traffic->detectors,
                            cell == NONE ? NONE : traffic->network.cell_slots[cell]);
        }
    }
    return ok;
}

bool detectors_check(const Traffic *traffic, Error *error) {
    const Scenario *scenario = traffic->scenario;
    for (size_t i = 0, number = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_DETECTOR) {
            continue;
        }
        if (!section_has(section, SETTING_AT)) {
            error_set(error, "a detector needs its cell; add at = x,y");
        } else if (traffic->detectors.items[number++] == NONE) {
            error_set(error, "the detector at %d,%d is not on the road; put it on a lane",
                      section->at.x, section->at.y);
        } else {
            continue;
        }
        return scenario_blame_setting(scenario, section, SETTING_AT, error);
    }
    return true;
}

static void count_vehicle(const Vehicle *vehicle, int detector, Totals *totals) {
    /* The total is in whole cells. Rounding by turns up and down keeps its mean true. */
    int64_t before = totals->of[TOTAL_DETECTED + detector]++ % CELL_PARTS;
    int64_t pace = vehicle_pace(vehicle);
    totals->of[TOTAL_DETECTED_SPEED + detector] +=
        (before + 1) * pace / CELL_PARTS - before * pace / CELL_PARTS;
}

static void count_passing(const Network *network, VehicleTable *vehicles, int slot, int detector,
                          Totals *totals) {
    for (size_t i = 0; i < vehicles->count; i++) {
        const Vehicle *vehicle = vehicles_open(vehicles, i);
        for (int behind = 0; behind < vehicle->speed - vehicle->overshoot; behind++) {
            if (vehicle_slot_behind(network, vehicle, behind) == slot) {
                count_vehicle(vehicle, detector, totals);
            }
        }
    }
}

void detectors_count(Traffic *traffic, Totals *totals) {
    const int *slots = traffic->detectors.items;
    for (int i = 0; i < (int)traffic->detectors.count; i++) {
        for (size_t j = 0; slots[i] != NONE && j < traffic->scenario->sections.count; j++) {
            count_passing(&traffic->network, &traffic->fleets[j].vehicles, slots[i], i, totals);
            count_passing(&traffic->network, &traffic->fleets[j].departed, slots[i], i, totals);
        }
    }
}

void detectors_count_entry(const Traffic *traffic, const Vehicle *vehicle, Totals *totals) {
    const int *slots = traffic->detectors.items;
    for (int i = 0; i < (int)traffic->detectors.count; i++) {
        if (slots[i] <= vehicle->slot && slots[i] > vehicle->slot - vehicle->length) {
            count_vehicle(vehicle, i, totals);
        }
    }
}
