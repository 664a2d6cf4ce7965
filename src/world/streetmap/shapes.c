#include "world/streetmap/shapes.h"

static double piece_length(const MapPoint *to) {
    return vector_distance(vector_of(to[-1]), vector_of(to[0]));
}

double street_length(const StreetMap *map, const Street *street) {
    double length = 0;
    for (int i = 1; i < street->shape.count; i++) {
        length += piece_length(&map->points.items[street->shape.first + i]);
    }
    return length;
}

double street_map_length(const StreetMap *map) {
    double meters = 0;
    for (size_t i = 0; i < map->streets.count; i++) {
        meters += street_length(map, &map->streets.items[i]);
    }
    return meters;
}

double street_distance(const StreetMap *map, const Street *street, Vector from) {
    double least = INFINITY;
    for (int i = 1; i < street->shape.count; i++) {
        const MapPoint *to = &map->points.items[street->shape.first + i];
        Vector start = vector_of(to[-1]);
        Vector way = vector_unit(vector_minus(vector_of(*to), start));
        double along = CLAMP(vector_dot(vector_minus(from, start), way), 0, piece_length(to));
        least = MIN(least, vector_distance(from, vector_along(start, way, along)));
    }
    return least;
}

Point map_point_cell(const StreetMap *map, MapPoint point) {
    const int side = (int)(10 * STREET_CELL_METERS);
    return (Point){MAX(MIN(point.x, map->size.x - 1), 0) / side,
                   MAX(MIN(point.y, map->size.y - 1), 0) / side};
}

Point street_middle_cell(const StreetMap *map, const Street *street) {
    const MapPoint *to = &map->points.items[street->shape.first + 1];
    const MapPoint *last = to + street->shape.count - 2;
    double left = street_length(map, street) / 2;
    for (; to < last && piece_length(to) < left; to++) {
        left -= piece_length(to);
    }
    Vector way = vector_unit(vector_minus(vector_of(to[0]), vector_of(to[-1])));
    Vector middle = vector_along(vector_of(to[-1]), way, left);
    return map_point_cell(map, (MapPoint){(int32_t)(10 * middle.x), (int32_t)(10 * middle.y)});
}

StreetBlock street_block(const StreetMap *map, int street) {
    const Street *streets = map->streets.items;
    StreetBlock block = {{street}, 1};
    for (int end = 0; end < 2; end++) {
        int node = end ? streets[street].to : streets[street].from;
        for (int piece = street;
             map->nodes.items[node].arm_count == 2 && block.count < MAX_BLOCK_PIECES;) {
            const int *arms = &map->arms.items[map->nodes.items[node].first_arm];
            piece = arms[arms[0] == piece];
            if (piece == street) {
                return block; /* it is a ring */
            }
            if (!text_same(street_map_name(map, streets[piece].name),
                           street_map_name(map, streets[street].name))) {
                break;
            }
            block.pieces[block.count++] = piece;
            node = street_other_end(&streets[piece], node);
        }
    }
    return block;
}

bool ruler_create(Ruler *ruler, const StreetMap *map) {
    *ruler = (Ruler){map, calloc(map->points.count + 1, sizeof(int64_t))};
    for (size_t street = 0; ruler->millimeters && street < map->streets.count; street++) {
        MapShape shape = map->streets.items[street].shape;
        for (int i = shape.first + 1; i < shape.first + shape.count; i++) {
            ruler->millimeters[i] = ruler->millimeters[i - 1] +
                                    (int64_t)(1000 * piece_length(&map->points.items[i]) + 0.5);
        }
    }
    return ruler->millimeters != NULL;
}

void ruler_destroy(Ruler *ruler) {
    free(ruler->millimeters);
    *ruler = (Ruler){0};
}

double ruler_length(const Ruler *ruler, int street) {
    MapShape shape = ruler->map->streets.items[street].shape;
    const int64_t *marks = &ruler->millimeters[shape.first];
    return (double)(marks[shape.count - 1] - marks[0]) / 1000;
}

Ray ruler_ray(const Ruler *ruler, int street, double meters) {
    MapShape shape = ruler->map->streets.items[street].shape;
    const int64_t *marks = &ruler->millimeters[shape.first];
    int low = 0;
    for (int high = shape.count - 2; low < high;) {
        int middle = (low + high + 1) / 2;
        if ((double)(marks[middle] - marks[0]) <= 1000 * meters) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const MapPoint *from = &ruler->map->points.items[shape.first + low];
    Vector way = vector_unit(vector_minus(vector_of(from[1]), vector_of(from[0])));
    double beyond = meters - (double)(marks[low] - marks[0]) / 1000;
    return (Ray){vector_along(vector_of(*from), way, beyond), way};
}
