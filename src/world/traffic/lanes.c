/* Changing to a parallel lane: to overtake, to leave a lane that ends, or to reach a stop or keep
 * to a route. The front steps sideways and the body follows, as through a bend. */
#include "world/traffic/driving.h"

enum {
    MERGE_DISTANCE = 8, /* cells before its end at which drivers want out of a lane */
    PUSHY_AFTER = 10,   /* frames of standing after which a driver takes a tight gap */
};

typedef enum Urgency { STAY_IN_LANE, CHANGE_IF_SAFE, CHANGE_AT_ANY_GAP } Urgency;

bool lanes_can_change(const Network *network, const Grid *grid, int from, int to, int length) {
    const Link *target = link_at(network, to);
    bool tail_can_follow =
        target->end == END_EDGE || link_slot_from(target, to, length - 1) != NONE;
    return tail_can_follow && fits_on_link(network, from, length) &&
           !slot_is_zebra(network, grid, to);
}

/* Free cells from a slot, forward or backward, up to `reach`. A link's end stops nobody here. */
static int free_run(const Traffic *traffic, int slot, int direction, int reach) {
    const Link *link = link_at(&traffic->network, slot);
    for (int cells = 1; cells <= reach; cells++) {
        int next = link_slot_from(link, slot, direction * cells);
        if (next == NONE) {
            break;
        }
        if (traffic->track[next] & (TRACK_VEHICLE | TRACK_PERSON)) {
            return cells - 1;
        }
    }
    return reach;
}

/* How far a lane goes on from a slot before it ends in nothing or is barred, up to `reach`. */
static int lane_left(const Traffic *traffic, RoadUser user, int slot, int reach) {
    const Link *link = link_at(&traffic->network, slot);
    if (traffic->zones.slots && (traffic->zones.slots[slot].barred & user)) {
        return 0;
    }
    bool ends = link->end == END_DEAD || (link->end == END_JUNCTION && link->path_count == 0);
    return zones_open_ahead(&traffic->zones, &traffic->network, slot, user,
                            ends ? MIN(link_last(link) - slot, reach) : reach);
}

/* How many lanes to the side there is one that goes on further than `left`; 0 if there is none. */
static int lanes_to_escape(const Traffic *traffic, RoadUser user, int slot, Turn side, int left) {
    for (int lanes = 1; lanes <= MERGE_DISTANCE; lanes++) {
        slot = network_parallel_slot(&traffic->network, &traffic->scenario->grid, slot, side);
        if (slot == NONE || lane_left(traffic, user, slot, MERGE_DISTANCE) > left) {
            return slot == NONE ? 0 : lanes;
        }
    }
    return 0;
}

static bool is_bus_lane(const Traffic *traffic, int slot) {
    return traffic->zones.slots && traffic->zones.slots[slot].barred == USER_CAR;
}

static Urgency urgency_of_change(const Traffic *traffic, const Section *section, const Line *line,
                                 const Vehicle *vehicle, Turn side, int target) {
    const Network *network = &traffic->network;
    int to_stop = line_distance(line, network, vehicle);
    if (to_stop < NO_ROUTE &&
        (to_stop == 0 || line->stops[vehicle->stop].distances[target] + 1 < to_stop)) {
        return to_stop == 0 ? STAY_IN_LANE : CHANGE_AT_ANY_GAP;
    }
    LaneWish wish =
        section->kind == SECTION_TRIPS
            ? trip_lane_wish(traffic, (int)(section - traffic->scenario->sections.items), vehicle,
                             side)
            : LANE_ANY;
    if (wish == LANE_KEEP || wish == LANE_CHANGE_NOW) {
        return wish == LANE_KEEP ? STAY_IN_LANE : CHANGE_AT_ANY_GAP;
    }
    int ahead = 2 * section->max_speed;
    if (wish == LANE_CHANGE_SOMETIME && free_run(traffic, target, 1, ahead) == ahead) {
        return CHANGE_IF_SAFE;
    }
    RoadUser user = road_user(section);
    int left = lane_left(traffic, user, vehicle->slot, MERGE_DISTANCE);
    if (left < MERGE_DISTANCE && lanes_to_escape(traffic, user, vehicle->slot, side, left) > 0) {
        return left < vehicle->length + 1 || vehicle->speed == 0 ? CHANGE_AT_ANY_GAP
                                                                 : CHANGE_IF_SAFE;
    }
    int wanted = MIN(vehicle->speed + 1, section->max_speed);
    if (vehicle->restraint == wanted) {
        return STAY_IN_LANE; /* its script wants it to stand */
    }
    bool stuck = vehicle->standing >= PUSHY_AFTER;
    if (user == USER_BUS && !stuck &&
        is_bus_lane(traffic, target) != is_bus_lane(traffic, vehicle->slot)) {
        bool on_its_way =
            to_stop == NO_ROUTE || line->stops[vehicle->stop].distances[target] <= to_stop;
        return is_bus_lane(traffic, target) && on_its_way &&
                       lane_left(traffic, user, target, MERGE_DISTANCE) == MERGE_DISTANCE
                   ? CHANGE_IF_SAFE
                   : STAY_IN_LANE;
    }
    wanted = zones_top_speed(&traffic->zones, vehicle->slot, wanted);
    int gap = free_run(traffic, vehicle->slot, 1, wanted);
    int better = gap + vehicle->length + !stuck;
    /* Only a driver who has stood for long changes to a lane that soon ends. */
    int worthwhile = vehicle->standing >= 3 * PUSHY_AFTER ? better : 2 * MERGE_DISTANCE;
    if (!section->overtake || gap == wanted || (to_stop < NO_ROUTE && !stuck) ||
        lane_left(traffic, user, target, worthwhile) < worthwhile ||
        free_run(traffic, target, 1, better) < better) {
        return STAY_IN_LANE;
    }
    return stuck ? CHANGE_AT_ANY_GAP : CHANGE_IF_SAFE;
}

/* Only who is in a barred lane may cross another. The step to the side keeps to the limits too. */
static bool zones_let_change(const Traffic *traffic, const Section *section, const Vehicle *vehicle,
                             int target) {
    const Zones *zones = &traffic->zones;
    return !zones->slots ||
           (vehicle->lag < MIN(zones->slots[vehicle->slot].limit, zones->slots[target].limit) &&
            (zones_allow_slot(zones, &traffic->network, target, road_user(section)) ||
             (zones->slots[vehicle->slot].barred & road_user(section))));
}

static bool wants_to_change(const Traffic *traffic, const Section *section, const Line *line,
                            const Vehicle *vehicle, Turn side, uint64_t bits) {
    const Network *network = &traffic->network;
    int target = network_parallel_slot(network, &traffic->scenario->grid, vehicle->slot, side);
    if (target == NONE || traffic->track[target] != 0 ||
        traffic->links[slot_link(network, target)].kept ||
        !zones_let_change(traffic, section, vehicle, target) ||
        !lanes_can_change(network, &traffic->scenario->grid, vehicle->slot, target,
                          vehicle->length)) {
        return false;
    }
    Urgency urgency = urgency_of_change(traffic, section, line, vehicle, side, target);
    bool safe = urgency != STAY_IN_LANE &&
                free_run(traffic, target, -1, section->max_speed) == section->max_speed;
    /* Unless it is both urgent and safe, a coin decides: so a queue does not change lanes all at
     * once, and two lanes that merge take turns. */
    return (safe && urgency == CHANGE_AT_ANY_GAP) ||
           ((safe || urgency == CHANGE_AT_ANY_GAP) && (bits & 1));
}

int lanes_target(const Traffic *traffic, const Vehicle *vehicle) {
    return network_parallel_slot(&traffic->network, &traffic->scenario->grid, vehicle->slot,
                                 (Turn)vehicle->swerve);
}

static void keep_room(Traffic *traffic, const Vehicle *vehicle) {
    if (vehicle->waited >= STARVING_AFTER && vehicle->next_path != NONE) {
        traffic->links[traffic->network.paths.items[vehicle->next_path].exit].kept = true;
        traffic->lanes_marked = true;
    }
    /* Nobody cuts in before one who has stood for long, and can move up at last. */
    if (vehicle->standing >= LET_OUT_AFTER && traffic->network.is_street_map &&
        traffic->track[vehicle->slot + 1] == 0 && !vehicle->restraint && !vehicle->doors_open) {
        traffic->links[vehicle->link].kept = true;
        traffic->lanes_marked = true;
    }
    if (vehicle->length > 1 && !vehicle->crossing && vehicle_is_maneuvering(vehicle)) {
        traffic->links[vehicle->link].merging += vehicle->length - vehicle->step - 1;
        traffic->lanes_marked = true;
    }
}

static int target_link(const Traffic *traffic, const Vehicle *vehicle) {
    return slot_link(&traffic->network, lanes_target(traffic, vehicle));
}

/* Room that was promised to vehicles in the junction behind stays theirs. If the rest is too little
 * for all who want into the lane, none goes, so that the order of the vehicles does not matter. */
static void confirm(Traffic *traffic, Vehicle *vehicle) {
    int link = target_link(traffic, vehicle);
    if (traffic->links[link].reserved > 0 && !traffic_has_room(traffic, link, 0)) {
        vehicle->swerve = TURN_NONE;
    }
}

/* Lists those who want to change in `traffic->pending`, which must have room for all. */
static void choose(Traffic *traffic, int number, uint64_t key) {
    const Section *section = &traffic->scenario->sections.items[number];
    Fleet *fleet = &traffic->fleets[number];
    /* All go the same way in one frame, so no two can want the same slot. */
    Turn side = chance_for(key, NONE) & 1 ? TURN_LEFT : TURN_RIGHT;
    const Link *links = traffic->network.links.items;
    VehicleTable all = fleet->vehicles;
    for (size_t i = 0, count = section->max_speed > 0 ? all.count : 0; i < count; i++) {
        if (!links[all.records[i].link].has_parallel) {
            continue;
        }
        Vehicle *vehicle = vehicles_open(&all, i);
        if (!vehicle_is_maneuvering(vehicle) &&
            wants_to_change(traffic, section, &fleet->line, vehicle, side,
                            chance_for(key, vehicle->id))) {
            vehicle->swerve = (int8_t)side;
            traffic->links[target_link(traffic, vehicle)].merging += vehicle->length;
            traffic->pending.items[traffic->pending.count++] =
                (Pending){.vehicle = vehicle, .section = (int16_t)number};
        }
    }
}

/* Each loop runs over all vehicles before the next begins. */
void lanes_choose(Traffic *traffic, Moment now) {
    if (!traffic->network.has_parallel) {
        return;
    }
    const int sections = (int)traffic->scenario->sections.count;
    for (size_t i = 0; traffic->lanes_marked && i < traffic->network.links.count; i++) {
        traffic->links[i].kept = false;
        traffic->links[i].merging = 0;
    }
    traffic->lanes_marked = false;
    for (int i = 0; i < sections; i++) {
        VehicleTable all = traffic->fleets[i].vehicles;
        size_t count = traffic->scenario->sections.items[i].max_speed > 0 ? all.count : 0;
        for (size_t j = 0; j < count; j++) {
            Vehicle vehicle = vehicles_get(&all, j);
            keep_room(traffic, &vehicle);
        }
    }
    uint64_t key = chance_key(now, PURPOSE_LANE);
    traffic->pending.count = 0;
    for (int i = 0; i < sections; i++) {
        choose(traffic, i, key);
    }
    for (size_t i = 0; i < traffic->pending.count; i++) {
        confirm(traffic, traffic->pending.items[i].vehicle);
    }
    for (size_t i = 0; i < traffic->pending.count; i++) {
        const Vehicle *vehicle = traffic->pending.items[i].vehicle;
        vehicles_close(&traffic->fleets[traffic->pending.items[i].section].vehicles, vehicle);
        traffic->lanes_marked |= vehicle->length > 1 || vehicle->swerve == TURN_NONE;
        if (vehicle->swerve != TURN_NONE) {
            traffic->track[lanes_target(traffic, vehicle)] |= TRACK_VEHICLE;
            traffic->links[target_link(traffic, vehicle)].merging--;
        }
    }
}
