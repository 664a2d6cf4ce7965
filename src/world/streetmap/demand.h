/* How much traffic suits a street map. */
#ifndef WORLD_STREETMAP_DEMAND_H
#define WORLD_STREETMAP_DEMAND_H

#include "world/streetmap/street_map.h"

/* Trips a second, from anywhere to anywhere, that keep it lively without jamming it. */
double street_map_usual_rate(const StreetMap *map);

#endif
