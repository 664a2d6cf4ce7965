/* A Moving AI map: the lines `type octile`, `height H`, `width W` and `map`, then the rows. */
#include "base/text.h"
#include "input/source.h"
#include "platform/reader.h"

#include <stdlib.h>

enum { KEY_TYPE, KEY_HEIGHT, KEY_WIDTH, KEYS };

static bool fail_header(Error *error) {
    return FAIL(error, "a Moving AI map begins with the lines 'type octile', 'height H', "
                       "'width W' and 'map'");
}

/* A value is 0 until its line has been read. */
static bool read_key(char *line, int64_t values[KEYS], Error *error) {
    static const char *const names[KEYS] = {"type", "height", "width"};
    const char *name = text_word(&line);
    const char *value = text_trim(line);
    int key = 0;
    while (key < KEYS && !text_same(name, names[key])) {
        key++;
    }
    if (key == KEYS || (key == KEY_TYPE && !text_same(value, "octile"))) {
        return fail_header(error);
    }
    if (values[key]) {
        return FAIL(error, "%s is repeated; keep one", names[key]);
    }
    values[key] = 1;
    return key == KEY_TYPE || (text_to_integer(value, &values[key]) && values[key] >= 1) ||
           FAIL(error, "%s must be a whole number from 1 up, not '%s'", names[key], value);
}

static bool read_header(Lines *lines, Grid *grid, Error *error) {
    int64_t values[KEYS] = {0};
    char *line;
    while ((line = lines_next(lines)) && !text_same(line, "map")) {
        if (!read_key(line, values, error)) {
            return false;
        }
    }
    return line && values[KEY_WIDTH] && values[KEY_HEIGHT]
               ? grid_create(grid, values[KEY_WIDTH], values[KEY_HEIGHT], MAP_WALL, error)
               : fail_header(error);
}

static bool read_row(const char *row, Grid *grid, int y, Error *error) {
    static const char letters[256] = {
        ['.'] = MAP_GROUND, ['g'] = MAP_GROUND, ['s'] = MAP_GROUND, ['@'] = MAP_WALL,
        ['o'] = MAP_WALL,   ['t'] = MAP_TREE,   ['w'] = MAP_WATER,
    };
    int x = 0;
    for (; row[x]; x++) {
        char letter = letters[(unsigned char)text_lower(row[x])];
        if (!letter) {
            return FAIL(error, "cell %d,%d is no Moving AI letter; use one of . G S @ O T W", x, y);
        }
        if (x < grid->width) {
            grid->cells[grid_cell(grid, (Point){x, y})] = letter;
        }
    }
    return x == grid->width ||
           FAIL(error, "this row has %d cells, but the width is %d", x, grid->width);
}

static bool read_rows(Lines *lines, Grid *grid, Error *error) {
    for (int y = 0; y < grid->height; y++) {
        const char *row = lines_next(lines);
        if (!row) {
            return FAIL(error, "the map ends after %d rows, but the height is %d", y, grid->height);
        }
        if (!read_row(row, grid, y, error)) {
            return false;
        }
    }
    return !lines_next(lines) ||
           FAIL(error, "there are more rows than the height of %d", grid->height);
}

bool plan_read_moving_ai(const char *path, Grid *grid, Error *error) {
    char *text = read_text_file(path, error);
    Lines lines = {text, 0};
    bool ok = text && ((read_header(&lines, grid, error) && read_rows(&lines, grid, error)) ||
                       LOCATE(error, path, lines.number));
    free(text);
    return ok;
}
