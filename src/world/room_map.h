/* The floor of a map, divided into rooms at its doors. A gap of up to four cells counts as a door.
 * The people.room key places by this, so a change to the rule needs a rules version. */
#ifndef WORLD_ROOM_MAP_H
#define WORLD_ROOM_MAP_H

#include "base/array.h"
#include "world/grid.h"

typedef struct Room {
    int cells;
    Point middle; /* its cell that is nearest to its center of gravity */
    bool has_way_out;
    bool is_outside; /* it is the open ground round a building */
} Room;

/* Zeroed, it is empty. */
typedef struct RoomMap {
    int *of; /* by cell: an index in `rooms`, or NONE for an exit and where nobody can walk */
    ARRAY(Room) rooms;
} RoomMap;

/* Replaces what `map` held. Call room_map_destroy either way. */
bool room_map_make(RoomMap *map, const Grid *grid, Error *error);
void room_map_destroy(RoomMap *map);

/* The room at a point or, if that has none, beside it; or NONE. */
int room_map_find(const RoomMap *map, const Grid *grid, Point at);

/* The first cell of wall, or NONE, on the cheapest way from `from` to an exit or an inner room that
 * has a way out. That way may cross walls, and each cell adds its entry of `costs` to its length.
 * False when memory runs out. */
bool room_map_find_breach(const RoomMap *map, const Grid *grid, const uint8_t *costs, Point from,
                          int *wall);

#endif
