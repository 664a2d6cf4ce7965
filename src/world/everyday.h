/* How much traffic a converted street map starts with. */
#ifndef WORLD_EVERYDAY_H
#define WORLD_EVERYDAY_H

#include "world/streetmap/street_map.h"

/* The settings of that traffic, apart from its rate. */
#define EVERYDAY_SETTINGS "head_start = 60\nmax_speed = 5\n"

/* In trips a second: street_map_estimate_rate, or less if a trial run jams. The same on every
 * platform. False when memory runs out. */
bool everyday_rate(const StreetMap *map, bool keeps_left, double *rate);

#endif
