#include "world/traffic/claims.h"

typedef struct Holding {
    int first, end; /* steps of the path */
    int room;
} Holding;

static inline Holding holding_at(const Path *path, const Vehicle *vehicle, int step) {
    int end = path->circular ? MAX(step, 0) + ROUNDABOUT_SPEED + 1 : path->length;
    int arrived = CLAMP(step - path->length + 1, 0, vehicle->length);
    return (Holding){CLAMP(step - vehicle->length + 1, 0, path->length), MIN(end, path->length),
                     vehicle->length - arrived};
}

static inline void change_steps(Traffic *traffic, const Path *path, int first, int end,
                                int change) {
    for (int step = first; step < end; step++) {
        PathStep at = traffic->network.steps.items[path->first + step];
        Claim *claim = &traffic->claims[at.slot];
        *claim = (Claim){(int16_t)(claim->vehicles + change), (int8_t)at.direction};
    }
}

void claims_change(Traffic *traffic, const Vehicle *vehicle, int change) {
    const Path *path = &traffic->network.paths.items[vehicle->path];
    Holding held = holding_at(path, vehicle, vehicle->step);
    change_steps(traffic, path, held.first, held.end, change);
    traffic->links[path->exit].reserved += change * held.room;
}

void claims_advance(Traffic *traffic, const Vehicle *vehicle) {
    const Path *path = &traffic->network.paths.items[vehicle->path];
    int step = vehicle->step + vehicle->speed;
    bool leaves_map = step - path->length >= traffic->network.links.items[path->exit].length;
    Holding before = holding_at(path, vehicle, vehicle->step);
    Holding after = holding_at(path, vehicle, leaves_map ? INT16_MAX : step);
    change_steps(traffic, path, before.end, after.end, 1);
    change_steps(traffic, path, before.first, after.first, -1);
    traffic->links[path->exit].reserved += after.room - before.room;
}

bool claims_allow(const Traffic *traffic, const Path *path, int step) {
    for (; step < path->length; step++) {
        PathStep at = traffic->network.steps.items[path->first + step];
        Claim claim = traffic->claims[at.slot];
        if (claim.vehicles > 0 && claim.direction != at.direction) {
            return false;
        }
    }
    return true;
}
