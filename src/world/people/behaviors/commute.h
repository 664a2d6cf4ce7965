/* What a commuter remembers. The buses read and write it too. */
#ifndef WORLD_PEOPLE_BEHAVIORS_COMMUTE_H
#define WORLD_PEOPLE_BEHAVIORS_COMMUTE_H

#include "world/people/crowd.h"

/* Slots of Person.memory: the leg of its trip, and the frames that it has waited at the stop. */
enum { COMMUTER_LEG = 1, COMMUTER_WAITED = 2 };

/* Riders are not on the map, so they have no leg. LEG_DETOUR is what `walk` keeps in the same slot.
 */
typedef enum Leg { LEG_TO_STOP, LEG_WAITING, LEG_TO_EXIT, LEG_DETOUR } Leg;
_Static_assert(LEG_DETOUR == 3, "recordings hold these numbers");

#endif
