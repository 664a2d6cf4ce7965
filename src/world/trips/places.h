/* Places as sets of slots. Of all that has to do with trips, only places.c knows where on the map
 * a slot lies. */
#ifndef WORLD_TRIPS_PLACES_H
#define WORLD_TRIPS_PLACES_H

#include "base/array.h"
#include "world/grid.h"

typedef struct Traffic Traffic;

typedef struct PlaceSlots {
    ARRAY(int) slots; /* of links, in rising order */
    Area box;         /* round them */
} PlaceSlots;

/* Each fills an empty place, and is false when memory runs out. The first takes the lanes in the
 * area or, if it has none, the nearest. The second takes the start of every lane that comes in over
 * the map's edge, or the end of every lane that leaves. */
bool place_from_area(PlaceSlots *place, const Traffic *traffic, Area area);
bool place_from_edge(PlaceSlots *place, const Traffic *traffic, bool inward);

/* The place's lowest slot from `slot` on, or INT32_MAX. */
int place_next_slot(const PlaceSlots *place, int slot);

Point slot_position(const Traffic *traffic, int slot);

/* No car gets from a position into a box by driving fewer cells than this. */
int beeline(const Grid *grid, Point from, const Area *to);

#endif
