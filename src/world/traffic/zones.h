/* The rules of the streets: what the [zone] sections say about each slot, link and path. All of it
 * follows from the settings and the network, so it has no rows of state. Where zones overlap, the
 * lowest limit holds, and a switch is on if it is on in any of them. The streets of a street map
 * bring rules of their own.
 *
 * Nobody can turn round in mid-street. So a link that leaves a junction is shut as a whole if any
 * of it is barred, or if it leads only to shut links. Whoever is on it drives on, and takes the
 * shortest way out. On other links, drivers stop before the first barred slot. */
#ifndef WORLD_TRAFFIC_ZONES_H
#define WORLD_TRAFFIC_ZONES_H

#include "world/roads/network.h"
#include "world/scenario/scenario.h"

/* A pace is a speed in so many parts of a cell per frame, and a time is in so many of a frame. */
enum { CELL_PARTS = 1 << 15, FRAME_PARTS = 1 << 8, NO_LIMIT = MAX_SPEED * CELL_PARTS };

/* Bits, so that a set of them can be barred. */
typedef enum RoadUser { USER_CAR = 1, USER_BUS = 2 } RoadUser;

typedef struct SlotRules {
    int limit;      /* a pace */
    uint8_t barred; /* RoadUsers */
    bool priority;
    bool limit_is_own; /* it is that of a street, which a zone's limit replaces */
    uint8_t alike;     /* for so many slots on any way, at least, no rule is stricter */
} SlotRules;

typedef struct LinkRules {
    uint8_t shut, barriers; /* RoadUsers: who is kept off all of it, and who has to stop on it */
    uint8_t rank;           /* at its junction, drivers give way to those of a higher rank */
} LinkRules;

/* The time that a link or a path takes at its limits. It holds for every driver whose own pace is
 * at least the `fastest` of those. */
typedef struct FreeFlow {
    int64_t time;
    int fastest;
} FreeFlow;

typedef struct Zones {
    /* These six are NULL on a grid without zones. */
    SlotRules *streets; /* by street, from the zones that name it */
    SlotRules *slots;
    LinkRules *links;
    FreeFlow *link_times, *path_times;
    uint8_t *banned;      /* by path: RoadUsers */
    bool hold_back;       /* somewhere there is a limit, or a barrier to stop at */
    uint64_t fingerprint; /* the same for the same rules, even in another run; 0 without zones */
} Zones;

/* Works the rules out anew; `zones` is zeroed or
 * was compiled for the same network. False when memory runs out. Call zones_destroy either way. */
bool zones_compile(Zones *zones, const Network *network, const Scenario *scenario);
void zones_destroy(Zones *zones);

bool zone_covers_road(const Network *network, const Scenario *scenario, const Section *zone);

/* The time that a driver whose own pace is `pace`, above 0, takes on empty streets: for the slots
 * from `first` to `last`, and for a path. */
int64_t zones_slots_time(const Zones *zones, int first, int last, int pace);
int64_t zones_path_time(const Zones *zones, const Network *network, const Path *path, int pace);

/* The cells from a link's slot up to a barrier; `reach` if that is less, or the link ends first. */
int zones_open_ahead(const Zones *zones, const Network *network, int slot, RoadUser user,
                     int reach);

/* Whether one may drive along a link from slot `from` to the later slot `to`. */
static inline bool zones_allow_stretch(const Zones *zones, const Network *network, int from, int to,
                                       RoadUser user) {
    return zones_open_ahead(zones, network, from, user, to - from) == to - from;
}

/* The most cells that anyone moves in one frame on that slot, if `top_speed` is their own most. */
static inline int zones_top_speed(const Zones *zones, int slot, int top_speed) {
    return zones->slots ? MIN((zones->slots[slot].limit - 1) / CELL_PARTS + 1, top_speed)
                        : top_speed;
}

/* Whether one may take the path and drive all of its exit. That includes the ways out for those who
 * are inside a closure, so a search for routes needs to ask nothing else. */
static inline bool zones_allow_path(const Zones *zones, int path, RoadUser user) {
    return !zones->banned || !(zones->banned[path] & user);
}

/* Whether one may set out on a link's slot, or change lanes onto it. */
static inline bool zones_allow_slot(const Zones *zones, const Network *network, int slot,
                                    RoadUser user) {
    return !zones->slots ||
           !((zones->slots[slot].barred | zones->links[slot_link(network, slot)].shut) & user);
}

static inline RoadUser road_user(const Section *section) {
    return section->kind == SECTION_BUSES ? USER_BUS : USER_CAR;
}

#endif
