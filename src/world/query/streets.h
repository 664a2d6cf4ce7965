/* What the zones make of the streets, for drawing them. See query.h for how queries work. */
#ifndef WORLD_QUERY_STREETS_H
#define WORLD_QUERY_STREETS_H

#include "world/world.h"

typedef struct StreetInfo {
    double limit; /* in km/h; 0 for none */
    bool closed, buses_only, priority;
} StreetInfo;

/* All is off for a cell that is no road. */
StreetInfo query_street(const World *world, int cell);

/* One of a street map's Streets. */
typedef struct StreetState {
    StreetInfo rules; /* its own, and those of the zones that name it by `street` or `way` */
    bool driven;      /* it is in no pocket */
} StreetState;

StreetState query_street_state(const World *world, int street);

/* Changes with the rules of the streets, and is 0 on a grid without zones. */
uint64_t query_streets_fingerprint(const World *world);

typedef enum SignKind {
    SIGN_BARRIER, /* across the lane, where a closure begins */
    SIGN_NO_ENTRY,
    SIGN_BUS_LANE,
    SIGN_LIMIT,
    SIGN_LIMIT_ENDS,
    SIGN_PRIORITY,
    SIGN_GIVE_WAY,
    SIGN_KINDS
} SignKind;

/* The signs for one cell of a lane. */
typedef struct SignInfo {
    unsigned kinds; /* a bit for each SignKind */
    int cell;
    Direction heading;
    double limit;     /* in km/h */
    bool at_junction; /* the cell is the first after one */
    int cursor;
} SignInfo;

/* Like query_next_light. */
bool query_next_signs(const World *world, SignInfo *signs);

#endif
