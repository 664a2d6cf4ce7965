/* The queries (see query.h) about places, trips, routes and how busy the streets are. */
#ifndef WORLD_QUERY_TRIPS_H
#define WORLD_QUERY_TRIPS_H

#include "world/query/query.h"

/* How many trips queue to set out from a [place]. */
int64_t query_place_queue(const World *world, int section);

/* For a [trips] section. */
typedef struct TripsInfo {
    int64_t waiting, driving;
    int64_t lost;             /* of those driving, the ones that have no route at present */
    int64_t frames_under_way; /* the sum for all who wait or drive */
} TripsInfo;

TripsInfo query_trips(const World *world, int section);

/* The trip of one car. */
typedef struct TripInfo {
    bool exists; /* else the rest is 0 */
    bool lost;
    int heading_for; /* the section of a place; NONE for `edge` and `anywhere` */
    int halt;        /* frames that it still stands */
    int64_t frames;  /* so far, queuing included */
} TripInfo;

TripInfo query_trip(const World *world, const ActorInfo *actor);

/* Appends the cells that a car means to drive, from the one ahead of it to its next goal. There are
 * none for an actor without a route. False when memory runs out. */
bool query_route_ahead(const World *world, const ActorInfo *actor, CellArray *cells);

/* A lone car's way on empty streets, at the top speed of the town's first trips or cars. */
typedef struct WayInfo {
    bool exists;
    double meters, seconds;
} WayInfo;

/* The best way between two places, each given by a label or as "X,Y", which on a street map is
 * "LAT,LON". Unless `cells` is NULL, it appends the way's cells, from the first on. It needs no
 * trips in the town. */
bool query_way(const World *world, const char *from, const char *to, Routing routing, WayInfo *way,
               CellArray *cells, Error *error);

/* What vehicles have done on one cell. The caller keeps an array of these by cell, zeroed at first,
 * so a run that nobody watches pays nothing, and the counts outlast any painting. */
typedef struct CellUse {
    double passes;      /* vehicles that have driven onto it */
    double lost_frames; /* that they have lost there, against their top speed or the limit */
} CellUse;

/* Adds the last frame's moves. Call it once after each step. */
void query_add_use(const World *world, CellUse *by_cell);

/* A lane from one junction to the next. */
typedef struct StreetUse {
    int length;    /* in cells */
    double volume; /* vehicles that have driven it, on its busiest cell */
    double delay;  /* the frames that each has lost on it; all that were lost if none got through */
    int cursor;
} StreetUse;

/* As query_next_light does, with the figures of `by_cell`; and the street's cells, in driving
 * order. */
bool query_next_street(const World *world, const CellUse *by_cell, StreetUse *street);
int query_street_cell(const World *world, const StreetUse *street, int index);

#endif
