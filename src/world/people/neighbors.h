/* For people who follow one another: how far each is from the nearest of the others. A field for
 * each of them would take time with the square of their number. But if every cell knows its two
 * nearest leaders, then whoever asks, one of those is somebody else. */
#ifndef WORLD_PEOPLE_NEIGHBORS_H
#define WORLD_PEOPLE_NEIGHBORS_H

#include "world/people/distance.h"

/* The nearer one first. They are different leaders, or DISTANCE_ENDLESS away. */
typedef struct NearestTwo {
    Distance distances[2];
    int leaders[2];
} NearestTwo;

/* Like a DistanceField, it spreads only as far as it is asked. Zeroed, it is ready for a reset. */
typedef struct Neighbors {
    NearestTwo *of;      /* by cell */
    NearestTwo anywhere; /* among the leaders who have any goal */
    ARRAY(int) reached;
    Heap open;
} Neighbors;

/* These are false when memory runs out. A leader is a person's id. */
bool neighbors_reset(Neighbors *neighbors, const Grid *grid);
bool neighbors_add_goal(Neighbors *neighbors, int cell, int leader);

/* Fills in an empty field, at `at` and the eight cells around it, as if it had the goals of all but
 * `asker` and had reached `at`. The field says what steps cost, the same for all who ask. */
bool neighbors_fill_field(Neighbors *neighbors, DistanceField *field, Point at, int asker);

bool neighbors_have_goal_for(const Neighbors *neighbors, int asker);

void neighbors_destroy(Neighbors *neighbors);

#endif
