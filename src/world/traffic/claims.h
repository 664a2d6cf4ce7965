/* What a crossing vehicle holds: its path from its tail on, and the room that it still needs on
 * the exit. */
#ifndef WORLD_TRAFFIC_CLAIMS_H
#define WORLD_TRAFFIC_CLAIMS_H

#include "world/traffic/traffic.h"

/* Enters its claims if `change` is 1, and takes them out if it is -1. */
void claims_change(Traffic *traffic, const Vehicle *vehicle, int change);

/* Makes its claims those that it will have after this frame's move. */
void claims_advance(Traffic *traffic, const Vehicle *vehicle);

/* Whether nobody else has claimed the path's slots, from `step` on, from another side. */
bool claims_allow(const Traffic *traffic, const Path *path, int step);

#endif
