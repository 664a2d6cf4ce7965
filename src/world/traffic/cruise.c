/* The fast path, where a traffic run spends most of its time: cars that have only open road,
 * another vehicle or a red light ahead. It takes them a block at a time, in short passes over the
 * columns of their table. `draw`, `decide` and `move` have no branch, and become vector
 * instructions; after a change, see that `gcc -O3 -fopt-info-vec` still names their loops. */
#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/prefetch.h"

enum { BLOCK = 192 }; /* cars: a multiple of 64, and so few that a byte can count them */

/* What the passes hand on to each other. */
typedef struct Block {
    uint8_t dawdling[BLOCK];
    uint8_t gap[BLOCK];
    uint8_t obstacle[BLOCK]; /* the byte of the track that ends the gap */
    uint8_t cruises[BLOCK];  /* all bits if it does, and none if it is left pending */
    int8_t to_end[BLOCK];    /* as in Pending */
    uint8_t mark[BLOCK];     /* for the next track */
    uint8_t others[BLOCK];   /* the places of those who do not cruise */
} Block;

/* A zebra, or an open end of the link. */
static inline uint8_t needs_care(uint8_t obstacle) {
    return (uint8_t)(obstacle - TRACK_ZEBRA) < TRACK_RED - TRACK_ZEBRA;
}

static ALWAYS_INLINE void draw(Block *restrict block, size_t count, SpeedRules rules, const int *id,
                               const uint8_t *speed) {
    for (size_t i = 0; i < count; i++) {
        block->dawdling[i] = dawdles(&rules, id[i], speed[i]);
    }
}

static ALWAYS_INLINE void look(Block *restrict block, size_t count, const uint8_t *track,
                               const int *slot, int sight) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *ahead = &track[slot[i]] + 1;
        int gap = count_clear_slots(UINT8_MAX, ahead, sight);
        block->gap[i] = (uint8_t)gap;
        block->obstacle[i] = ahead[gap];
    }
}

/* A car that does not cruise keeps its speed and its flags: `a ^= (a ^ b) & mask` changes `a` to
 * `b` only where the mask is set. */
static ALWAYS_INLINE void decide(Block *restrict block, size_t count, SpeedRules rules,
                                 uint8_t *restrict speed, uint8_t *restrict flags) {
    for (size_t i = 0; i < count; i++) {
        uint8_t wanted = speed_up(speed[i], rules.top_speed);
        uint8_t allowed = brake(wanted, block->gap[i]);
        uint8_t next = dawdle(allowed, block->dawdling[i]);
        uint8_t in_sight = block->gap[i] < (uint8_t)(rules.frames_in_sight * wanted);
        uint8_t busy = (flags[i] & VEHICLE_BUSY) != 0;
        uint8_t pending = (in_sight & needs_care(block->obstacle[i])) | busy;
        uint8_t cruises = (uint8_t)(pending - 1);
        uint8_t shown = VEHICLE_CRUISED | shows_brake_lights(speed[i], allowed) * VEHICLE_BRAKING;
        flags[i] ^= (flags[i] ^ shown) & cruises;
        speed[i] ^= (speed[i] ^ next) & cruises;
        block->cruises[i] = cruises;
        block->to_end[i] = (int8_t)(block->gap[i] | -(busy | (block->obstacle[i] != TRACK_END)));
        block->mark[i] = track_flags(next) & cruises;
    }
}

/* What count_move does for one vehicle. It is rare that someone has stood for longer than anyone
 * before, so the loop only watches for that, by the sign of `beaten`. */
static ALWAYS_INLINE void move(const Block *restrict block, size_t count,
                               const uint8_t *restrict speed, int *restrict slot,
                               int *restrict standing, MoveSums *restrict sums) {
    uint16_t driven = 0;
    uint8_t stopped = 0;
    uint8_t halts = 0;
    int record = sums->longest_stand;
    int beaten = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t cells = speed[i] & block->cruises[i];
        uint8_t stands = (block->mark[i] & TRACK_STANDING) != 0;
        slot[i] += cells;
        halts += (uint8_t)(stands & (standing[i] == 0));
        standing[i] = (standing[i] + stands) & -(cells == 0);
        beaten |= record - standing[i];
        driven += cells;
        stopped += stands;
    }
    sums->driven += driven;
    sums->stopped += stopped;
    sums->halts += halts;
    for (size_t i = 0; beaten < 0 && i < count; i++) {
        if (block->cruises[i]) {
            standing[i] = count_stand(sums, standing[i]);
        }
    }
}

static ALWAYS_INLINE void mark(const Block *restrict block, size_t count, const int *restrict slot,
                               uint8_t *restrict next_track) {
    for (size_t i = 0; i < count; i++) {
        next_track[slot[i]] |= block->mark[i];
    }
}

/* Lists those who do not cruise, and returns their number. It takes 64 cars at a time, as the bits
 * of a word, since a branch for each car would be hard to guess. */
static ALWAYS_INLINE size_t list_others(Block *block, size_t count, const Vehicle *records) {
    size_t others = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < 64; i += WORD_BYTES) {
            /* The product gathers the lowest bits of the eight bytes in its top byte. */
            uint64_t lowest = ~word_at(&block->cruises[first + i]) & EACH_BYTE;
            bits |= lowest * UINT64_C(0x0102040810204080) >> 56 << i;
        }
        for (bits &= UINT64_MAX >> (64 - MIN(count - first, 64)); bits; bits &= bits - 1) {
            size_t i = first + (size_t)__builtin_ctzll(bits);
            PREFETCH(&records[i]);
            block->others[others++] = (uint8_t)i;
        }
    }
    return others;
}

FOR_WIDE_VECTORS Pending *cruise(const Traffic *traffic, Convoy cars, Pending *pending,
                                 MoveSums *sums) {
    const SpeedRules rules = traffic->fleets[cars.section].speed_rules;
    VehicleTable table = traffic->fleets[cars.section].vehicles;
    int sight = rules.frames_in_sight * rules.top_speed;
    Block block = {0};
    for (; cars.first < cars.end; cars.first += BLOCK) {
        size_t first = cars.first;
        size_t count = MIN(cars.end - first, BLOCK);
        draw(&block, count, rules, &table.id[first], &table.speed[first]);
        if (prefetch_pays(traffic)) {
            for (size_t i = first; i < first + count; i++) {
                prefetch_slot(traffic->track, traffic->next_track, table.slot[i]);
            }
        }
        if (sight < WORD_BYTES) { /* one word is enough, and the compiler is told so */
            look(&block, count, traffic->track, &table.slot[first], WORD_BYTES - 1);
        } else {
            look(&block, count, traffic->track, &table.slot[first], sight);
        }
        decide(&block, count, rules, &table.speed[first], &table.flags[first]);
        size_t others = list_others(&block, count, &table.records[first]);
        move(&block, count, &table.speed[first], &table.slot[first], &table.standing[first], sums);
        mark(&block, count, &table.slot[first], traffic->next_track);
        for (size_t i = 0; i < others; i++) {
            size_t other = block.others[i];
            *pending++ = pending_for(vehicles_open(&table, first + other), cars.section,
                                     block.dawdling[other], block.to_end[other]);
        }
    }
    return pending;
}

Pending *cruise_under_limits(const Traffic *traffic, Convoy cars, Pending *pending,
                             MoveSums *total) {
    const SpeedRules *speed_rules = &traffic->fleets[cars.section].speed_rules;
    const SlotRules *slots = traffic->zones.slots;
    const uint8_t *track = traffic->track;
    uint8_t *next_track = traffic->next_track;
    MoveSums sums = *total;
    VehicleTable table = traffic->fleets[cars.section].vehicles;
    for (size_t i = cars.first; i < cars.end; i++) {
        Vehicle *car = vehicles_open(&table, i);
        const SlotRules *here = &slots[car->slot];
        int pace = pace_under(here->limit, speed_rules);
        int allowed = cells_at_pace(car, pace);
        int wanted = MIN(speed_up(car->speed, speed_rules->top_speed), allowed);
        int sight = MAX(FRAMES_IN_SIGHT * wanted, 1);
        const uint8_t *ahead = &track[car->slot] + 1;
        int gap = count_clear_slots(UINT8_MAX, ahead, sight);
        if ((table.flags[i] & VEHICLE_BUSY) || (gap < sight && needs_care(ahead[gap])) ||
            here->alike <= wanted || lights_color(traffic, car->link) == LIGHT_ARROW) {
            *pending++ =
                pending_for(car, cars.section, dawdles(speed_rules, car->id, car->speed), NONE);
            continue;
        }
        if (gap > wanted && wanted == allowed && pace < NO_LIMIT && car->standing == 0) {
            set_speed(car, wanted, 0); /* steady at the limit */
        } else {
            set_speed(car, MIN(wanted, gap), dawdles(speed_rules, car->id, car->speed));
        }
        if (car->speed > 0 || car->lag == 0) {
            count_move(&sums, car);
        }
        vehicle_roll_along(car);
        roll_on(car, MIN(pace, here->limit));
        next_track[car->slot] |= track_flags(car->speed);
        vehicles_close(&table, car);
    }
    *total = sums;
    return pending;
}
