/* Finds an actor, and works out from the world as it is why that actor is not moving. */
#ifndef WORLD_INSPECT_H
#define WORLD_INSPECT_H

#include "world/world.h"

/* Its pointers last until the world changes. All are NULL for one who is not there. */
typedef struct Actor {
    const Section *section;
    const Vehicle *vehicle; /* itself, or the bus that it rides */
    const Person *person;
} Actor;

typedef enum Reason {
    REASON_MOVING,
    REASON_GONE,
    REASON_STAYS,
    REASON_STARTING,
    REASON_DAWDLING,
    REASON_QUEUE,
    REASON_RED_LIGHT,
    REASON_GIVING_WAY,
    REASON_NO_ROOM,
    REASON_PERSON_ON_ZEBRA,
    REASON_KEEPS_ZEBRA_CLEAR,
    REASON_BOARDING,
    REASON_HELD,
    REASON_GRIDLOCK,
    REASON_DEAD_END,
    REASON_RIDING,
    REASON_AWAITS_BUS,
    REASON_TRAPPED,
    REASON_DELAYED,
    REASON_WITH_LEADER,
    REASON_CROWD,
    REASON_TRAFFIC,
    REASON_OBSTACLE,
    REASONS
} Reason;

Actor inspect_actor(const World *world, int id);
Reason inspect_reason(const World *world, Actor actor);

#endif
