/* Measuring the streets of a map, in meters. */
#ifndef WORLD_STREETMAP_SHAPES_H
#define WORLD_STREETMAP_SHAPES_H

#include "world/grid.h"
#include "world/streetmap/street_map.h"

#include <math.h>

/* A street map lies on a grid of such cells, which `at` and `area` name. A slot is as long. */
#define STREET_CELL_METERS 7.5

typedef struct Vector {
    double x, y;
} Vector;

/* A place, and a direction of length 1. */
typedef struct Ray {
    Vector at, way;
} Ray;

static inline Vector vector_of(MapPoint point) {
    return (Vector){point.x / 10.0, point.y / 10.0};
}

static inline Vector vector_minus(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y};
}

static inline Vector vector_times(Vector a, double factor) {
    return (Vector){a.x * factor, a.y * factor};
}

static inline Vector vector_along(Vector from, Vector way, double times) {
    return (Vector){from.x + way.x * times, from.y + way.y * times};
}

static inline Vector vector_between(Vector a, Vector b, double share) {
    return vector_along(a, vector_minus(b, a), share);
}

static inline double vector_dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y;
}

/* Above 0 if `b` points to the right of `a`. */
static inline double vector_cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline Vector vector_right(Vector way) {
    return (Vector){-way.y, way.x};
}

static inline double vector_distance(Vector a, Vector b) {
    return sqrt(vector_dot(vector_minus(a, b), vector_minus(a, b)));
}

/* East for a vector without length. */
static inline Vector vector_unit(Vector a) {
    double length = sqrt(vector_dot(a, a));
    return length > 0 ? vector_times(a, 1 / length) : (Vector){1, 0};
}

double street_length(const StreetMap *map, const Street *street);
double street_map_length(const StreetMap *map); /* of all its streets */

/* From a point to the middle of the road. */
double street_distance(const StreetMap *map, const Street *street, Vector from);

/* The cell of the map's grid that a point lies on, and the one half way along a street. */
Point map_point_cell(const StreetMap *map, MapPoint point);
Point street_middle_cell(const StreetMap *map, const Street *street);

/* A street, and the pieces of its name that it goes on in, up to the next junction each way. */
enum { MAX_BLOCK_PIECES = 64 };

typedef struct StreetBlock {
    int pieces[MAX_BLOCK_PIECES];
    int count;
} StreetBlock;

StreetBlock street_block(const StreetMap *map, int street);

/* Finds places along the streets quickly. */
typedef struct Ruler {
    const StreetMap *map; /* borrowed */
    int64_t *millimeters; /* by point of a street: from the start of its way */
} Ruler;

/* False when memory runs out. Call ruler_destroy either way. */
bool ruler_create(Ruler *ruler, const StreetMap *map);
void ruler_destroy(Ruler *ruler);

double ruler_length(const Ruler *ruler, int street);
Ray ruler_ray(const Ruler *ruler, int street, double meters);

#endif
