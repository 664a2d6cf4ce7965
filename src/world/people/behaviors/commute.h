/* What a commuter remembers. The buses read and write it too. */
#ifndef WORLD_PEOPLE_BEHAVIORS_COMMUTE_H
#define WORLD_PEOPLE_BEHAVIORS_COMMUTE_H

#include "world/people/crowd.h"

/* Slots of Person.memory: the leg of its trip, and the frames that it has waited at the stop. */
enum { COMMUTER_LEG = 1, COMMUTER_WAITED = 2 };

#endif
