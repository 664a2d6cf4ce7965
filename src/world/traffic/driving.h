/* The parts of one frame on the roads, for the files of traffic/ to share. traffic_step, in
 * driving.c, puts them in order. */
#ifndef WORLD_TRAFFIC_DRIVING_H
#define WORLD_TRAFFIC_DRIVING_H

#include "base/hints.h"
#include "world/traffic/traffic.h"

/* Drivers look so many frames ahead, so that others can give way to them in time. */
enum { FRAMES_IN_SIGHT = 2 };

/* What else a driver may do after waiting at a stop line for longer than DRIVER_PATIENCE frames. */
enum {
    DETOUR_AFTER = 20,    /* take any exit that has room */
    DESPERATE_AFTER = 40, /* take room that is kept for another, and have the junction kept clear */
    LET_OUT_AFTER = 60,   /* go before those on a priority road */
    STARVING_AFTER = 200, /* have room kept beyond the junction that nobody else may take */
};

/* After DETOUR_AFTER, that is. Whoever is on a trip looks for another route instead. */
static inline bool takes_any_exit(const Section *section) {
    return section->detour && section->kind != SECTION_TRIPS;
}

/* The first vehicle before a stop line, once it is near. */
typedef struct Approach {
    Vehicle *vehicle; /* NULL once it has been let in */
    int distance;     /* free cells up to the line */
    int speed;        /* that it will have if it may cross */
    RoadUser user;
    bool flexible; /* it would take another exit */
    bool able;     /* it has no red light, and room on the other side */
} Approach;

/* The vehicles that want to cross one junction in one frame. */
typedef struct JunctionQueue {
    Traffic *traffic;
    Approach *approaches; /* borrowed room for MAX_JUNCTION_LANES */
    int count;
    bool at_the_line;            /* someone stands there, or could cross it in this frame */
    int longest_wait;            /* the most that any of them has `waited` */
    uint64_t route_key, tie_key; /* for chance_for */
} JunctionQueue;

/* The sums over all moves of one frame. */
typedef struct MoveSums {
    int driven, stopped, halts, longest_stand;
} MoveSums;

/* Notes how long a vehicle has stood, and returns that, within its limit. */
static inline int count_stand(MoveSums *sums, int standing) {
    if (!USUALLY(standing <= sums->longest_stand)) {
        standing = sums->longest_stand = MIN(standing, INT32_MAX - 1);
    }
    return standing;
}

/* Call it once the vehicle's speed is final. */
static inline void count_move(MoveSums *sums, Vehicle *vehicle) {
    int stands = vehicle->speed == 0;
    int standing = count_stand(sums, -stands & (vehicle->standing + 1));
    vehicle->standing = standing;
    sums->driven += vehicle->speed;
    sums->stopped += stands;
    sums->halts += standing == 1;
}

/* Some vehicles of one section, in a row. */
typedef struct Convoy {
    size_t first, end;
    int section;
} Convoy;

/* Junctions are worked on in batches with consecutive numbers. A batch has a bucket for the
 * vehicles before each of its junctions, and a last one for all that are crossing any of them: the
 * processor guesses better when like follows like. Those with no junction ahead count as before the
 * first. */
enum { BUCKETS_IN_BATCH = 64 };

static inline int bucket_of(int junction, bool crossing) {
    unsigned number = (unsigned)(junction - NONE);
    return (int)((number + number / (BUCKETS_IN_BATCH - 1)) | crossing * (BUCKETS_IN_BATCH - 1U));
}

static inline size_t bucket_count(const Network *network) {
    return (size_t)bucket_of((int)network->junctions.count - 1, true) + 1;
}

static inline Pending pending_for(Vehicle *open, int section, bool dawdling, int to_end) {
    return (Pending){open, (int16_t)section, dawdling, (int8_t)to_end,
                     bucket_of(open->junction, open->crossing)};
}

/* `allowed` is the speed that it wants, or the gap if that is less. */
static inline void set_speed(Vehicle *vehicle, int allowed, int dawdling) {
    vehicle->braking = shows_brake_lights(vehicle->speed, (uint8_t)allowed);
    vehicle->speed = dawdle((uint8_t)allowed, (uint8_t)dawdling);
}

/* Which of a word's bytes is the first that is not 0, or else the last. The extra bit spares a
 * branch that the processor could not guess. */
static inline int first_marked(uint64_t slots) {
    return (int)((unsigned)__builtin_ctzll(slots | UINT64_C(1) << 63) / 8);
}

/* Counts the slots from `ahead` on that have none of `flags`, reading eight at a time. It may stop
 * anywhere from `reach` on. */
static inline int count_clear_slots(uint8_t flags, const uint8_t *ahead, int reach) {
    for (int count = 0;; count += WORD_BYTES) {
        uint64_t seen = word_at(ahead + count) & flags * EACH_BYTE;
        if (count + WORD_BYTES > reach || seen) {
            return count + first_marked(seen);
        }
    }
}

/* lanes.c */

/* Sets `swerve` for those who change lanes in this frame, and marks the slots that they take, so
 * that everyone behind brakes for them. `traffic->pending` must have room for all vehicles. */
void lanes_choose(Traffic *traffic, Moment now);

/* The slot that a swerving vehicle takes. */
int lanes_target(const Traffic *traffic, const Vehicle *vehicle);

/* Whether the road itself lets a vehicle of that length change from one slot to the one beside. */
bool lanes_can_change(const Network *network, const Grid *grid, int from, int to, int length);

/* speeds.c */

/* Works out each fleet's SpeedRules for this frame. */
void speeds_prepare(Traffic *traffic, Moment now);

/* The free cells ahead, up to `reach`. A junction without a red light counts as open road, because
 * who may cross is only decided among those who want to. */
int gap_in_sight(const Traffic *traffic, const Section *section, const Vehicle *vehicle, int reach);

/* Sets a vehicle's speed. One that nears a junction gets the speed that stops it at the line, and
 * joins the queue. */
void speed_choose(JunctionQueue *queue, const Pending *pending);

/* cruise.c */

/* The fast path, with the same result as speed_choose, for cars that have only open road, another
 * vehicle or a red light ahead. It moves those onto the next track, lists the others from `pending`
 * on, where there must be room for all, and returns the end of that list. */
Pending *cruise(const Traffic *traffic, Convoy cars, Pending *pending, MoveSums *sums);

/* The same where the zones `hold_back`, for cars that have no change of the rules ahead either. */
Pending *cruise_under_limits(const Traffic *traffic, Convoy cars, Pending *pending,
                             MoveSums *total);

/* limits.c. Call these only if the zones `hold_back`. */

/* The pace that a limit holds a driver to. Keeping it takes the place of dawdling, so one whose
 * mean speed on an open road is lower stays below the limit, but by no more than 4%. */
static inline int pace_under(int limit, const SpeedRules *rules) {
    int least = limit - (int)((unsigned)limit / 25);
    return limit >= rules->top_pace ? NO_LIMIT : CLAMP(rules->mean_pace, least, limit);
}

/* The cells that a vehicle may take in one frame at that pace. */
static inline int cells_at_pace(const Vehicle *vehicle, int pace) {
    return (int)((unsigned)(pace - vehicle->lag + CELL_PARTS - 1) / CELL_PARTS);
}

/* After its move: what it cannot roll at that pace becomes its `lag`. */
static inline void roll_on(Vehicle *vehicle, int pace) {
    int to_roll = vehicle->lag + vehicle->speed * CELL_PARTS;
    vehicle->last_lag = vehicle->lag;
    vehicle->lag = (uint16_t)CLAMP(to_roll - pace, 0, CELL_PARTS - 1);
    vehicle->braking &= (vehicle->lag == 0) | (vehicle->last_lag == 0);
}

typedef struct Allowance {
    int cells;
    bool at_limit; /* it is a speed limit that allows no more */
} Allowance;

/* How many of the `wanted` cells it may move in this frame: none beyond a barrier, and no faster
 * than the lowest limit on any of them. */
Allowance limits_allow(const Traffic *traffic, int section, const Vehicle *vehicle, int wanted);

/* After its move: the lowest limit on the cells that it has been on in this frame. */
int limits_passed(const Traffic *traffic, const Vehicle *vehicle);

/* junction.c */

/* Sets the vehicle's next_path at random, or to NONE if all are closed. */
void junction_choose_path(const Traffic *traffic, const Section *section, Vehicle *vehicle,
                          uint64_t key);

/* Whether the light at its link's end lets it take its next_path. */
bool junction_shows_green(const Traffic *traffic, const Vehicle *vehicle);

/* Adds a vehicle that has chosen its path. Field by field, since reading a whole struct that was
 * just written in parts stalls the processor. */
static inline void junction_enqueue(JunctionQueue *queue, const Section *section, Vehicle *vehicle,
                                    int distance, int speed) {
    Approach *approach = &queue->approaches[queue->count++];
    approach->vehicle = vehicle;
    approach->distance = distance;
    approach->speed = speed;
    approach->user = road_user(section);
    approach->flexible = takes_any_exit(section);
    queue->at_the_line |= (distance == 0) | (speed > distance);
    queue->longest_wait = MAX(queue->longest_wait, vehicle->waited);
}

/* Gives those that may cross in this frame their path and their speed, and empties the queue. */
void junction_serve(JunctionQueue *queue);

/* A crossing vehicle claims its path from its tail on, and the room that it still needs on the
 * exit. A `change` of 1 enters those claims, and -1 takes them out. */
void claims_change(Traffic *traffic, const Vehicle *vehicle, int change);

/* Makes its claims those that it will have after this frame's move. */
void claims_advance(Traffic *traffic, const Vehicle *vehicle);

/* Whether nobody else has claimed the path's slots, from `step` on, from another side, nor any
 * that crosses them. */
bool claims_allow(const Traffic *traffic, const Path *path, int step);

/* traffic_state.c, carry_over.c, zebras.c, detectors.c, gridlock.c and inflow.c */

/* The rows of all but the trips, and without the vehicles and lights that `patch` keeps, unless
 * that is NULL. They name cells, not slots, so they can be read into the empty roads of a changed
 * map. */
void roads_encode(const Traffic *traffic, const NetworkPatch *patch, Encoder *encoder);
bool roads_decode(Traffic *traffic, Decoder *decoder, Error *error);

/* Whether an edit has left all that the vehicle refers to as it was. False for a NULL patch. */
bool vehicle_is_kept(const NetworkPatch *patch, const Vehicle *vehicle);

/* Whether a vehicle that drives onto the zebra `cells` ahead could get off it again. */
bool zebra_can_clear(const Traffic *traffic, const Vehicle *vehicle, int cells);
void zebras_forget(Traffic *traffic);

/* False when memory runs out. */
bool detectors_find(Traffic *traffic);

/* After the vehicles have moved. */
void detectors_count(Traffic *traffic, Totals *totals);

/* For a vehicle that has just come in over the map's edge, onto the cells that it covers. */
void detectors_count_entry(const Traffic *traffic, const Vehicle *vehicle, Totals *totals);

/* Every few frames, notes when the first gridlock began. A link
 * counts only after all its vehicles have stood for a while, so the report comes that much later
 * than the frame that it names. */
bool gridlock_watch(Traffic *traffic, int64_t frame, Error *error);

/* Once there has been a gridlock: sets each link's `locked` by the vehicles as they stand now. */
bool gridlock_mark(Traffic *traffic, Error *error);

/* False when memory runs out. */
bool inflow_find_inlets(Traffic *traffic);

#endif
