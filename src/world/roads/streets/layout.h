/* The steps from a StreetMap to a Network. Only the files of this folder use it.
 *
 *     arcs.c       each direction of each street, the turns between them, and what cannot be driven
 *     roads.c      arcs joined into roads, and nodes that lie close together into one junction
 *     junctions.c  the paths across a junction, and the phases of its lights
 *     rivals.c     which of those paths cross
 *     compile.c    the lanes' links and slots
 *     doors.c      where trips begin and end
 *
 * Lengths are in meters. They are worked out with + - * / and sqrt alone, which every machine
 * rounds alike. Whatever returns a bool is false when memory runs out, unless it asks something. */
#ifndef WORLD_ROADS_STREETS_LAYOUT_H
#define WORLD_ROADS_STREETS_LAYOUT_H

#include "world/roads/network.h"
#include "world/streetmap/shapes.h"

#define LANE_METERS (STREET_CELL_METERS / 2)

/* Every link has room for a bus of the usual length, so adding one does not change the network. */
enum { MIN_LINK_SLOTS = 3 };

/* A node of the map, or a place to turn round just before the map's edge. */
typedef struct Vertex {
    Vector at;
    int first_in, first_out; /* lists of arcs */
    int first_ban;           /* a list of banned turns */
    int arms;
    bool lights, at_edge;
    bool ends_roads;

    /* A roundabout that it lies on: the way round, and from its start to here. Else 0. */
    double ring_length, ring_position;

    int parent; /* toward the vertex that stands for its junction (union-find) */
    /* These hold for the whole junction, at that vertex. */
    int lane_ends;
    int first_entry; /* a list of roads */
    bool signaled;
    Vector low, high;
} Vertex;

/* One direction of a street, from one vertex to the next. */
typedef struct Arc {
    int street;
    bool reverse;         /* against the street's shape */
    double start, length; /* the part of the street that it is, counted in its own direction */
    int from, to;
    int twin; /* the other direction, or NONE */
    int next_in, next_out;
    int lanes;
    bool driven;     /* it is no part of a pocket */
    bool turns_back; /* drivers may turn round at its end */
    bool for_cars;   /* they too can get to it and away, without a street for buses */
    bool on_round;   /* a car that drives it can come back to it */
    bool circles;    /* it is part of a roundabout that is one junction */
    int road;
    double offset; /* where it begins on that road */
} Arc;

/* Arcs in a row, without a fork or a merge. Each of its lanes becomes a link. */
typedef struct Road {
    int first, count; /* in Layout.chain */
    int from, to;     /* vertices */
    int lanes;
    double length;
    bool inner;        /* it lies within a junction */
    double begin, end; /* of its links, which keep clear of the crossings */
    int first_link;    /* the lane at the curb; the others follow */
    int slots;         /* of each */
    int next_entry;
} Road;

typedef struct Layout {
    const StreetMap *map;
    Network *network;
    int shortest_link; /* in slots */
    Ruler ruler;
    ARRAY(Vertex) vertices; /* the map's nodes come first */
    ARRAY(Arc) arcs;
    int *next_ban; /* by banned turn */
    ARRAY(Road) roads;
    ARRAY(int) chain; /* the arcs of all roads, in driving order */
} Layout;

/* arcs.c */

bool arcs_create(Layout *layout);
bool arc_leads_into(const Layout *layout, int from, int to);

/* The middle of the road, so far along the arc. */
Ray arc_ray(const Layout *layout, const Arc *arc, double meters);

static inline const Street *arc_street(const Layout *layout, const Arc *arc) {
    return &layout->map->streets.items[arc->street];
}

/* roads.c */

bool roads_create(Layout *layout);

/* The vertex that stands for the junction of this one. */
int junction_vertex(const Layout *layout, int vertex);

/* The arc so far along a road, and the middle of one of its lanes there. Lane 0 is at the curb. */
const Arc *road_arc(const Layout *layout, const Road *road, double meters);
Ray road_lane_ray(const Layout *layout, const Road *road, int lane, double meters);

static inline int road_first_arc(const Layout *layout, const Road *road) {
    return layout->chain.items[road->first];
}

static inline int road_last_arc(const Layout *layout, const Road *road) {
    return layout->chain.items[road->first + road->count - 1];
}

/* junctions.c and rivals.c */

/* Adds the slots and paths of the junction with that number. Its links must have their numbers. */
bool junction_compile(Layout *layout, int vertex, int number);

enum { SWEEP_POINTS = 5 };

/* The ground that a vehicle from one link passes over while it is on one slot. */
typedef struct Sweep {
    int slot, entry;
    Vector points[SWEEP_POINTS];
} Sweep;

/* Lists the rivals of each of the newest junction's slots. */
bool rivals_add(Network *network, const Junction *junction, const Sweep *sweeps, size_t count);

/* compile.c and doors.c */

bool layout_add_slot(const Layout *layout, int owner, Ray ray, int street);

/* Fills in the network's `doors`. */
bool doors_find(const Layout *layout);

#endif
