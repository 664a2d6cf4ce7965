/* When a drill is over, and who has a way and yet does not get on. */
#ifndef WORLD_STANDSTILL_H
#define WORLD_STANDSTILL_H

#include "base/notes.h"
#include "world/world.h"

/* Whether nobody is inside, the last one left by an exit, and no event will bring more. */
bool world_is_evacuated(const World *world);

/* Whether people are left, and all but the trapped have stood for longer than any light, bus or
 * delay explains. Never while an event is to come. */
bool world_is_stuck(const World *world);

/* Names the vehicle and the people who have stood that long. A gridlock has a report of its own. */
void world_add_standstill_notes(const World *world, Notes *notes);

/* For a run that was to end by world_is_emptied: what is wrong if not everyone got out. `gave_up`
 * says that it was ended by the limit on frames that holds when the user gives none. */
void world_add_until_empty_notes(const World *world, bool gave_up, Notes *notes);

#endif
