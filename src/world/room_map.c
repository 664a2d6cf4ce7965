/* A room's core is the floor that is far from all walls. Cores do not reach through doors, so each
 * can grow back to its walls alone. What none of them reaches is a corridor or a closet. */
#include "world/room_map.h"

#include "world/people/distance.h"

#include <stdlib.h>

enum { CORE_MARGIN = 2, SMALLEST_ROOM = 6, UNCLAIMED = -2, ALL_STEPS = MAX_CELLS };

typedef struct RoomSearch {
    RoomMap *map;
    const Grid *grid;
    int *queue; /* of the cells that are claimed, in that order */
    int claimed;
} RoomSearch;

static bool is_core(const RoomSearch *search, int cell) {
    Point at = grid_point(search->grid, cell);
    for (int y = -CORE_MARGIN; y <= CORE_MARGIN; y++) {
        for (int x = -CORE_MARGIN; x <= CORE_MARGIN; x++) {
            int other = grid_at_offset(search->grid, at, x, y);
            if (other == NONE || search->map->of[other] == NONE) {
                return false;
            }
        }
    }
    return true;
}

static void claim(RoomSearch *search, int cell, int room) {
    search->map->of[cell] = room;
    search->queue[search->claimed++] = cell;
}

/* A breadth-first search from the queue's cells, from `first` on. */
static void grow(RoomSearch *search, int first, int steps, bool within_cores) {
    const int *of = search->map->of;
    for (int step = 0; step < steps && first < search->claimed; step++) {
        for (int end = search->claimed; first < end; first++) {
            int cell = search->queue[first];
            for (Direction way = 0; (int)way < ALL_DIRECTIONS; way++) {
                int next = walk_target(search->grid, grid_point(search->grid, cell), way);
                if (next != NONE && of[next] == UNCLAIMED &&
                    (!within_cores || is_core(search, next))) {
                    claim(search, next, of[cell]);
                }
            }
        }
    }
}

/* Makes a room of each unclaimed patch that has at least so many cells. */
static bool make_rooms(RoomSearch *search, bool within_cores, int least) {
    RoomMap *map = search->map;
    for (int cell = 0; cell < grid_size(search->grid); cell++) {
        if (map->of[cell] != UNCLAIMED || (within_cores && !is_core(search, cell))) {
            continue;
        }
        int first = search->claimed;
        claim(search, cell, (int)map->rooms.count);
        grow(search, first, ALL_STEPS, within_cores);
        if (search->claimed - first < least) {
            while (search->claimed > first) {
                map->of[search->queue[--search->claimed]] = UNCLAIMED;
            }
        } else if (!ARRAY_PUSH(&map->rooms, (Room){0})) {
            return false;
        }
    }
    return true;
}

static bool divide(RoomMap *map, const Grid *grid) {
    RoomSearch search = {map, grid, calloc((size_t)grid_size(grid), sizeof(int)), 0};
    for (int cell = 0; cell < grid_size(grid); cell++) {
        bool is_floor = grid_is(grid, cell, TERRAIN_WALKABLE) && grid->cells[cell] != MAP_EXIT;
        map->of[cell] = is_floor ? UNCLAIMED : NONE;
    }
    bool ok = search.queue && make_rooms(&search, true, 1);
    grow(&search, 0, CORE_MARGIN + 1, false);
    ok = ok && make_rooms(&search, false, SMALLEST_ROOM);
    grow(&search, 0, ALL_STEPS, false);
    ok = ok && make_rooms(&search, false, 1);
    free(search.queue);
    return ok;
}

static bool measure(RoomMap *map, const Grid *grid) {
    struct {
        int64_t x, y, nearest;
    } *sums = calloc(map->rooms.count + 1, sizeof *sums);
    DistanceField field = {0};
    bool ok = sums && field_aim_at_exits(&field, grid) && field_spread(&field, DISTANCE_ENDLESS);
    for (int cell = 0; ok && cell < grid_size(grid); cell++) {
        int i = map->of[cell];
        if (i != NONE) {
            map->rooms.items[i].cells++;
            map->rooms.items[i].has_way_out = field.distances[cell] != DISTANCE_ENDLESS;
            sums[i].x += grid_point(grid, cell).x;
            sums[i].y += grid_point(grid, cell).y;
            sums[i].nearest = INT64_MAX;
        }
    }
    for (int cell = 0; ok && cell < grid_size(grid); cell++) {
        int i = map->of[cell];
        if (i != NONE) {
            Room *room = &map->rooms.items[i];
            Point at = grid_point(grid, cell);
            int64_t x = at.x - sums[i].x / room->cells;
            int64_t y = at.y - sums[i].y / room->cells;
            room->middle = x * x + y * y < sums[i].nearest ? at : room->middle;
            sums[i].nearest = MIN(sums[i].nearest, x * x + y * y);
        }
    }
    field_destroy(&field);
    free(sums);
    return ok;
}

/* The cell so many steps clockwise round the map's edge. */
static int edge_cell(const Grid *grid, int steps) {
    Point last = grid_area(grid).high;
    int half = last.x + last.y;
    int along = steps % half;
    Point at = {MIN(along, last.x), MAX(along - last.x, 0)};
    return grid_cell(grid, steps / half % 2 ? (Point){last.x - at.x, last.y - at.y} : at);
}

/* The rooms at the map's edge are outdoors if floor runs unbroken along a third of that edge; the
 * walls of a building that is only cut off there would break it up. They are not if hardly any
 * floor would be left indoors, as in a hall without walls. */
static void mark_outside(RoomMap *map, const Grid *grid) {
    int round = 2 * (grid->width + grid->height - 2);
    int longest = 0;
    for (int steps = 0, stretch = 0; steps < 2 * round; steps++) {
        stretch = map->of[edge_cell(grid, steps)] == NONE ? 0 : stretch + 1;
        longest = MAX(longest, stretch);
    }
    for (int steps = 0; 3 * longest >= round && steps < round; steps++) {
        int room = map->of[edge_cell(grid, steps)];
        if (room != NONE) {
            map->rooms.items[room].is_outside = true;
        }
    }
    int inside = 0;
    for (size_t i = 0; i < map->rooms.count; i++) {
        inside += map->rooms.items[i].is_outside ? 0 : map->rooms.items[i].cells;
    }
    for (size_t i = 0; i < map->rooms.count; i++) {
        map->rooms.items[i].is_outside &= inside > grid_size(grid) / 20;
    }
}

bool room_map_make(RoomMap *map, const Grid *grid, Error *error) {
    room_map_destroy(map);
    map->of = calloc((size_t)grid_size(grid), sizeof(int));
    if (!map->of || !divide(map, grid) || !measure(map, grid)) {
        room_map_destroy(map);
        return FAIL_NO_MEMORY(error);
    }
    if (map->rooms.items) {
        mark_outside(map, grid);
    }
    return true;
}

void room_map_destroy(RoomMap *map) {
    free(map->of);
    map->of = NULL;
    ARRAY_FREE(&map->rooms);
}

int room_map_find(const RoomMap *map, const Grid *grid, Point at) {
    if (!map->of || !grid_contains(grid, at)) {
        return NONE;
    }
    int room = map->of[grid_cell(grid, at)];
    for (Direction way = 0; room == NONE && (int)way < ALL_DIRECTIONS; way++) {
        int cell = grid_beside(grid, at, way);
        room = cell == NONE ? NONE : map->of[cell];
    }
    return room;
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

bool room_map_find_breach(const RoomMap *map, const Grid *grid, const uint8_t *costs, Point from,
                          int *wall) {
    uint16_t *no_delays = calloc((size_t)grid_size(grid), sizeof *no_delays);
    Grid no_walls = {0};
    DistanceField field = {0};
    bool ok = no_delays &&
              grid_create(&no_walls, grid->width, grid->height, MAP_GROUND, &(Error){0}) &&
              field_reset(&field, &no_walls, NULL);
    for (int cell = 0; ok && cell < grid_size(grid); cell++) {
        const Room *room = map->of[cell] == NONE ? NULL : &map->rooms.items[map->of[cell]];
        bool is_goal =
            room ? room->has_way_out && !room->is_outside : grid->cells[cell] == MAP_EXIT;
        ok = !is_goal || field_add_goal(&field, cell);
    }
    /* Marching takes no diagonal steps, which would slip through a slanted wall for free. */
    ok = ok && field_begin_march(&field, no_delays, costs) &&
         field_march_to(&field, grid_cell(grid, from));
    *wall = ok ? first_wall(&field, grid, from) : NONE;
    field_destroy(&field);
    grid_destroy(&no_walls);
    free(no_delays);
    return ok;
}
