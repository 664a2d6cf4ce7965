#include "world/people/neighbors.h"

static bool is_goal(const Grid *grid, const uint8_t *marks, int cell, int own) {
    Point at = grid_point(grid, cell);
    for (Direction side = EAST; side <= NORTH; side++) {
        int beside = grid_beside(grid, at, side);
        if (beside != NONE && beside != own && (marks[beside] & FOLLOW_MEMBER)) {
            return is_open_ground(grid, cell);
        }
    }
    return false;
}

static bool enqueue(uint8_t *marks, CellArray *queue, int cell) {
    if (cell == NONE || (marks[cell] & FOLLOW_SEEN)) {
        return true;
    }
    bool ok = ARRAY_PUSH(queue, cell);
    marks[cell] |= ok ? FOLLOW_SEEN : 0;
    return ok;
}

/* It looks for goals in rings, each one step further out. A goal in ring r is at least r - 1 from
 * any cell beside `own`, so once that is no better than what it has, none further out can be. */
bool neighbors_fill_field(DistanceField *field, uint8_t *marks, CellArray *queue, int own) {
    const Grid *grid = field->grid;
    queue->count = 0;
    /* No way leads over an exit, so none begins on one. */
    bool ok = grid->cells[own] == MAP_EXIT || enqueue(marks, queue, own);
    size_t start = 0;
    for (int ring = 0; ok && start < queue->count; ring++) {
        size_t end = queue->count;
        for (size_t i = start; ok && i < end; i++) {
            ok = !is_goal(grid, marks, queue->items[i], own) ||
                 field_add_goal(field, queue->items[i]);
        }
        ok = ok && field_reach(field, own);
        bool goes_on = ring * DISTANCE_STRAIGHT < field->distances[own];
        for (; ok && goes_on && start < end; start++) {
            Point at = grid_point(grid, queue->items[start]);
            for (Direction way = EAST; ok && way <= NORTHEAST; way++) {
                ok = enqueue(marks, queue, field_step_target(field, at, way));
            }
        }
        start = end;
    }
    for (size_t i = 0; i < queue->count; i++) {
        marks[queue->items[i]] &= (uint8_t)~FOLLOW_SEEN;
    }
    return ok;
}
