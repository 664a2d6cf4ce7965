/* Where a room that has no way out should get a door. Mostly the plan has one, which its leaf or
 * threshold has closed. So this looks for the way through the least ink. */
#include "input/picture/plan.h"

#include <stdlib.h>

/* What a cell adds to that way, in cells of walking. */
enum { PER_WALL = 8, FULL_OF_INK = 100, OUTDOORS = 100 };

/* The share of each cell that is dots of wall. */
static void measure_ink(float *shares, const Grid *map, const PlanInk *ink,
                        const PlanFrame *frame) {
    double side = ink->step / position_distance((Position){0, 0}, frame->across);
    for (int dot = grid_find(&ink->dots, MAP_WALL, 0); dot != NONE;
         dot = grid_find(&ink->dots, MAP_WALL, dot + 1)) {
        Position at = position_of(grid_point(&ink->dots, dot));
        Point cell =
            position_point(frame_to_map(frame, (Position){at.x * ink->step, at.y * ink->step}));
        if (area_contains(grid_area(map), cell)) {
            shares[grid_cell(map, cell)] += (float)(side * side);
        }
    }
}

static uint8_t cost_of(char letter, float ink) {
    if (letter != MAP_WALL) {
        return (uint8_t)(FULL_OF_INK * MIN(ink, 1));
    }
    /* A wall with no ink is a gap that the user has closed, and should stay so. */
    return (uint8_t)(PER_WALL + FULL_OF_INK * (ink > 0 ? MIN(ink, 1) : 1));
}

bool plan_find_door(const Grid *map, const RoomMap *rooms, const PlanInk *ink,
                    const PlanFrame *frame, Point from, int *door) {
    float *shares = calloc((size_t)grid_size(map), sizeof *shares);
    uint8_t *costs = calloc((size_t)grid_size(map), sizeof *costs);
    bool ok = shares && costs;
    if (ok) {
        measure_ink(shares, map, ink, frame);
        for (int cell = 0; cell < grid_size(map); cell++) {
            int room = rooms->of[cell];
            bool is_outside = room != NONE && rooms->rooms.items[room].is_outside;
            costs[cell] = is_outside ? OUTDOORS : cost_of(map->cells[cell], shares[cell]);
        }
        ok = room_map_find_breach(rooms, map, costs, from, door);
    }
    free(costs);
    free(shares);
    return ok;
}
