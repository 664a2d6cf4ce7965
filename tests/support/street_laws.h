/* The laws (laws.h) that go by the shapes of a street map. Each fails with what is wrong. */
#ifndef SUPPORT_STREET_LAWS_H
#define SUPPORT_STREET_LAWS_H

#include "world/world.h"

/* Every lane lies on its street, on the proper side, and runs a way that the street allows. No path
 * makes a banned turn. */
bool street_laws_check_lanes(const World *world, Error *error);

/* The last moves of no two vehicles have crossed within a junction. */
bool street_laws_check_moves(const World *world, int first_newcomer, Error *error);

/* Whether a vehicle can get from one slot to the other without a jump. */
bool street_laws_are_adjacent(const World *world, int a, int b);

#endif
