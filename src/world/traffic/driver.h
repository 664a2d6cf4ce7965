/* What the quick way of driving (cruise.h) and the full one (speeds.h) have in common. */
#ifndef WORLD_TRAFFIC_DRIVER_H
#define WORLD_TRAFFIC_DRIVER_H

#include "world/traffic/junction.h"

/* 1 if it does in this frame, else 0. */
static inline int dawdles(const Reflex *reflex, uint64_t key, const Vehicle *vehicle) {
    return random_chance(chance_for(key, vehicle->id), reflex->dawdle);
}

/* `allowed` is the speed that it wants, or the gap if that is less. */
static inline void set_speed(Vehicle *vehicle, const Reflex *reflex, int allowed, int dawdling) {
    vehicle->braking = allowed < reflex->brakes_below;
    vehicle->speed = (uint8_t)(allowed - (dawdling & (allowed > 0)));
}

/* The sums of one frame. */
typedef struct Mileage {
    int driven, stopped, halts, longest_stand;
} Mileage;

/* Call it once the vehicle's speed is final. */
static inline void count_move(Mileage *mileage, Vehicle *vehicle) {
    int stands = vehicle->speed == 0;
    int standing = stands * (vehicle->standing + (vehicle->standing < INT32_MAX - 1));
    vehicle->standing = standing;
    mileage->driven += vehicle->speed;
    mileage->stopped += stands;
    mileage->halts += standing == 1;
    mileage->longest_stand = MAX(mileage->longest_stand, standing);
}

#endif
