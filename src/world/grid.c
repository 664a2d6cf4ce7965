#include "world/grid.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char arrows[] = ">v<^";
static const char stairs[] = "6248"; /* as the arrows lie on a number pad */

const Point direction_steps[ALL_DIRECTIONS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                               {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

const uint8_t letter_terrain[256] = {
    ['>'] = TERRAIN_LANE,
    ['v'] = TERRAIN_LANE,
    ['<'] = TERRAIN_LANE,
    ['^'] = TERRAIN_LANE,
    [MAP_ZEBRA] = TERRAIN_LANE | TERRAIN_WALKABLE,
    [MAP_JUNCTION] = TERRAIN_JUNCTION,
    [MAP_SIGNALS] = TERRAIN_JUNCTION,
    [MAP_GROUND] = TERRAIN_WALKABLE,
    [MAP_GRASS] = TERRAIN_WALKABLE,
    [MAP_STOP] = TERRAIN_WALKABLE,
    [MAP_EXIT] = TERRAIN_WALKABLE,
    [MAP_STAIRS] = TERRAIN_WALKABLE | TERRAIN_STAIRS,
    ['6'] = TERRAIN_WALKABLE | TERRAIN_STAIRS,
    ['2'] = TERRAIN_WALKABLE | TERRAIN_STAIRS,
    ['4'] = TERRAIN_WALKABLE | TERRAIN_STAIRS,
    ['8'] = TERRAIN_WALKABLE | TERRAIN_STAIRS,
    [MAP_WALL] = TERRAIN_SOLID,
    [MAP_TREE] = TERRAIN_SOLID,
    [MAP_WATER] = TERRAIN_SOLID,
};

bool grid_create(Grid *grid, int64_t width, int64_t height, char letter, Error *error) {
    if (width < 1 || height < 1 || width > MAX_CELLS / height) {
        return FAIL(error, "a map of %lld by %lld cells is not possible; the limit is %d cells",
                    (long long)width, (long long)height, MAX_CELLS);
    }
    *grid = (Grid){.width = (int)width, .height = (int)height};
    grid->cells = malloc((size_t)grid_size(grid));
    if (!grid->cells) {
        return FAIL_NO_MEMORY(error);
    }
    memset(grid->cells, letter, (size_t)grid_size(grid));
    return true;
}

bool grid_copy(Grid *copy, const Grid *grid, Error *error) {
    if (!grid_create(copy, grid->width, grid->height, MAP_GROUND, error)) {
        return false;
    }
    copy->wrap = grid->wrap;
    copy->keeps_left = grid->keeps_left;
    memcpy(copy->cells, grid->cells, (size_t)grid_size(grid));
    return true;
}

void grid_destroy(Grid *grid) {
    free(grid->cells);
    *grid = (Grid){0};
}

void grid_fill(Grid *grid, Area area, char letter) {
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        memset(&grid->cells[grid_cell(grid, at)], letter, (size_t)(area.high.x - at.x) + 1);
    }
}

static char mirrored_letter(char letter) {
    return (char)(letter == '<' ? '>' : letter == '>' ? '<' : letter);
}

void grid_mirror(Grid *grid) {
    for (int y = 0; y < grid->height; y++) {
        char *row = &grid->cells[grid_cell(grid, (Point){0, y})];
        for (int west = 0, east = grid->width - 1; west <= east; west++, east--) {
            char letter = row[west];
            row[west] = mirrored_letter(row[east]);
            row[east] = mirrored_letter(letter);
        }
    }
    grid->keeps_left = !grid->keeps_left;
}

StreetSides grid_count_sides(const Grid *grid) {
    StreetSides sides = {0};
    for (Direction heading = EAST; heading <= SOUTH; heading++) {
        char oncoming = arrows[direction_opposite(heading)];
        for (int cell = grid_find(grid, arrows[heading], 0); cell != NONE;
             cell = grid_find(grid, arrows[heading], cell + 1)) {
            Point at = grid_point(grid, cell);
            int left = grid_beside(grid, at, direction_turned(heading, TURN_LEFT));
            int right = grid_beside(grid, at, direction_turned(heading, TURN_RIGHT));
            sides.right += left != NONE && grid->cells[left] == oncoming;
            sides.left += right != NONE && grid->cells[right] == oncoming;
        }
    }
    return sides;
}

uint64_t grid_fingerprint(const Grid *grid) {
    uint64_t shape = hash_integer(hash_integer(0, grid->width), grid->wrap);
    return hash_bytes(shape, grid->cells, (size_t)grid_size(grid));
}

void grid_print_rows(const Grid *grid, Buffer *text) {
    for (int y = 0; y < grid->height; y++) {
        buffer_append(text, &grid->cells[grid_cell(grid, (Point){0, y})], (size_t)grid->width);
        buffer_append(text, "\n", 1);
    }
}

void grid_print(const Grid *grid, Buffer *text) {
    buffer_print(text, "[map]\n");
    grid_print_rows(grid, text);
}

int grid_find(const Grid *grid, char letter, int first) {
    const char *found = memchr(grid->cells + first, letter, (size_t)(grid_size(grid) - first));
    return found ? (int)(found - grid->cells) : NONE;
}

bool grid_read_letter(uint32_t character, char *letter, Error *error) {
    bool alphabetic = (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    if (alphabetic && !letter_terrain[character]) {
        character ^= letter_terrain[character ^ 0x20] ? 0x20 : 0;
    }
    if (character < 0x80 && letter_terrain[character]) {
        *letter = (char)character;
        return true;
    }
    char shown[UTF8_SIZE];
    utf8_encode(character, shown);
    return FAIL(error, "'%s' is not a map letter; use one of . # > < ^ v + * = B X S 2 4 6 8 , T ~",
                shown);
}

Direction letter_direction(char letter) {
    const char *arrow = memchr(arrows, letter, STRAIGHT_DIRECTIONS);
    return arrow ? (Direction)(arrow - arrows) : NO_DIRECTION;
}

char direction_letter(Direction direction) {
    return arrows[direction];
}

Direction stairs_direction(char letter) {
    const char *found = memchr(stairs, letter, STRAIGHT_DIRECTIONS);
    return found ? (Direction)(found - stairs) : NO_DIRECTION;
}

char stairs_letter(Direction direction) {
    return stairs[direction];
}

bool grid_check_point(const Grid *grid, Point point, Error *error) {
    Area map = grid_area(grid);
    return area_contains(map, point) ||
           FAIL(error, "%d,%d is outside the map, which runs from 0,0 to %d,%d", point.x, point.y,
                map.high.x, map.high.y);
}

static bool read_coordinate(char *text, int *coordinate) {
    int64_t value;
    if (!text || !text_to_integer(text_trim(text), &value) || value < -MAX_CELLS ||
        value > MAX_CELLS) {
        return false;
    }
    *coordinate = (int)value;
    return true;
}

bool point_parse(const char *text, Point *point, Error *error) {
    char copy[64];
    char *rest = text_format(copy, sizeof copy, "%s", text);
    char *first = text_split(&rest, ',');
    Point read;
    if (strlen(text) >= sizeof copy || !read_coordinate(first, &read.x) ||
        !read_coordinate(rest, &read.y)) {
        return FAIL(error, "'%s' is not a cell; write it as x,y, like 3,0", text);
    }
    *point = read;
    return true;
}
