/* The maps of [generate]. */
#include "world/scenario/scenario.h"

#include <string.h>

/* The letter at x,y of one tile of a street grid: a crossing with half a block on each side. */
static char street_grid_letter(int block, int x, int y) {
    int first_lane = block / 2;
    bool in_avenue = x == first_lane || x == first_lane + 1;
    bool in_street = y == first_lane || y == first_lane + 1;
    if (in_avenue && in_street) {
        return MAP_SIGNALS;
    }
    if (in_avenue) {
        return direction_letter(x == first_lane ? SOUTH : NORTH);
    }
    if (in_street) {
        return direction_letter(y == first_lane ? WEST : EAST);
    }
    bool sidewalk =
        x == first_lane - 1 || x == first_lane + 2 || y == first_lane - 1 || y == first_lane + 2;
    return sidewalk ? MAP_GROUND : MAP_WALL;
}

static bool generate_street_grid(const Section *section, Grid *grid, Error *error) {
    int tile = section->block + 2;
    if (!grid_create(grid, (int64_t)section->columns * tile, (int64_t)section->rows * tile,
                     MAP_GROUND, error)) {
        return false;
    }
    int band = tile * grid->width; /* one row of tiles */
    for (int cell = 0; cell < band; cell++) {
        Point point = grid_point(grid, cell);
        grid->cells[cell] = street_grid_letter(section->block, point.x % tile, point.y);
    }
    for (int first = band; first < grid_size(grid); first += band) {
        memcpy(&grid->cells[first], grid->cells, (size_t)band);
    }
    return true;
}

int generate_kind_of_size(SettingId id) {
    return id == SETTING_RING_LENGTH                                            ? MAP_KIND_RING
           : id == SETTING_COLUMNS || id == SETTING_ROWS || id == SETTING_BLOCK ? MAP_KIND_GRID
           : id == SETTING_WIDTH || id == SETTING_HEIGHT                        ? MAP_KIND_FIELD
                                                                                : NONE;
}

bool generate_map(const Section *section, bool keeps_left, Grid *grid, Error *error) {
    bool ok = false;
    switch ((MapKind)section->map_kind) {
    case MAP_KIND_RING:
        ok = grid_create(grid, section->ring_length, 1, direction_letter(EAST), error);
        break;
    case MAP_KIND_GRID:
        ok = generate_street_grid(section, grid, error);
        if (ok && keeps_left) {
            grid_mirror(grid);
        }
        break;
    case MAP_KIND_FIELD:
        ok = grid_create(grid, section->width, section->height, MAP_GROUND, error);
        break;
    }
    grid->wrap = section->map_kind == MAP_KIND_RING ? WRAP_X : WRAP_BOTH;
    return ok;
}
