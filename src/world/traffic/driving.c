/* One frame on the roads. Drivers read `track` and move onto `next_track`, so all see the same old
 * state. Cruising cars go first. The others are then taken junction by junction, because no
 * junction's business touches another's, and memory is quickest when read in order. */
#include "world/traffic/claims.h"
#include "world/traffic/cruise.h"
#include "world/traffic/detectors.h"
#include "world/traffic/gridlock.h"
#include "world/traffic/lanes.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/prefetch.h"
#include "world/traffic/speeds.h"
#include "world/traffic/zebras.h"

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

static void move_cruising(Traffic *traffic, Mileage *mileage) {
    traffic->busy.count = 0;
    for (int i = 0; i < (int)traffic->scenario->sections.count; i++) {
        VehicleArray *vehicles = &traffic->fleets[i].vehicles;
        if (traffic->scenario->sections.items[i].kind == SECTION_CARS && vehicles->count > 0) {
            cruise(traffic, i, mileage);
            continue;
        }
        for (size_t j = 0; j < vehicles->count; j++) {
            traffic->busy.items[traffic->busy.count++] =
                (Busy){&vehicles->items[j], i, vehicles->items[j].junction};
        }
    }
}

/* A counting sort, from `busy` into `by_junction`. */
static void sort_busy(Traffic *traffic) {
    size_t junctions = traffic->network.junctions.count;
    memset(traffic->places, 0, (junctions + 1) * sizeof *traffic->places);
    int *places = traffic->places + 1; /* so that NONE has one */
    const BusyArray busy = traffic->busy;
    for (const Busy *one = busy.items; one < busy.items + busy.count; one++) {
        places[one->junction]++;
    }
    for (int junction = NONE, before = 0; junction < (int)junctions; junction++) {
        int count = places[junction];
        places[junction] = before;
        before += count;
    }
    for (const Busy *one = busy.items; one < busy.items + busy.count; one++) {
        traffic->by_junction.items[places[one->junction]++] = *one;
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
static int move_busy(Traffic *traffic, Moment now, Mileage *mileage) {
    Approach approaches[MAX_JUNCTION_LANES];
    Meeting meeting = {traffic, approaches, 0, chance_key(now, PURPOSE_ROUTE),
                       chance_key(now, PURPOSE_PRECEDENCE)};
    const Busy *busy = traffic->by_junction.items;
    size_t count = traffic->busy.count;
    int trips = 0;
    for (size_t first = 0, end = 0; first < count;) {
        for (; end < count && busy[end].junction == busy[first].junction; end++) {
            if (prefetch_pays(traffic)) {
                prefetch_busy(traffic, &busy[end], count - end);
            }
            speed_choose(&meeting, busy[end].section, busy[end].vehicle);
        }
        meeting_hold(&meeting);
        for (; first < end; first++) {
            count_move(mileage, busy[first].vehicle);
            trips += !move_vehicle(traffic, busy[first].vehicle);
        }
    }
    return trips;
}

static bool remove_departed(Fleet *fleet, Error *error) {
    size_t staying = 0;
    for (size_t i = 0; i < fleet->vehicles.count; i++) {
        Vehicle vehicle = fleet->vehicles.items[i];
        if (vehicle.overshoot == 0) {
            fleet->vehicles.items[staying++] = vehicle;
        } else if (!ARRAY_PUSH(&fleet->departed, vehicle)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    fleet->vehicles.count = staying;
    return true;
}

static bool move_all(Traffic *traffic, Moment now, Totals *totals, Error *error) {
    size_t vehicles = traffic_count(traffic);
    if (!ARRAY_RESERVE(&traffic->busy, vehicles + 1)) {
        return FAIL_NO_MEMORY(error);
    }
    Mileage mileage = {0};
    speeds_set_reflexes(traffic, now);
    copy_without_vehicles(traffic->next_track, traffic->track, traffic->network.slots.count);
    move_cruising(traffic, &mileage);
    if (!ARRAY_RESERVE(&traffic->by_junction, traffic->busy.count)) {
        return FAIL_NO_MEMORY(error);
    }
    sort_busy(traffic);
    int trips = move_busy(traffic, now, &mileage);
    uint8_t *old_track = traffic->track;
    traffic->track = traffic->next_track;
    traffic->next_track = old_track;

    totals->of[TOTAL_VEHICLE_FRAMES] += (int64_t)vehicles;
    totals->of[TOTAL_CELLS_DRIVEN] += mileage.driven;
    totals->of[TOTAL_STOPPED_FRAMES] += mileage.stopped;
    totals->of[TOTAL_HALTS] += mileage.halts;
    totals->of[TOTAL_TRIPS] += trips;
    traffic->longest_wait = MAX(traffic->longest_wait, mileage.longest_stand);
    bool ok = true;
    for (size_t i = 0; ok && i < traffic->scenario->sections.count; i++) {
        traffic->fleets[i].departed.count = 0;
        ok = trips == 0 || remove_departed(&traffic->fleets[i], error);
    }
    return ok;
}

bool traffic_step(Traffic *traffic, Moment now, Totals *totals, Error *error) {
    lanes_choose(traffic, now);
    if (!move_all(traffic, now, totals, error)) {
        return false;
    }
    zebras_forget(traffic);
    totals->of[TOTAL_ROAD_CELL_FRAMES] += traffic->network.road_cells;
    detectors_count(traffic, totals);
    lights_step(traffic, now.frame + 1);
    return gridlock_watch(traffic, now.frame + 1, error);
}
