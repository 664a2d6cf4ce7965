#include "world/people/distance.h"

static bool is_walkable_beside(const Grid *grid, Point from, Direction direction) {
    return grid_is(grid, grid_beside(grid, from, direction), TERRAIN_WALKABLE);
}

int walk_target(const Grid *grid, Point from, Direction direction) {
    /* A diagonal lies between the straight direction of the same number and the next one. */
    bool corner_is_open = direction <= NORTH ||
                          (is_walkable_beside(grid, from, direction_turned(direction, TURN_NONE)) &&
                           is_walkable_beside(grid, from, direction_turned(direction, TURN_RIGHT)));
    int cell = grid_beside(grid, from, direction);
    return corner_is_open && grid_is(grid, cell, TERRAIN_WALKABLE) ? cell : NONE;
}

bool field_reset(DistanceField *field, const Grid *grid, const CellFlags *crowded) {
    if (!field->distances) {
        field->distances = malloc((size_t)grid_size(grid) * sizeof(Distance));
        for (int cell = 0; field->distances && cell < grid_size(grid); cell++) {
            field->distances[cell] = DISTANCE_ENDLESS;
        }
    }
    while (field->distances && field->reached.count > 0) {
        field->distances[field->reached.items[--field->reached.count]] = DISTANCE_ENDLESS;
    }
    field->open.count = 0;
    field->grid = grid;
    field->crowded = crowded;
    field->jams = NULL;
    field->delays = NULL;
    field->shuns_exits = false;
    return field->distances != NULL;
}

bool field_add_start(DistanceField *field, int cell, Distance distance) {
    Distance known = field->distances[cell];
    if (distance >= known) {
        return true;
    }
    if (known == DISTANCE_ENDLESS && !ARRAY_PUSH(&field->reached, cell)) {
        return false;
    }
    field->distances[cell] = distance;
    return heap_push(&field->open, distance, cell);
}

bool field_add_goal(DistanceField *field, int cell) {
    return field_add_start(field, cell, 0);
}

bool field_aim_at_exits(DistanceField *field, const Grid *grid) {
    bool ok = field_reset(field, grid, NULL);
    for (int cell = grid_find(grid, MAP_EXIT, 0); ok && cell != NONE;
         cell = grid_find(grid, MAP_EXIT, cell + 1)) {
        ok = field_add_goal(field, cell);
    }
    return ok;
}

int field_step_target(const DistanceField *field, Point from, Direction direction) {
    int cell = walk_target(field->grid, from, direction);
    return cell != NONE && field->shuns_exits && field->grid->cells[cell] == MAP_EXIT ? NONE : cell;
}

Distance field_step_cost(const DistanceField *field, int cell, Direction direction) {
    int slowness = grid_is(field->grid, cell, TERRAIN_STAIRS) ? STAIRS_SLOWNESS : 1;
    return step_length(direction) * slowness +
           (field->jams ? field->jams[cell] * DISTANCE_STRAIGHT : 0) +
           (field->crowded && (field->crowded[cell] & CELL_TAKEN) ? CROWD_DETOUR : 0);
}

static bool is_open_below(const DistanceField *field, Distance limit) {
    return field->open.count > 0 && field->open.items[0].cost < limit;
}

/* Dijkstra's algorithm, which can stop and go on. */
static bool spread_below(DistanceField *field, const Distance *limit) {
    while (is_open_below(field, *limit)) {
        HeapEntry nearest = heap_pop(&field->open);
        if (nearest.cost > field->distances[nearest.item]) {
            continue;
        }
        Point point = grid_point(field->grid, nearest.item);
        for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
            int next = field_step_target(field, point, direction);
            if (next != NONE &&
                !field_add_start(field, next,
                                 nearest.cost + field_step_cost(field, nearest.item, direction))) {
                return false;
            }
        }
    }
    return true;
}

bool field_reach(DistanceField *field, int cell) {
    return !is_open_below(field, field->distances[cell]) ||
           spread_below(field, &field->distances[cell]);
}

bool field_spread(DistanceField *field, Distance limit) {
    return spread_below(field, &limit);
}

Direction field_downhill(const DistanceField *field, Point at) {
    Direction best = NO_DIRECTION;
    Distance lowest = field->distances[grid_cell(field->grid, at)];
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        int cell = grid_beside(field->grid, at, direction);
        if (cell != NONE && field->distances[cell] < lowest) {
            lowest = field->distances[cell];
            best = direction;
        }
    }
    return best;
}

void field_destroy(DistanceField *field) {
    free(field->distances);
    ARRAY_FREE(&field->reached);
    ARRAY_FREE(&field->open);
    free(field->wave.buckets);
    ARRAY_FREE(&field->wave.entries);
    *field = (DistanceField){0};
}
