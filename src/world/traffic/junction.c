#include "world/traffic/junction.h"

#include "world/traffic/claims.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/precedence.h"

void junction_choose_path(const Traffic *traffic, const Section *section, Vehicle *vehicle,
                          uint64_t key) {
    const Link *link = &traffic->network.links.items[vehicle->link];
    uint64_t bits = chance_for(key, vehicle->id);
    bool can_go_straight = link->goes_straight;
    int turns = link->usual_paths - can_go_straight;
    vehicle->next_path = link->first_path;
    if (turns > 0 && (!can_go_straight || random_chance(bits, section->turn))) {
        vehicle->next_path += can_go_straight + (int)random_pick(random_mix(bits), (uint32_t)turns);
    }
}

void meeting_join(Meeting *meeting, Approach approach) {
    Approach *place = &meeting->approaches[meeting->count++];
    for (; place > meeting->approaches && place[-1].vehicle->link > approach.vehicle->link;
         place--) {
        *place = place[-1];
    }
    *place = approach;
}

/* Tries the other paths in turn, and ends at the chosen one again if none has room. Now and then it
 * ends at the next one, so that room is kept for a bus at an exit where some can gather. */
static void take_detour(const Meeting *meeting, const Approach *approach) {
    Vehicle *vehicle = approach->vehicle;
    const Link *link = &meeting->traffic->network.links.items[vehicle->link];
    int tries = link->path_count + (vehicle->waited % STARVING_AFTER == 0);
    for (int i = 0; i < tries && !meeting_can_leave(meeting, approach); i++) {
        vehicle->next_path =
            link->first_path + (vehicle->next_path - link->first_path + 1) % link->path_count;
    }
}

/* A roundabout is entered where nobody is about to pass, and never filled, so it always turns. */
static bool way_is_open(const Meeting *meeting, const Approach *approach) {
    const Traffic *traffic = meeting->traffic;
    const Network *network = &traffic->network;
    const Path *path = chosen_path(meeting, approach);
    if (!path->circular) {
        return claims_allow(traffic, path, 0);
    }
    const Link *entry = &network->links.items[path->entry];
    int load = 0;
    for (int i = entry->first_path; i < entry->first_path + entry->path_count; i++) {
        load += traffic->links[network->paths.items[i].exit].reserved;
    }
    return traffic->claims[path_slot(network, path, 0)].vehicles == 0 &&
           (load == 0 ||
            load + approach->vehicle->length < network->junctions.items[entry->to].size);
}

static void admit(const Meeting *meeting, Approach *approach) {
    Vehicle *vehicle = approach->vehicle;
    vehicle_take_path(&meeting->traffic->network, vehicle, vehicle->next_path);
    claims_change(meeting->traffic, vehicle, 1);
    vehicle->speed = (uint8_t)approach->speed;
    vehicle->braking = false;
    *approach = (Approach){0};
}

static bool has_green(const Meeting *meeting, const Approach *approach) {
    return approach->vehicle &&
           lights_color(meeting->traffic, approach->vehicle->link) == LIGHT_GREEN;
}

static void decide(const Meeting *meeting) {
    for (int i = 0; i < meeting->count; i++) {
        Approach *approach = &meeting->approaches[i];
        approach->able = has_green(meeting, approach) && meeting_can_leave(meeting, approach) &&
                         !meeting_is_kept_clear(meeting, approach);
    }
    const Approach *excused = meeting->count > 2 ? meeting_break_stand_off(meeting) : NULL;
    for (int i = 0; i < meeting->count; i++) {
        Approach *approach = &meeting->approaches[i];
        if (approach->able && approach->speed > approach->distance &&
            way_is_open(meeting, approach) &&
            (approach == excused || !meeting_must_give_way(meeting, approach))) {
            admit(meeting, approach);
        }
    }
}

void meeting_hold(Meeting *meeting) {
    bool anyone_would_cross = false;
    for (int i = 0; i < meeting->count; i++) {
        const Approach *approach = &meeting->approaches[i];
        if (has_green(meeting, approach)) {
            if (approach->flexible && approach->vehicle->waited >= DETOUR_AFTER) {
                take_detour(meeting, approach);
            }
            anyone_would_cross |= approach->speed > approach->distance;
        }
    }
    if (anyone_would_cross) {
        decide(meeting);
    }
    for (int i = 0; i < meeting->count; i++) {
        Approach *approach = &meeting->approaches[i];
        if (has_green(meeting, approach) && approach->distance == 0) {
            approach->vehicle->waited = MIN(approach->vehicle->waited + 1, INT32_MAX - 1);
        }
    }
    meeting->count = 0;
}
