/* What cars and lights can sense and do, and one frame of their scripts. */
#ifndef WORLD_SCRIPTS_DIALECTS_H
#define WORLD_SCRIPTS_DIALECTS_H

#include "world/scripts/runtime.h"

extern const Dialect car_dialect;
extern const Dialect light_dialect;

/* Before anyone has moved: each car with a script says how fast it wants to go. */
bool car_scripts_step(World *world, Error *error);

/* After the vehicles have moved, when the built-in policies decide too. A junction's script runs in
 * each frame of a green, and rests from one green to the next. */
bool light_scripts_step(World *world, Error *error);

#endif
