/* The speed of a driver who has more to heed than the car ahead: a junction, a zebra, a stop, a
 * limit or the next lane. It reads the track as it was when the frame began. */
#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"

enum { TRACK_TAKEN = TRACK_VEHICLE | TRACK_PERSON };

void speeds_prepare(Traffic *traffic, Moment now) {
    uint64_t key = chance_key(now, PURPOSE_DAWDLE);
    /* Looking further than one frame ahead matters only before a junction. */
    uint8_t frames = traffic->network.junctions.count ? FRAMES_IN_SIGHT : 1;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        const Section *given = &traffic->scenario->sections.items[i];
        int64_t chance = given->program ? 0 : given->dawdle;
        bool slow_start = !given->program && section_has(given, SETTING_START_DAWDLE);
        int top_pace = given->max_speed * CELL_PARTS;
        traffic->fleets[i].speed_rules =
            (SpeedRules){.dawdle_key = key,
                         .dawdle = chance,
                         .start_dawdle = slow_start ? given->start_dawdle : chance,
                         .top_pace = top_pace,
                         .mean_pace = top_pace - (int)(chance * CELL_PARTS / CERTAIN),
                         .top_speed = (uint8_t)given->max_speed,
                         .frames_in_sight = frames};
    }
}

/* The free cells after a path's `step`, up to `reach`. Unlike on a link, an empty zebra stops
 * nobody here. */
static int count_gap_on_path(const Traffic *traffic, const Path *path, int step, int reach) {
    const PathStep *steps = &traffic->network.steps.items[path->first];
    int gap = 0;
    for (step++; step < path->length; step++, gap++) {
        if (traffic->track[steps[step].slot] & TRACK_TAKEN) {
            return MIN(gap, reach);
        }
    }
    const Link *exit = &traffic->network.links.items[path->exit];
    const uint8_t *ahead = &traffic->track[exit->first + step - path->length];
    int open = count_clear_slots(TRACK_TAKEN | TRACK_END, ahead, reach);
    return exit->end == END_EDGE && (ahead[open] & TRACK_END) ? reach : MIN(gap + open, reach);
}

/* The same. The processor cannot guess how long a path is, so in the usual case this puts the next
 * few slots into one word, a byte each, and needs no loop. */
static ALWAYS_INLINE int gap_on_path(const Traffic *traffic, const Path *path, int step,
                                     int reach) {
    enum { FEW = 3 };
    const Network *network = &traffic->network;
    const Link *exit = &network->links.items[path->exit];
    int next = path->first + step + 1;
    int left = path->length - step - 1;
    if (!USUALLY((reach <= FEW) & (left >= 0) & (exit->end != END_EDGE) &
                 ((size_t)next + FEW <= network->steps.count))) {
        return count_gap_on_path(traffic, path, step, reach);
    }
    const PathStep *steps = &network->steps.items[next];
    const uint8_t *track = traffic->track;
    uint64_t seen = (uint64_t)track[steps[0].slot] | (uint64_t)track[steps[1].slot] << 8 |
                    (uint64_t)track[steps[2].slot] << 16;
    int bits = 8 * MIN(left, FEW);
    seen = (seen & ~(UINT64_MAX << bits)) | word_at(&track[exit->first]) << bits;
    return MIN(first_marked(seen & (TRACK_TAKEN | TRACK_END) * EACH_BYTE), reach);
}

/* The free cells up to the end of the vehicle's link, and up to `reach`. */
static inline int gap_on_link(const Traffic *traffic, const Vehicle *vehicle, int reach) {
    const Link *link = &traffic->network.links.items[vehicle->link];
    int open = count_clear_slots(UINT8_MAX, &traffic->track[vehicle->slot + 1], reach);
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

int gap_in_sight(const Traffic *traffic, const Section *section, const Vehicle *vehicle,
                 int reach) {
    if (vehicle->crossing) {
        return gap_while_crossing(traffic, vehicle, reach);
    }
    const Link *link = &traffic->network.links.items[vehicle->link];
    reach = zones_open_ahead(&traffic->zones, &traffic->network, vehicle->slot, road_user(section),
                             reach);
    int gap = gap_on_link(traffic, vehicle, reach);
    bool open = vehicle->slot + gap == link_last(link) && link->path_count > 0 &&
                traffic->track[link_last(link) + 1] != TRACK_RED;
    return open ? reach : gap;
}

static bool approaches_stop_line(const Traffic *traffic, const Vehicle *vehicle, int gap) {
    const Link *link = &traffic->network.links.items[vehicle->link];
    return vehicle->slot + gap == link_last(link) && link->path_count > 0 &&
           !vehicle_is_maneuvering(vehicle) &&
           (traffic->track[link_last(link) + 1] != TRACK_RED || vehicle->waited >= DRIVER_PATIENCE);
}

/* False if every way is closed. */
static inline bool choose_path(const JunctionQueue *queue, int section, Vehicle *vehicle) {
    const Traffic *traffic = queue->traffic;
    if (vehicle->next_path == NONE && vehicle->stop != NONE) {
        vehicle->next_path = line_choose_path(&traffic->fleets[section].line, &traffic->network,
                                              &traffic->zones, vehicle);
    }
    if (vehicle->next_path == NONE) {
        junction_choose_path(traffic, &traffic->scenario->sections.items[section], vehicle,
                             queue->route_key);
    }
    return vehicle->next_path != NONE;
}

static ALWAYS_INLINE void approach(JunctionQueue *queue, int section, Vehicle *vehicle,
                                   int distance, int wanted, int dawdling) {
    const Traffic *traffic = queue->traffic;
    const Section *given = &traffic->scenario->sections.items[section];
    if (!choose_path(queue, section, vehicle)) {
        return;
    }
    if (traffic->zones.hold_back) { /* the path may have a lower limit */
        wanted = limits_allow(traffic, section, vehicle, wanted).cells;
    }
    int speed = 0;
    if (wanted > distance) {
        const Path *path = &traffic->network.paths.items[vehicle->next_path];
        speed = distance + gap_on_path(traffic, path, -1, wanted - distance) - dawdling;
        speed = path->circular ? MIN(speed, distance + 1) : speed;
    }
    junction_enqueue(queue, given, vehicle, distance, speed);
}

/* The step to the side counts as the first cell of the move. */
static int speed_when_swerving(const Traffic *traffic, int section, const Vehicle *vehicle,
                               int wanted) {
    Vehicle moved = *vehicle;
    vehicle_change_lane(&traffic->network, &moved, lanes_target(traffic, vehicle));
    if (traffic->zones.hold_back) {
        wanted = MAX(limits_allow(traffic, section, &moved, wanted).cells, 1);
    }
    int to_stop = line_distance(&traffic->fleets[section].line, &traffic->network, &moved);
    return 1 + gap_on_link(traffic, &moved, MIN(wanted - 1, to_stop));
}

/* Cells that a driver wants to move, and whether it dawdles. */
typedef struct Wish {
    int cells, dawdling;
} Wish;

/* Who rolls along at the limit does not dawdle as well, unless it is close behind another. */
static Wish wish_in_zone(const Traffic *traffic, int section, const Vehicle *vehicle, Wish wish) {
    Allowance allowed = limits_allow(traffic, section, vehicle, wish.cells);
    bool steady = allowed.at_limit && vehicle->standing == 0 && wish.dawdling &&
                  gap_in_sight(traffic, &traffic->scenario->sections.items[section], vehicle,
                               allowed.cells + 1) > allowed.cells;
    return (Wish){allowed.cells, wish.dawdling && !steady};
}

static NEVER_INLINE void choose_with_care(JunctionQueue *queue, int section, Vehicle *vehicle,
                                          int wanted, int dawdling) {
    const Traffic *traffic = queue->traffic;
    const Line *line = &traffic->fleets[section].line;
    bool rolls = false; /* in this frame, without reaching the next cell */
    if (traffic->zones.hold_back) {
        Wish wish = wish_in_zone(traffic, section, vehicle, (Wish){wanted, dawdling});
        rolls = wish.cells == 0 && vehicle->lag > 0;
        wanted = wish.cells;
        dawdling = wish.dawdling;
    }
    if (vehicle->swerve != TURN_NONE) {
        vehicle->speed =
            (uint8_t)speed_when_swerving(traffic, section, vehicle, MAX(wanted - dawdling, 1));
        vehicle->braking = false;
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
        int sight = FRAMES_IN_SIGHT * wanted + rolls;
        /* At a green arrow, a driver's way decides whether it may drive onto a zebra. */
        if (lights_color(traffic, vehicle->link) == LIGHT_ARROW &&
            !vehicle_is_maneuvering(vehicle) &&
            vehicle->slot + sight + vehicle->length >
                link_last(&traffic->network.links.items[vehicle->link])) {
            choose_path(queue, section, vehicle);
        }
        gap = gap_on_link(traffic, vehicle, sight);
        if (gap < sight && approaches_stop_line(traffic, vehicle, gap)) {
            approach(queue, section, vehicle, gap, wanted, dawdling);
        }
    }
    set_speed(vehicle, MIN(wanted, gap), dawdling);
}

/* Most have only a junction ahead, or are in one. */
void speed_choose(JunctionQueue *queue, const Pending *pending) {
    const Traffic *traffic = queue->traffic;
    Vehicle *vehicle = pending->vehicle;
    uint8_t top_speed = traffic->fleets[pending->section].speed_rules.top_speed;
    int wanted = speed_up(vehicle->speed, top_speed) - vehicle->restraint;
    int gap = (int)pending->to_end;
    if (gap != NONE && traffic->network.links.items[vehicle->link].path_count > 0) {
        approach(queue, pending->section, vehicle, gap, wanted, pending->dawdling);
    } else if (vehicle->crossing && vehicle->stop == NONE && !traffic->zones.hold_back) {
        gap = gap_while_crossing(traffic, vehicle, wanted);
    } else {
        choose_with_care(queue, pending->section, vehicle, wanted, pending->dawdling);
        return;
    }
    set_speed(vehicle, MIN(wanted, gap), pending->dawdling);
}
