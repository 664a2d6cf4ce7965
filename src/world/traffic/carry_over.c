/* Moves the traffic onto the network of an edited map. What is on kept roads only gets their new
 * numbers. The rest is written out as rows and read back in, which finds it a place by its cells.
 */
#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"

/* Any edit may change a line's stops. */
bool vehicle_is_kept(const NetworkPatch *patch, const Vehicle *vehicle) {
    if (!patch || vehicle->stop != NONE || patch->links[vehicle->link] == NONE) {
        return false;
    }
    const Link *link = &patch->old->links.items[vehicle->link];
    bool keeps_from = link->from != NONE && patch->junctions[link->from] != NONE;
    bool keeps_to = link->to != NONE && patch->junctions[link->to] != NONE;
    return (keeps_from || vehicle->path == NONE) && (keeps_to || vehicle->next_path == NONE) &&
           (vehicle->fork == NONE || patch->links[slot_link(patch->old, vehicle->fork)] != NONE);
}

static int new_slot(const Network *network, const NetworkPatch *patch, int slot) {
    return slot == NONE ? NONE : network->cell_slots[slot_cell(patch->old, slot)];
}

static int new_path(const Network *network, const NetworkPatch *patch, int path) {
    if (path == NONE) {
        return NONE;
    }
    int entry = patch->old->paths.items[path].entry;
    return network->links.items[patch->links[entry]].first_path + path -
           patch->old->links.items[entry].first_path;
}

static void renumber(const Network *network, const NetworkPatch *patch, Vehicle *vehicle) {
    int shift = network->links.items[patch->links[vehicle->link]].first -
                patch->old->links.items[vehicle->link].first;
    vehicle->slot =
        vehicle->crossing ? new_slot(network, patch, vehicle->slot) : vehicle->slot + shift;
    vehicle->fork = new_slot(network, patch, vehicle->fork);
    vehicle->path = new_path(network, patch, vehicle->path);
    vehicle->next_path = new_path(network, patch, vehicle->next_path);
    vehicle->link = patch->links[vehicle->link];
    vehicle_find_junction(network, vehicle);
}

/* Puts a section's kept vehicles among those that were read from rows, in their old order. It works
 * from the back, so that it overwrites none. False when memory runs out. */
static bool add_kept_vehicles(Traffic *traffic, size_t section, const VehicleTable *old,
                              const NetworkPatch *patch) {
    VehicleTable *vehicles = &traffic->fleets[section].vehicles;
    if (!vehicles_reserve(vehicles, old->count)) {
        return false;
    }
    for (size_t i = old->count; i-- > 0;) {
        Vehicle vehicle = vehicles_get(old, i);
        if (vehicle_is_kept(patch, &vehicle)) {
            renumber(&traffic->network, patch, &vehicle);
            traffic_mark(traffic, &vehicle, true);
        } else {
            vehicle = vehicles_get(vehicles, --vehicles->count);
        }
        vehicles_set(vehicles, i, vehicle);
    }
    vehicles->count = old->count;
    return true;
}

/* False when memory runs out. */
static bool add_kept(Traffic *traffic, const Traffic *old, const NetworkPatch *patch) {
    for (size_t i = 0; i < old->network.junctions.count; i++) {
        const Junction *junction = &old->network.junctions.items[i];
        if (patch->junctions[i] != NONE && junction->signaled) {
            for (int j = 0; j < junction->entry_count; j++) {
                int link = junction->first_entry + j;
                traffic->links[patch->links[link]].light = old->links[link].light;
            }
            traffic->signals[patch->junctions[i]] = old->signals[i];
            lights_show(traffic, patch->junctions[i]);
        }
    }
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        if (!add_kept_vehicles(traffic, i, &old->fleets[i].vehicles, patch)) {
            return false;
        }
    }
    return true;
}

bool traffic_carry_over(Traffic *traffic, Traffic *old, const NetworkPatch *patch, bool *fits,
                        Error *error) {
    Buffer rows = {0};
    roads_encode(old, patch, &(Encoder){.text = &rows});
    Decoder decoder = {.cursor = buffer_text(&rows)};
    bool ok = (!rows.failed || FAIL_NO_MEMORY(error)) && roads_decode(traffic, &decoder, error);
    *fits = ok && decode_finished(&decoder);
    buffer_free(&rows);
    if (!*fits) {
        return ok;
    }
    *fits = (!patch || add_kept(traffic, old, patch)) && trips_carry_over(traffic, old);
    return *fits ? gridlock_mark(traffic, error) : FAIL_NO_MEMORY(error);
}
