#include "world/traffic/speeds.h"

#include "world/traffic/lanes.h"
#include "world/traffic/zebras.h"

enum { TRACK_TAKEN = TRACK_VEHICLE | TRACK_PERSON };

void speeds_set_reflexes(Traffic *traffic, Moment now) {
    uint64_t key = chance_key(now, PURPOSE_DAWDLE);
    /* Only a junction is worth seeing from further than one frame away. */
    int frames = traffic->network.junctions.count ? FRAMES_IN_SIGHT : 1;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        const Section *rules = &traffic->scenario->sections.items[i];
        Fleet *fleet = &traffic->fleets[i];
        fleet->reflexes.dawdle_key = key;
        for (int speed = 0; speed <= MAX_SPEED && fleet->vehicles.count > 0; speed++) {
            int wanted = MIN(speed + 1, rules->max_speed);
            bool slow_start = speed == 0 && section_has(rules, SETTING_START_DAWDLE);
            fleet->reflexes.at[speed] =
                (Reflex){slow_start ? rules->start_dawdle : rules->dawdle, (uint8_t)wanted,
                         (uint8_t)(frames * wanted), (uint8_t)MAX(speed, 1)};
        }
    }
}

/* The free cells after a path's `step`, up to `reach`. Nobody stops there to keep a zebra clear. */
static int gap_on_path(const Traffic *traffic, const Path *path, int step, int reach) {
    const PathStep *steps = &traffic->network.steps.items[path->first];
    int gap = 0;
    for (step++; step < path->length; step++, gap++) {
        if (traffic->track[steps[step].slot] & TRACK_TAKEN) {
            return MIN(gap, reach);
        }
    }
    const Link *exit = &traffic->network.links.items[path->exit];
    const uint8_t *ahead = &traffic->track[exit->first + step - path->length];
    int open = slots_without(TRACK_TAKEN | TRACK_END, ahead, reach);
    return exit->end == END_EDGE && (ahead[open] & TRACK_END) ? reach : MIN(gap + open, reach);
}

/* The free cells up to the end of the vehicle's link, and up to `reach`. */
static int gap_on_link(const Traffic *traffic, const Vehicle *vehicle, int reach) {
    const Link *link = &traffic->network.links.items[vehicle->link];
    int open = slots_without(UINT8_MAX, &traffic->track[vehicle->slot + 1], reach);
    for (int cells = open + 1; cells <= reach; cells++) {
        int seen = traffic->track[vehicle_slot_ahead(&traffic->network, vehicle, cells)];
        if (seen & TRACK_END) {
            return link->end == END_EDGE ? reach : cells - 1;
        }
        if ((seen & TRACK_TAKEN) ||
            ((seen & TRACK_ZEBRA) && !zebra_can_clear(traffic, vehicle, cells))) {
            return cells - 1;
        }
    }
    return reach;
}

static int gap_while_crossing(const Traffic *traffic, const Vehicle *vehicle, int wanted) {
    const Path *path = &traffic->network.paths.items[vehicle->path];
    return gap_on_path(traffic, path, vehicle->step, path->circular ? ROUNDABOUT_SPEED : wanted);
}

static bool has_business_at_line(const Traffic *traffic, const Vehicle *vehicle, int gap) {
    const Link *link = &traffic->network.links.items[vehicle->link];
    return vehicle->slot + gap == link_last(link) && link->path_count > 0 &&
           !vehicle_is_maneuvering(vehicle) &&
           (traffic->track[link_last(link) + 1] != TRACK_RED || vehicle->waited >= PATIENCE);
}

static void approach(Meeting *meeting, int section, Vehicle *vehicle, int distance, int wanted,
                     int dawdling) {
    const Traffic *traffic = meeting->traffic;
    const Section *rules = &traffic->scenario->sections.items[section];
    if (vehicle->next_path == NONE && vehicle->stop != NONE) {
        vehicle->next_path =
            line_choose_path(&traffic->fleets[section].line, &traffic->network, vehicle);
    }
    if (vehicle->next_path == NONE) {
        junction_choose_path(traffic, rules, vehicle, meeting->route_key);
    }
    int speed = 0;
    if (wanted > distance) {
        const Path *path = &traffic->network.paths.items[vehicle->next_path];
        speed = distance + gap_on_path(traffic, path, -1, wanted - distance) - dawdling;
        speed = path->circular ? MIN(speed, distance + 1) : speed;
    }
    meeting_join(meeting, (Approach){.vehicle = vehicle,
                                     .distance = distance,
                                     .speed = speed,
                                     .flexible = rules->detour});
}

/* The step to the side counts as the first cell of the move. */
static int speed_when_swerving(const Traffic *traffic, const Line *line, const Vehicle *vehicle,
                               int wanted) {
    Vehicle moved = *vehicle;
    vehicle_change_lane(&traffic->network, &moved, lanes_target(traffic, vehicle));
    int to_stop = line_distance(line, &traffic->network, &moved);
    return 1 + gap_on_link(traffic, &moved, MIN(wanted - 1, to_stop));
}

void speed_choose(Meeting *meeting, int section, Vehicle *vehicle) {
    const Traffic *traffic = meeting->traffic;
    const Line *line = &traffic->fleets[section].line;
    const Reflexes *reflexes = &traffic->fleets[section].reflexes;
    const Reflex *reflex = &reflexes->at[vehicle->speed];
    int wanted = reflex->wanted;
    int dawdling = dawdles(reflex, reflexes->dawdle_key, vehicle);
    if (vehicle->swerve != TURN_NONE) {
        vehicle->speed =
            (uint8_t)speed_when_swerving(traffic, line, vehicle, MAX(wanted - dawdling, 1));
        return;
    }
    if (vehicle->stop != NONE) {
        int to_stop = line_distance(line, &traffic->network, vehicle);
        wanted = MIN(wanted, to_stop);
    }
    int gap;
    if (vehicle->crossing) {
        gap = gap_while_crossing(traffic, vehicle, wanted);
    } else {
        gap = gap_on_link(traffic, vehicle, FRAMES_IN_SIGHT * wanted);
        if (gap < FRAMES_IN_SIGHT * wanted && has_business_at_line(traffic, vehicle, gap)) {
            approach(meeting, section, vehicle, gap, wanted, dawdling);
        }
    }
    set_speed(vehicle, reflex, MIN(wanted, gap), dawdling);
}
