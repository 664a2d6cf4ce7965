/* One frame on the roads. Drivers read `track` and move onto `next_track`, so all see the same old
 * state. Most cars take the fast path, `cruise`. The others are then taken junction by junction,
 * which is safe because junctions do not affect each other within a frame, and quick because it
 * reads memory in order. */
#include "world/traffic/driving.h"

#include "world/traffic/lights/lights.h"
#include "world/traffic/prefetch.h"

#include <string.h>

/* Blocks of a fixed size let the compiler treat many slots with one instruction. */
static void copy_without_vehicles(uint8_t *restrict to, const uint8_t *restrict from,
                                  size_t slots) {
    for (size_t first = 0; first < slots; first += TRACK_BLOCK) {
        for (size_t i = 0; i < TRACK_BLOCK; i++) {
            to[first + i] = from[first + i] & (uint8_t) ~(TRACK_VEHICLE | TRACK_STANDING);
        }
    }
}

/* Leaves the other vehicles pending. False when memory runs out. */
static bool move_cruising(Traffic *traffic, MoveSums *sums) {
    traffic->pending.count = 0;
    for (int i = 0; i < (int)traffic->scenario->sections.count; i++) {
        VehicleArray *vehicles = &traffic->fleets[i].vehicles;
        const Section *section = &traffic->scenario->sections.items[i];
        if (section_has_cars(section) && !section->program && vehicles->count > 0) {
            (traffic->zones.hold_back ? cruise_under_limits : cruise)(traffic, i, sums);
            continue;
        }
        for (size_t j = 0; j < vehicles->count; j++) {
            traffic->pending.items[traffic->pending.count++] =
                (Pending){&vehicles->items[j], i, vehicles->items[j].junction};
        }
    }
    return ARRAY_RESERVE(&traffic->by_junction, traffic->pending.count);
}

/* A counting sort, from `pending` into `by_junction`. */
static void sort_pending(Traffic *traffic) {
    size_t junctions = traffic->network.junctions.count;
    memset(traffic->sort_counts, 0, (junctions + 1) * sizeof *traffic->sort_counts);
    int *starts = traffic->sort_counts + 1; /* so that NONE, which is -1, is an index too */
    const PendingArray pending = traffic->pending;
    for (const Pending *one = pending.items; one < pending.items + pending.count; one++) {
        starts[one->junction]++;
    }
    for (int junction = NONE, before = 0; junction < (int)junctions; junction++) {
        int count = starts[junction];
        starts[junction] = before;
        before += count;
    }
    for (const Pending *one = pending.items; one < pending.items + pending.count; one++) {
        traffic->by_junction.items[starts[one->junction]++] = *one;
    }
}

/* False if the move takes it off the map. */
static bool move_vehicle(Traffic *traffic, Vehicle *vehicle) {
    bool swerves = vehicle->swerve != TURN_NONE;
    if (vehicle->crossing) {
        claims_advance(traffic, vehicle);
    }
    if (swerves) {
        vehicle_change_lane(&traffic->network, vehicle, lanes_target(traffic, vehicle));
    }
    if (!vehicle_advance(&traffic->network, vehicle, vehicle->speed - swerves)) {
        return false;
    }
    vehicle_find_junction(&traffic->network, vehicle);
    traffic->next_track[vehicle->slot] |= vehicle_flags(vehicle);
    for (int part = 1; part < vehicle->length; part++) {
        int slot = vehicle_slot_behind(&traffic->network, vehicle, part);
        traffic->next_track[slot] |= vehicle_flags(vehicle);
    }
    return true;
}

/* Returns how many have left the map. */
static int move_pending(Traffic *traffic, Moment now, MoveSums *sums) {
    Approach approaches[MAX_JUNCTION_LANES];
    JunctionQueue queue = {traffic, approaches, 0, chance_key(now, PURPOSE_ROUTE),
                           chance_key(now, PURPOSE_PRECEDENCE)};
    const Pending *pending = traffic->by_junction.items;
    size_t count = traffic->pending.count;
    int trips = 0;
    for (size_t first = 0, end = 0; first < count;) {
        for (; end < count && pending[end].junction == pending[first].junction; end++) {
            if (prefetch_pays(traffic)) {
                prefetch_pending(traffic, &pending[end], count - end);
            }
            speed_choose(&queue, pending[end].section, pending[end].vehicle);
        }
        junction_serve(&queue);
        for (; first < end; first++) {
            Vehicle *vehicle = pending[first].vehicle;
            if (vehicle->speed > 0 || vehicle->lag == 0) { /* who still rolls does not stand */
                count_move(sums, vehicle);
            }
            trips += !move_vehicle(traffic, vehicle);
            if (traffic->zones.hold_back) {
                limits_carry_over(
                    traffic, &traffic->scenario->sections.items[pending[first].section], vehicle);
            }
        }
    }
    return trips;
}

static void swap_tracks(Traffic *traffic) {
    uint8_t *old_track = traffic->track;
    traffic->track = traffic->next_track;
    traffic->next_track = old_track;
}

/* Call it while those who have just left the map are still in their fleets. */
static void add_to_totals(Traffic *traffic, MoveSums sums, int trips, Totals *totals) {
    totals->of[TOTAL_ROAD_CELL_FRAMES] += traffic->network.road_cells;
    totals->of[TOTAL_VEHICLE_FRAMES] += (int64_t)traffic_count(traffic);
    totals->of[TOTAL_CELLS_DRIVEN] += sums.driven;
    totals->of[TOTAL_STOPPED_FRAMES] += sums.stopped;
    totals->of[TOTAL_HALTS] += sums.halts;
    if (rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS)) {
        totals->of[TOTAL_OPEN_HALTS] = sums.stopped;
    }
    totals->of[TOTAL_TRIPS] += trips;
    traffic->longest_wait = MAX(traffic->longest_wait, sums.longest_stand);
}

/* False when memory runs out. */
static bool remove_departed(Traffic *traffic, int trips) {
    for (size_t section = 0; section < traffic->scenario->sections.count; section++) {
        Fleet *fleet = &traffic->fleets[section];
        if (traffic->scenario->sections.items[section].kind == SECTION_TRIPS) {
            continue; /* trips_follow sees to those */
        }
        fleet->departed.count = 0;
        size_t staying = 0;
        for (size_t i = 0; trips > 0 && i < fleet->vehicles.count; i++) {
            Vehicle vehicle = fleet->vehicles.items[i];
            if (vehicle.overshoot == 0) {
                fleet->vehicles.items[staying++] = vehicle;
            } else if (!ARRAY_PUSH(&fleet->departed, vehicle)) {
                return false;
            }
        }
        fleet->vehicles.count -= fleet->departed.count;
    }
    return true;
}

bool traffic_step(Traffic *traffic, Moment now, Totals *totals, Error *error) {
    MoveSums sums = {0};
    bool has_trips = traffic->router.streets != NULL;
    if (has_trips && !trips_steer(traffic, now, error)) {
        return false;
    }
    if (!ARRAY_RESERVE(&traffic->pending, traffic_count(traffic) + 1)) {
        return FAIL_NO_MEMORY(error);
    }
    lanes_choose(traffic, now);
    speeds_prepare(traffic, now);
    copy_without_vehicles(traffic->next_track, traffic->track, traffic->network.slots.count);
    if (!move_cruising(traffic, &sums)) {
        return FAIL_NO_MEMORY(error);
    }
    sort_pending(traffic);
    int trips = move_pending(traffic, now, &sums);
    swap_tracks(traffic);
    add_to_totals(traffic, sums, trips, totals);
    if (has_trips && !trips_follow(traffic, now, totals, error)) {
        return false;
    }
    if (!remove_departed(traffic, trips)) {
        return FAIL_NO_MEMORY(error);
    }
    zebras_forget(traffic);
    detectors_count(traffic, totals);
    lights_step(traffic, now.frame + 1);
    return gridlock_watch(traffic, now.frame + 1, error);
}
