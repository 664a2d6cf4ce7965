#include "output/image.h"

#include "platform/picture_file.h"
#include "platform/writer.h"

#include <stdlib.h>

uint8_t *png_encode(Image image, size_t *size, Error *error) {
    return png_file_encode(image.pixels, image.width, image.height, size, error);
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
