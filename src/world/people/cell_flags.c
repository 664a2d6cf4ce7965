#include "world/people/cell_flags.h"

#include <stdlib.h>

bool flag_grid_create(FlagGrid *flags, const Grid *grid) {
    size_t margin = (size_t)grid->width + 1;
    *flags = (FlagGrid){.memory = calloc((size_t)grid_size(grid) + 2 * margin, sizeof(CellFlags))};
    if (!flags->memory) {
        return false;
    }
    flags->of = flags->memory + margin;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        flags->strides[direction] = grid_cell(grid, direction_steps[direction]);
    }
    return true;
}

void flag_grid_destroy(FlagGrid *flags) {
    free(flags->memory);
    *flags = (FlagGrid){0};
}

static bool is_plain(int letter) {
    return (letter_terrain[letter] & TERRAIN_WALKABLE) && letter != MAP_ZEBRA &&
           letter != MAP_EXIT && letter != MAP_STAIRS;
}

void flag_grid_mark_plain(FlagGrid *flags, const Grid *grid, uint64_t map_fingerprint) {
    if (flags->map_fingerprint == map_fingerprint) {
        return;
    }
    flags->map_fingerprint = map_fingerprint;
    CellFlags marks[COUNT_OF(letter_terrain)];
    for (int letter = 0; letter < (int)COUNT_OF(marks); letter++) {
        marks[letter] = is_plain(letter) ? CELL_PLAIN : 0;
    }
    for (int y = 1; y < grid->height - 1; y++) {
        int row = grid_cell(grid, (Point){0, y});
        for (int cell = row + 1; cell < row + grid->width - 1; cell++) {
            flags->of[cell] =
                (flags->of[cell] & CELL_TAKEN) | marks[(unsigned char)grid->cells[cell]];
        }
    }
}
