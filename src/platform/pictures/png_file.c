#include "platform/pictures/readers.h"

#include <png.h>
#include <stdlib.h>

static void on_png_error(png_structp png, const char *reason) {
    error_set(png_get_error_ptr(png), "cannot be read as a PNG picture: %s", reason);
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static bool read_pixels(png_structp png, png_infop info, Picture *picture, Error *error) {
    /* Only the pixels count. The comments in a small file could unpack to gigabytes. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info);
    size_t height = png_get_image_height(png, info);
    if (!picture_set_size(picture, width, height, false, error)) {
        return false;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture->bytes = calloc(width * height, PICTURE_CHANNELS);
    for (size_t row = 0; picture->bytes && row < (size_t)passes * height; row++) {
        png_read_row(png, &picture->bytes[row % height * width * PICTURE_CHANNELS], NULL);
    }
    return picture->bytes || FAIL_NO_MEMORY(error);
}

/* libpng reports a fault by jumping back to here. */
static bool try_pixels(png_structp png, png_infop info, Picture *picture, Error *error) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(png, info, picture, error);
}

bool png_file_read(FILE *file, Picture *picture, Error *error) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, ignore_png_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        png_init_io(png, file);
    }
    bool ok = info ? try_pixels(png, info, picture, error) : FAIL_NO_MEMORY(error);
    if (!ok && feof(file)) {
        error_set(error, "cannot be read as a PNG picture: it ends too early");
    }
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

uint8_t *png_file_encode(const uint32_t *pixels, int width, int height, size_t *size,
                         Error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)width,
                     .height = (png_uint_32)height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    size_t area = (size_t)width * (size_t)height;
    *size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *colors = calloc(area, 3);
    uint8_t *file = colors ? malloc(*size) : NULL;
    for (size_t i = 0; file && i < area; i++) {
        colors[3 * i] = (uint8_t)(pixels[i] >> 16);
        colors[3 * i + 1] = (uint8_t)(pixels[i] >> 8);
        colors[3 * i + 2] = (uint8_t)pixels[i];
    }
    /* With room for the worst case, only memory can be lacking. */
    if (!file || !png_image_write_to_memory(&png, file, size, 0, colors, 0, NULL)) {
        error_set_no_memory(error);
        free(file);
        file = NULL;
    }
    free(colors);
    return file;
}
