/* Streets in their true shape, and what stands beside them: the [streets] block of a .town, which
 * takes the place of [map]. It is plain data, and does not change during a run. */
#ifndef WORLD_STREETMAP_STREET_MAP_H
#define WORLD_STREETMAP_STREET_MAP_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

/* In decimeters from the map's top left corner. */
typedef struct MapPoint {
    int32_t x, y;
} MapPoint;

/* A run of StreetMap.points. */
typedef struct Polyline {
    int first, count;
} Polyline;

/* From the least important to the most. At a junction without lights, the higher goes first. */
typedef enum RoadClass {
    ROAD_SERVICE,
    ROAD_LIVING_STREET,
    ROAD_RESIDENTIAL,
    ROAD_TERTIARY,
    ROAD_SECONDARY,
    ROAD_PRIMARY,
    ROAD_TRUNK,
    ROAD_MOTORWAY,
    ROAD_CLASSES,
} RoadClass;

/* Where streets end or meet. Streets that cross without sharing a node do not meet. */
typedef struct StreetNode {
    MapPoint at;
    bool lights;
    bool at_edge; /* its street goes on beyond the map */
} StreetNode;

/* A piece of road from one node to the next. A way of OpenStreetMap may make several. */
typedef struct Street {
    int64_t way;    /* its way's id; below 0 for a street that was drawn */
    int name;       /* see street_map_name */
    int from, to;   /* nodes */
    Polyline shape; /* the middle of the road, with both nodes */
    uint8_t lanes;  /* from `from` to `to` */
    uint8_t back;   /* lanes the other way; one of the two may be 0 */
    uint8_t limit;  /* km/h */
    int8_t layer;   /* above 0 a bridge, below 0 a tunnel */
    RoadClass class;
    bool roundabout, buses_only;
} Street;

/* A driver who comes along street `from` to node `via` must not go on into street `to`. */
typedef struct BannedTurn {
    int from, via, to;
} BannedTurn;

typedef struct BusStop {
    MapPoint at;
    int name;
} BusStop;

/* Areas come first, in the order in which they are drawn; the rest are lines. */
typedef enum SceneryKind {
    SCENERY_GREEN,
    SCENERY_WOOD,
    SCENERY_WATER,
    SCENERY_BUILDING,
    SCENERY_RIVER,
    SCENERY_FOOTWAY,
    SCENERY_RAIL,
    SCENERY_KINDS,
} SceneryKind;

/* An area's outline does not repeat its first point. */
typedef struct Scenery {
    SceneryKind kind;
    Polyline shape;
    bool is_hole; /* it is cut out of the last area before it that is none */
    int8_t layer; /* of a line, as for a street */
} Scenery;

/* A zeroed one is empty. */
typedef struct StreetMap {
    double south, west, north, east; /* in degrees */
    MapPoint size;
    bool from_osm; /* it has to credit the OpenStreetMap contributors */
    ARRAY(MapPoint) points;
    ARRAY(StreetNode) nodes;
    ARRAY(Street) streets;
    ARRAY(BannedTurn) banned_turns;
    ARRAY(BusStop) stops;
    ARRAY(Scenery) scenery;
    Buffer names; /* one after the other, each with its NUL */
} StreetMap;

#endif
