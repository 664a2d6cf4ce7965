/* Cuts lines and areas to a map's rectangle. */
#ifndef INPUT_OSM_CLIP_H
#define INPUT_OSM_CLIP_H

#include "world/streetmap/street_map.h"

/* In whole decimeters like a MapPoint, but it may lie far beyond the map. */
typedef struct FarPoint {
    double x, y;
} FarPoint;

/* Lines to be cut, and what is left of them. Zero all but `size`. */
typedef struct Clipper {
    MapPoint size;
    ARRAY(FarPoint) segments; /* two points each, as they were given */
    ARRAY(MapPoint) points;
    ARRAY(MapShape) pieces; /* runs of `points`, each of two or more */
    bool goes_on;           /* the next segment continues the last piece */
    bool failed;            /* memory has run out */
} Clipper;

/* Forgets the lines, but not that it has failed. */
void clipper_clear(Clipper *clipper);
void clipper_destroy(Clipper *clipper);

/* Segments that follow each other make one piece, for as long as they stay on the map. */
void clipper_add(Clipper *clipper, FarPoint from, FarPoint to);

/* Copies points to the end of the map's. False if memory runs out. */
bool map_add_shape(StreetMap *map, const MapPoint *points, int count, MapShape *shape);

/* Takes the lines as the outline of an area, in any order and direction, and adds the part that is
 * on the map to its scenery. If `is_whole` is false, some of the outline is unknown: the area is
 * then on that side of it where fewer streets are. An outline that breaks off within `known` is
 * left out, and counted in the map's notes. False if memory runs out. */
bool clipper_fill(Clipper *clipper, SceneryKind kind, bool is_whole, const MapPoint known[2],
                  StreetMap *map);

#endif
