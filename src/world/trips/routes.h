/* Finding a car's way, and the recent travel times that it goes by. Every driver searches for
 * themselves, so memory grows only with the streets and the cars. Times are in FRAME_PARTS. */
#ifndef WORLD_TRIPS_ROUTES_H
#define WORLD_TRIPS_ROUTES_H

#include "base/heap.h"
#include "world/roads/network.h"
#include "world/trips/places.h"

/* Slots in a row from which a car may change to one lane beside. */
typedef struct LaneChange {
    int first, last;
    int shift; /* from each of them to the slot beside */
    int link;  /* that it leads to */
    Turn side;
} LaneChange;

/* One vehicle's frame or cell counts so much in a StreetTally, so that it can fade in small steps.
 */
enum { TRAFFIC_UNIT = 64 };

/* The best known way to a slot at which a link is entered. */
typedef struct SearchLabel {
    int64_t cost;
    int previous, leg; /* a node, and the leg from there */
    unsigned search;   /* the rest is valid if this is the number of the present one */
    bool done;
} SearchLabel;

/* The traffic that was counted on a link. */
typedef struct StreetTally {
    int64_t frames, cells; /* that vehicles have spent and driven on it; both fade */
    int vehicles;          /* while a report is made */
} StreetTally;

/* What drivers know of a link. It fills one line of the processor's cache. */
typedef struct KnownStreet {
    int cell_time; /* what a cell took, as last reported */
    int trend;     /* the vehicles on it at that report, against the usual number; in 1/256 */
    int first, first_path; /* its link's */
    Point start;
    SearchLabel label; /* of that slot; it lies here to be fetched with the rest */
    int first_change, change_count;
    int entered; /* the lowest slot that the last search got to, if `search` is its number */
    unsigned search;
} KnownStreet;

enum { MAX_CELL_TIME = 1 << 20, MAX_TREND = 1 << 10 };

enum { LANDMARK_TIMES = 2 * ALL_DIRECTIONS };

/* For each landmark (landmarks.c): the time to it on empty streets, and minus the time from it. */
typedef struct LandmarkTimes {
    int of[LANDMARK_TIMES];
} LandmarkTimes;

typedef struct Router {
    KnownStreet *streets; /* by link; NULL in a town without trips */
    StreetTally *tallies; /* by link */
    ARRAY(LaneChange) changes;
    LandmarkTimes *landmarks; /* by link; NULL on a grid */
    int mean_cell_time;       /* over all streets of a grid */

    /* Scratch space for route_find. */
    SearchLabel *labels; /* by slot, for all but the first of a link */
    Heap open;
    unsigned search;
} Router;

/* A leg leads from one link to the next. It is the number of a path or, if negative, the complement
 * (~) of the number of a LaneChange. */
typedef struct Route {
    ARRAY(int) legs;
    int start; /* the slot that the search set out from */
    int goal;  /* a slot on the link that the legs end on */
} Route;

typedef struct RouteRequest {
    int from;                 /* a link's slot */
    const PlaceSlots *any_of; /* if not NULL, the best of its slots in place of `from` */
    const PlaceSlots *to;
    int max_speed;
    bool shortest;
    bool exact;       /* the very best way, however long the search takes */
    uint64_t driver;  /* a random key; each driver judges delays a little differently */
    bool keeps_lane;  /* up to the end of the first link */
    int64_t aversion; /* time that is added for going on from the first link to a full one */
    bool continues;   /* the last search had the same goal and failed: skip what it has seen */
} RouteRequest;

/* For a zeroed router, and again whenever a zone has changed. False when memory runs out. */
bool router_prepare(Router *router, const Traffic *traffic);
void router_destroy(Router *router);

/* For router_prepare, on a street map. False when memory runs out. */
bool landmarks_measure(Router *router, const Traffic *traffic);
LandmarkTimes landmarks_of_place(const Router *router, const Network *network,
                                 const PlaceSlots *place);

/* Whether no way leads from one link to the other, or only one of them is in the main part of the
 * map. Never so on a grid. */
bool landmarks_rule_out(const Router *router, int from, int to);

/* No car gets from the start of a link to the place in less time. */
static inline int landmarks_least_time(const LandmarkTimes *link, const LandmarkTimes *place) {
    int least = 0;
    for (int i = 0; i < LANDMARK_TIMES; i++) {
        least = MAX(least, link->of[i] - place->of[i]);
    }
    return least;
}

/* After the move that leads to that frame. Every few frames it counts the traffic, and works out
 * each street's cell_time and trend anew. */
void router_watch(Router *router, const Traffic *traffic, int64_t frame);

/* Whether anything is known of the traffic on a link. */
static inline bool router_has_times(const Router *router, size_t link) {
    const StreetTally *tally = &router->tallies[link];
    return (tally->frames | tally->cells | router->streets[link].cell_time) != 0;
}

/* Brings mean_cell_time up to date. */
void router_take_mean(Router *router, const Network *network);

/* Finds the way to the first slot of a place that can be reached, and tells whether there is one.
 * If not, `route` stays as it was. False when memory runs out. */
bool route_find(Router *router, const Traffic *traffic, const RouteRequest *request, Route *route,
                bool *found);

/* After a search that has failed: whether this slot could have been reached. */
bool route_reached(const Router *router, const Traffic *traffic, int slot);

/* The same for any part of a link. */
static inline bool route_reached_link(const Router *router, int link) {
    return router->streets[link].search == router->search;
}

/* Whether to search again, for a driver who has come as far as that leg. */
bool route_is_doubtful(const Router *router, const Traffic *traffic, const Route *route, int leg,
                       int max_speed);

typedef ARRAY(int) SlotArray;

/* Appends the slots after `from`, along the route from that leg on. False when memory runs out. */
bool route_list_slots(const Router *router, const Network *network, const Route *route, int leg,
                      int from, SlotArray *slots);

/* In any other town, searches have to be brief and rare. */
static inline bool is_small_town(const Network *network) {
    return network->links.count <= (network->is_street_map ? 100U : 500U);
}

static inline bool route_ends_sideways(const Route *route) {
    return route->legs.count > 0 && route->legs.items[route->legs.count - 1] < 0;
}

/* The link that a leg leads to. */
static inline int leg_link(const Router *router, const Network *network, int leg) {
    return leg < 0 ? router->changes.items[~leg].link : network->paths.items[leg].exit;
}

/* The cells from one of a link's slots to another, or NONE if that lies behind. */
static inline int link_cells_between(const Link *link, int from, int to) {
    return to >= from ? to - from : link->end == END_LOOP ? to - from + link->length : NONE;
}

#endif
