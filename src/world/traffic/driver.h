/* What the quick way of driving (cruise.h) and the full one (speeds.h) have in common. */
#ifndef WORLD_TRAFFIC_DRIVER_H
#define WORLD_TRAFFIC_DRIVER_H

#include "world/traffic/junction.h"

/* The habits of one section's drivers in one frame. */
typedef struct Habits {
    int max_speed;
    int64_t dawdle[2]; /* standing, moving */
    uint64_t dawdle_key;
} Habits;

static inline Habits habits_of(const Section *section, uint64_t dawdle_key) {
    int64_t start =
        section_has(section, SETTING_START_DAWDLE) ? section->start_dawdle : section->dawdle;
    return (Habits){section->max_speed, {start, section->dawdle}, dawdle_key};
}

static inline int wanted_speed(const Habits *habits, const Vehicle *vehicle) {
    return MIN(vehicle->speed + 1, habits->max_speed);
}

/* 1 if it does in this frame, else 0. */
static inline int dawdles(const Habits *habits, const Vehicle *vehicle) {
    return random_chance(chance_for(habits->dawdle_key, vehicle->id),
                         habits->dawdle[vehicle->speed > 0]);
}

/* Drivers look so many frames ahead, so that others can give way to them in time. */
enum { FRAMES_IN_SIGHT = 2 };

/* Whether what it sees is the stop line, where it has nothing to ask for. */
static inline int only_waits_at_red(const Vehicle *vehicle, int seen) {
    return (seen == (TRACK_END | TRACK_CLOSED)) & (vehicle->waited < PATIENCE);
}

/* `allowed` is the speed that it wants, or the gap if that is less. */
static inline void set_speed(Vehicle *vehicle, int allowed, int dawdling) {
    vehicle->braking = allowed < (vehicle->speed | (vehicle->speed == 0));
 vehicle->speed = (uint8_t)(allowed - (dawdling & (allowed > 0)));
}

/* The sums of one frame. */
typedef struct Mileage {
    int driven, stopped, halts, longest_stand;
} Mileage;

/* Call it once the vehicle's speed is final. */
static inline void count_move(Mileage *mileage, Vehicle *vehicle) {
    int stands = vehicle->speed == 0;
    int standing = -stands & MIN(vehicle->standing + 1, INT32_MAX - 1);
    vehicle->standing = standing;
    mileage->driven += vehicle->speed;
    mileage->stopped += stands;
    mileage->halts += standing == 1;
    mileage->longest_stand = MAX(mileage->longest_stand, standing);
}

#endif
