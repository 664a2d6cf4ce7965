/* The browser codes pictures. It decodes only in its own time, so files.js has that done as soon as
 * a picture is added to the page's files. */
#include "platform/picture_file.h"

#include "base/text.h"
#include "platform/files.h"
#include "platform/web/browser.h"

#include <errno.h>
#include <stdlib.h>

/* False if no picture was decoded for that path. */
FROM_PAGE("pictureSize") bool page_picture_size(const char *path, int *width, int *height);
FROM_PAGE("readPicture")
bool page_read_picture(const char *path, uint8_t *bytes, int width, int height);

/* The caller frees the file's bytes. NULL if memory runs out. */
FROM_PAGE("encodePng")
uint8_t *page_encode_png(const uint32_t *pixels, int width, int height, size_t *length);

bool picture_file_read(const char *path, Picture *picture, Error *error) {
    if (!path_exists(path)) {
        return FAIL_SYSTEM(error, ENOENT, "cannot be opened");
    }
    int width;
    int height;
    if (!page_picture_size(path, &width, &height)) {
        return FAIL(error, "cannot be read as a PNG or JPEG picture");
    }
    if (!picture_set_size(picture, (size_t)width, (size_t)height, !text_ends_with(path, ".png"),
                          error)) {
        return false;
    }
    picture->bytes = calloc((size_t)picture->width * (size_t)picture->height, PICTURE_CHANNELS);
    return (picture->bytes &&
            page_read_picture(path, picture->bytes, picture->width, picture->height)) ||
           FAIL_NO_MEMORY(error);
}

uint8_t *png_file_encode(const uint32_t *pixels, int width, int height, size_t *size,
                         Error *error) {
    uint8_t *bytes = page_encode_png(pixels, width, height, size);
    if (!bytes) {
        error_set_no_memory(error);
    }
    return bytes;
}
