/* One frame on the roads. Drivers read `track` and move onto `next_track`, so all see the same old
 * state. Most cars take the fast path, `cruise`. The others are then taken junction by junction,
 * which is safe because junctions do not affect each other within a frame, and quick because it
 * reads memory in order.
 *
 * For the same reasons, the moving can be cut into parts that threads work on side by side. */
#include "world/traffic/driving.h"

#include "platform/thread_pool.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/prefetch.h"

#include <string.h>

/* For fewer vehicles than this, starting a thread takes longer than it saves. */
enum { LEAST_VEHICLES_IN_A_PART = 40000, MAX_PARTS = 32 };

typedef struct Part {
    Pending *pending, *pending_end; /* those of its vehicles, within `traffic->pending` */
    MoveSums sums;
    int departed; /* vehicles that have left the map */
} Part;

typedef struct Frame {
    Traffic *traffic;
    Moment now;
    size_t vehicles;
    Part *parts;
    size_t part_count;
} Frame;

/* Where a part begins, if `count` things are shared evenly. The next one begins at its end. */
static size_t part_start(const Frame *frame, size_t part, size_t count) {
    return frame->part_count == 1 ? part * count
                                  : (size_t)((uint64_t)count * part / frame->part_count);
}

static void run_stage(Frame *frame, Task *stage) {
    if (frame->part_count == 1) {
        stage(frame, 0, NULL);
    } else {
        thread_pool_run((int)frame->part_count, frame->part_count, stage, frame);
    }
}

/* Blocks of a fixed size let the compiler treat many slots with one instruction. */
static void copy_without_vehicles(uint8_t *restrict to, const uint8_t *restrict from,
                                  size_t slots) {
    for (size_t first = 0; first < slots; first += TRACK_BLOCK) {
        for (size_t i = 0; i < TRACK_BLOCK; i++) {
            to[first + i] = from[first + i] & (uint8_t) ~(TRACK_VEHICLE | TRACK_STANDING);
        }
    }
}

static bool clear_next_track(void *context, size_t part, ThreadPool *pool) {
    (void)pool;
    const Frame *frame = context;
    const Traffic *traffic = frame->traffic;
    size_t blocks = (traffic->network.slots.count + TRACK_BLOCK - 1) / TRACK_BLOCK;
    size_t first = part_start(frame, part, blocks) * TRACK_BLOCK;
    size_t end = part_start(frame, part + 1, blocks) * TRACK_BLOCK;
    copy_without_vehicles(&traffic->next_track[first], &traffic->track[first], end - first);
    return true;
}

static Pending *move_convoy(const Traffic *traffic, Convoy convoy, Pending *pending,
                            MoveSums *sums) {
    const Section *section = &traffic->scenario->sections.items[convoy.section];
    if (section_has_cars(section) && !section->program) {
        return (traffic->zones.hold_back ? cruise_under_limits : cruise)(traffic, convoy, pending,
                                                                         sums);
    }
    Fleet *fleet = &traffic->fleets[convoy.section];
    for (size_t i = convoy.first; i < convoy.end; i++) {
        Vehicle *vehicle = vehicles_open(&fleet->vehicles, i);
        bool dawdling = dawdles(&fleet->speed_rules, vehicle->id, vehicle->speed);
        *pending++ = pending_for(vehicle, convoy.section, dawdling, NONE);
    }
    return pending;
}

/* Leaves the other vehicles pending. The parts count the vehicles through all fleets. */
static bool move_cruising(void *context, size_t part, ThreadPool *pool) {
    (void)pool;
    const Frame *frame = context;
    const Traffic *traffic = frame->traffic;
    Part *own = &frame->parts[part];
    size_t first = part_start(frame, part, frame->vehicles);
    size_t end = part_start(frame, part + 1, frame->vehicles);
    *own = (Part){.pending = &traffic->pending.items[first]};
    own->pending_end = own->pending;
    own->sums.longest_stand = (int)MIN(traffic->longest_wait, INT32_MAX - 1);
    for (size_t i = 0, before = 0; before < end; before += traffic->fleets[i++].vehicles.count) {
        size_t from = MAX(first, before) - before;
        size_t to = MIN(end - before, traffic->fleets[i].vehicles.count);
        if (from < to) {
            Convoy convoy = {from, to, (int)i};
            own->pending_end = move_convoy(traffic, convoy, own->pending_end, &own->sums);
        }
    }
    return true;
}

/* A counting sort, from all parts into `by_junction`. False when memory runs out. */
static bool sort_pending(const Frame *frame) {
    Traffic *traffic = frame->traffic;
    size_t buckets = bucket_count(&traffic->network);
    int *starts = memset(traffic->sort_counts, 0, buckets * sizeof *starts);
    const Part *parts_end = frame->parts + frame->part_count;
    for (const Part *part = frame->parts; part < parts_end; part++) {
        for (const Pending *one = part->pending; one < part->pending_end; one++) {
            starts[one->bucket]++;
        }
    }
    int before = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        int count = starts[bucket];
        starts[bucket] = before;
        before += count;
    }
    if (!ARRAY_RESERVE(&traffic->by_junction, (size_t)before)) {
        return false;
    }
    traffic->by_junction.count = (size_t)before;
    enum { LEAD = 2 * PREFETCH_LEAD };
    Pending *sorted = traffic->by_junction.items;
    for (const Part *part = frame->parts; part < parts_end; part++) {
        for (const Pending *one = part->pending, *end = part->pending_end; one < end; one++) {
            if (end - one > LEAD) {
                PREFETCH(&sorted[starts[one[LEAD].bucket]]);
            }
            sorted[starts[one->bucket]++] = *one;
        }
    }
    return true;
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
    traffic->next_track[vehicle->slot] |= track_flags(vehicle->speed);
    for (int part = 1; part < vehicle->length; part++) {
        int slot = vehicle_slot_behind(&traffic->network, vehicle, part);
        traffic->next_track[slot] |= track_flags(vehicle->speed);
    }
    return true;
}

/* Where a batch begins in the sorted list, once that is made. */
static size_t batch_start(const Traffic *traffic, size_t batch) {
    return batch == 0 ? 0 : (size_t)traffic->sort_counts[batch * BUCKETS_IN_BATCH - 1];
}

/* For whole junctions. From `part_end` on, the vehicles may be another thread's. */
static void choose_speeds(JunctionQueue *queue, size_t first, size_t end, size_t part_end) {
    const Pending *pending = queue->traffic->by_junction.items;
    bool prefetches = prefetch_pays(queue->traffic);
    for (size_t i = first; i < end; i++) {
        prefetch_vehicle(&pending[i], part_end - i);
        if (prefetches) {
            prefetch_pending(queue->traffic, &pending[i], part_end - i);
        }
        speed_choose(queue, &pending[i]);
        if (i + 1 == end || pending[i + 1].bucket != pending[i].bucket) {
            junction_serve(queue);
        }
    }
}

static void move_all(Traffic *traffic, size_t first, size_t end, Part *part) {
    const Pending *pending = traffic->by_junction.items;
    for (size_t i = first; i < end; i++) {
        Vehicle *vehicle = pending[i].vehicle;
        if ((vehicle->speed > 0) | (vehicle->lag == 0)) { /* who still rolls does not stand */
            count_move(&part->sums, vehicle);
        }
        int from = vehicle->swerve == TURN_NONE ? vehicle->slot : NONE;
        part->departed += !move_vehicle(traffic, vehicle);
        if (traffic->zones.hold_back) {
            const SlotRules *rules = traffic->zones.slots;
            int limit = from != NONE && vehicle->speed <= rules[from].alike
                            ? rules[from].limit
                            : limits_passed(traffic, vehicle);
            roll_on(
                vehicle,
                MIN(pace_under(limit, &traffic->fleets[pending[i].section].speed_rules), limit));
        }
    }
}

/* A part takes the batches that begin within its share. */
static bool move_pending(void *context, size_t part, ThreadPool *pool) {
    (void)pool;
    const Frame *frame = context;
    const PendingArray *sorted = &frame->traffic->by_junction;
    Approach approaches[MAX_JUNCTION_LANES];
    JunctionQueue queue = {frame->traffic, approaches,
                           .route_key = chance_key(frame->now, PURPOSE_ROUTE),
                           .tie_key = chance_key(frame->now, PURPOSE_PRECEDENCE)};
    Part own = frame->parts[part]; /* a copy, since neighbors in memory slow each other down */
    size_t part_first = part_start(frame, part, sorted->count);
    size_t part_end = part_start(frame, part + 1, sorted->count);
    for (size_t batch = 0; batch < bucket_count(&frame->traffic->network) / BUCKETS_IN_BATCH;
         batch++) {
        size_t first = batch_start(frame->traffic, batch);
        size_t end = batch_start(frame->traffic, batch + 1);
        if (first >= part_first && first < part_end) {
            choose_speeds(&queue, first, end, MAX(end, part_end));
            move_all(frame->traffic, first, end, &own);
        }
    }
    frame->parts[part] = own;
    return true;
}

/* In the order of the columns, so that no two threads write close to each other. */
static bool close_pending(void *context, size_t part, ThreadPool *pool) {
    (void)pool;
    const Frame *frame = context;
    const Part *own = &frame->parts[part];
    for (const Pending *one = own->pending; one < own->pending_end; one++) {
        prefetch_vehicle(one, (size_t)(own->pending_end - one));
        vehicles_close(&frame->traffic->fleets[one->section].vehicles, one->vehicle);
    }
    return true;
}

static void swap_tracks(Traffic *traffic) {
    uint8_t *old_track = traffic->track;
    traffic->track = traffic->next_track;
    traffic->next_track = old_track;
}

/* Returns how many have left the map. */
static int add_to_totals(const Frame *frame, Totals *totals) {
    Traffic *traffic = frame->traffic;
    int stopped = 0;
    int departed = 0;
    for (const Part *part = frame->parts; part < frame->parts + frame->part_count; part++) {
        totals->of[TOTAL_CELLS_DRIVEN] += part->sums.driven;
        totals->of[TOTAL_HALTS] += part->sums.halts;
        traffic->longest_wait = MAX(traffic->longest_wait, part->sums.longest_stand);
        stopped += part->sums.stopped;
        departed += part->departed;
    }
    totals->of[TOTAL_ROAD_CELL_FRAMES] += traffic->network.road_cells;
    totals->of[TOTAL_VEHICLE_FRAMES] += (int64_t)frame->vehicles;
    totals->of[TOTAL_STOPPED_FRAMES] += stopped;
    if (rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS)) {
        totals->of[TOTAL_OPEN_HALTS] = stopped;
    }
    totals->of[TOTAL_TRIPS] += departed;
    return departed;
}

/* False when memory runs out. */
static bool remove_departed(Traffic *traffic, int trips) {
    for (size_t section = 0; section < traffic->scenario->sections.count; section++) {
        Fleet *fleet = &traffic->fleets[section];
        if (traffic->scenario->sections.items[section].kind == SECTION_TRIPS) {
            continue; /* trips_follow sees to those */
        }
        fleet->departed.count = 0;
        VehicleTable *all = &fleet->vehicles;
        size_t unmoved = 0;
        for (size_t i = 0; trips > 0 && i < all->count; i++) {
            if (all->records[i].overshoot > 0) {
                vehicles_shift(all, unmoved - fleet->departed.count, unmoved, i - unmoved);
                unmoved = i + 1;
                if (!vehicles_push(&fleet->departed, vehicles_get(all, i))) {
                    return false;
                }
            }
        }
        vehicles_shift(all, unmoved - fleet->departed.count, unmoved, all->count - unmoved);
        all->count -= fleet->departed.count;
    }
    return true;
}

bool traffic_step(Traffic *traffic, Moment now, int threads, Totals *totals, Error *error) {
    Part parts[MAX_PARTS];
    Frame frame = {traffic, now, traffic_count(traffic), parts, 1};
    int worthwhile = (int)(frame.vehicles / LEAST_VEHICLES_IN_A_PART);
    frame.part_count = (size_t)CLAMP(MIN(threads, worthwhile), 1, MAX_PARTS);
    bool has_trips = traffic->router.streets != NULL;
    if (has_trips && !trips_steer(traffic, now, error)) {
        return false;
    }
    if (!ARRAY_RESERVE(&traffic->pending, frame.vehicles + 1)) {
        return FAIL_NO_MEMORY(error);
    }
    lanes_choose(traffic, now);
    speeds_prepare(traffic, now);
    run_stage(&frame, clear_next_track);
    run_stage(&frame, move_cruising);
    if (!sort_pending(&frame)) {
        return FAIL_NO_MEMORY(error);
    }
    run_stage(&frame, move_pending);
    run_stage(&frame, close_pending);
    swap_tracks(traffic);
    int trips = add_to_totals(&frame, totals);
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
