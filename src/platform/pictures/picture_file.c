#include "platform/pictures/readers.h"

#include <errno.h>

/* The first byte tells the format, since a download often has the other one's name. */
bool picture_file_read(const char *path, Picture *picture, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL_SYSTEM(error, errno, "cannot be opened");
    }
    int first = ungetc(getc(file), file);
    bool ok = first == 0x89   ? png_file_read(file, picture, error)
              : first == 0xff ? jpeg_file_read(file, picture, error)
                              : FAIL(error, "cannot be read as a picture: only its name says that "
                                            "it is one; save it as PNG in a paint program");
    if (!ok && ferror(file)) {
        error_set_system(error, errno, "cannot be read");
    }
    return (fclose(file) == 0 || FAIL_SYSTEM(error, errno, "cannot be read")) && ok;
}
