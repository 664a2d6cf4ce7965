/* When a drill is over, and who has a way and yet does not get on. */
#ifndef WORLD_STANDSTILL_H
#define WORLD_STANDSTILL_H

#include "world/world.h"

/* Whether nobody is inside, the last one left by an exit, and no event will bring more. */
bool world_is_evacuated(const World *world);

/* Whether people are left, and all but the trapped have stood for longer than any light, bus or
 * delay explains. Never while an event is to come. */
bool world_is_stuck(const World *world);

/* Whether --until-empty is done: nobody is inside and no event will bring anyone, or all who are
 * left are trapped or stuck and no event is to come. */
bool world_is_emptied(const World *world);

/* How many frames of standing make a standstill: more than any red light, bus stop or halt takes.
 */
int64_t standstill_frames(const World *world);

/* The frames since the last event or the end of the last delay, either of which may clear the way.
 */
int64_t frames_undisturbed(const World *world);

/* Whether it has stood for `limit` frames, and is not waiting for a bus that will come. */
bool person_is_stuck(const World *world, const Section *section, const Person *person,
                     int64_t limit);
bool person_goes_to_bus(const Section *section, const Person *person);

#endif
