/* PNG files. libpng codes them on the desktop, and the browser does on the page. */
#ifndef PLATFORM_PNG_FILE_H
#define PLATFORM_PNG_FILE_H

#include "base/error.h"

enum { PICTURE_CHANNELS = 4, MAX_PICTURE_PIXELS = 1 << 26 };

typedef struct PngPicture {
    int width, height;
    uint8_t *bytes; /* red, green, blue and alpha of each pixel, in rows from the top */
} PngPicture;

/* `picture` must be zeroed. The caller frees its bytes either way, and locates the error. */
bool png_file_read(const char *path, PngPicture *picture, Error *error);

/* Returns the bytes of a file, which the caller frees, or NULL. The pixels are 0xAARRGGBB, and
 * count as opaque. */
uint8_t *png_file_encode(const uint32_t *pixels, int width, int height, size_t *size, Error *error);

#endif
