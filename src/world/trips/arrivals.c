/* After the vehicles have moved: how far each trip has got, and which are over. */
#include "world/traffic/traffic.h"

typedef enum Outcome { UNDER_WAY, ARRIVED, STRAYED } Outcome;

/* Taking a path clears next_path, which shows it even if the path leads back to the same link. */
static bool has_left_link(const Vehicle *car, const Trip *trip) {
    return car->link != trip->link || (trip->awaits_path && car->next_path == NONE);
}

static void enter_link(const Traffic *traffic, const Section *section, const Vehicle *car,
                       Trip *trip) {
    const Route *route = &trip->route;
    trip->aimed = false;
    if (trip->guidance != GUIDANCE_ROUTE) {
        return;
    }
    bool as_planned =
        trip->leg < (int)route->legs.count &&
        leg_link(&traffic->router, &traffic->network, route->legs.items[trip->leg]) == car->link;
    trip->leg += as_planned;
    bool is_in_bay = trip->leg == (int)route->legs.count && trip_halts(section, trip) &&
                     route_ends_sideways(route);
    trip->guidance = as_planned && !is_in_bay ? GUIDANCE_ROUTE : GUIDANCE_NEEDED;
}

/* Whoever is to halt does so too where the car ahead keeps them from pulling up further. */
static bool is_at_goal(const Traffic *traffic, const Section *section, const Vehicle *car,
                       const Trip *trip) {
    if (trip->guidance != GUIDANCE_ROUTE || trip->leg < (int)trip->route.legs.count ||
        trip_drives_off(section, trip)) {
        return false;
    }
    return car->slot == trip->route.goal ||
           (car->standing > 0 && trip->place >= BUILT_IN_PLACES &&
            place_next_slot(&traffic->places.items[trip->place], car->slot) == car->slot);
}

static Outcome follow(const Traffic *traffic, const Section *section, const Vehicle *car,
                      Trip *trip) {
    trip->cells += car->speed - car->overshoot;
    if (has_left_link(car, trip)) {
        enter_link(traffic, section, car, trip);
    }
    if (car->overshoot > 0) {
        return trip_drives_off(section, trip) ? ARRIVED : STRAYED;
    }
    if (trip->halt > 0) {
        trip->halt--;
    } else if (is_at_goal(traffic, section, car, trip)) {
        trip->halt = trip->onward ? 0 : section->halt;
        trip->aimed = false;
    } else {
        return UNDER_WAY;
    }
    if (trip->halt > 0 || trip->onward || !section->then[0]) {
        return trip->halt > 0 ? UNDER_WAY : ARRIVED;
    }
    trip->onward = true;
    trip->place = scenario_find_place(traffic->scenario, section->then);
    trip->route.goal = NONE;
    trip->guidance = GUIDANCE_NEEDED;
    trip->aimed = false;
    return UNDER_WAY;
}

static void end_trip(Traffic *traffic, int section, size_t index, Outcome outcome, int64_t frame,
                     Totals *totals) {
    const Vehicle *car = &traffic->fleets[section].vehicles.items[index];
    Trip *trip = &traffic->fleets[section].demand.trips.items[index];
    trips_count(traffic, section, outcome == ARRIVED ? TRIPS_ARRIVED : TRIPS_NO_ROUTE, 1, totals);
    if (outcome == ARRIVED) {
        trips_count(traffic, section, TRIPS_FRAMES, frame - trip->ticket.start, totals);
        trips_count(traffic, section, TRIPS_CELLS, trip->cells, totals);
    }
    if (car->overshoot == 0) {
        traffic_mark(traffic, car, false);
        totals->of[TOTAL_TRIPS]++;
    }
    ARRAY_FREE(&trip->route.legs);
}

static bool follow_fleet(Traffic *traffic, int number, int64_t frame, Totals *totals) {
    const Section *section = &traffic->scenario->sections.items[number];
    Fleet *fleet = &traffic->fleets[number];
    Vehicle *cars = fleet->vehicles.items;
    Trip *trips = fleet->demand.trips.items;
    if (!ARRAY_RESERVE(&fleet->departed, fleet->vehicles.count)) {
        return false;
    }
    fleet->departed.count = 0;
    size_t staying = 0;
    for (size_t i = 0; i < fleet->vehicles.count; i++) {
        Outcome outcome = follow(traffic, section, &cars[i], &trips[i]);
        if (outcome == UNDER_WAY) {
            cars[staying] = cars[i];
            trips[staying++] = trips[i];
        } else {
            end_trip(traffic, number, i, outcome, frame, totals);
            fleet->departed.items[fleet->departed.count++] = cars[i];
        }
    }
    fleet->vehicles.count = fleet->demand.trips.count = staying;
    return true;
}

static void count_traffic(KnownStreet *streets, const VehicleArray *vehicles) {
    for (size_t i = 0; i < vehicles->count; i++) {
        const Vehicle *vehicle = &vehicles->items[i];
        streets[vehicle->link].frames += TRAFFIC_UNIT;
        streets[vehicle->link].cells += (int64_t)vehicle->speed * TRAFFIC_UNIT;
    }
}

bool trips_follow(Traffic *traffic, Moment now, Totals *totals, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < (int)traffic->scenario->sections.count; i++) {
        count_traffic(traffic->router.streets, &traffic->fleets[i].vehicles);
        ok = traffic->scenario->sections.items[i].kind != SECTION_TRIPS ||
             follow_fleet(traffic, i, now.frame + 1, totals);
    }
    if ((now.frame + 1) % FRAMES_BETWEEN_REPORTS == 0) {
        router_report(&traffic->router, traffic);
    }
    return ok || FAIL_NO_MEMORY(error);
}
