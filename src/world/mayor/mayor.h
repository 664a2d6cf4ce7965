/* The game of a [mayor] section. Houses and workplaces appear, and their people travel in the cars
 * of the first [trips] and the first [buses], on the roads that the player pays for. */
#ifndef WORLD_MAYOR_MAYOR_H
#define WORLD_MAYOR_MAYOR_H

#include "world/mayor/plan.h"
#include "world/world.h"

enum { MAX_WORKPLACES = 8, MAX_COMMUTERS = 4000 };

/* For so many frames after an arrival, the picture can still show it. */
enum { ARRIVAL_FRAMES = 10 };

/* In the order of their settings. The numbers are in recordings, as are those of the next enums. */
typedef enum Reward {
    REWARD_MONEY,
    REWARD_BRIDGES,
    REWARD_LIGHTS,
    REWARD_ROUNDABOUTS,
    REWARD_LINES,
    REWARD_PATIENCE,
    REWARDS
} Reward;

extern const char *const reward_words[REWARDS];

/* Why someone does not get on. */
typedef enum Holdup { HOLDUP_NO_ROAD, HOLDUP_DOOR, HOLDUP_TRAFFIC, HOLDUP_STOP, HOLDUPS } Holdup;

/* Leaving is waiting in a building for a road, or for a gap to pull out. Waiting is for a bus. */
typedef enum Activity {
    ACTIVITY_LEAVING,
    ACTIVITY_DRIVING,
    ACTIVITY_WAITING,
    ACTIVITY_RIDING,
    ACTIVITY_RESTING
} Activity;

typedef struct Building {
    int tile;
    int workplace; /* of its people, as an index of a building; a workplace has its own */
    int color;     /* the number of that one among the workplaces */
    int ring; /* of a house: the frames of lateness that its ring shows; a full ring ends the game
               */
    int64_t built;
} Building;

/* Someone from leaving their house until they are back. That makes two trips. */
typedef struct Commuter {
    int house;
    Activity activity;
    bool homeward;
    int line;      /* whose bus they wait for or ride */
    int vehicle;   /* the id of their car or bus */
    int cell;      /* where they got out last */
    int64_t since; /* when the trip, the ride in a bus or the rest began */
} Commuter;

struct Mayor {
    int rules, cars, buses; /* sections; the last may be NONE */
    Grid ground;            /* the map as it began */
    TownPlan plan;
    ARRAY(Building) buildings; /* oldest first */
    ARRAY(Commuter) commuters; /* likewise */
    int rewards[REWARDS];      /* how often each was chosen */
    int64_t trips, bus_trips;
    int64_t lost[MAX_TILES][HOLDUPS]; /* frames, of all people together */
    int16_t components[MAX_TILES];    /* of the road network; they follow from the plan */
};

/* For world_create: gives the world its game, if the scenario has one. */
bool mayor_create(World *world, Error *error);
void mayor_destroy(Mayor *mayor); /* takes NULL */

/* For the frame that has just been reached. */
bool mayor_step(World *world, Error *error);

/* The house whose ring is full, which ends the game; else NONE, also in a world without a game. */
int mayor_lost_house(const World *world);

/* A player can only build, demolish and choose rewards, and only until the game is lost. */
bool mayor_allows(const World *world, const Command *command, Error *error);

/* The money that would be left with that plan. Whatever is taken down is thus paid back in full. */
int64_t mayor_money(const World *world, const TownPlan *plan);

int mayor_price(const World *world, Item item);

/* How many of an item cost nothing, whether they are built or not. */
int mayor_gifts(const World *world, Item item);

/* The plan as it would be after an order. Fails if that is impossible, or too dear. */
bool mayor_try_order(const World *world, const Order *order, TownPlan *plan, Error *error);
bool mayor_build(World *world, const Order *order, Error *error);

/* The two rewards to choose from; false while none is due. An offer waits until it is taken. */
bool mayor_offer(const World *world, Reward offer[2]);
bool mayor_take_reward(World *world, Reward reward, Error *error);
int mayor_reward_size(const World *world, Reward reward);

/* The frames that a trip may take before its house's ring fills. */
int64_t mayor_patience(const World *world);

/* Whether any of a house's people is late. Its ring empties only if not. */
bool mayor_is_late(const World *world, int house);

/* The tile on which someone who is late stands still or waits, and so fills a ring; else NONE. */
int mayor_holdup_tile(const World *world, const Commuter *who);

/* Where someone waits who is about to leave or to get on a bus: at a building or a stop. */
int mayor_waiting_tile(const World *world, const Commuter *who);

/* The columns and rows in which buildings appear in a week. */
Area mayor_town_limits(const World *world, int64_t week);

/* Whether a road leads from a house to its workplace. */
bool mayor_is_connected(const Mayor *mayor, int house);

/* Whether none does, and no bus makes up for that: no line serves the house, or someone of it has
 * found the line full. */
bool mayor_needs_road(const World *world, int house);

/* Whether someone of a house is late, and has not even left the building that they are in. */
bool mayor_is_late_to_leave(const World *world, int house);

/* The end of a line, 0 or 1, from which someone could ride from one tile to another; or NONE. */
int mayor_boarding_end(const World *world, const BusLine *line, int from, int to);

void mayor_measure(const World *world, Figures *figures);
void mayor_encode(const Mayor *mayor, Encoder *encoder);

/* After the map's rows, and before the roads are compiled. */
bool mayor_decode(World *world, Decoder *decoder, Error *error);

static inline const Section *mayor_rules(const World *world) {
    return &world->scenario.sections.items[world->mayor->rules];
}

/* From 0. */
static inline int64_t mayor_week(const World *world) {
    return world->now.frame / mayor_rules(world)->week;
}

static inline bool building_is_house(const Mayor *mayor, int building) {
    return mayor->buildings.items[building].workplace != building;
}

/* The building that someone's trip begins at, and the one that it ends at. */
static inline const Building *commuter_origin(const Mayor *mayor, const Commuter *who) {
    const Building *house = &mayor->buildings.items[who->house];
    return who->homeward ? &mayor->buildings.items[house->workplace] : house;
}

static inline const Building *commuter_goal(const Mayor *mayor, const Commuter *who) {
    const Building *house = &mayor->buildings.items[who->house];
    return who->homeward ? house : &mayor->buildings.items[house->workplace];
}

/* The rest is for the files of this folder. */

/* Adds the buildings that are due in this frame. */
bool growth_step(World *world, Error *error);

bool commuters_step(World *world, Error *error);

/* After the roads have changed: gives drivers a goal that still exists. */
bool commuters_find_doors(World *world, Error *error);

void commuter_arrive(World *world, Commuter *who, int cell);

/* Takes what follows from the plan into `components` and into the stops of the buses' section. */
void mayor_adopt_plan(World *world);

/* Sends out missing buses, keeps each to its line, and lets people off and on. */
bool bus_lines_step(World *world, Error *error);

/* Takes the buses of a line off the map. */
void bus_line_withdraw(World *world, const BusLine *line);

/* A line that would take someone who is setting out, and has room for them; or NONE. */
int bus_lines_choose(const World *world, const Commuter *who);

/* As mayor_boarding_end, for someone's present trip. */
int commuter_boarding_end(const World *world, const Commuter *who, int line);

#endif
