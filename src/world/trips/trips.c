/* What all parts of a trip share: its places, its counts and the choice of its route. */
#include "world/traffic/traffic.h"

#include <string.h>

/* A goal that is drawn by chance should be further away than this, and so not just across the
 * street. After so many draws, any will do. */
enum { TOO_NEAR = 3, MAX_DRAWS = 8 };

static void free_places(Traffic *traffic) {
    for (size_t i = 0; i < traffic->places.count; i++) {
        ARRAY_FREE(&traffic->places.items[i].slots);
    }
    ARRAY_FREE(&traffic->places);
    ARRAY_FREE(&traffic->entries.slots);
    ARRAY_FREE(&traffic->starts.slots);
}

/* An empty one. The array must have room. */
static PlaceSlots *add_place(Traffic *traffic) {
    PlaceSlots *place = &traffic->places.items[traffic->places.count++];
    *place = (PlaceSlots){0};
    return place;
}

static void forget_routes(Traffic *traffic, bool only_lost) {
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        Demand *demand = &traffic->fleets[i].demand;
        demand_visit_all(demand);
        for (size_t j = 0; j < demand->trips.count; j++) {
            Trip *trip = demand->trips.items[j].trip;
            if (!only_lost || trip->guidance == GUIDANCE_LOST) {
                demand->trips.items[j].quiet_until = NONE;
                trip->guidance = GUIDANCE_NEEDED;
                trip->aimed = false;
            }
        }
    }
}

void trips_retry_lost(Traffic *traffic) {
    forget_routes(traffic, true);
}

bool trips_prepare(Traffic *traffic) {
    const Scenario *scenario = traffic->scenario;
    if (!scenario_find_section(scenario, SECTION_TRIPS, NULL)) {
        return true;
    }
    forget_routes(traffic, false);
    free_places(traffic);
    bool ok = ARRAY_RESERVE(&traffic->places, BUILT_IN_PLACES + scenario->sections.count) &&
              place_from_edge(&traffic->entries, traffic, true) &&
              place_from_anywhere(&traffic->starts, traffic, true) &&
              place_from_edge(add_place(traffic), traffic, false) &&
              place_from_anywhere(add_place(traffic), traffic, false);
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        ok = section->kind != SECTION_PLACE ||
             place_from_section(add_place(traffic), traffic, section);
    }
    return ok && router_prepare(&traffic->router, traffic);
}

Trip *demand_add(Demand *demand, Trip trip, int cells) {
    Trip *copy = malloc(sizeof *copy);
    if (!copy || !ARRAY_RESERVE(&demand->due, demand->trips.count + 1) ||
        !ARRAY_PUSH(&demand->trips, (Tracker){copy, cells, NONE})) {
        free(copy);
        return NULL;
    }
    *copy = trip;
    return copy;
}

void trip_destroy(Trip *trip) {
    ARRAY_FREE(&trip->route.legs);
    free(trip);
}

void trips_destroy(Traffic *traffic) {
    for (size_t i = 0; traffic->fleets && i < traffic->scenario->sections.count; i++) {
        Demand *demand = &traffic->fleets[i].demand;
        for (size_t j = 0; j < demand->trips.count; j++) {
            trip_destroy(demand->trips.items[j].trip);
        }
        for (size_t j = 0; j < demand->origins.count; j++) {
            ARRAY_FREE(&demand->origins.items[j].tickets);
        }
        ARRAY_FREE(&demand->trips);
        ARRAY_FREE(&demand->origins);
        ARRAY_FREE(&demand->due);
    }
    free_places(traffic);
    router_destroy(&traffic->router);
}

void trips_count(const Traffic *traffic, int section, TripTotal which, int64_t amount,
                 Totals *totals) {
    int own = traffic->scenario->sections.items[section].trip_counts;
    totals->of[trip_total(ALL_TRIPS, which)] += amount;
    if (own != ALL_TRIPS) {
        totals->of[trip_total(own, which)] += amount;
    }
}

void trips_cancel(Traffic *traffic, int section, size_t index, Totals *totals) {
    Demand *demand = &traffic->fleets[section].demand;
    Tracker *tracker = &demand->trips.items[index];
    trip_destroy(tracker->trip);
    memmove(tracker, tracker + 1, (--demand->trips.count - index) * sizeof *tracker);
    demand_visit_all(demand);
    trips_count(traffic, section, TRIPS_NO_ROUTE, 1, totals);
}

uint64_t trip_key(const Section *section, int64_t seed, Ticket ticket) {
    uint64_t key = chance_for(chance_key((Moment){seed, 0}, PURPOSE_JOURNEY), section->group);
    return random_key(key, (uint64_t)ticket.number);
}

RouteRequest trip_request(const Section *section, uint64_t key, int from) {
    return (RouteRequest){.from = from,
                          .max_speed = section->max_speed,
                          .shortest = section->routing == ROUTING_SHORTEST,
                          .driver = key};
}

/* A lane that comes in from outside cannot be reached, and finding that out takes a long search. */
static int draw_goal(const Traffic *traffic, const PlaceSlots *place, int from,
                     RandomStream *random) {
    Point here = slot_position(traffic, from);
    Beeline back = beeline_to(traffic, (Area){here, here});
    int goal = NONE;
    for (int i = 0; i < MAX_DRAWS; i++) {
        goal = place->has_doors ? place_draw_door(place, traffic, random_next(random))
                                : place->slots.items[random_below(random, place->slots.count)];
        const Link *link = link_at(&traffic->network, goal);
        if ((link->from != NONE || link->to == NONE) &&
            !landmarks_rule_out(&traffic->router, slot_link(&traffic->network, from),
                                slot_link(&traffic->network, goal)) &&
            beeline_from(&back, slot_position(traffic, goal)) > TOO_NEAR) {
            break;
        }
    }
    return goal;
}

/* After a search that has failed: one of the place's slots that it got to, or NONE. */
static int draw_reachable_goal(const Traffic *traffic, const PlaceSlots *place,
                               RandomStream *random) {
    int goal = NONE;
    uint64_t seen = 0;
    for (int link = 0; link < (int)traffic->network.links.count; link++) {
        if (!route_reached_link(&traffic->router, link)) {
            continue;
        }
        const Link *lane = &traffic->network.links.items[link];
        for (size_t i = place_count_below(place, lane->first);
             i < place->slots.count && place->slots.items[i] <= link_last(lane); i++) {
            if (route_reached(&traffic->router, traffic, place->slots.items[i]) &&
                random_below(random, ++seen) == 0) {
                goal = place->slots.items[i];
            }
        }
    }
    return goal;
}

static bool find_way_to_slot(Traffic *traffic, RouteRequest request, int goal, Route *route,
                             bool *found) {
    Point at = slot_position(traffic, goal);
    request.to = &(PlaceSlots){{&goal, 1, 1}, .box = {at, at}};
    return route_find(&traffic->router, traffic, &request, route, found);
}

static bool was_reached(const Traffic *traffic, int slot) {
    return route_reached(&traffic->router, traffic, slot);
}

/* After a search on a street map has failed: if there would be a way but for a zone, the `other`
 * goal becomes one nearby, or NONE. */
static bool keep_near_closed_goal(Traffic *traffic, RouteRequest request, int goal, int *other) {
    bool any_closed = false;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        const Section *section = &traffic->scenario->sections.items[i];
        any_closed |= section->closed || section->buses_only;
    }
    if (!any_closed) {
        return true;
    }
    int nearby = place_slot_nearby(request.to, traffic, goal, was_reached);
    Zones zones = traffic->zones;
    Route route = {0};
    bool found;
    traffic->zones = (Zones){0};
    bool ok = find_way_to_slot(traffic, request, goal, &route, &found);
    traffic->zones = zones;
    ARRAY_FREE(&route.legs);
    *other = found ? nearby : *other;
    return ok;
}

/* At `edge` and `anywhere` each trip has a goal of its own, and takes another if that is cut off.
 */
static bool find_way_by_chance(Traffic *traffic, Trip *trip, RouteRequest request, bool *found) {
    const PlaceSlots *place = request.to;
    RandomStream random = {random_mix(request.driver + 1 + trip->onward), 0};
    int goal = trip->route.goal;
    if (goal == NONE || place_next_slot(place, goal) != goal) {
        goal = draw_goal(traffic, place, request.from, &random);
    }
    if (!find_way_to_slot(traffic, request, goal, &trip->route, found)) {
        return false;
    }
    if (*found || request.keeps_lane) {
        return true;
    }
    int other = draw_reachable_goal(traffic, place, &random);
    request.continues = false;
    return (!traffic->network.is_street_map ||
            keep_near_closed_goal(traffic, request, goal, &other)) &&
           (other == NONE || find_way_to_slot(traffic, request, other, &trip->route, found));
}

/* Whoever is to halt pulls up as far as the place goes, so that others fit in behind. A bay is
 * entered at its start all the same, and the driver then plans again. */
static void pull_up(const Traffic *traffic, const PlaceSlots *place, int *goal) {
    while (place_next_slot(place, *goal + 1) == *goal + 1 &&
           zones_allow_slot(&traffic->zones, &traffic->network, *goal + 1, USER_CAR)) {
        ++*goal;
    }
}

/* Whoever leaves the map may do so by any lane of the road. */
static void drop_last_changes(const Traffic *traffic, Route *route) {
    const Network *network = &traffic->network;
    while (route_ends_sideways(route)) {
        int slot = traffic->router.changes.items[~route->legs.items[route->legs.count - 1]].first;
        const Link *link = link_at(network, slot);
        if (link->end != END_EDGE ||
            !zones_allow_stretch(&traffic->zones, network, slot, link_last(link), USER_CAR)) {
            return;
        }
        route->legs.count--;
        route->goal = link_last(link);
    }
}

bool trip_plan(Traffic *traffic, const Section *section, Trip *trip, RouteRequest request,
               bool *found) {
    request.to = &traffic->places.items[trip->place];
    bool named = trip->place >= BUILT_IN_PLACES;
    *found = false;
    bool ok = request.to->slots.count == 0 ||
              (named ? route_find(&traffic->router, traffic, &request, &trip->route, found)
                     : find_way_by_chance(traffic, trip, request, found));
    if (ok && *found) {
        trip_begin_route(trip);
        if (named && trip_halts(section, trip) && !route_ends_sideways(&trip->route)) {
            pull_up(traffic, request.to, &trip->route.goal);
        } else if (trip_drives_off(&traffic->network, section, trip)) {
            drop_last_changes(traffic, &trip->route);
        }
    }
    return ok;
}
