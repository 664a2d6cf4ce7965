/* Everything on the roads: the vehicles, what they have claimed, and the lights. */
#ifndef WORLD_TRAFFIC_TRAFFIC_H
#define WORLD_TRAFFIC_TRAFFIC_H

#include "base/codec.h"
#include "world/chance.h"
#include "world/scenario/scenario.h"
#include "world/totals.h"
#include "world/traffic/lights/signal.h"
#include "world/traffic/speed_rule.h"
#include "world/traffic/vehicle_table.h"
#include "world/traffic/zones.h"
#include "world/transit/line.h"
#include "world/trips/trips.h"

/* The track has a byte for each slot, which tells a driver what is there. 0 is open road. */
enum {
    TRACK_VEHICLE = 1,
    TRACK_STANDING = 2, /* with TRACK_VEHICLE */
    TRACK_PERSON = 4,   /* only while a frame is worked out */
    TRACK_ZEBRA = 8,
    TRACK_END = 16,
    TRACK_CLOSED = 32, /* on a link's end, the light is not green; on a zebra, people must wait */
    TRACK_RED = TRACK_END | TRACK_CLOSED,
};

/* A track is read and copied in blocks of up to so many slots, so it has that much padding. */
enum { TRACK_BLOCK = 32 };

/* The vehicles that are still to pass a junction's slot. They all enter it from one side, so they
 * are in single file and cannot lock each other. */
typedef struct Claim {
    int16_t vehicles;
    int8_t direction;
} Claim;

/* On a roundabout vehicles go no faster than this, and claim only so many slots ahead. */
enum { ROUNDABOUT_SPEED = 2 };

typedef struct LinkState {
    int reserved;  /* cells promised to vehicles that are crossing toward the link */
    int merging;   /* cells that vehicles changing into it will take in this frame */
    int light;     /* the id of the light at its end, or NONE */
    uint8_t color; /* its LightColor */
    bool kept;     /* nobody may change into it, because a starving driver needs it */
    bool locked;   /* it is part of a gridlock; worked out anew every few frames */
} LinkState;

/* Where one section's newcomers wait to drive onto the start of a lane. */
typedef struct Inlet {
    int link; /* NONE after the lane was painted away */
    int cell, section;
    int64_t waiting;
} Inlet;

/* The vehicles of one section, in the order of their ids. */
typedef struct Fleet {
    VehicleTable vehicles;
    VehicleTable departed; /* those that left the map in the last frame, for the picture */
    Line line;
    Demand demand;
    SpeedRules speed_rules; /* worked out anew in each frame */
} Fleet;

/* A vehicle that this frame's fast path could not deal with. */
typedef struct Pending {
    Vehicle *vehicle; /* open */
    int16_t section;
    bool dawdling;
    /* The cells up to the end of its link, if it is a car that has nothing else to heed and sees no
     * red light there. Else NONE. */
    int8_t to_end;
    int bucket; /* by which they are sorted; see bucket_of */
} Pending;

typedef ARRAY(Pending) PendingArray;

typedef struct Traffic {
    const Scenario *scenario; /* borrowed */
    Network network;
    Zones zones;
    /* These four are empty in a town without trips. */
    Router router;
    ARRAY(PlaceSlots) places; /* by number; PLACE_EDGE has the ways out */
    PlaceSlots entries;       /* the ways in */
    PlaceSlots starts;        /* where trips from `anywhere` begin */
    uint8_t *track;           /* by slot */
    Claim *claims;            /* by junction slot */
    LinkState *links;         /* by link */
    Signal *signals;          /* by junction */
    Fleet *fleets;            /* by section */
    ARRAY(int) lit;           /* the junctions with lights */
    bool has_zebras;
    bool lanes_marked;    /* some link may have `merging` or `kept` */
    ARRAY(int) detectors; /* their slots, in the order of their totals; NONE off the road */
    ARRAY(int) crossed;   /* zebra slots with a mark for this frame */
    ARRAY(Inlet) inlets;  /* by link, then by section */
    int64_t longest_wait; /* the most frames that any vehicle has stood in one place */
    int64_t gridlock;     /* the frame in which the first one began, or NEVER */

    /* Scratch space for traffic_step. */
    uint8_t *next_track;
    PendingArray pending, by_junction;
    int *sort_counts; /* by bucket */
} Traffic;

/* Empty roads for the scenario's map as it is now; `patch` is as for network_build. Call
 * traffic_destroy either way. */
bool traffic_create(Traffic *traffic, const Scenario *scenario, NetworkPatch *patch, Error *error);
void traffic_destroy(Traffic *traffic);

/* Call it when a zone has changed. Drivers give up the paths that they may not take any more. */
bool traffic_renew_zones(Traffic *traffic, Error *error);

/* Adds a vehicle whose slots are free. */
bool traffic_add(Traffic *traffic, int section, Vehicle vehicle, Error *error);

/* Enters a vehicle in the track, the claims and the reservations, or takes it out. */
void traffic_mark(Traffic *traffic, const Vehicle *vehicle, bool present);

/* The mark of a vehicle that has this speed. */
static inline uint8_t track_flags(uint8_t speed) {
    return speed == 0 ? TRACK_VEHICLE | TRACK_STANDING : TRACK_VEHICLE;
}

/* The CELL_PARTS that it rolled in the last frame. */
static inline int vehicle_pace(const Vehicle *vehicle) {
    return MAX(vehicle->speed * CELL_PARTS + vehicle->last_lag - vehicle->lag, 0);
}

size_t traffic_count(const Traffic *traffic);
bool traffic_has_vehicle(const Traffic *traffic, int cell);

/* Whether `length` more cells of vehicle would fit at the start of a link, once those that are
 * rolling have closed up. */
bool traffic_has_room(const Traffic *traffic, int link, int length);

/* One frame: all vehicles move at once, then the lights change. Heavy traffic is shared among up
 * to so many `threads`, with the same result. */
bool traffic_step(Traffic *traffic, Moment now, int threads, Totals *totals, Error *error);

/* At the end of a frame. Every few frames, and so in each that a snapshot is taken of, it marks the
 * links of a gridlock anew. Decoding finds the same marks, so they need no rows. */
bool gridlock_renew_marks(Traffic *traffic, int64_t frame, Error *error);

/* If a vehicle of the rows does not fit the empty roads, the decoder fails. */
void traffic_encode(const Traffic *traffic, Encoder *encoder);
bool traffic_decode(Traffic *traffic, Decoder *decoder, Error *error);

/* Fills empty roads, which were created with `patch`, with the old traffic. If every vehicle
 * `fits`, the old traffic can only be destroyed. If not, it is as it was, and the new one can only
 * be destroyed. */
bool traffic_carry_over(Traffic *traffic, Traffic *old, const NetworkPatch *patch, bool *fits,
                        Error *error);

/* Before people plan their steps: closes each zebra cell that a vehicle has long been waiting for,
 * so that even an endless stream of people lets it through. */
bool zebras_give_drivers_a_turn(Traffic *traffic, Error *error);

/* Keeps vehicles off a zebra cell. Both kinds of mark last until the end of traffic_step. */
bool zebra_hold_for_person(Traffic *traffic, int cell, Error *error);

/* Brings the new vehicles of the frame that has just been reached. */
bool inflow_step(Traffic *traffic, Moment now, int *next_id, Totals *totals, Error *error);
int64_t inflow_waiting(const Traffic *traffic);
bool inflow_comes_over_edge(const Traffic *traffic, const Link *link);

/* Fails if a section has an inflow and no lane to enter by. */
bool inflow_check(const Traffic *traffic, Error *error);

/* Fails if a detector is not on the road. */
bool detectors_check(const Traffic *traffic, Error *error);

#endif
