/* The roads of a map, compiled for driving. It does not change until the map does.
 *
 * A link is a stretch of lane without forks. Its cells get consecutive slot numbers, followed by
 * one spare slot that marks its end, so looking ahead is reading on in an array.
 *
 * A junction is a group of cells that several streams share: a block of + or *, a cell where
 * lanes merge, any lane between those that is too short for the longest vehicle to wait on,
 * and a whole small roundabout.
 * A path is one way across a junction, from one link to another.
 *
 * The side of the road is settled here. A map that keeps left gets the numbers of its mirror image,
 * and so do its Turns: TURN_RIGHT is always toward the curb, and TURN_LEFT across the oncoming
 * traffic. Cells and Directions are the map's own.
 *
 * A street map compiles to the same network, in streets/. Its slots lie anywhere, even on top of
 * each other, so there a cell of road is just the number of its slot, and its Site says where it
 * is. To get from one to a point of the map and back, use slot_point and network_cell_at. */
#ifndef WORLD_ROADS_NETWORK_H
#define WORLD_ROADS_NETWORK_H

#include "base/array.h"
#include "base/rules_version.h"
#include "world/grid.h"
#include "world/streetmap/street_map.h"

enum { MAX_JUNCTION_CELLS = 1024 };

/* Into a junction, and out of it. There is a path for each pair of them. */
enum { MAX_JUNCTION_LANES = 64 };

typedef enum LinkEnd {
    END_JUNCTION,
    END_LOOP, /* it leads back to its own start */
    END_EDGE, /* it leaves the map */
    END_DEAD,
} LinkEnd;

typedef struct Link {
    int first, length;          /* its slots */
    int from, to;               /* junctions, or NONE */
    int first_path, path_count; /* across `to` */
    int usual_paths;            /* how many of those are usual; the rest are detours out of a jam */
    int8_t end;                 /* its LinkEnd */
    int8_t heading;             /* the Direction at its end, which decides its turn at lights */
    bool goes_straight;         /* its first path is the one that drivers take unless they turn */
    bool has_parallel;          /* somewhere, another lane runs beside it the same way */
} Link;

typedef struct PathStep {
    int slot;
    Direction direction; /* in which the slot is entered */
} PathStep;

typedef struct Path {
    int entry, exit; /* links */
    int first;       /* its steps */
    int16_t length;
    int8_t turn;       /* the Turn of the exit against the entry */
    bool circular : 1; /* it goes round a roundabout */
    bool merges : 1;   /* it begins where lanes merge, not on a + or * */
} Path;

typedef struct Junction {
    int first, size;              /* its slots */
    int first_entry, entry_count; /* the links that lead into it are numbered consecutively */
    uint8_t exit_count;           /* at most MAX_JUNCTION_LANES + 1, which stands for too many */
    bool signaled;
    bool circular; /* a roundabout: once they are in, all drive in single file */
} Junction;

typedef enum FlawKind {
    FLAW_HEAD_ON,
    FLAW_DEAD_END,
    FLAW_LOOSE_ZEBRA,
    FLAW_NO_WAY_OUT,
    FLAW_HUGE_JUNCTION,
    FLAW_TOO_MANY_LANES,
} FlawKind;

/* A place where the plan cannot work. Vehicles wait in front of it. */
typedef struct Flaw {
    FlawKind kind;
    int cell;
} Flaw;

typedef struct Slot {
    int cell;  /* NONE for the mark at a link's end */
    int owner; /* its junction or its link */
} Slot;

/* In cells from the map's top left corner, and a direction of length 1. */
typedef struct Pose {
    float x, y, dx, dy;
} Pose;

/* What a street map knows of a slot. */
typedef struct Site {
    Pose pose;     /* of its middle */
    int street;    /* that it is on; within a junction, the one whose limit holds */
    int beside[2]; /* the slots toward the curb and away from it, or NONE */
    uint8_t rank;  /* below SITE_RANKS; where no zone decides, the higher goes first */
    uint8_t lane;  /* 0 at the curb */
    int8_t layer;  /* as of its street; within a junction, the higher of the two */
} Site;

enum { SITE_RANKS = 64 };

/* The slots on which trips from and to a house, or a street over the edge, begin and end. One that
 * cars cannot use is NONE. */
typedef struct Door {
    int start, goal;
} Door;

typedef ARRAY(Door) DoorArray;

typedef struct Doors {
    DoorArray houses, edges; /* one that is likelier is there several times */
    int64_t edge_chance;     /* that `anywhere` means one of the edges */
} Doors;

/* A path that uses a street which has no slot of its own, and so is closed with it. */
typedef struct Passage {
    int path, street;
} Passage;

typedef enum StreetFate { STREET_TOO_SHORT, STREET_IN_POCKET, STREET_DRIVEN } StreetFate;

typedef struct Network {
    int cell_count;
    int8_t *headings;   /* by cell: where a lane leads, else NO_DIRECTION */
    uint8_t *entrances; /* by cell: a bit for each direction in which vehicles can enter it */
    int *cell_slots;    /* by cell; NONE off the road */
    int road_cells;
    bool keeps_left;
    bool has_parallel;  /* any link has */
    bool has_lights;    /* any junction has */
    int junction_slots; /* the slots below this belong to junctions, the others to links */
    ARRAY(Slot) slots;
    ARRAY(Link) links;
    ARRAY(Junction) junctions;
    ARRAY(Path) paths;
    ARRAY(PathStep) steps;
    ARRAY(Flaw) flaws;

    bool is_street_map; /* else the rest is empty */
    ARRAY(Site) sites;  /* by slot */
    /* For each junction slot, those of other paths that cross it: a run of `rivals`. */
    ARRAY(int) rival_starts;
    ARRAY(int) rivals;
    ARRAY(Passage) passages;
    Doors doors;
    uint8_t *street_fates; /* by street */
    int *node_junctions;   /* by node, or NONE */
} Network;

/* What a network depends on, apart from the map. */
typedef struct RoadRules {
    int longest_vehicle;
    RulesVersion version;
} RoadRules;

/* Lets an edited map be compiled quickly. The network is the same as without it, number for number.
 */
typedef struct NetworkPatch {
    const Network *old; /* of the map before the edit, under the same RoadRules; borrowed */
    Area edit;          /* no cell outside it has changed */
    /* Filled in by network_build: the new number of each old one, or NONE if it was made anew. */
    int *junctions, *links;
} NetworkPatch;

/* Any map compiles; only memory can run out. Call network_destroy either way, and patch_destroy
 * unless `patch` is NULL. */
bool network_build(Network *network, const Grid *grid, RoadRules rules, NetworkPatch *patch,
                   Error *error);
bool network_build_streets(Network *network, const StreetMap *map, const Grid *grid,
                           RoadRules rules, Error *error);
void network_destroy(Network *network);
void patch_destroy(NetworkPatch *patch);

/* The link slot to that side of one that runs the same way, or NONE. */
int network_parallel_slot(const Network *network, const Grid *grid, int slot, Turn side);

/* The cell of road that X,Y stands for: on a grid that cell, and on a street map the nearest of a
 * lane, or of a junction. NONE if there is none nearby. */
int network_cell_at(const Network *network, const Grid *grid, Point at);
int network_junction_cell_at(const Network *network, const Grid *grid, Point at);

/* On a street map: of the slots from `first` up to `end`, the nearest within so many cells; or
 * NONE.
 */
int network_nearest_slot(const Network *network, int first, int end, double x, double y,
                         double reach);

/* The Turn from the heading at the end of one link to that of another. */
Turn network_angle(const Network *network, int from, int to);

/* Says what is wrong there, naming the cell, and what would be right. */
void flaw_describe(Flaw flaw, const Grid *grid, Error *error);

static inline bool junction_has_too_many_lanes(const Junction *junction) {
    return MAX(junction->entry_count, junction->exit_count) > MAX_JUNCTION_LANES;
}

static inline int link_last(const Link *link) {
    return link->first + link->length - 1;
}

/* The slot `cells` further along a link, or back along it; NONE beyond the ends unless it loops. */
static inline int link_slot_from(const Link *link, int slot, int cells) {
    int position = slot - link->first + cells;
    if (position >= 0 && position < link->length) {
        return link->first + position;
    }
    return link->end == END_LOOP
               ? link->first + (position % link->length + link->length) % link->length
               : NONE;
}

static inline int slot_cell(const Network *network, int slot) {
    return network->slots.items[slot].cell;
}

/* The cell of the map that a slot lies on. */
static inline Point slot_point(const Network *network, const Grid *grid, int slot) {
    if (!network->is_street_map) {
        return grid_point(grid, slot_cell(network, slot));
    }
    Pose pose = network->sites.items[slot].pose;
    return (Point){MIN((int)pose.x, grid->width - 1), MIN((int)pose.y, grid->height - 1)};
}

static inline double pose_squared_distance(Pose pose, double x, double y) {
    return (pose.x - x) * (pose.x - x) + (pose.y - y) * (pose.y - y);
}

/* Not for the mark at a link's end. */
static inline bool slot_is_zebra(const Network *network, const Grid *grid, int slot) {
    return !network->is_street_map && grid->cells[slot_cell(network, slot)] == MAP_ZEBRA;
}

static inline Direction slot_heading(const Network *network, int slot) {
    return (Direction)network->headings[slot_cell(network, slot)];
}

/* Each is NONE for a slot of the other kind, and for NONE. */
static inline int slot_link(const Network *network, int slot) {
    return slot >= network->junction_slots ? network->slots.items[slot].owner : NONE;
}

static inline int slot_junction(const Network *network, int slot) {
    return slot != NONE && slot < network->junction_slots ? network->slots.items[slot].owner : NONE;
}

static inline int junction_at(const Network *network, int cell) {
    return cell == NONE ? NONE : slot_junction(network, network->cell_slots[cell]);
}

/* False for NONE. */
static inline bool junction_has_lights(const Network *network, int junction) {
    return junction != NONE && network->junctions.items[junction].signaled;
}

/* The paths across a junction are those from `*first` up to `*end`. It must have an entry. */
static inline void junction_paths(const Network *network, int junction, int *first, int *end) {
    const Junction *own = &network->junctions.items[junction];
    const Link *last = &network->links.items[own->first_entry + own->entry_count - 1];
    *first = network->links.items[own->first_entry].first_path;
    *end = last->first_path + last->path_count;
}

/* The link that has this slot, which must not be a junction's. */
static inline const Link *link_at(const Network *network, int slot) {
    return &network->links.items[slot_link(network, slot)];
}

/* Whether a vehicle with its front on a link's slot has all its `length` on that link. */
static inline bool fits_on_link(const Network *network, int slot, int length) {
    return link_slot_from(link_at(network, slot), slot, 1 - length) != NONE;
}

/* The direction in which a link runs at its end. */
static inline Direction link_heading(const Network *network, int link) {
    return (Direction)network->links.items[link].heading;
}

/* The Turn from one heading to another. Use it in place of turn_between, which knows no side. */
static inline Turn network_turn(const Network *network, Direction from, Direction to) {
    return network->keeps_left ? turn_between(to, from) : turn_between(from, to);
}

/* The slot of a path's `step`. Step -1 is the entry's last slot, and step `length` is the exit's
 * first. */
static inline int path_slot(const Network *network, const Path *path, int step) {
    if (step < 0) {
        return link_last(&network->links.items[path->entry]) + 1 + step;
    }
    if (step >= path->length) {
        return network->links.items[path->exit].first + step - path->length;
    }
    return network->steps.items[path->first + step].slot;
}

#endif
