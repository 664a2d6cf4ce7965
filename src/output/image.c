#include "output/image.h"

#include "platform/writer.h"

#include <png.h>
#include <stdlib.h>

uint8_t *png_encode(Image image, size_t *size, Error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image.width,
                     .height = (png_uint_32)image.height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    size_t area = image_area(image);
    *size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *colors = calloc(area, 3);
    uint8_t *file = colors ? malloc(*size) : NULL;
    for (size_t i = 0; file && i < area; i++) {
        colors[3 * i] = pixel_red(image.pixels[i]);
        colors[3 * i + 1] = pixel_green(image.pixels[i]);
        colors[3 * i + 2] = pixel_blue(image.pixels[i]);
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

bool png_save(const char *path, Image image, Error *error) {
    size_t size;
    Writer writer;
    uint8_t *bytes = png_encode(image, &size, error);
    bool ok = bytes && writer_open(&writer, path, error);
    if (ok) {
        writer_bytes(&writer, bytes, size);
        ok = writer_close(&writer, error);
    }
    free(bytes);
    return ok;
}
