/* The Nagel-Schreckenberg rule, by which every driver chooses a speed in every frame:
 *
 *     1. Speed up by one, as far as the top speed.
 *     2. Brake to the gap, the number of free cells ahead.
 *     3. By chance, dawdle: slow down by one.
 *
 * cruise.c applies it to cars on the open road, and speeds.c to all others. Speeds are bytes and
 * nothing here branches, so the compiler can work on sixteen cars with one instruction. */
#ifndef WORLD_TRAFFIC_SPEED_RULE_H
#define WORLD_TRAFFIC_SPEED_RULE_H

#include "world/chance.h"

/* What follows from a section's settings in one frame. */
typedef struct SpeedRules {
    uint64_t dawdle_key;
    int64_t dawdle, start_dawdle; /* the chance, for who moves and for who stands */
    int top_pace, mean_pace;      /* on an open road without a limit */
    uint8_t top_speed;
    uint8_t frames_in_sight; /* drivers look as far as they want to drive in so many frames */
} SpeedRules;

static inline uint8_t speed_up(uint8_t speed, uint8_t top_speed) {
    uint8_t faster = (uint8_t)(speed + 1);
    return faster < top_speed ? faster : top_speed;
}

static inline uint8_t brake(uint8_t wanted, uint8_t gap) {
    return gap < wanted ? gap : wanted;
}

/* `dawdling` is 0 or 1. */
static inline uint8_t dawdle(uint8_t allowed, uint8_t dawdling) {
    return (uint8_t)(allowed - (allowed < dawdling ? allowed : dawdling));
}

/* Whether a driver dawdles in this frame. */
static inline bool dawdles(const SpeedRules *rules, int id, uint8_t speed) {
    return random_chance(chance_for(rules->dawdle_key, id),
                         speed > 0 ? rules->dawdle : rules->start_dawdle);
}

/* Brake lights show when the gap slows a driver down or keeps them standing. */
static inline uint8_t shows_brake_lights(uint8_t speed, uint8_t allowed) {
    return (allowed < speed) | (allowed == 0);
}

#endif
