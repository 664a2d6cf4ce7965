/* Recognizes roundabouts. One is crossed as a single junction, so it cannot fill up, and those on
 * it go first. */
#ifndef WORLD_ROADS_ROUNDABOUT_H
#define WORLD_ROADS_ROUNDABOUT_H

#include "world/roads/survey.h"

/* If the lane at `start` is part of one, marks all its cells as shared. */
void roundabout_share(const Survey *survey, int start);

/* Once the paths are known, sets `circular` for the junctions that are nothing but a circle. */
void roundabouts_mark(Network *network, const Grid *grid);

#endif
