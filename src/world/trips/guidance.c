/* Keeps a car on its route: the path at each junction, the lane for it, and where to stop. A car
 * that gets off its route, or has reason to doubt it, looks for a new one. */
#include "world/traffic/driving.h"

enum {
    FRAMES_BETWEEN_REVIEWS = 32, /* a power of two; four times as many in a large town */
    FRAMES_BETWEEN_DETOURS = 8,  /* a power of two */
    GIVES_UP_AFTER = 600,        /* frames of waiting for a gap in the next lane */
    SORTING_CELLS = 24, /* so near to a junction or a stop, drivers keep to the lane for it */
    PASSES_AFTER = 10,  /* frames of standing after which they leave it all the same */
};

static const LaneChange *change_at(const Traffic *traffic, const Trip *trip, int leg) {
    bool changes = leg < (int)trip->route.legs.count && trip->route.legs.items[leg] < 0;
    return changes ? &traffic->router.changes.items[~trip->route.legs.items[leg]] : NULL;
}

/* The slot that must not be passed on the link where that leg begins, or NONE: the goal, or the
 * last chance to change lanes. */
static int last_slot(const Traffic *traffic, const Section *section, const Trip *trip, int leg) {
    const LaneChange *change = change_at(traffic, trip, leg);
    if (!change) {
        bool ends = leg == (int)trip->route.legs.count &&
                    !trip_drives_off(&traffic->network, section, trip);
        return ends ? trip->route.goal : NONE;
    }
    int next = last_slot(traffic, section, trip, leg + 1);
    bool is_beside = next != NONE && next - change->shift >= change->first;
    return is_beside ? MIN(change->last, next - change->shift) : change->last;
}

/* The link's own path to where another lane's path leads, or NONE. */
static int twin_path(const Traffic *traffic, const Link *link, int other) {
    const Path *paths = traffic->network.paths.items;
    for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
        if (paths[path].exit == paths[other].exit &&
            zones_allow_path(&traffic->zones, path, USER_CAR)) {
            return path;
        }
    }
    return NONE;
}

/* A driver who does not get into the proper lane turns from the wrong one, if that is possible. */
static void aim(const Traffic *traffic, const Section *section, const Vehicle *car, Trip *trip) {
    const Link *link = &traffic->network.links.items[car->link];
    trip->aimed = true;
    trip->link = car->link;
    trip->path = trip->stop = NONE;
    trip->stops_beyond = false;
    if (trip->guidance != GUIDANCE_ROUTE || trip->halt > 0) {
        return;
    }
    int leg = trip->leg;
    while (change_at(traffic, trip, leg)) {
        leg++;
    }
    if (leg < (int)trip->route.legs.count) {
        int path = trip->route.legs.items[leg];
        bool may_be_barred = traffic->zones.hold_back && link->from == NONE;
        trip->path = leg == trip->leg ? path
                     : may_be_barred  ? NONE
                                      : twin_path(traffic, link, path);
    }
    trip->stops_beyond = trip->path != NONE;
    trip->stop = last_slot(traffic, section, trip, trip->stops_beyond ? leg + 1 : trip->leg);
}

/* The cells up to the trip's `stop`, which it must have; NONE if that has been passed. */
static int cells_to_stop(const Network *network, const Vehicle *car, const Trip *trip) {
    const Link *link = &network->links.items[car->link];
    int from = car->crossing ? link->first - network->paths.items[car->path].length + car->step
                             : car->slot;
    if (!trip->stops_beyond) {
        return link_cells_between(link, from, trip->stop);
    }
    const Path *path = &network->paths.items[trip->path];
    return link_last(link) - from + path->length + 1 + trip->stop -
           network->links.items[path->exit].first;
}

static RouteRequest request_of(const Traffic *traffic, const Section *section, const Vehicle *car,
                               const Trip *trip, int64_t seed) {
    return trip_request(section, trip_key(section, seed, trip->ticket),
                        route_start_of(&traffic->network, car));
}

static bool tries_detour(const Vehicle *car) {
    /* In one test: not negative, and a multiple. */
    return ((car->standing - DETOUR_AFTER) & (INT32_MIN | (FRAMES_BETWEEN_DETOURS - 1))) == 0;
}

/* For a car that has stood for a while. If its way on is full, or it does not get into the next
 * lane, it looks for another way, and the longer it has stood the further it will go round. */
static bool try_detour(Traffic *traffic, const Section *section, Vehicle *car, Trip *trip,
                       int64_t seed) {
    RouteRequest request = request_of(traffic, section, car, trip, seed);
    bool awaits_gap = car->slot == trip->stop && change_at(traffic, trip, trip->leg) &&
                      car->standing >= DETOUR_AFTER + section->halt;
    bool awaits_room =
        section->detour && !car->crossing && car->next_path != NONE &&
        car->slot == link_last(&traffic->network.links.items[car->link]) &&
        !traffic_has_room(traffic, traffic->network.paths.items[car->next_path].exit, 1);
    if (trip->guidance == GUIDANCE_LOST && awaits_room) {
        car->next_path = NONE;
    }
    if (trip->guidance == GUIDANCE_LOST || !(awaits_gap || (awaits_room && !request.shortest))) {
        return true;
    }
    int64_t standing = MIN(car->standing, GIVES_UP_AFTER);
    request.keeps_lane = true;
    request.aversion = standing * standing * FRAME_PARTS / 4;
    bool found;
    bool ok = trip_plan(traffic, section, trip, request, &found);
    if (!found && awaits_gap && car->standing >= GIVES_UP_AFTER + section->halt) {
        trip->guidance = GUIDANCE_LOST;
        trip->aimed = false;
    }
    return ok;
}

/* A driver who has stood for long leaves it to try_detour. */
static bool has_doubts(const Traffic *traffic, const Section *section, const Vehicle *car,
                       const Trip *trip) {
    return trip->guidance == GUIDANCE_LOST ||
           (section->routing == ROUTING_QUICKEST && car->standing < DETOUR_AFTER &&
            route_is_doubtful(&traffic->router, traffic, &trip->route, trip->leg,
                              section->max_speed));
}

/* Plans anew where that is due, and aims. False when memory runs out. */
static bool reconsider(Traffic *traffic, const Section *section, Vehicle *car, Trip *trip,
                       bool reviews, int64_t seed) {
    if (!trip->aimed) {
        aim(traffic, section, car, trip);
    }
    if (trip->halt > 0) {
        return true;
    }
    bool missed = trip->stop != NONE && cells_to_stop(&traffic->network, car, trip) == NONE;
    bool ok = true;
    if (trip->guidance == GUIDANCE_NEEDED || missed ||
        (reviews && has_doubts(traffic, section, car, trip))) {
        bool found;
        ok = trip_plan(traffic, section, trip, request_of(traffic, section, car, trip, seed),
                       &found);
        trip->guidance = found ? GUIDANCE_ROUTE : GUIDANCE_LOST;
        trip->aimed = false;
    } else if (tries_detour(car)) {
        ok = try_detour(traffic, section, car, trip, seed);
    }
    if (!trip->aimed) {
        aim(traffic, section, car, trip);
    }
    return ok;
}

static void steer(const Network *network, const Section *section, Vehicle *car, Tracker *tracker) {
    Trip *trip = tracker->trip;
    trip->awaits_path = trip->path != NONE && !car->crossing;
    car->next_path = trip->awaits_path ? trip->path : car->next_path;
    int most = MIN(car->speed + 1, section->max_speed);
    int cells = trip->halt > 0       ? 0
                : trip->stop == NONE ? MAX_CELLS
                                     : cells_to_stop(network, car, trip);
    car->restraint = (uint8_t)MAX(most - cells, section->program ? car->restraint : 0);
    /* Only on the way to a junction is it safe to look away. Elsewhere a trip may end. Speed grows
     * by one at most in each cell, so until then the stop is out of reach. */
    tracker->quiet_until =
        trip->awaits_path ? car->slot + cells - MIN(MAX_SPEED, car->speed + 1 + cells / 2) : NONE;
}

/* Drivers take turns at it. */
static bool reviews_route(const Vehicle *car, int64_t frame, bool small_town) {
    unsigned period = FRAMES_BETWEEN_REVIEWS * (small_town ? 1U : 4U);
    return (((unsigned)frame + (unsigned)car->id) & (period - 1)) == 0;
}

static inline bool needs_visit(const Vehicle *car, const Tracker *tracker, int64_t frame,
                               bool small_town) {
    bool detours = tries_detour(car);
    bool reviews = reviews_route(car, frame, small_town);
    /* With | there is no branch for the processor to guess. */
    return (car->next_path == NONE) | (car->slot >= tracker->quiet_until) | detours | reviews;
}

void trips_list_due(Traffic *traffic, int section, int64_t frame) {
    Demand *demand = &traffic->fleets[section].demand;
    const VehicleTable cars = traffic->fleets[section].vehicles;
    Tracker *trackers = demand->trips.items;
    int *due = demand->due.items;
    bool small_town = is_small_town(&traffic->network);
    size_t count = 0;
    for (size_t i = 0, end = demand->trips.count; i < end; i++) {
        Vehicle car = vehicles_get(&cars, i);
        int cells = trackers[i].cells + car.speed;
        trackers[i].cells = MIN(cells, MAX_TRIP_CELLS);
        due[count] = (int)i;
        count += needs_visit(&car, &trackers[i], frame, small_town);
    }
    demand->due.count = count;
}

static bool steer_fleet(Traffic *traffic, const Section *section, Fleet *fleet, Moment now) {
    Demand *demand = &fleet->demand;
    VehicleTable *cars = &fleet->vehicles;
    bool small_town = is_small_town(&traffic->network);
    for (size_t i = demand->listed; i < demand->trips.count; i++) {
        demand->due.items[demand->due.count] = (int)i;
        demand->due.count +=
            needs_visit(vehicles_open(cars, i), &demand->trips.items[i], now.frame, small_town);
    }
    for (size_t i = 0; i < demand->due.count; i++) {
        Tracker *tracker = demand_due(demand, i);
        Vehicle *car = vehicles_open(cars, (size_t)demand->due.items[i]);
        bool reviews = reviews_route(car, now.frame, small_town);
        if (!reconsider(traffic, section, car, tracker->trip, reviews, now.seed)) {
            return false;
        }
        steer(&traffic->network, section, car, tracker);
        vehicles_close(cars, car);
    }
    return true;
}

bool trips_steer(Traffic *traffic, Moment now, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < traffic->scenario->sections.count; i++) {
        const Section *section = &traffic->scenario->sections.items[i];
        ok = section->kind != SECTION_TRIPS ||
             steer_fleet(traffic, section, &traffic->fleets[i], now);
    }
    return ok || FAIL_NO_MEMORY(error);
}

LaneWish trip_lane_wish(const Traffic *traffic, int section, const Vehicle *car, Turn side) {
    const Fleet *fleet = &traffic->fleets[section];
    const Trip *trip = fleet->demand.trips.items[vehicles_index(&fleet->vehicles, car)].trip;
    if (trip->halt > 0 || trip->guidance != GUIDANCE_ROUTE) {
        return trip->halt > 0 ? LANE_KEEP : LANE_ANY;
    }
    const Link *link = &traffic->network.links.items[car->link];
    const LaneChange *change = change_at(traffic, trip, trip->leg);
    int left = trip->stop != NONE && !trip->stops_beyond
                   ? link_cells_between(link, car->slot, trip->stop)
               : link->end == END_EDGE ? INT32_MAX
                                       : (change ? change->last : link_last(link)) - car->slot;
    if (change && change->side == side && car->slot >= change->first && car->slot <= change->last) {
        /* Whoever has just pulled out to pass a standing vehicle does so first. */
        bool passes = car->speed == 1 && left > 0 && traffic->track[car->slot + 1] == 0 &&
                      (traffic->track[car->slot + change->shift + 1] & TRACK_STANDING);
        return passes ? LANE_KEEP : left > SORTING_CELLS ? LANE_CHANGE_SOMETIME : LANE_CHANGE_NOW;
    }
    bool is_stuck = car->standing >= PASSES_AFTER && left > 2;
    return left > SORTING_CELLS || is_stuck ? LANE_ANY : LANE_KEEP;
}
