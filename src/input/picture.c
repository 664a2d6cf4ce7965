/* A PNG picture as a floor plan. */
#include "input/source.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

enum { CHANNELS = 4, BRIGHTEST = 255, MAX_PIXELS = 1 << 26, GREEN_MARGIN = 30 };

typedef struct PlanPicture {
    int width, height;
    uint8_t *bytes; /* red, green, blue, alpha */
} PlanPicture;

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
static char cell_letter(const PlanPicture *picture, Point cell, int scale) {
    int width = MIN(scale, picture->width - cell.x * scale);
    int height = MIN(scale, picture->height - cell.y * scale);
    int walls = 0;
    int exits = 0;
    for (int y = cell.y * scale; y < cell.y * scale + height; y++) {
        for (int x = cell.x * scale; x < cell.x * scale + width; x++) {
            char letter =
                pixel_letter(&picture->bytes[(size_t)(y * picture->width + x) * CHANNELS]);
            walls += letter == MAP_WALL;
            exits += letter == MAP_EXIT;
        }
    }
    if (MAX(walls, exits) < MIN(width, height)) {
        return MAP_GROUND;
    }
    return exits >= walls ? MAP_EXIT : MAP_WALL;
}

static void on_png_error(png_structp png, const char *reason) {
    error_set(png_get_error_ptr(png), "cannot be read as a PNG picture: %s", reason);
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static bool read_pixels(png_structp png, png_infop info, PlanPicture *picture, Error *error) {
    /* Only the pixels count. The comments in a small file could unpack to gigabytes. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_byte signature[8];
    if (fread(signature, sizeof signature, 1, png_get_io_ptr(png)) != 1 ||
        png_sig_cmp(signature, 0, sizeof signature) != 0) {
        return FAIL(error, "cannot be read as a PNG picture: only its name says that it is one; "
                           "open it in a paint program and save it as PNG");
    }
    png_set_sig_bytes(png, sizeof signature);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info);
    size_t height = png_get_image_height(png, info);
    if (width > MAX_PIXELS / height) {
        return FAIL(error,
                    "is too large, with %zu by %zu pixels; scale it down to at most %d in all",
                    width, height, MAX_PIXELS);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, BRIGHTEST, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *picture = (PlanPicture){(int)width, (int)height, calloc(width * height, CHANNELS)};
    for (size_t row = 0; picture->bytes && row < (size_t)passes * height; row++) {
        png_read_row(png, &picture->bytes[row % height * width * CHANNELS], NULL);
    }
    return picture->bytes || FAIL_NO_MEMORY(error);
}

/* libpng reports a fault by jumping back to here. */
static bool try_pixels(png_structp png, png_infop info, PlanPicture *picture, Error *error) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(png, info, picture, error);
}

static bool read_picture(const char *path, PlanPicture *picture, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL_SYSTEM(error, errno, "cannot be opened");
    }
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, ignore_png_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        png_init_io(png, file);
    }
    bool ok = info ? try_pixels(png, info, picture, error) : FAIL_NO_MEMORY(error);
    if (!ok && feof(file)) {
        error_set(error, "cannot be read as a PNG picture: it ends too early");
    } else if (!ok && ferror(file)) {
        error_set_system(error, errno, "cannot be read as a PNG picture");
    }
    png_destroy_read_struct(&png, &info, NULL);
    return (fclose(file) == 0 || FAIL_SYSTEM(error, errno, "cannot be read")) && ok;
}

bool plan_read_picture(const char *path, int scale, Grid *grid, Error *error) {
    PlanPicture picture = {0};
    bool ok = read_picture(path, &picture, error) &&
              grid_create(grid, (picture.width + scale - 1) / scale,
                          (picture.height + scale - 1) / scale, MAP_GROUND, error);
    for (int cell = 0; ok && cell < grid_size(grid); cell++) {
        grid->cells[cell] = cell_letter(&picture, grid_point(grid, cell), scale);
    }
    free(picture.bytes);
    return ok || LOCATE(error, path, 0);
}
