/* The drivers' side of a zebra. Its marks last until zebras_forget, at the end of the frame. */
#include "world/traffic/driving.h"

/* After this many frames behind a zebra, a driver rolls onto it even if the queue goes on. */
enum { ZEBRA_PATIENCE = 30 };

/* After this many frames of standing, people let a driver go first. */
enum { DRIVERS_TURN_AFTER = 20 };

bool zebra_can_clear(const Traffic *traffic, const Vehicle *vehicle, int cells) {
    if (vehicle->crossing || (traffic->track[vehicle->slot] & TRACK_ZEBRA)) {
        return true;
    }
    int farthest = cells + traffic->network.links.items[vehicle->link].length;
    for (int needed = vehicle->length; needed > 0 && cells < farthest;) {
        int seen = traffic->track[vehicle_slot_ahead(&traffic->network, vehicle, ++cells)];
        if (seen & TRACK_END) {
            return junction_shows_green(traffic, vehicle);
        }
        if (seen & TRACK_STANDING) {
            return vehicle->standing >= ZEBRA_PATIENCE;
        }
        needed -= !(seen & TRACK_ZEBRA);
    }
    return true;
}

static bool mark(Traffic *traffic, int slot, uint8_t flag, Error *error) {
    if (!ARRAY_PUSH(&traffic->crossed, slot)) {
        return FAIL_NO_MEMORY(error);
    }
    traffic->track[slot] |= flag;
    return true;
}

bool zebras_give_drivers_a_turn(Traffic *traffic, Error *error) {
    bool ok = true;
    for (size_t i = 0; traffic->has_zebras && i < traffic->scenario->sections.count; i++) {
        VehicleTable *vehicles = &traffic->fleets[i].vehicles;
        for (size_t j = 0;
             ok && j < vehicles->count && traffic->scenario->sections.items[i].max_speed > 0; j++) {
            if (vehicles->standing[j] >= DRIVERS_TURN_AFTER && !vehicles->records[j].doors_open) {
                const Vehicle *vehicle = vehicles_open(vehicles, j);
                int slot = vehicle_slot_ahead(&traffic->network, vehicle, 1);
                ok = traffic->track[slot] != TRACK_ZEBRA || !zebra_can_clear(traffic, vehicle, 1) ||
                     mark(traffic, slot, TRACK_CLOSED, error);
            }
        }
    }
    return ok;
}

bool zebra_hold_for_person(Traffic *traffic, int cell, Error *error) {
    int slot = traffic->network.cell_slots[cell];
    return slot == NONE || mark(traffic, slot, TRACK_PERSON, error);
}

void zebras_forget(Traffic *traffic) {
    while (traffic->crossed.count > 0) {
        traffic->track[traffic->crossed.items[--traffic->crossed.count]] &=
            (uint8_t) ~(TRACK_PERSON | TRACK_CLOSED);
    }
}
