/* A street map made ready for drawing and for clicking. Its unit is that of the camera, a cell. */
#ifndef VIEW_WORLD_STREETMAP_ATLAS_H
#define VIEW_WORLD_STREETMAP_ATLAS_H

#include "view/canvas/curve.h"
#include "view/world/terrain/terrain.h"
#include "world/streetmap/shapes.h"

/* The drawn form of the Street with the same number. */
typedef struct DrawnStreet {
    Curve curve;
    float width;
    float setbacks[2]; /* how much of its start and of its end lies within a junction */
    bool against; /* it runs the other way than the first of the streets that it is joined to */
} DrawnStreet;

/* The way round the corner between two streets, a lane wide. It rounds the curb off. */
typedef struct StreetCorner {
    Curve curve;
    int street; /* the lower of the two, or else the lesser */
} StreetCorner;

/* The streets of one name, joined end to end. */
typedef struct NamedCurve {
    Curve curve;
    int name;
    RoadClass class;
    float width;
    float side; /* of a one-way street's curb: 1 right of the curve, -1 left; else 0 */
} NamedCurve;

typedef struct DrawnStop {
    Vec at; /* at the curb */
    Vec toward_road;
} DrawnStop;

/* It owns its arrays. Zeroed, it is empty, as it is for a town on a grid. */
typedef struct Atlas {
    uint64_t map_fingerprint;
    ARRAY(Vec) points; /* that all curves borrow */
    float *distances;
    ARRAY(DrawnStreet) streets;
    ARRAY(Curve) scenery; /* numbered as in the StreetMap, like the stops */
    ARRAY(DrawnStop) stops;
    ARRAY(StreetCorner) corners;
    ARRAY(NamedCurve) names; /* the most important first */
    ARRAY(Curve) islands;    /* of roundabouts */
    int top_layer;
} Atlas;

/* Makes it anew if the map has changed. A failure leaves it as it was. */
bool atlas_update(Atlas *atlas, const Scenario *scenario, Error *error);
void atlas_destroy(Atlas *atlas);

/* How many curves the area that begins there has: its outline and its holes. */
int scenery_rings(const StreetMap *map, size_t first);

/* A point on the middle line of a street. */
typedef struct StreetSpot {
    int street; /* NONE if there is none */
    float distance;
    Vec at;
} StreetSpot;

/* On the nearest street whose asphalt is within `reach`. */
StreetSpot atlas_find_street(const Atlas *atlas, Vec point, float reach);

/* The nearest within `reach`, or NONE. */
int atlas_find_stop(const Atlas *atlas, Vec point, float reach);

#define CELL_DECIMETERS ((float)(10 * STREET_CELL_METERS))

static inline Vec map_point_vec(MapPoint point) {
    return (Vec){(float)point.x / CELL_DECIMETERS, (float)point.y / CELL_DECIMETERS};
}

static inline MapPoint map_point_at(Vec point) {
    return (MapPoint){(int32_t)lroundf(point.x * CELL_DECIMETERS),
                      (int32_t)lroundf(point.y * CELL_DECIMETERS)};
}

#endif
