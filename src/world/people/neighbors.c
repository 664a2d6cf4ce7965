#include "world/people/neighbors.h"

static const NearestTwo NOBODY = {{DISTANCE_ENDLESS, DISTANCE_ENDLESS}, {NONE, NONE}};

bool neighbors_reset(Neighbors *neighbors, const Grid *grid) {
    if (!neighbors->of) {
        neighbors->of = malloc((size_t)grid_size(grid) * sizeof(NearestTwo));
        for (int cell = 0; neighbors->of && cell < grid_size(grid); cell++) {
            neighbors->of[cell] = NOBODY;
        }
    }
    while (neighbors->of && neighbors->reached.count > 0) {
        neighbors->of[neighbors->reached.items[--neighbors->reached.count]] = NOBODY;
    }
    neighbors->anywhere = NOBODY;
    neighbors->open.count = 0;
    return neighbors->of != NULL;
}

/* Whether it has got a place among the two, or a better distance there. */
static bool improve(NearestTwo *two, Distance distance, int leader) {
    int place = two->leaders[0] != leader;
    if (distance >= two->distances[place]) {
        return false;
    }
    if (place == 1 && distance < two->distances[0]) {
        two->distances[1] = two->distances[0];
        two->leaders[1] = two->leaders[0];
        place = 0;
    }
    two->distances[place] = distance;
    two->leaders[place] = leader;
    return true;
}

static Distance distance_without(const NearestTwo *two, int asker) {
    return two->distances[two->leaders[0] == asker];
}

static bool offer(Neighbors *neighbors, int cell, Distance distance, int leader) {
    NearestTwo *two = &neighbors->of[cell];
    if (distance >= two->distances[1]) {
        return true;
    }
    /* One entry in the heap serves both leaders, if they are equally far. */
    bool is_queued = distance == two->distances[0];
    return (two->leaders[0] != NONE || ARRAY_PUSH(&neighbors->reached, cell)) &&
           (!improve(two, distance, leader) || is_queued ||
            heap_push(&neighbors->open, distance, cell));
}

bool neighbors_add_goal(Neighbors *neighbors, int cell, int leader) {
    improve(&neighbors->anywhere, 0, leader);
    return offer(neighbors, cell, 0, leader);
}

/* One round of Dijkstra's algorithm. */
static bool spread(Neighbors *neighbors, const DistanceField *field) {
    HeapEntry nearest = heap_pop(&neighbors->open);
    const NearestTwo two = neighbors->of[nearest.item];
    if (two.distances[0] != nearest.cost && two.distances[1] != nearest.cost) {
        return true; /* an outdated entry */
    }
    Point point = grid_point(field->grid, nearest.item);
    bool ok = true;
    for (Direction way = EAST; ok && way <= NORTHEAST; way++) {
        int next = field_step_target(field, point, way);
        Distance distance = nearest.cost + field_step_cost(field, nearest.item, way);
        for (int place = 0; ok && next != NONE && place < 2; place++) {
            ok = two.distances[place] != nearest.cost ||
                 offer(neighbors, next, distance, two.leaders[place]);
        }
    }
    return ok;
}

bool neighbors_fill_field(Neighbors *neighbors, DistanceField *field, Point at, int asker) {
    int own = grid_cell(field->grid, at);
    const NearestTwo *here = &neighbors->of[own];
    bool ok = true;
    while (ok && neighbors->open.count > 0 &&
           neighbors->open.items[0].cost < distance_without(here, asker)) {
        ok = spread(neighbors, field);
    }
    for (Direction way = EAST; ok && way <= NORTHEAST; way++) {
        int cell = grid_beside(field->grid, at, way);
        ok = cell == NONE ||
             field_add_start(field, cell, distance_without(&neighbors->of[cell], asker));
    }
    return ok && field_add_start(field, own, distance_without(here, asker));
}

bool neighbors_have_goal_for(const Neighbors *neighbors, int asker) {
    return distance_without(&neighbors->anywhere, asker) == 0;
}

void neighbors_destroy(Neighbors *neighbors) {
    free(neighbors->of);
    ARRAY_FREE(&neighbors->reached);
    ARRAY_FREE(&neighbors->open);
    *neighbors = (Neighbors){0};
}
