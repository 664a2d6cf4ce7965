/* After the vehicles have moved: how far each trip has got, and which are over. */
#include "world/traffic/traffic.h"

#include <string.h>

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
        trip_drives_off(&traffic->network, section, trip)) {
        return false;
    }
    return car->slot == trip->route.goal ||
           (car->standing > 0 && trip->place >= BUILT_IN_PLACES &&
            place_next_slot(&traffic->places.items[trip->place], car->slot) == car->slot);
}

static Outcome follow(const Traffic *traffic, const Section *section, const Vehicle *car,
                      Trip *trip) {
    if (has_left_link(car, trip)) {
        enter_link(traffic, section, car, trip);
    }
    if (car->overshoot > 0) {
        return trip_drives_off(&traffic->network, section, trip) ? ARRIVED : STRAYED;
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
    const Vehicle *car = vehicles_open(&traffic->fleets[section].vehicles, index);
    Tracker tracker = traffic->fleets[section].demand.trips.items[index];
    trips_count(traffic, section, outcome == ARRIVED ? TRIPS_ARRIVED : TRIPS_NO_ROUTE, 1, totals);
    if (outcome == ARRIVED) {
        trips_count(traffic, section, TRIPS_FRAMES, frame - tracker.trip->ticket.start, totals);
        trips_count(traffic, section, TRIPS_CELLS, tracker.cells - car->overshoot, totals);
    }
    if (car->overshoot == 0) {
        traffic_mark(traffic, car, false);
        totals->of[TOTAL_TRIPS]++;
    }
    trip_destroy(tracker.trip);
}

/* Those who stay keep their order: the ones from `first` up to `end` move up by the departed. */
static void close_gap(Fleet *fleet, size_t first, size_t end) {
    size_t gap = fleet->departed.count;
    if (gap > 0) {
        Tracker *trackers = &fleet->demand.trips.items[first];
        vehicles_shift(&fleet->vehicles, first - gap, first, end - first);
        memmove(trackers - gap, trackers, (end - first) * sizeof *trackers);
    }
}

static bool follow_fleet(Traffic *traffic, int number, int64_t frame, Totals *totals) {
    const Section *section = &traffic->scenario->sections.items[number];
    Fleet *fleet = &traffic->fleets[number];
    Demand *demand = &fleet->demand;
    VehicleTable *departed = &fleet->departed;
    trips_list_due(traffic, number, frame);
    departed->count = 0;
    if (!vehicles_reserve(departed, demand->due.count)) {
        return false;
    }
    size_t unmoved = 0;
    for (size_t i = 0; i < demand->due.count; i++) {
        size_t index = (size_t)demand->due.items[i];
        const Vehicle *car = vehicles_open(&fleet->vehicles, index);
        Tracker *tracker = demand_due(demand, i);
        tracker->quiet_until = NONE;
        Outcome outcome = follow(traffic, section, car, tracker->trip);
        if (outcome == UNDER_WAY) {
            demand->due.items[i - departed->count] = (int)(index - departed->count);
            continue;
        }
        end_trip(traffic, number, index, outcome, frame, totals);
        close_gap(fleet, unmoved, index);
        vehicles_set(departed, departed->count++, *car);
        unmoved = index + 1;
    }
    close_gap(fleet, unmoved, demand->trips.count);
    demand->due.count -= departed->count;
    demand->listed = fleet->vehicles.count = demand->trips.count -= departed->count;
    return true;
}

bool trips_follow(Traffic *traffic, Moment now, Totals *totals, Error *error) {
    router_watch(&traffic->router, traffic, now.frame + 1);
    bool ok = true;
    for (int i = 0; ok && i < (int)traffic->scenario->sections.count; i++) {
        ok = traffic->scenario->sections.items[i].kind != SECTION_TRIPS ||
             follow_fleet(traffic, i, now.frame + 1, totals);
    }
    return ok || FAIL_NO_MEMORY(error);
}
