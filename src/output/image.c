#include "output/image.h"

#include "platform/writer.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

static bool write_png(Writer *writer, Image image, Error *error) {
    size_t area = image_area(image);
    uint8_t *bytes = calloc(area, 3);
    if (!bytes) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < area; i++) {
        bytes[3 * i] = pixel_red(image.pixels[i]);
        bytes[3 * i + 1] = pixel_green(image.pixels[i]);
        bytes[3 * i + 2] = pixel_blue(image.pixels[i]);
    }
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image.width,
                     .height = (png_uint_32)image.height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    bool ok = png_image_write_to_stdio(&png, writer->stream, 0, bytes, 0, NULL);
    if (ferror(writer->stream)) {
        writer->failure = errno ? errno : EIO;
    }
    free(bytes);
    return writer_check(writer, error) &&
           (ok || FAIL_AT(error, writer->path, 0, "cannot be written: %s", png.message));
}

bool png_save(const char *path, Image image, Error *error) {
    Writer writer;
    if (!writer_open(&writer, path, error)) {
        return false;
    }
    bool ok = write_png(&writer, image, error) && writer_close(&writer, error);
    writer_discard(&writer);
    return ok;
}
