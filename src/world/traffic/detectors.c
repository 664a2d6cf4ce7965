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

static void count_passing(const Network *network, const VehicleArray *vehicles, int slot,
                          int number, Totals *totals) {
    for (size_t i = 0; i < vehicles->count; i++) {
        const Vehicle *vehicle = &vehicles->items[i];
        for (int behind = 0; behind < vehicle->speed - vehicle->overshoot; behind++) {
            if (vehicle_slot_behind(network, vehicle, behind) == slot) {
                totals->of[TOTAL_DETECTED + number]++;
                totals->of[TOTAL_DETECTED_SPEED + number] += vehicle->speed;
            }
        }
    }
}

void detectors_count(const Traffic *traffic, Totals *totals) {
    const Scenario *scenario = traffic->scenario;
    int number = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_DETECTOR) {
            continue;
        }
        int slot = traffic->network.cell_slots[grid_cell(&scenario->grid, section->at)];
        for (size_t j = 0; slot != NONE && j < scenario->sections.count; j++) {
            count_passing(&traffic->network, &traffic->fleets[j].vehicles, slot, number, totals);
            count_passing(&traffic->network, &traffic->fleets[j].departed, slot, number, totals);
        }
        number++;
    }
}

void detectors_count_entry(const Traffic *traffic, const Vehicle *vehicle, Totals *totals) {
    const Scenario *scenario = traffic->scenario;
    int number = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_DETECTOR) {
            continue;
        }
        int slot = traffic->network.cell_slots[grid_cell(&scenario->grid, section->at)];
        if (slot <= vehicle->slot && slot > vehicle->slot - vehicle->length) {
            totals->of[TOTAL_DETECTED + number]++;
            totals->of[TOTAL_DETECTED_SPEED + number] += vehicle->speed;
        }
        number++;
    }
}
