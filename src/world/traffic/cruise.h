/* Nearly always a car has only open road, another vehicle or a red light before it. This is the
 * quick way through a frame for those, with the same result as the full rule in speeds.h. */
#ifndef WORLD_TRAFFIC_CRUISE_H
#define WORLD_TRAFFIC_CRUISE_H

#include "world/traffic/driver.h"

/* Moves a section's cruising cars onto the next track, and adds its other vehicles to
 * `traffic->busy`, which must have room for all. */
void cruise(Traffic *traffic, int section, Mileage *mileage);

#endif
