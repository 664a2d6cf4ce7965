/* How a `walk` person gets out of a corner: by the shortest way to a cell that lies further ahead.
 * Each such detour gains ground, so it cannot lead round in circles. */
#ifndef WORLD_PEOPLE_DETOUR_H
#define WORLD_PEOPLE_DETOUR_H

#include "world/people/steps.h"

/* Begins, keeps or ends the person's detour, and if it is on one (LEG_DETOUR), tries its next step.
 * False when memory runs out. */
bool detour_plan(const Planning *planning, Person *person);

#endif
