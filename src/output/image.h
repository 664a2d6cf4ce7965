/* A picture in memory, and saving it as a PNG file. */
#ifndef OUTPUT_IMAGE_H
#define OUTPUT_IMAGE_H

#include "base/error.h"

/* It borrows its pixels. */
typedef struct Image {
    const uint32_t *pixels; /* 0xAARRGGBB, always opaque, rows packed from the top */
    int width, height;
} Image;

static inline size_t image_area(Image image) {
    return (size_t)image.width * (size_t)image.height;
}

static inline uint8_t pixel_red(uint32_t pixel) {
    return (uint8_t)(pixel >> 16);
}

static inline uint8_t pixel_green(uint32_t pixel) {
    return (uint8_t)(pixel >> 8);
}

static inline uint8_t pixel_blue(uint32_t pixel) {
    return (uint8_t)pixel;
}

/* The bytes of a PNG file, which the caller frees; or NULL. */
uint8_t *png_encode(Image image, size_t *size, Error *error);

/* A failure leaves what was at `path` as it was. */
bool png_save(const char *path, Image image, Error *error);

#endif
