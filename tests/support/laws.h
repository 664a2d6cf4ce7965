/* What must hold in every frame of every world: one actor to a cell; nobody lost, made up or moved
 * by a jump; buses in one piece; no cell passed by two vehicles; no junction entered against a
 * light, and no zebra either; lights that show the right color, and keep their stages' order and
 * times; no speed limit broken, and no closed street entered from outside. */
#ifndef SUPPORT_LAWS_H
#define SUPPORT_LAWS_H

#include "world/world.h"

/* For a world that has just been created: all lights are where their plans begin. */
bool laws_check_start(World *world, Error *error);

/* Like world_step, but a broken law is an error too. */
bool laws_step(World *world, Error *error);

#endif
