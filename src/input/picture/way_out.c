/* Where a room that has no way out should get a door. Mostly the plan has one, which its leaf or
 * threshold has closed. So this looks for the way through the least ink. */
#include "input/picture/plan.h"

#include "world/people/distance.h"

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

static uint8_t cost_of(char letter, const Room *room, float ink) {
    if (letter != MAP_WALL) {
        return (uint8_t)(room && room->is_outside ? OUTDOORS : FULL_OF_INK * MIN(ink, 1));
    }
    /* A wall with no ink is a gap that the user has closed, and should stay so. */
    return (uint8_t)(PER_WALL + FULL_OF_INK * (ink > 0 ? MIN(ink, 1) : 1));
}

static int first_wall(const DistanceField *field, const Grid *map, Point at) {
    while (grid_letter(map, at) != MAP_WALL) {
        Direction way = field_downhill(field, at);
        if (way == NO_DIRECTION) {
            return NONE;
        }
        at = point_moved(at, way, 1);
    }
    return grid_cell(map, at);
}

bool plan_find_door(const Grid *map, const RoomMap *rooms, const PlanInk *ink,
                    const PlanFrame *frame, Point from, int *door) {
    size_t cells = (size_t)grid_size(map);
    float *shares = calloc(cells, sizeof *shares);
    uint8_t *costs = calloc(cells, sizeof *costs);
    uint16_t *no_delays = calloc(cells, sizeof *no_delays);
    Grid no_walls = {0};
    DistanceField field = {0};
    bool ok = shares && costs && no_delays &&
              grid_create(&no_walls, map->width, map->height, MAP_GROUND, &(Error){0}) &&
              field_reset(&field, &no_walls, NULL);
    if (ok) {
        measure_ink(shares, map, ink, frame);
    }
    for (int cell = 0; ok && cell < grid_size(map); cell++) {
        const Room *room = rooms->of[cell] == NONE ? NULL : &rooms->rooms.items[rooms->of[cell]];
        bool is_goal = room ? room->has_way_out && !room->is_outside : map->cells[cell] == MAP_EXIT;
        costs[cell] = cost_of(map->cells[cell], room, shares[cell]);
        ok = !is_goal || field_add_goal(&field, cell);
    }
    ok = ok && field_begin_march(&field, no_delays, costs) &&
         field_march_to(&field, grid_cell(map, from));
    *door = ok ? first_wall(&field, map, from) : NONE;
    field_destroy(&field);
    grid_destroy(&no_walls);
    free(no_delays);
    free(costs);
    free(shares);
    return ok;
}
