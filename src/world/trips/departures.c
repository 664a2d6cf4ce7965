/* How trips begin: each draws an origin, queues there, and sets out when the lane has room. */
#include "world/traffic/driving.h"

#include <string.h>

/* A car pulls out before another that is this near only in one frame of so many. */
enum { CELLS_LOOKED_BACK = 2, PUSHES_IN_ONE_OF = 4 };

/* One section's departures in one frame. */
typedef struct Departures {
    Traffic *traffic;
    int number; /* of the section */
    const Section *section;
    const PlaceSlots *from;
    int to; /* the number of a place */
    Moment now;
    int *next_id;
    Totals *totals;
} Departures;

/* The first of the origins whose slot is not below that one. */
static size_t find_origin(const Demand *demand, int slot) {
    size_t low = 0;
    for (size_t high = demand->origins.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (demand->origins.items[middle].slot < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool demand_enqueue(Demand *demand, int slot, Ticket ticket) {
    size_t index = find_origin(demand, slot);
    if (!ARRAY_RESERVE(&demand->origins, demand->origins.count + 1)) {
        return false;
    }
    Origin *origin = &demand->origins.items[index];
    if (index == demand->origins.count || origin->slot != slot) {
        memmove(origin + 1, origin, (demand->origins.count++ - index) * sizeof *origin);
        *origin = (Origin){.slot = slot};
    }
    demand->waiting++;
    return ARRAY_PUSH(&origin->tickets, ticket);
}

/* The others move up only now and then, so that a long queue costs no more than a short one. */
static Ticket dequeue(Demand *demand, Origin *origin) {
    Ticket ticket = origin->tickets.items[origin->served++];
    if (2 * origin->served >= origin->tickets.count) {
        origin->tickets.count -= origin->served;
        memmove(origin->tickets.items, origin->tickets.items + origin->served,
                origin->tickets.count * sizeof ticket);
        origin->served = 0;
    }
    demand->waiting--;
    return ticket;
}

static int64_t trips_left(const Section *section, const Demand *demand, int64_t frame) {
    bool over = section_has(section, SETTING_LAST) && frame > section->last;
    return over                                       ? 0
           : section_has(section, SETTING_TRIP_COUNT) ? section->trip_count - demand->started
                                                      : INT64_MAX;
}

/* Which of the place's slots a trip would like to set out on. The place must have one. */
static size_t own_origin(const Departures *all, Ticket ticket) {
    return random_pick(random_mix(trip_key(all->section, all->now.seed, ticket)),
                       (uint32_t)all->from->slots.count);
}

static int draw_origin(const Departures *all, Ticket ticket) {
    const PlaceSlots *from = all->from;
    return from->slots.count == 0 ? NONE
           : from->has_doors
               ? place_draw_door(from, all->traffic,
                                 random_mix(trip_key(all->section, all->now.seed, ticket)))
               : from->slots.items[own_origin(all, ticket)];
}

static bool start_trips(const Departures *all) {
    Demand *demand = &all->traffic->fleets[all->number].demand;
    Moment last = {all->now.seed, all->now.frame - 1};
    uint64_t bits = chance_for(chance_key(last, PURPOSE_DEPARTURE), all->section->group);
    int64_t count =
        last.frame < all->section->first ? 0 : chance_arrivals(bits, all->section->rate);
    if (last.frame == all->section->first) {
        count += (all->section->head_start * all->section->rate + CERTAIN / 2) / CERTAIN;
    }
    bool ok = true;
    for (count = MIN(count, trips_left(all->section, demand, last.frame)); ok && count > 0;
         count--) {
        Ticket ticket = {demand->started++, all->now.frame};
        ok = demand_enqueue(demand, draw_origin(all, ticket), ticket);
    }
    return ok;
}

static bool may_set_out_on(const Traffic *traffic, int slot) {
    return slot != NONE && zones_allow_slot(&traffic->zones, &traffic->network, slot, USER_CAR);
}

/* Whether someone else is about to need the slot. Just behind a junction, that is likely when a car
 * has only just left it. */
static bool is_contested(const Traffic *traffic, int slot) {
    const Link *link = link_at(&traffic->network, slot);
    bool contested = false;
    for (int cells = 1; cells <= CELLS_LOOKED_BACK; cells++) {
        int behind = link_slot_from(link, slot, -cells);
        contested |= behind != NONE
                         ? traffic->track[behind] & TRACK_VEHICLE
                         : link->from != NONE && traffic->track[slot + 1] & TRACK_VEHICLE;
    }
    return contested;
}

/* Room that was promised to vehicles in the junction behind stays theirs. */
static bool has_room(const Departures *all, int slot) {
    Traffic *traffic = all->traffic;
    const Link *link = link_at(&traffic->network, slot);
    int promised = traffic->links[slot_link(&traffic->network, slot)].reserved;
    if (traffic->track[slot] != 0) {
        return false;
    }
    for (int before = link->first; promised > 0 && before < slot; before++) {
        promised -= traffic->track[before] == 0;
    }
    return promised <= 0 &&
           (!is_contested(traffic, slot) ||
            chance_for(chance_key(all->now, PURPOSE_PULL_OUT), slot) % PUSHES_IN_ONE_OF == 0);
}

static bool set_out(const Departures *all, int slot, const Trip *trip) {
    Traffic *traffic = all->traffic;
    Vehicle car = vehicle_at(&traffic->network, (*all->next_id)++, slot, 1);
    const Link *link = &traffic->network.links.items[car.link];
    if (all->from == &traffic->entries ||
        (traffic->network.is_street_map && link->from == NONE && slot == link->first)) {
        int limit = traffic->zones.slots ? traffic->zones.slots[slot].limit : NO_LIMIT;
        car.speed = (uint8_t)MIN(all->section->max_speed, limit / CELL_PARTS);
        detectors_count_entry(traffic, &car, all->totals);
    }
    if (traffic->places.items[trip->place].has_doors) {
        const Site *sites = traffic->network.sites.items;
        Pose goal = sites[trip->route.goal].pose;
        all->totals->of[TOTAL_DRAWN_GOALS]++;
        all->totals->of[TOTAL_BEELINE_CELLS] +=
            llround(sqrt(pose_squared_distance(sites[slot].pose, goal.x, goal.y)));
    }
    all->totals->of[TOTAL_ENTRIES]++;
    return traffic_add(traffic, all->number, car, &(Error){0}) &&
           demand_add(&traffic->fleets[all->number].demand, *trip, 0);
}

/* Looks for a route from `*slot`, and failing that from the other slots of the place, since some of
 * its lanes may point the wrong way. Leaves the slot that has one, or NONE. */
static bool find_route(const Departures *all, Trip *trip, int *slot) {
    const PlaceSlots *from = all->from;
    RouteRequest request =
        trip_request(all->section, trip_key(all->section, all->now.seed, trip->ticket), *slot);
    for (size_t tried = 0;; tried++) {
        bool found = false;
        bool is_dead_end =
            request.from == NONE ||
            (request.continues && route_reached(&all->traffic->router, all->traffic, request.from));
        if (!is_dead_end && may_set_out_on(all->traffic, request.from)) {
            if (!trip_plan(all->traffic, all->section, trip, request, &found)) {
                return false;
            }
            request.continues =
                all->traffic->places.items[trip->place].slots.count > 0 &&
                (!all->traffic->network.is_street_map || trip->place >= BUILT_IN_PLACES);
        }
        if (found || tried == from->slots.count) {
            *slot = found ? request.from : NONE;
            return true;
        }
        /* Against the traffic, since a slot further back may have a way where this one has none. */
        size_t count = from->slots.count;
        request.from = from->slots.items[(own_origin(all, trip->ticket) + count - tried) % count];
    }
}

/* On a street map, at a place that is built in. */
static bool find_route_nearby(const Departures *all, Trip *trip, int *slot) {
    if (*slot != NONE && !may_set_out_on(all->traffic, *slot)) {
        *slot = place_slot_nearby(all->from, all->traffic, *slot, may_set_out_on);
    }
    uint64_t key = trip_key(all->section, all->now.seed, trip->ticket);
    bool found = false;
    bool ok = *slot == NONE || trip_plan(all->traffic, all->section, trip,
                                         trip_request(all->section, key, *slot), &found);
    *slot = found ? *slot : NONE;
    return ok;
}

/* The first in a queue sets out, or joins another, or is found to have no route. */
static bool serve(const Departures *all, Origin *origin) {
    Demand *demand = &all->traffic->fleets[all->number].demand;
    int slot = origin->slot;
    Trip trip = {.ticket = dequeue(demand, origin), .route.goal = NONE, .place = all->to};
    bool ok = (all->from->has_doors ? find_route_nearby : find_route)(all, &trip, &slot);
    if (ok && slot != NONE && has_room(all, slot)) {
        if (set_out(all, slot, &trip)) {
            return true;
        }
        ok = false;
    } else if (ok && slot != NONE) {
        ok = demand_enqueue(demand, slot, trip.ticket);
    } else {
        trips_count(all->traffic, all->number, TRIPS_NO_ROUTE, 1, all->totals);
    }
    ARRAY_FREE(&trip.route.legs);
    return ok;
}

static bool serve_origins(const Departures *all) {
    Demand *demand = &all->traffic->fleets[all->number].demand;
    bool ok = true;
    for (size_t i = 0; ok && i < demand->origins.count;) {
        Origin *origin = &demand->origins.items[i];
        int slot = origin->slot;
        if (origin->tickets.count > 0 &&
            (!may_set_out_on(all->traffic, slot) || has_room(all, slot))) {
            ok = serve(all, origin);
            i = find_origin(demand, slot); /* which may have moved */
        } else {
            i++;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < demand->origins.count; i++) {
        if (demand->origins.items[i].tickets.count > 0) {
            demand->origins.items[kept++] = demand->origins.items[i];
        } else {
            ARRAY_FREE(&demand->origins.items[i].tickets);
        }
    }
    demand->origins.count = kept;
    return ok;
}

static bool depart(Departures *all, Error *error) {
    Traffic *traffic = all->traffic;
    const Demand *demand = &traffic->fleets[all->number].demand;
    int from = scenario_find_place(traffic->scenario, all->section->from);
    all->from = from == PLACE_EDGE       ? &traffic->entries
                : from == PLACE_ANYWHERE ? &traffic->starts
                                         : &traffic->places.items[from];
    all->to = scenario_find_place(traffic->scenario, all->section->to);
    all->totals->of[TOTAL_VEHICLE_FRAMES] += demand->waiting;
    all->totals->of[TOTAL_STOPPED_FRAMES] += demand->waiting;
    all->totals->of[TOTAL_OUTSIDE_FRAMES] += demand->waiting;
    if (!start_trips(all) || !serve_origins(all)) {
        return FAIL_NO_MEMORY(error);
    }
    if (demand->waiting > MAX_WAITING_TRIPS) {
        error_set(error, "more than %d trips wait to set out; lower the rate, or give a count",
                  MAX_WAITING_TRIPS);
        return scenario_blame_setting(traffic->scenario, all->section, SETTING_RATE, error);
    }
    return true;
}

bool trips_depart(Traffic *traffic, Moment now, int *next_id, Totals *totals, Error *error) {
    const Scenario *scenario = traffic->scenario;
    /* Sections that share an origin take turns at being first. */
    int groups = traffic->router.streets ? scenario->groups : 0;
    int first = groups ? (int)(chance_key(now, PURPOSE_PULL_OUT) % (uint64_t)groups) : 0;
    bool ok = true;
    for (int round = 0; groups && round < 2; round++) {
        for (int i = 0; ok && i < (int)scenario->sections.count; i++) {
            const Section *section = &scenario->sections.items[i];
            Departures all = {traffic, i, section, .now = now, .totals = totals};
            all.next_id = next_id;
            ok = section->kind != SECTION_TRIPS || (section->group < first) != round ||
                 depart(&all, error);
        }
    }
    return ok;
}

/* To the trip its goal is one that was drawn from `anywhere`, and so it keeps that. */
bool trips_set_out(Traffic *traffic, int section, const PlaceSlots *from, const PlaceSlots *to,
                   Moment now, int *next_id, Totals *totals) {
    const Section *own = &traffic->scenario->sections.items[section];
    Departures all = {traffic, section, own, from, PLACE_ANYWHERE, now, .totals = totals};
    all.next_id = next_id;
    Demand *demand = &traffic->fleets[section].demand;
    Trip trip = {{demand->started, now.frame}, .place = all.to, .guidance = GUIDANCE_ROUTE};
    RouteRequest request = trip_request(own, trip_key(own, now.seed, trip.ticket), NONE);
    request.any_of = from;
    request.to = to;
    bool found = false;
    bool ok = from->slots.count == 0 || to->slots.count == 0 ||
              route_find(&traffic->router, traffic, &request, &trip.route, &found);
    if (ok && found && has_room(&all, trip.route.start)) {
        demand->started++;
        if (set_out(&all, trip.route.start, &trip)) {
            return true;
        }
        ok = false;
    }
    ARRAY_FREE(&trip.route.legs);
    return ok;
}

bool trips_redirect(Traffic *traffic, int section, size_t index, const PlaceSlots *to) {
    const Vehicle *car = vehicles_open(&traffic->fleets[section].vehicles, index);
    Tracker *tracker = &traffic->fleets[section].demand.trips.items[index];
    Trip *trip = tracker->trip;
    RouteRequest request =
        trip_request(&traffic->scenario->sections.items[section], random_mix((uint64_t)car->id),
                     route_start_of(&traffic->network, car));
    request.to = to;
    bool found = false;
    bool ok = to->slots.count == 0 ||
              route_find(&traffic->router, traffic, &request, &trip->route, &found);
    if (ok && found) {
        trip_begin_route(trip);
        tracker->quiet_until = NONE;
        demand_visit_all(&traffic->fleets[section].demand);
    }
    return ok;
}
