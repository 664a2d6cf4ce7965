/* What the router knows of the streets: where cars can change lanes, and how quick each has been.
 */
#include "world/traffic/driving.h"

#include <string.h>

/* A report takes one frame for all since the last. Their number is a prime, so that it does not
 * catch the lights at the same point of each cycle. It forgets one part in FADING of the past. */
enum { FRAMES_BETWEEN_REPORTS = 7, FADING = 16 };

_Static_assert(sizeof(KnownStreet) % CACHE_LINE == 0, "aligned_alloc takes only whole lines");

/* The slot that a car may change to, or NONE. */
static int slot_beside(const Traffic *traffic, int slot, Turn side) {
    const Network *network = &traffic->network;
    const Grid *grid = &traffic->scenario->grid;
    int beside = network_parallel_slot(network, grid, slot, side);
    bool may = beside != NONE && !(traffic->track[slot] & TRACK_ZEBRA) &&
               lanes_can_change(network, grid, slot, beside, 1) &&
               zones_allow_slot(&traffic->zones, network, beside, USER_CAR);
    return may ? beside : NONE;
}

static bool find_changes(Router *router, const Traffic *traffic, const Link *link, Turn side) {
    for (int slot = link->first, before = NONE; slot <= link_last(link); slot++) {
        int beside = slot_beside(traffic, slot, side);
        if (before != NONE && beside == before + 1) {
            router->changes.items[router->changes.count - 1].last = slot;
        } else if (beside != NONE) {
            LaneChange change = {slot, slot, beside - slot, slot_link(&traffic->network, beside),
                                 side};
            if (!ARRAY_PUSH(&router->changes, change)) {
                return false;
            }
        }
        before = beside;
    }
    return true;
}

bool router_prepare(Router *router, const Traffic *traffic) {
    const Network *network = &traffic->network;
    if (!router->streets) {
        size_t bytes = (network->links.count + 1) * sizeof(KnownStreet);
        router->streets = aligned_alloc(CACHE_LINE, bytes);
        if (router->streets) {
            memset(router->streets, 0, bytes);
        }
        router->tallies = calloc(network->links.count + 1, sizeof(StreetTally));
        router->labels = calloc(network->slots.count + 1, sizeof(SearchLabel));
    }
    router->changes.count = 0;
    bool ok = router->streets && router->tallies && router->labels;
    for (size_t i = 0; ok && i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        KnownStreet *street = &router->streets[i];
        street->first = link->first;
        street->first_path = link->first_path;
        street->start = slot_position(traffic, link->first);
        street->first_change = (int)router->changes.count;
        ok = !link->has_parallel || (find_changes(router, traffic, link, TURN_RIGHT) &&
                                     find_changes(router, traffic, link, TURN_LEFT));
        street->change_count = (int)router->changes.count - street->first_change;
    }
    return ok && (!network->is_street_map || landmarks_measure(router, traffic));
}

void router_destroy(Router *router) {
    free(router->streets);
    free(router->tallies);
    free(router->labels);
    free(router->landmarks);
    ARRAY_FREE(&router->changes);
    ARRAY_FREE(&router->open);
}

/* The time spent over the distance driven (Edie's definition) counts those who are still stuck too.
 * A few cells are added, so that a street which nobody takes any more seems free again in the end.
 *
 * That mean lags behind. If drivers went by it alone, they would go on pouring into a street that
 * is already full. So its delay is scaled by how many are on the street now: the trend. */
static void report(StreetTally *tally, int length, KnownStreet *street) {
    const int64_t one_vehicle = (int64_t)TRAFFIC_UNIT * FRAMES_BETWEEN_REPORTS * FADING;
    int64_t cells = tally->cells + (int64_t)length * TRAFFIC_UNIT / 4;
    int64_t trend = 256 * one_vehicle * (tally->vehicles + 1) / (tally->frames + one_vehicle);
    street->cell_time = (int)MIN(tally->frames * FRAME_PARTS / cells, MAX_CELL_TIME);
    street->trend = street->cell_time > 0 ? (int)MIN(trend, MAX_TREND) : 0;
    tally->frames -= (tally->frames + FADING - 1) / FADING;
    tally->cells -= (tally->cells + FADING - 1) / FADING;
    tally->vehicles = 0;
}

void router_watch(Router *router, const Traffic *traffic, int64_t frame) {
    if (frame % FRAMES_BETWEEN_REPORTS != 0) {
        return;
    }
    const int64_t weight = (int64_t)TRAFFIC_UNIT * FRAMES_BETWEEN_REPORTS;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        const VehicleTable *vehicles = &traffic->fleets[i].vehicles;
        for (size_t j = 0; j < vehicles->count; j++) {
            StreetTally *tally = &router->tallies[vehicles->records[j].link];
            tally->vehicles++;
            tally->frames += weight;
            tally->cells += weight * vehicles->speed[j];
        }
    }
    for (size_t i = 0; i < traffic->network.links.count; i++) {
        if (router_has_times(router, i)) {
            report(&router->tallies[i], traffic->network.links.items[i].length,
                   &router->streets[i]);
        }
    }
    router_take_mean(router, &traffic->network);
}

void router_take_mean(Router *router, const Network *network) {
    /* A street that stands still must not pass for a town that is slow. */
    const int most = 4 * FRAME_PARTS;
    int64_t time = 0;
    int64_t cells = 1;
    for (size_t i = 0; !network->is_street_map && i < network->links.count; i++) {
        time += (int64_t)MIN(router->streets[i].cell_time, most) * network->links.items[i].length;
        cells += network->links.items[i].length;
    }
    router->mean_cell_time = (int)(time / cells);
}
