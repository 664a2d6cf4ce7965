/* Cars that go somewhere. A trip begins in the queue at its origin, becomes a car, and ends in one
 * of two ways: it arrives, or it is counted as having no route. */
#ifndef WORLD_TRIPS_TRIPS_H
#define WORLD_TRIPS_TRIPS_H

#include "base/hints.h"
#include "world/chance.h"
#include "world/totals.h"
#include "world/traffic/vehicle.h"
#include "world/trips/routes.h"

/* A trip that has not set out yet. */
typedef struct Ticket {
    int64_t number; /* among those of its section */
    int64_t start;  /* a frame */
} Ticket;

/* Those who wait to set out on one slot. */
typedef struct Origin {
    int slot;              /* NONE if there is no lane for them */
    ARRAY(Ticket) tickets; /* oldest first */
    size_t served;         /* so many of those are gone */
} Origin;

/* The numbers are in recordings. */
typedef enum Guidance {
    GUIDANCE_NEEDED, /* it looks for a route before it moves again */
    GUIDANCE_ROUTE,
    GUIDANCE_LOST, /* it has found none, and turns at random until it does */
} Guidance;

typedef struct Trip {
    Ticket ticket;
    /* Its goal is kept without a route too, if it was drawn by chance; else that is NONE. */
    Route route;
    int leg;          /* the next of the route */
    int place;        /* that it is heading for, by its number */
    int halt;         /* frames that it still stands */
    uint8_t guidance; /* a Guidance */
    bool onward;      /* it has been at `to` */

    /* What follows from the route on the present link, while `aimed`. */
    bool aimed;
    bool stops_beyond; /* `stop` is on the link after this */
    bool awaits_path;  /* its car has been given `path` in this frame */
    int link, path;    /* the path may be NONE */
    int stop;          /* a slot that it must not pass, or NONE */
} Trip;

/* What is looked at in every frame. It is small, and kept apart, since most cars are just driving
 * along a link, and fetching their trips from memory would take longer than moving them. */
typedef struct Tracker {
    Trip *trip; /* owned */
    int cells;  /* driven */
    /* There is nothing to do while its car has its next_path, and is before this slot or NONE. */
    int quiet_until;
} Tracker;

/* The trips of one section. */
typedef struct Demand {
    ARRAY(Tracker) trips;  /* one for each vehicle of its fleet, in the same order */
    ARRAY(Origin) origins; /* by slot; only those where someone waits */
    int64_t started, waiting;
    /* Of the first so many trips, only those in `due` need a visit before the next move. */
    size_t listed;
    ARRAY(int) due;
} Demand;

enum { MAX_TRIP_CELLS = 2000000000 }; /* where the count stops */
enum { MAX_WAITING_TRIPS = 5000000 }; /* in one section */

/* For traffic_create, and again whenever a place or a zone has changed: finds the places' slots,
 * and has all drivers look for their way anew. False when memory runs out. */
bool trips_prepare(Traffic *traffic);
void trips_destroy(Traffic *traffic);

/* After the map was painted: those without a route look for one at once. */
void trips_retry_lost(Traffic *traffic);

/* A frame has three parts. Before the vehicles move, those on trips get their path, and are held
 * back where they are to stop; in a town without trips, do not call it. */
bool trips_steer(Traffic *traffic, Moment now, Error *error);

/* After the move: counts it, and takes those whose trip is over to their fleet's `departed`. */
bool trips_follow(Traffic *traffic, Moment now, Totals *totals, Error *error);

/* Once the next frame is reached: starts the trips of the last, and lets those set out who can. */
bool trips_depart(Traffic *traffic, Moment now, int *next_id, Totals *totals, Error *error);

/* For trips that someone else gives their places. The first starts one by the best way between the
 * two, if there is a way and room to pull out; its car takes the next id. The second sends a car on
 * to a place, if a way leads there. Both are false when memory runs out. */
bool trips_set_out(Traffic *traffic, int section, const PlaceSlots *from, const PlaceSlots *to,
                   Moment now, int *next_id, Totals *totals);
bool trips_redirect(Traffic *traffic, int section, size_t index, const PlaceSlots *to);

/* Call it before a section's vehicle is taken off the map by hand. It counts as having no route. */
void trips_cancel(Traffic *traffic, int section, size_t index, Totals *totals);

/* What a car's trip has to say about changing to the lane on one side. The car is open. */
typedef enum LaneWish { LANE_ANY, LANE_KEEP, LANE_CHANGE_SOMETIME, LANE_CHANGE_NOW } LaneWish;
LaneWish trip_lane_wish(const Traffic *traffic, int section, const Vehicle *car, Turn side);

/* For traffic_encode and traffic_decode, after the vehicles. */
void trips_encode(const Traffic *traffic, Encoder *encoder);
bool trips_decode(Traffic *traffic, Decoder *decoder, Error *error);

/* For traffic_carry_over, after the vehicles: takes the trips from the old traffic, with the result
 * of writing and reading their rows. False when memory runs out, and `old` is then as it was. */
bool trips_carry_over(Traffic *traffic, Traffic *old);

/* The rest is for the files of this folder. */

/* Adds to a section's count, and to that of all trips. */
void trips_count(const Traffic *traffic, int section, TripTotal which, int64_t amount,
                 Totals *totals);

/* All that is left to chance in one trip follows from this key, so it is the same trip in every
 * variant of a town. */
uint64_t trip_key(const Section *section, int64_t seed, Ticket ticket);

/* Whether it is to halt at the place that it is heading for, and whether it leaves the map there.
 */
static inline bool trip_halts(const Section *section, const Trip *trip) {
    return section->halt > 0 && !trip->onward;
}

static inline bool trip_drives_off(const Network *network, const Section *section,
                                   const Trip *trip) {
    bool to_edge = trip->place == PLACE_EDGE ||
                   (network->is_street_map && trip->place == PLACE_ANYWHERE &&
                    trip->route.goal != NONE && link_at(network, trip->route.goal)->to == NONE);
    return to_edge && (trip->onward || (!section->halt && !section->then[0]));
}

/* Call it once its `route` has been found. */
static inline void trip_begin_route(Trip *trip) {
    trip->leg = 0;
    trip->guidance = GUIDANCE_ROUTE;
    trip->aimed = false;
}

/* The slot from which a car that is under way looks for a route. */
static inline int route_start_of(const Network *network, const Vehicle *car) {
    return car->crossing ? network->links.items[car->link].first : car->slot;
}

/* For the vehicle that was added last: appends a copy of the trip, which takes over its route. NULL
 * when memory runs out. */
Trip *demand_add(Demand *demand, Trip trip, int cells);
void trip_destroy(Trip *trip);

/* Lists in `due` the trips that need a visit between this frame's move and the next, which is that
 * of `frame`. On the way, it counts the cells that all have driven. */
void trips_list_due(Traffic *traffic, int section, int64_t frame);

/* Call it when a trip was changed or taken out between two frames. */
static inline void demand_visit_all(Demand *demand) {
    demand->listed = demand->due.count = 0;
}

/* Has the processor fetch a trip, and the legs of one that it has fetched before. */
static inline void trip_prefetch(const Trip *later, const Trip *sooner) {
    PREFETCH(&later->route);
    PREFETCH(&later->stop);
    PREFETCH(sooner->route.legs.items ? &sooner->route.legs.items[sooner->leg] : NULL);
}

/* The trip at that place of `due`. It has the processor fetch those that come a little later. */
static inline Tracker *demand_due(const Demand *demand, size_t place) {
    if (place + 24 < demand->due.count) {
        trip_prefetch(demand->trips.items[demand->due.items[place + 24]].trip,
                      demand->trips.items[demand->due.items[place + 10]].trip);
    }
    return &demand->trips.items[demand->due.items[place]];
}

/* Puts a trip at the end of the queue for a slot. False when memory runs out. */
bool demand_enqueue(Demand *demand, int slot, Ticket ticket);

/* What a section's driver asks the router, but for the place. */
RouteRequest trip_request(const Section *section, uint64_t key, int from);

/* Looks for the way to the trip's place, and gives the trip its route if there is one. False when
 * memory runs out. */
bool trip_plan(Traffic *traffic, const Section *section, Trip *trip, RouteRequest request,
               bool *found);

#endif
