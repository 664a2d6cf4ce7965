/* How everything outside src/world reads the actors and the roads. Queries change nothing and
 * return copies, so the world is free to store its state as it likes. An answer holds until the
 * next step or command. The scenario, the totals and the frame are read from the World itself,
 * and what people of a kind have in common from their Behavior. */
#ifndef WORLD_QUERY_QUERY_H
#define WORLD_QUERY_QUERY_H

#include "world/people/behavior.h"
#include "world/scripts/people_dialect.h"
#include "world/world.h"

typedef enum ActorKind { ACTOR_NONE, ACTOR_CAR, ACTOR_BUS, ACTOR_PERSON, ACTOR_RIDER } ActorKind;

/* A rider is a person on a bus. It has only a kind, an id and a section: see query_carrier. */
typedef struct ActorInfo {
    ActorKind kind;
    int id;
    int section, index; /* its section in the scenario, and its place among that one's actors */
    Point at;           /* of a vehicle, the front */
    int length;         /* in cells */
    double speed;       /* cells that it moved in the last frame */
    int cell;           /* that it is on: see cells.h */
} ActorInfo;

typedef struct VehicleInfo {
    Direction heading; /* NO_DIRECTION within a junction */
    int standing;      /* frames since it last moved */
    int overshoot;     /* cells of its last move that lay beyond the map's edge */
    int moved;         /* whole cells in the last frame */
    float lag;         /* under a speed limit, how far it still has to roll into its cell */
    int lane_change;   /* cells since it stepped into this lane, or NONE */
    bool braking, doors_open;
    int riders, next_stop; /* the stop's place in the line, or NONE */
} VehicleInfo;

typedef struct PersonInfo {
    double lag;         /* a step takes the new cell at once; this much is still to be walked */
    Direction steps[2]; /* its last step, and the one before */
    bool trapped, just_arrived;
} PersonInfo;

/* How a scripted person, car or group looks; see scripts/look.h. */
typedef struct Look {
    int color; /* from 1; 0 if the script has chosen none */
    Costume costume;
    const char *speech; /* borrowed from the script; or NULL */
} Look;

/* A group's look is what its script chooses before any branch or action. An actor starts with it.
 */
Look query_group_look(const World *world, int section);
Look query_look(const World *world, const ActorInfo *actor, Look group);

typedef struct SpeakingJunction {
    int cell; /* its first */
    const char *speech;
    int cursor;
} SpeakingJunction;

/* Moves it on to the next, and is false after the last. Start with a zeroed one. */
bool query_next_speaking_junction(const World *world, SpeakingJunction *speaker);

/* Whether a script has ever marked the ground, and the mark on a cell. */
bool query_has_marks(const World *world);
int query_mark(const World *world, int cell);

typedef struct SectionCounts {
    int on_map;
    int departed; /* left the map in the last frame */
    int stops;    /* of its bus line; 0 if it has none */
} SectionCounts;

SectionCounts query_counts(const World *world, int section);

/* Those on the map come first, in the order of their ids, and then the departed. */
ActorInfo query_actor(const World *world, int section, int index);

/* Searches all actors. The kind is ACTOR_NONE if nobody has that id. */
ActorInfo query_find_actor(const World *world, int id);

/* The bus that a rider is on. For any other actor, that actor. */
ActorInfo query_carrier(const World *world, ActorInfo actor);

/* Each needs an actor of its kind. */
VehicleInfo query_vehicle(const World *world, const ActorInfo *vehicle);
PersonInfo query_person(const World *world, const ActorInfo *person);

/* The cell so many behind a vehicle's front, along the way it came. Its body and its last move
 * are always known; beyond those the answer may be NONE. */
int query_cell_behind(const World *world, const ActorInfo *vehicle, int cells);

/* The next cell of a vehicle whose front is within a junction. */
int query_cell_ahead(const World *world, const ActorInfo *vehicle);

/* All of a section's actors, all people, and all vehicles. Riders count as people. */
size_t query_population(const World *world, int section);
size_t query_people_count(const World *world);
size_t query_vehicle_count(const World *world);
size_t query_trapped_count(const World *world); /* people with no way to an exit */

/* The program that drives an actor, or NULL. Its script runs under the actor's id. */
const Program *query_program(const World *world, const ActorInfo *actor);

/* A junction's script runs under the id of its first light. */
typedef struct JunctionScript {
    const Program *program; /* NULL if it has none */
    int id;
} JunctionScript;

/* From any cell of the junction or NONE; and back to its first cell, or NONE. */
JunctionScript query_junction_script(const World *world, int cell);
int query_script_junction(const World *world, int id);

/* Borrows the state (see language/machine.h) that runs under this id in this program; or NULL. */
const int64_t *query_script_state(const World *world, const Program *program, int id);

typedef struct TallyInfo {
    const char *name; /* borrowed from a program */
    int64_t count;
} TallyInfo;

/* Fills in each of the scripts' tallies once, and returns their number. */
int query_tallies(const Scenario *scenario, const Totals *totals, TallyInfo tallies[MAX_TALLIES]);

/* Why an actor is not moving, and the sentence that says so. */
#define REASONS(ROW)                                                                               \
    ROW(REASON_MOVING, N_("On its way."))                                                          \
    ROW(REASON_GONE, N_("Not on the map in this frame."))                                          \
    ROW(REASON_STAYS, N_("Stays where it is."))                                                    \
    ROW(REASON_STARTING, N_("About to move on."))                                                  \
    ROW(REASON_DAWDLING, N_("Dawdles, although the way is free."))                                 \
    ROW(REASON_QUEUE, N_("Waits in a queue."))                                                     \
    ROW(REASON_RED_LIGHT, N_("Waits for the light to turn green."))                                \
    ROW(REASON_GIVING_WAY, N_("Gives way to others at the junction."))                             \
    ROW(REASON_NO_ROOM, N_("Waits for room beyond the junction."))                                 \
    ROW(REASON_PERSON_ON_ZEBRA, N_("Waits for a person on the zebra."))                            \
    ROW(REASON_KEEPS_ZEBRA_CLEAR, N_("Keeps the zebra clear until the queue moves."))              \
    ROW(REASON_BOARDING, N_("Lets passengers get off and on."))                                    \
    ROW(REASON_HELD, N_("Is held at the stop, to keep its distance from the bus ahead."))          \
    ROW(REASON_HALTING, N_("Halts at its goal."))                                                  \
    ROW(REASON_AWAITS_GAP, N_("Waits for a gap in the next lane."))                                \
    ROW(REASON_GRIDLOCK, N_("Is caught in a gridlock."))                                           \
    ROW(REASON_DEAD_END, N_("Stands at a dead end."))                                              \
    ROW(REASON_CLOSURE, N_("Waits for a closed street to open."))                                  \
    ROW(REASON_RIDING, N_("Rides the bus."))                                                       \
    ROW(REASON_AWAITS_BUS, N_("Waits for a bus."))                                                 \
    ROW(REASON_TRAPPED, N_("Is trapped: no way leads to its goal."))                               \
    ROW(REASON_DELAYED, N_("Has not set off yet."))                                                \
    ROW(REASON_WITH_LEADER, N_("Has caught up with its leader."))                                  \
    ROW(REASON_CROWD, N_("Waits for other people to make room."))                                  \
    ROW(REASON_TRAFFIC, N_("Waits for a vehicle to leave the zebra."))                             \
    ROW(REASON_OBSTACLE, N_("Cannot go on in its direction."))

#define REASON_NAME(name, text) name,
typedef enum Reason { REASONS(REASON_NAME) } Reason;

Reason query_reason(const World *world, ActorInfo actor);

typedef struct RoadInfo {
    int cells, junctions, flaws;
    bool has_lights;
    bool has_inlets; /* lanes by which an inflow could enter */
} RoadInfo;

RoadInfo query_roads(const World *world);

/* Where the lane on a cell leads; NO_DIRECTION in a junction and off the road. */
Direction query_heading(const World *world, int cell);

/* A flaw is a place where the street plan cannot work. The error says what would be right. */
int query_flaw_cell(const World *world, int flaw);
void query_describe_flaw(const World *world, int flaw, Error *error);

/* The controller of a junction with lights. */
typedef struct SignalInfo {
    int cell;    /* the junction's first, which can stand for it; NONE if there are no lights */
    int size;    /* in cells */
    int control; /* the value of lights.control */
    int green_ns, green_ew;
} SignalInfo;

/* Both take any cell of the junction, and the first also takes NONE. */
SignalInfo query_signal(const World *world, int cell);
int query_junction_cell(const World *world, int cell, int index);

typedef struct LightInfo {
    int id;
    int cell;      /* the last one before the junction */
    int stop_cell; /* where drivers wait: the same, or the one in front of a zebra there */
    int junction;  /* the first cell of that */
    LightColor color;
    int cursor;
} LightInfo;

/* Vehicles that wait outside the map to drive onto a cell. */
typedef struct InletInfo {
    int cell;
    int64_t waiting;
    int cursor;
} InletInfo;

/* One cell of a lane that is part of a gridlock. */
typedef struct GridlockInfo {
    int cell, previous; /* they are the same where the lane begins */
    int cursor;
} GridlockInfo;

/* Each moves its struct on to the next item, and is false after the last. Start with a zeroed one:
 *
 *     for (LightInfo light = {0}; query_next_light(world, &light);) */
bool query_next_light(const World *world, LightInfo *light);
bool query_next_inlet(const World *world, InletInfo *inlet);
bool query_next_gridlock(const World *world, GridlockInfo *locked);

enum { MAX_LANE_CELLS = 400 };

/* What is on a lane's cell: one of these, or the speed of the vehicle whose front it is. */
enum { LANE_EMPTY = -1, LANE_BODY = -2 };

/* A stretch of road to watch, straight on across junctions. It holds until the map changes. */
typedef struct Lane {
    int length;
    int cells[MAX_LANE_CELLS]; /* in driving order */
    uint16_t *lookup;          /* private, by cell; NULL until the lane is found */
} Lane;

/* Finds the lane through `cell`. If there is none, or `cell` is NONE, it takes the one that runs
 * longest without a junction. False when memory runs out. Call lane_destroy either way. */
bool query_lane(const World *world, int cell, Lane *lane);
void query_lane_traffic(const World *world, const Lane *lane, int16_t row[MAX_LANE_CELLS]);
void lane_destroy(Lane *lane);

/* The walk between two walkable cells, in cells, or INFINITY. False when memory runs out. */
bool query_walking_distance(const Grid *grid, int from, int to, double *cells);

/* By cell, the walk to the nearest exit, or DISTANCE_ENDLESS. The caller frees it. NULL when
 * memory runs out. */
Distance *query_exit_distances(const Grid *grid);

#endif
