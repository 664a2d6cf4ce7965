/* A city does not fit the processor's cache, and a read from main memory is slow. These hints ask
 * for memory some vehicles ahead of its use. They change no result. */
#ifndef WORLD_TRAFFIC_PREFETCH_H
#define WORLD_TRAFFIC_PREFETCH_H

#include "base/hints.h"
#include "world/traffic/traffic.h"

enum { PREFETCH_LEAD = 8 }; /* vehicles */

/* In a small town the hints would only cost time. */
static inline bool prefetch_pays(const Traffic *traffic) {
    return traffic->network.slots.count > 200000;
}

static inline void prefetch_slot(const uint8_t *track, const uint8_t *next_track, int slot) {
    PREFETCH(&track[slot]);
    PREFETCH(&next_track[slot]);
}

static inline void prefetch_link(const Traffic *traffic, int link) {
    PREFETCH(&traffic->network.links.items[link]);
    PREFETCH(&traffic->links[link]);
}

/* The path that it is on, has chosen or is likely to choose; NULL if there is none. */
static inline const Path *likely_path(const Network *network, const Vehicle *vehicle) {
    int path = vehicle->crossing ? vehicle->path : vehicle->next_path;
    const Link *link = &network->links.items[vehicle->link];
    path = path == NONE && link->path_count > 0 ? link->first_path : path;
    return path == NONE ? NULL : &network->paths.items[path];
}

/* For traffic_encode. */
static inline void prefetch_for_rows(const Traffic *traffic, const VehicleTable *table,
                                     size_t index) {
    size_t later = MIN(index + PREFETCH_LEAD, table->count - 1);
    PREFETCH(&traffic->network.slots.items[table->slot[later]]);
    PREFETCH(&traffic->network.links.items[table->records[later].link]);
}

/* `left` is the number of vehicles from `pending` on. This one pays in a town of any size. */
static inline void prefetch_vehicle(const Pending *pending, size_t left) {
    if (left > 4 * (size_t)PREFETCH_LEAD) {
        PREFETCH(pending[4 * (size_t)PREFETCH_LEAD].vehicle);
    }
}

/* A pipeline: each stage uses the indices that the stage before it has fetched to find the next
 * memory. The first stage is prefetch_vehicle. */
static inline void prefetch_pending(const Traffic *traffic, const Pending *pending, size_t left) {
    const Network *network = &traffic->network;
    if (left <= 3 * (size_t)PREFETCH_LEAD) {
        return;
    }
    const Vehicle *vehicle = pending[3 * (size_t)PREFETCH_LEAD].vehicle;
    prefetch_slot(traffic->track, traffic->next_track, vehicle->slot);
    prefetch_link(traffic, vehicle->link);

    PREFETCH(likely_path(network, pending[2 * (size_t)PREFETCH_LEAD].vehicle));

    const Path *path = likely_path(network, pending[PREFETCH_LEAD].vehicle);
    if (path) {
        PREFETCH(&network->steps.items[path->first]);
        prefetch_link(traffic, path->exit);
    }

    path = likely_path(network, pending[PREFETCH_LEAD / 2].vehicle);
    if (path) {
        prefetch_slot(traffic->track, traffic->next_track, network->links.items[path->exit].first);
        PREFETCH(&traffic->claims[network->steps.items[path->first].slot]);
    }
}

#endif
