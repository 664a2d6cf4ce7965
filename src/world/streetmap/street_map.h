/* Streets in their true shape, and what stands beside them: the [streets] block of a .town, which
 * takes the place of [map]. It is plain data, and does not change during a run. */
#ifndef WORLD_STREETMAP_STREET_MAP_H
#define WORLD_STREETMAP_STREET_MAP_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/notes.h"
#include "base/text.h"

enum {
    MAX_MAP_METERS = 50000, /* across, and down */
    MAX_MAP_POINTS = 4000000,
    MAX_STREET_LANES = 6, /* each way */
    MAX_NODE_ARMS = 10,   /* with the most lanes, they just fit into one junction */
    MAX_STREET_LIMIT = 250,
    MAX_LAYER = 5,
    STREET_NAME_SIZE = 200,
};

/* In decimeters from the map's top left corner. */
typedef struct MapPoint {
    int32_t x, y;
} MapPoint;

static inline bool map_points_equal(MapPoint a, MapPoint b) {
    return a.x == b.x && a.y == b.y;
}

/* A run of StreetMap.points. */
typedef struct MapShape {
    int first, count;
} MapShape;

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
    bool at_edge;             /* its street goes on beyond the map */
    int first_arm, arm_count; /* a run of StreetMap.arms */
} StreetNode;

/* A piece of road from one node to the next. A way of OpenStreetMap may make several. */
typedef struct Street {
    int64_t way;    /* its way's id; below 0 for a street that was drawn */
    int name;       /* see street_map_name */
    int from, to;   /* nodes; the same one for a loop */
    MapShape shape; /* the middle of the road, with both nodes */
    uint8_t lanes;  /* from `from` to `to` */
    uint8_t back;   /* lanes the other way; one of the two may be 0 */
    uint8_t limit;  /* km/h */
    int8_t layer;   /* above 0 a bridge, below 0 a tunnel */
    RoadClass class;
    bool roundabout, buses_only;
    int line; /* where it stands in the file */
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
    MapShape shape;
    bool is_hole; /* it is cut out of the last area before it that is none */
    int8_t layer; /* of a line, as for a street */
} Scenery;

/* What was guessed or left out when the map was made. street_map.c has the words. */
typedef enum MapNote {
    MAP_NOTE_LIMITS_GUESSED,
    MAP_NOTE_SIDE_GUESSED,
    MAP_NOTE_ODD_VALUES,
    MAP_NOTE_PRIVATE_STREETS,
    MAP_NOTE_MISSING_NODES,
    MAP_NOTE_LONE_SIGNALS,
    MAP_NOTE_RESTRICTIONS,
    MAP_NOTE_BROKEN_AREAS,
    MAP_NOTE_LANE_RULES,
    MAP_NOTE_TIMED_RULES,
    MAP_NOTE_SIGNS,
    MAP_NOTES,
} MapNote;

/* In degrees. Zeroed, it is nowhere. */
typedef struct GeoBox {
    double south, west, north, east;
} GeoBox;

/* A zeroed one is empty. */
typedef struct StreetMap {
    int line; /* of the heading; 0 if the town has no [streets] */
    GeoBox box;
    MapPoint size;
    bool from_osm; /* it has to credit the OpenStreetMap contributors */
    ARRAY(MapPoint) points;
    ARRAY(StreetNode) nodes; /* in reading order */
    ARRAY(int) arms;         /* the streets that end at each node; a loop is there twice */
    ARRAY(Street) streets;
    ARRAY(BannedTurn) banned_turns;
    ARRAY(BusStop) stops;
    ARRAY(Scenery) scenery;
    Buffer names;         /* one after the other, each with its NUL */
    int notes[MAP_NOTES]; /* how many things each is about */
} StreetMap;

/* The words that a file has for them. */
extern const char *const road_class_words[ROAD_CLASSES];
extern const char *const scenery_words[SCENERY_KINDS];
const char *map_note_word(MapNote note);

static inline bool scenery_is_area(SceneryKind kind) {
    return kind <= SCENERY_BUILDING;
}

void street_map_destroy(StreetMap *map);

/* Name 0 is "". The text lasts until a name is added. */
const char *street_map_name(const StreetMap *map, int name);

/* Keeps a name, made fit for a line of the file. A lack of memory shows in `names.failed`. */
int street_map_add_name(StreetMap *map, const char *text);

/* Cuts the streets into pieces wherever they share a point, and makes the nodes and their arms.
 * Before, a street needs no `from` and `to`, and there must be no banned turns. Nodes that are
 * there already stay, with their flags, even if they get no arm. */
bool street_map_join(StreetMap *map, Error *error);

/* The node at exactly that point, or -1. */
int street_map_node_at(const StreetMap *map, MapPoint at);

/* Whether all of a node's streets lead only into it, or only away from it. */
bool street_map_is_one_way_end(const StreetMap *map, int node);

/* `node` is one of its ends. */
static inline int street_other_end(const Street *street, int node) {
    return street->to == node ? street->from : street->to;
}

/* False if the place is not on the map, or the map has no box. */
bool street_map_locate(const StreetMap *map, double latitude, double longitude, MapPoint *at);

/* Reads SOUTH,WEST,NORTH,EAST. */
bool geo_box_parse(const char *text, GeoBox *box, Error *error);

/* One for each count in `map->notes` that is not 0. */
void street_map_add_notes(const StreetMap *map, const char *file, Notes *notes);

/* Reads all lines after the heading into a zeroed map, which is to be destroyed either way. After a
 * failure, `lines` has the number of the wrong one. docs/reference/openstreetmap.md describes them.
 */
bool street_map_read(StreetMap *map, Lines *lines, Error *error);

/* Appends the block, with its heading. Streets are written by their shapes alone, so one that was
 * added needs no nodes. */
void street_map_print(const StreetMap *map, Buffer *out);

/* Puts the comments of the `old` block into one that has just been printed, each by its line. */
void street_map_carry_comments(const char *old, Buffer *block);

#endif
