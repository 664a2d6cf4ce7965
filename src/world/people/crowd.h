/* Everyone on foot. People stand one to a cell and move all at once, only onto a cell that was
 * free. */
#ifndef WORLD_PEOPLE_CROWD_H
#define WORLD_PEOPLE_CROWD_H

#include "world/people/distance.h"
#include "world/scripts/marks.h"
#include "world/scripts/targets.h"
#include "world/traffic/traffic.h"

enum { MEMORY_SLOTS = 3 };

/* The slots of Person.memory that code outside a behavior's file reads too. */
enum {
    HOLDS_BACK = 0,      /* with Behavior.show_headings: frames for which it lets others by */
    CURRENT_LEG = 1,     /* a Leg */
    COMMUTER_WAITED = 2, /* frames at the stop */
    DETOUR_END = 2,      /* on LEG_DETOUR: the cell where that ends */
};

/* The parts of a commuter's trip on foot, and a walker's way out of a corner. */
typedef enum Leg { LEG_TO_STOP, LEG_WAITING, LEG_TO_EXIT, LEG_DETOUR } Leg;
_Static_assert(LEG_DETOUR == 3, "recordings hold these numbers");

typedef struct Person {
    int id;
    Point at;
    int cell; /* the same as a number; crowd_add sets it */

    /* A step takes the new cell at once, and this much of it is still to be walked. The next step
     * can begin in the frame that finishes this one. */
    Distance remaining_step;

    /* The behavior's own state, which is saved and hashed for it. The slots start at 0 and stay
     * below INT32_MAX. Under older rules a change of behavior does not clear them, so a behavior
     * must cope with any value. */
    int32_t memory[MEMORY_SLOTS];

    int8_t direction; /* of the step that it takes or tried last */
    bool trapped;     /* has a goal, and no way to it */
    uint16_t stalled; /* frames since it last moved */
    uint8_t yielding; /* frames for which it keeps off zebras */

    /* Only for the picture: its last steps (person_trail), and how far it came in this frame. To
     * keep a Person small that Distance has 32 bits, and UINT32_MAX stands for a whole cell. */
    bool just_arrived;
    uint16_t trail;
    uint32_t walked;
} Person;

enum { TRAIL_BITS = 8 };

/* The direction of its last step, or of the one before if `age` is 1. */
static inline Direction person_trail(const Person *person, int age) {
    return (Direction)(person->trail >> age * TRAIL_BITS & (ALL_DIRECTIONS - 1));
}

typedef ARRAY(Person) PersonArray;

/* The people of one section, in the order of their ids. */
typedef struct PeopleGroup {
    PersonArray people;
    PersonArray departed; /* those who reached an exit in the last frame, for the picture */
    int64_t backlog;      /* newcomers who have found no free cell yet */

    /* With a script, each person has `state_size` of these integers, in the order of `people`. */
    ARRAY(int64_t) states;
    size_t state_size;
    Target target; /* for scripts that ask about this section, even one of vehicles */
} PeopleGroup;

static inline int64_t *group_state(const PeopleGroup *group, size_t place) {
    return group->states.items + place * group->state_size;
}

/* These keep a person and its script's state together. */
bool group_reserve(PeopleGroup *group, size_t count); /* false when memory runs out */
void group_move_member(PeopleGroup *group, size_t from, size_t to);
void group_put_member(PeopleGroup *group, size_t place, Person person); /* with a fresh state */

/* A person whose script takes it from one section to another or, for NONE, out of the town. */
typedef struct GroupChange {
    int id, from, to;
    Person person; /* once it has been taken out */
} GroupChange;

/* A new member for a section, which the script of the person on `cell` has asked for. */
typedef struct Birth {
    int cell, section;
    uint64_t lot; /* random: the lowest goes first, since room may be short */
} Birth;

typedef struct Rider {
    int id, section;
    int bus;         /* its id */
    int destination; /* a stop's cell; if the line has none there, the next stop will do */
} Rider;

/* A distance field that is kept until the map changes. */
typedef struct CachedField {
    DistanceField field;
    uint64_t map_fingerprint;
    bool valid;
} CachedField;

/* Whether the field is out of date. If so the caller must renew it, for it counts as valid now. */
static inline bool cached_field_expired(CachedField *cached, const Scenario *scenario) {
    bool expired = !cached->valid || cached->map_fingerprint != scenario->map_fingerprint;
    cached->valid = true;
    cached->map_fingerprint = scenario->map_fingerprint;
    return expired;
}

/* A cell where a survey found someone who was not alone or had been standing, and the detour that
 * this standing is worth, in cells. */
typedef struct Jam {
    int cell;
    uint8_t detour;
} Jam;

/* The quickest ways out. Every few frames a survey notes where people are crowded, and the ways
 * then count those cells as longer, so a crowd spreads over a corridor's width and over the doors.
 * Only `jams` and `next_survey` are state; the rest follows from them and the map. */
typedef struct Routes {
    ARRAY(Jam) jams;
    uint8_t *detours; /* the same, by cell */
    int next_survey;  /* frames from now */

    uint16_t *delays;        /* by cell, in DELAY_UNIT: what the people of `jams` add to its time */
    CellArray crowded_cells; /* those in their sight */
    uint64_t delays_map;     /* the fingerprint of the map that they fit, or 0 if out of date */

    /* One for each exit, and a last one for whichever is nearest. `shortest` ignores the jams. */
    CachedField shortest[MAX_EXITS + 1], quickest[MAX_EXITS + 1];
} Routes;

/* Someone for whom others are to make way, as far as `radius` cells around. */
typedef struct HeldUp {
    int cell;
    int goal; /* of its heading if other groups must make way; 0 if only followers must */
    int radius;
} HeldUp;

/* Someone who has been standing and has no step in this frame either (passing.c). */
typedef struct Blocked {
    Person *person;
    const Section *section;

    /* For the searches among them. */
    const void *search;        /* marks it as visited: where the latest search to reach it began */
    struct Blocked *link;      /* whom it waits for, or the next in the search's queue */
    struct Blocked *pushed_by; /* who would take its cell */
    Direction pushed_to;       /* by a step in this direction */
} Blocked;

/* The latest gap of one cell at which someone had to queue, and how many have at all such gaps. */
typedef struct NarrowGap {
    int cell, queued;
} NarrowGap;

typedef struct Crowd {
    const Scenario *scenario; /* borrowed */
    PeopleGroup *groups;      /* by section */
    FlagGrid flags;
    ARRAY(int) contested;   /* while people plan: cells that several want; it has room for all */
    uint8_t *headings;      /* by cell, while people plan: see headings.h */
    uint8_t *follow_marks;  /* by cell, while followers plan: see neighbors.h */
    ARRAY(HeldUp) held_up;  /* while people plan: see headings.h */
    ARRAY(Blocked) blocked; /* while people plan */
    int *blocked_at;        /* by cell: 1 more than the place in that list, or 0 */
    NarrowGap narrow_gap;   /* only for a note */
    Routes routes;
    DistanceField field; /* scratch space: its content lasts only until its next user */
    /* A behavior's find_way leaves the field here that its choose_step goes by. */
    const DistanceField *way;
    CachedField to_exits, to_stops;
    ARRAY(Rider) riders; /* in the order in which they got on */

    /* For scripts. */
    GroundMarks marks;
    Target exits;
    CellArray listed;           /* scratch space */
    ARRAY(GroupChange) changes; /* within a frame: by section, and then by id */
    ARRAY(Birth) births;        /* within a frame */
} Crowd;

/* Call crowd_destroy either way. */
bool crowd_create(Crowd *crowd, const Scenario *scenario, Error *error);
void crowd_destroy(Crowd *crowd);

static inline bool crowd_has_person(const Crowd *crowd, int cell) {
    return crowd->flags.of[cell] & CELL_TAKEN;
}

Person person_at(int id, Point at);

/* Adds a person on a free, walkable cell. */
bool crowd_add(Crowd *crowd, int section, Person person, Error *error);
void crowd_remove(Crowd *crowd, int section, size_t place);

/* Frees the person's cell, counts it as gone by that exit, and adds it to `departed`. Taking it out
 * of `people` is left to the caller. False when memory runs out. */
bool crowd_let_out(Crowd *crowd, PeopleGroup *group, const Person *person, int exit,
                   Totals *totals);

/* Call it when a section has been given another behavior. Its people start afresh where they are,
 * and those on a bus get off at the next stop. */
void crowd_forget_behavior(Crowd *crowd, int section);

/* Takes out all who ride the bus with that id, and returns how many they were. */
size_t crowd_remove_riders(Crowd *crowd, int bus);

/* Ground that someone can be put on: walkable, and neither an exit nor a zebra. */
bool is_open_ground(const Grid *grid, int cell);

/* Both counts include those on a bus. */
size_t crowd_count(const Crowd *crowd);
size_t crowd_count_section(const Crowd *crowd, int section);
size_t crowd_count_trapped(const Crowd *crowd);

/* One frame. It comes before the traffic's, and holds the zebra cells that people are using. */
bool crowd_step(World *world, Error *error);

/* They carry out Crowd.changes and Crowd.births. The first is false when memory runs out. */
bool crowd_regroup(Crowd *crowd, Totals *totals);
bool crowd_give_births(Crowd *crowd, int *next_id, Error *error);

/* people.inflow and `spawn`: adds the newcomers of the frame that has just been reached. */
bool crowd_bring_newcomers(Crowd *crowd, Moment now, int *next_id, Error *error);

/* Both are false when memory runs out. Call the first once in each frame that uses the routes. */
bool routes_survey(Crowd *crowd);
bool routes_add_jam(Routes *routes, Jam jam);

/* For the routes (crowding.c): whether anyone else is in sight, and working out Routes.delays,
 * which is false when memory runs out. */
bool person_has_company(const Crowd *crowd, const Person *person);
bool routes_renew_delays(Crowd *crowd);

/* The field that leads to one of the scenario's exits, or for NONE to whichever is best, made exact
 * as far as `cell`. NULL when memory runs out. */
const DistanceField *routes_from(Crowd *crowd, int cell, int exit, bool avoid_jams);

/* Decode after the traffic, into an empty crowd. */
void crowd_encode(const Crowd *crowd, Encoder *encoder);
bool crowd_decode(Crowd *crowd, const Traffic *traffic, Decoder *decoder, Error *error);

#endif
