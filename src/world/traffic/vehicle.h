/* A car or a bus, and where it is on the network. */
#ifndef WORLD_TRAFFIC_VEHICLE_H
#define WORLD_TRAFFIC_VEHICLE_H

#include "base/hints.h"
#include "world/roads/network.h"

typedef struct Vehicle {
    int id;
    int slot;      /* of its front */
    int link;      /* that it is on or, while crossing, that it is heading for */
    int junction;  /* that it is crossing or heading for, or NONE */
    int path;      /* that it is on or came by; NONE if there was none */
    int next_path; /* that it has chosen for the junction ahead, or NONE */
    int fork;      /* the slot from which it last changed lanes, since its last junction; or NONE */
    int standing;  /* frames since it last moved */
    int waited;    /* frames at the stop line without a red light */
    /* Under a speed limit, a vehicle takes a cell at once and then rolls into it. These are the
     * CELL_PARTS that it still has to roll: now and, for the picture, a frame ago. */
    uint16_t lag, last_lag;
    int16_t step; /* of its front along `path` while crossing, or since the fork */
    uint8_t length;
    uint8_t speed;     /* cells that it moved in the last frame */
    uint8_t overshoot; /* of those, the ones beyond the map's edge */
    bool crossing;     /* from getting its path until its tail has left it */
    bool braking;      /* only for the picture */
    int8_t swerve;     /* the Turn toward the lane that it takes in this frame */
    uint8_t restraint; /* cells by which its script stays below full speed in this frame */

    /* A bus of a line */
    int8_t stop; /* the one that it is heading for, or NONE */
    bool doors_open;
    bool leaving;  /* it is done at its line's only stop, and has not moved off yet */
    int16_t dwell; /* frames until the next passenger can get on or off */
    int16_t riders;

    int padding[2];
} Vehicle;
_Static_assert(sizeof(Vehicle) == CACHE_LINE, "one read from memory fetches a whole vehicle");

/* After so many frames of waiting at a stop line, a driver goes before those with the right of way.
 */
enum { DRIVER_PATIENCE = 6 };

/* Whether it has more on its mind than the road ahead. */
static inline bool vehicle_is_busy(const Vehicle *vehicle) {
    return (vehicle->crossing | (uint8_t)vehicle->swerve | vehicle->restraint |
            (vehicle->waited >= DRIVER_PATIENCE)) != 0;
}

/* A standing vehicle with its front on a link's `slot`. */
Vehicle vehicle_at(const Network *network, int id, int slot, int length);

/* The slot `cells` behind the front, along the way it came; NONE beyond what is remembered. The
 * body and the last frame's move are always remembered. */
int vehicle_slot_behind(const Network *network, const Vehicle *vehicle, int cells);

/* The slot `cells` ahead. Ask for 1, 2, 3... and stop at the first mark of a link's end. */
static inline int vehicle_slot_ahead(const Network *network, const Vehicle *vehicle, int cells) {
    if (vehicle->crossing) {
        return path_slot(network, &network->paths.items[vehicle->path], vehicle->step + cells);
    }
    const Link *link = &network->links.items[vehicle->link];
    return link->end == END_LOOP ? link_slot_from(link, vehicle->slot, cells)
                                 : vehicle->slot + cells;
}

/* Brings `junction` up to date. */
static inline void vehicle_find_junction(const Network *network, Vehicle *vehicle) {
    const Link *link = &network->links.items[vehicle->link];
    vehicle->junction = vehicle->crossing ? link->from : link->to;
}

/* Puts it on `path`, which begins at the end of its link. */
void vehicle_take_path(const Network *network, Vehicle *vehicle, int path);

/* Whether its tail is still in a junction or in another lane. While it is, the vehicle begins no
 * other maneuver. */
static inline bool vehicle_is_maneuvering(const Vehicle *vehicle) {
    return vehicle->crossing || (vehicle->fork != NONE && vehicle->step + 1 < vehicle->length);
}

/* Moves it by one cell onto a slot beside its front. */
void vehicle_change_lane(const Network *network, Vehicle *vehicle, int slot);

/* Where `step` stops counting after a lane change: beyond any length plus speed. */
enum { MAX_REMEMBERED = 1000 };

/* Moves it by its speed, if that keeps it on its link. */
static inline void vehicle_roll_along(Vehicle *vehicle) {
    vehicle->slot += vehicle->speed;
    if (vehicle->fork != NONE) {
        vehicle->step = (int16_t)MIN(vehicle->step + vehicle->speed, MAX_REMEMBERED);
    }
}

/* Moves it forward. False if that takes it off the map. */
static inline bool vehicle_advance(const Network *network, Vehicle *vehicle, int cells) {
    const Link *link = &network->links.items[vehicle->link];
    const Path *path = vehicle->crossing ? &network->paths.items[vehicle->path] : NULL;
    int position = path ? vehicle->step - path->length : vehicle->slot - link->first;
    position += cells;
    if (position >= link->length && link->end == END_LOOP) {
        position %= link->length;
    } else if (position >= link->length) {
        vehicle->overshoot = (uint8_t)(position - link->length + 1);
        position = link->length - 1;
    }
    vehicle->slot = link->first + position;
    if (path) {
        vehicle->step = (int16_t)(path->length + position);
        vehicle->slot = path_slot(network, path, vehicle->step);
        vehicle->crossing = position + 1 < vehicle->length;
    } else if (vehicle->fork != NONE) {
        vehicle->step = (int16_t)MIN(vehicle->step + cells - vehicle->overshoot, MAX_REMEMBERED);
    }
    return vehicle->overshoot == 0;
}

#endif
