/* Places as sets of slots. Of all that has to do with trips, only places.c knows where on the map
 * a slot lies. */
#ifndef WORLD_TRIPS_PLACES_H
#define WORLD_TRIPS_PLACES_H

#include "base/array.h"
#include "world/grid.h"

#include <math.h>

typedef struct Traffic Traffic;
typedef struct Section Section;

typedef struct PlaceSlots {
    ARRAY(int) slots; /* of links, in rising order */
    Area box;         /* round them */

    /* Only for `edge` and `anywhere` on a street map. */
    bool has_doors, begins;
    int64_t edge_chance;
} PlaceSlots;

/* Each fills an empty place, and is false when memory runs out. The first takes the lanes in the
 * area or, if it has none, the nearest. The second takes the start of every lane that comes in over
 * the map's edge, or the end of every lane that leaves. */
bool place_from_area(PlaceSlots *place, const Traffic *traffic, Area area);
bool place_from_edge(PlaceSlots *place, const Traffic *traffic, bool inward);

/* The same for a [place], and for where trips to and from `anywhere` end or begin. */
bool place_from_section(PlaceSlots *place, const Traffic *traffic, const Section *section);
bool place_from_anywhere(PlaceSlots *place, const Traffic *traffic, bool begin);

/* One of the slots of a place that has some, and `has_doors`. The same key leads to the same house
 * or street in every variant of a town in which cars can use that. */
int place_draw_door(const PlaceSlots *place, const Traffic *traffic, uint64_t key);

/* In cells: so far may a point within a junction be from the slots that stand for it. */
enum { POINT_REACH = 10 };

/* On a street map: where a way from or to a point begins or ends. It is given in cells, and lies on
 * all lanes of the nearest street. */
bool place_from_point(PlaceSlots *place, const Traffic *traffic, double x, double y,
                      bool is_origin);

/* How many of the place's slots are below that one. */
size_t place_count_below(const PlaceSlots *place, int slot);

/* The place's lowest slot from `slot` on, or INT32_MAX. */
int place_next_slot(const PlaceSlots *place, int slot);

/* On a street map, a trip from or to a place that is built in moves an end that is cut off by no
 * more than so many cells. So a closure cannot pass for a gain by making trips shorter. */
enum { WALKING_CELLS = 20 };

/* The nearest of a place's slots that `suits`, within that walk of `slot`; or NONE. */
int place_slot_nearby(const PlaceSlots *place, const Traffic *traffic, int slot,
                      bool (*suits)(const Traffic *traffic, int slot));

Point slot_position(const Traffic *traffic, int slot);

/* No car gets from a position into a box by driving fewer cells than the beeline. */
typedef struct Beeline {
    Area to;
    Point around; /* on each axis, the cells round the back of the map; INT32_MAX if it has none */
    bool slants;  /* else it follows rows and columns */
} Beeline;

Beeline beeline_to(const Traffic *traffic, Area to);

/* From a coordinate to a range of them. */
static inline int gap_to(int from, int low, int high, int around) {
    int direct = MAX(MAX(low - from, from - high), 0);
    return MIN(direct, around - direct);
}

static inline int beeline_from(const Beeline *line, Point from) {
    int x = gap_to(from.x, line->to.low.x, line->to.high.x, line->around.x);
    int y = gap_to(from.y, line->to.low.y, line->to.high.y, line->around.y);
    return line->slants ? (int)sqrt(x * x + y * y) : x + y;
}

#endif
