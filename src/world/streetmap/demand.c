#include "world/streetmap/demand.h"

#include "world/streetmap/shapes.h"

/* Trips grow longer with the root of a town's size, so this keeps as many cars on each kilometer.
 */
double street_map_usual_rate(const StreetMap *map) {
    double meters = 0;
    for (size_t i = 0; i < map->streets.count; i++) {
        meters += street_length(map, &map->streets.items[i]);
    }
    return MAX(0.1 * sqrt(meters / 1000), 0.01);
}
