/* How much traffic suits a street map. Rates are in trips a second, from anywhere to anywhere. */
#ifndef WORLD_STREETMAP_DEMAND_H
#define WORLD_STREETMAP_DEMAND_H

#include "world/streetmap/street_map.h"

/* By class: a street over the map's edge brings as many trips as so many meters of curb do. */
extern const int curb_beyond_edge[ROAD_CLASSES];

/* Whether trips begin and end along it. */
static inline bool street_has_doors(const Street *street) {
    return street->class < ROAD_TRUNK && street->layer == 0 && !street->roundabout &&
           !street->buses_only;
}

/* What looks lively on a map of that size. */
double street_map_usual_rate(const StreetMap *map);

/* The same, or less if that would jam the busiest junction. It is a rough figure, which
 * world/everyday.h puts to the test. False when memory runs out. */
bool street_map_estimate_rate(const StreetMap *map, double *rate);

#endif
