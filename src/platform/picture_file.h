/* PNG and JPEG files, by libpng and libjpeg on the desktop, and by the browser on the page. */
#ifndef PLATFORM_PICTURE_FILE_H
#define PLATFORM_PICTURE_FILE_H

#include "base/error.h"

enum { PICTURE_CHANNELS = 4, MAX_PNG_PIXELS = 1 << 26, MAX_JPEG_PIXELS = 1 << 28 };

/* Upright, even if the camera was not. */
typedef struct Picture {
    int width, height;
    int reduction;  /* each of these pixels stands for so many by so many of the file's */
    uint8_t *bytes; /* red, green, blue and alpha of each pixel, in rows from the top */
} Picture;

/* `picture` must be zeroed. The caller frees its bytes either way, and locates the error. */
bool picture_file_read(const char *path, Picture *picture, Error *error);

/* Returns the bytes of a file, which the caller frees, or NULL. The pixels are 0xAARRGGBB, and
 * count as opaque. */
uint8_t *png_file_encode(const uint32_t *pixels, int width, int height, size_t *size, Error *error);

/* As it looks on white paper. Channel 0 is red. */
static inline int picture_channel(const Picture *picture, int x, int y, int channel) {
    const uint8_t *pixel = &picture->bytes[(size_t)(y * picture->width + x) * PICTURE_CHANNELS];
    return UINT8_MAX - (UINT8_MAX - pixel[channel]) * pixel[3] / UINT8_MAX;
}

/* For the back ends: sets the size that a file of that size is read at. A photo is halved until it
 * has no more detail than a plan needs, which libjpeg can do three times as it decodes. */
static inline bool picture_set_size(Picture *picture, size_t width, size_t height, bool is_jpeg,
                                    Error *error) {
    const size_t enough = 5000000;
    int limit = is_jpeg ? MAX_JPEG_PIXELS : MAX_PNG_PIXELS;
    if (width > (size_t)limit / height) {
        return FAIL(error,
                    "is too large, with %zu by %zu pixels; scale it down to at most %d in all",
                    width, height, limit);
    }
    size_t by = 1;
    while (is_jpeg && by < 8 && width * height > enough * by * by) {
        by *= 2;
    }
    *picture =
        (Picture){(int)((width + by - 1) / by), (int)((height + by - 1) / by), (int)by, NULL};
    return true;
}

#endif
