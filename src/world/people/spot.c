#include "world/people/spot.h"

#include <stdlib.h>

bool spots_create(Spots *spots, const Grid *grid) {
    size_t margin = (size_t)grid->width + 1;
    *spots = (Spots){.memory = calloc((size_t)grid_size(grid) + 2 * margin, sizeof(Spot))};
    if (!spots->memory) {
        return false;
    }
    spots->of = spots->memory + margin;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        spots->strides[direction] = grid_cell(grid, direction_steps[direction]);
    }
    return true;
}

void spots_destroy(Spots *spots) {
    free(spots->memory);
    *spots = (Spots){0};
}

static bool is_plain(int letter) {
    return (letter_terrain[letter] & TERRAIN_WALKABLE) && letter != MAP_ZEBRA &&
           letter != MAP_EXIT && letter != MAP_STAIRS;
}

void spots_mark_plain(Spots *spots, const Grid *grid, uint64_t map_fingerprint) {
    if (spots->map_fingerprint == map_fingerprint) {
        return;
    }
    spots->map_fingerprint = map_fingerprint;
    Spot marks[COUNT_OF(letter_terrain)];
    for (int letter = 0; letter < (int)COUNT_OF(marks); letter++) {
        marks[letter] = is_plain(letter) ? SPOT_PLAIN : 0;
    }
    for (int y = 1; y < grid->height - 1; y++) {
        int row = grid_cell(grid, (Point){0, y});
        for (int cell = row + 1; cell < row + grid->width - 1; cell++) {
            spots->of[cell] =
                (spots->of[cell] & SPOT_TAKEN) | marks[(unsigned char)grid->cells[cell]];
        }
    }
}
