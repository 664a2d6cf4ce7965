/* A PNG picture as a floor plan. */
#include "input/source.h"

#include "platform/png_file.h"

#include <stdlib.h>

enum { BRIGHTEST = 255, GREEN_MARGIN = 30 };

static int over_white(const uint8_t *pixel, int channel) {
    return BRIGHTEST - (BRIGHTEST - pixel[channel]) * pixel[3] / BRIGHTEST;
}

static char pixel_letter(const uint8_t *pixel) {
    int red = over_white(pixel, 0);
    int green = over_white(pixel, 1);
    int blue = over_white(pixel, 2);
    if (green > MAX(red, blue) + GREEN_MARGIN) {
        return MAP_EXIT;
    }
    int brightness = (299 * red + 587 * green + 114 * blue) / 1000;
    return brightness <= BRIGHTEST / 2 ? MAP_WALL : MAP_GROUND;
}

/* One line of pixels across the cell is enough, so thin walls stay closed while specks vanish. */
static char cell_letter(const PngPicture *picture, Point cell, int scale) {
    int width = MIN(scale, picture->width - cell.x * scale);
    int height = MIN(scale, picture->height - cell.y * scale);
    int walls = 0;
    int exits = 0;
    for (int y = cell.y * scale; y < cell.y * scale + height; y++) {
        for (int x = cell.x * scale; x < cell.x * scale + width; x++) {
            char letter =
                pixel_letter(&picture->bytes[(size_t)(y * picture->width + x) * PICTURE_CHANNELS]);
            walls += letter == MAP_WALL;
            exits += letter == MAP_EXIT;
        }
    }
    if (MAX(walls, exits) < MIN(width, height)) {
        return MAP_GROUND;
    }
    return exits >= walls ? MAP_EXIT : MAP_WALL;
}

bool plan_read_picture(const char *path, int scale, Grid *grid, Error *error) {
    PngPicture picture = {0};
    bool ok = png_file_read(path, &picture, error) &&
              grid_create(grid, (picture.width + scale - 1) / scale,
                          (picture.height + scale - 1) / scale, MAP_GROUND, error);
    for (int cell = 0; ok && cell < grid_size(grid); cell++) {
        grid->cells[cell] = cell_letter(&picture, grid_point(grid, cell), scale);
    }
    free(picture.bytes);
    return ok || LOCATE(error, path, 0);
}
