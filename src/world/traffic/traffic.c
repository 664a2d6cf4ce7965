#include "world/traffic/traffic.h"

#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"

#include <string.h>

static int longest_vehicle(const Scenario *scenario) {
    int longest = 1;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        longest = MAX(longest, scenario->sections.items[i].length);
    }
    return longest;
}

static void mark_zebras(Traffic *traffic) {
    const Grid *grid = &traffic->scenario->grid;
    const char *end = grid->cells + (traffic->network.is_street_map ? 0 : grid_size(grid));
    for (const char *zebra = grid->cells; (zebra = memchr(zebra, MAP_ZEBRA, (size_t)(end - zebra)));
         zebra++) {
        int slot = traffic->network.cell_slots[zebra - grid->cells];
        if (slot != NONE) {
            traffic->track[slot] = TRACK_ZEBRA;
            traffic->has_zebras = true;
        }
    }
}

bool traffic_create(Traffic *traffic, const Scenario *scenario, NetworkPatch *patch, Error *error) {
    *traffic = (Traffic){.scenario = scenario, .gridlock = NEVER};
    const Network *network = &traffic->network;
    RoadRules rules = {longest_vehicle(scenario), scenario->rules};
    if (scenario_is_street_map(scenario)
            ? !network_build_streets(&traffic->network, &scenario->streets, &scenario->grid, rules,
                                     error)
            : !network_build(&traffic->network, &scenario->grid, rules, patch, error)) {
        return false;
    }
    /* At least one item each, because calloc may return NULL for a size of 0. */
    traffic->track = calloc(network->slots.count + TRACK_BLOCK, 1);
    traffic->next_track = calloc(network->slots.count + TRACK_BLOCK, 1);
    traffic->claims = calloc((size_t)network->junction_slots + 1, sizeof(Claim));
    traffic->links = calloc(network->links.count + 1, sizeof(LinkState));
    traffic->signals = calloc(network->junctions.count + 1, sizeof(Signal));
    traffic->sort_counts = calloc(bucket_count(network), sizeof(int));
    traffic->fleets = calloc(scenario->sections.count + 1, sizeof(Fleet));
    if (!traffic->track || !traffic->claims || !traffic->links || !traffic->signals ||
        !traffic->sort_counts || !traffic->fleets || !traffic->next_track) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < network->links.count; i++) {
        traffic->track[link_last(&network->links.items[i]) + 1] = TRACK_END;
        traffic->links[i].light = NONE;
    }
    mark_zebras(traffic);
    bool ok = zones_compile(&traffic->zones, network, scenario);
    for (int i = 0; ok && i < (int)network->junctions.count; i++) {
        ok = !junction_has_lights(network, i) || ARRAY_PUSH(&traffic->lit, i);
    }
    lights_start(traffic);
    ok = ok && detectors_find(traffic) && inflow_find_inlets(traffic) && trips_prepare(traffic);
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        ok = line_create(&traffic->fleets[i].line, &scenario->sections.items[i], network, scenario);
    }
    return ok || FAIL_NO_MEMORY(error);
}

void traffic_destroy(Traffic *traffic) {
    trips_destroy(traffic);
    for (size_t i = 0; traffic->fleets && i < traffic->scenario->sections.count; i++) {
        vehicles_free(&traffic->fleets[i].vehicles);
        vehicles_free(&traffic->fleets[i].departed);
        line_destroy(&traffic->fleets[i].line);
    }
    free(traffic->track);
    free(traffic->claims);
    free(traffic->links);
    free(traffic->signals);
    free(traffic->sort_counts);
    free(traffic->next_track);
    free(traffic->fleets);
    ARRAY_FREE(&traffic->lit);
    ARRAY_FREE(&traffic->detectors);
    ARRAY_FREE(&traffic->crossed);
    ARRAY_FREE(&traffic->pending);
    ARRAY_FREE(&traffic->by_junction);
    ARRAY_FREE(&traffic->inlets);
    zones_destroy(&traffic->zones);
    network_destroy(&traffic->network);
    *traffic = (Traffic){0};
}

static void heed_zones(const Zones *zones, RoadUser user, Vehicle *vehicle) {
    if (vehicle->next_path != NONE && !zones_allow_path(zones, vehicle->next_path, user)) {
        vehicle->next_path = NONE;
        vehicle->waited = 0;
    }
    if (!zones->hold_back) {
        vehicle->lag = vehicle->last_lag = 0;
    }
}

bool traffic_renew_zones(Traffic *traffic, Error *error) {
    const Scenario *scenario = traffic->scenario;
    bool ok = zones_compile(&traffic->zones, &traffic->network, scenario);
    if (traffic->zones.slots) {
        lights_replan(traffic); /* a green wave goes by the limits */
    }
    for (size_t i = 0; ok && traffic->zones.slots && i < scenario->sections.count; i++) {
        Fleet *fleet = &traffic->fleets[i];
        const Section *section = &scenario->sections.items[i];
        for (size_t j = 0; j < fleet->vehicles.count; j++) {
            Vehicle *vehicle = vehicles_open(&fleet->vehicles, j);
            heed_zones(&traffic->zones, road_user(section), vehicle);
            vehicles_close(&fleet->vehicles, vehicle);
        }
        ok = line_reroute(&fleet->line, section, &traffic->network, &scenario->grid,
                          &traffic->zones);
    }
    return ok || FAIL_NO_MEMORY(error);
}

bool traffic_add(Traffic *traffic, int section, Vehicle vehicle, Error *error) {
    vehicle_find_junction(&traffic->network, &vehicle);
    if (!vehicles_push(&traffic->fleets[section].vehicles, vehicle)) {
        return FAIL_NO_MEMORY(error);
    }
    traffic_mark(traffic, &vehicle, true);
    return true;
}

void traffic_mark(Traffic *traffic, const Vehicle *vehicle, bool present) {
    for (int part = 0; part < vehicle->length; part++) {
        int slot = part ? vehicle_slot_behind(&traffic->network, vehicle, part) : vehicle->slot;
        int others = traffic->track[slot] & ~(TRACK_VEHICLE | TRACK_STANDING);
        traffic->track[slot] = (uint8_t)(present ? others | track_flags(vehicle->speed) : others);
    }
    if (vehicle->crossing) {
        claims_change(traffic, vehicle, present ? 1 : -1);
    }
}

size_t traffic_count(const Traffic *traffic) {
    size_t count = 0;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        count += traffic->fleets[i].vehicles.count;
    }
    return count;
}

bool traffic_has_vehicle(const Traffic *traffic, int cell) {
    int slot = traffic->network.cell_slots[cell];
    return slot != NONE && (traffic->track[slot] & TRACK_VEHICLE);
}

bool traffic_has_room(const Traffic *traffic, int link, int length) {
    const Link *lane = &traffic->network.links.items[link];
    int needed = length + traffic->links[link].reserved + traffic->links[link].merging;
    bool empty = traffic->links[link].reserved == 0;
    for (int slot = lane->first; needed > 0; slot++) {
        int seen = traffic->track[slot] & ~TRACK_PERSON;
        if (seen & TRACK_END) {
            /* Zebras are no place to wait, unless the link has nothing better to offer. */
            return lane->end == END_EDGE || (empty && lane->length >= length);
        }
        if (seen & TRACK_STANDING) {
            return false;
        }
        empty &= !(seen & TRACK_VEHICLE);
        needed -= seen == 0;
    }
    return true;
}
