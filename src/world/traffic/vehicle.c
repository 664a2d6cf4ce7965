#include "world/traffic/vehicle.h"

Vehicle vehicle_at(const Network *network, int id, int slot, int length) {
    return (Vehicle){.id = id,
                     .slot = slot,
                     .link = slot_link(network, slot),
                     .path = NONE,
                     .next_path = NONE,
                     .fork = NONE,
                     .stop = NONE,
                     .length = (uint8_t)length};
}

int vehicle_slot_behind(const Network *network, const Vehicle *vehicle, int cells) {
    if (vehicle->fork != NONE && cells > vehicle->step) {
        return link_slot_from(link_at(network, vehicle->fork), vehicle->fork,
                              vehicle->step + 1 - cells);
    }
    const Link *link = &network->links.items[vehicle->link];
    int position = vehicle->slot - link->first - cells;
    if (vehicle->path == NONE || (!vehicle->crossing && position >= 0)) {
        return link_slot_from(link, vehicle->slot, -cells);
    }
    const Path *path = &network->paths.items[vehicle->path];
    int step = vehicle->crossing ? vehicle->step - cells : path->length + position;
    return step < -network->links.items[path->entry].length ? NONE : path_slot(network, path, step);
}

void vehicle_take_path(const Network *network, Vehicle *vehicle, int path) {
    vehicle->step = (int16_t)(vehicle->slot - link_last(&network->links.items[vehicle->link]) - 1);
    vehicle->link = network->paths.items[path].exit;
    vehicle->path = path;
    vehicle->next_path = NONE;
    vehicle->fork = NONE;
    vehicle->waited = 0;
    vehicle->crossing = true;
}

void vehicle_change_lane(const Network *network, Vehicle *vehicle, int slot) {
    vehicle->fork = vehicle->slot;
    vehicle->step = 0;
    vehicle->slot = slot;
    vehicle->link = slot_link(network, slot);
    vehicle->path = vehicle->next_path = NONE;
    vehicle->waited = 0;
    vehicle->swerve = TURN_NONE;
}
