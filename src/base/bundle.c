#include "base/bundle.h"

#include <string.h>

const BundledFile *bundle_find(const char *name, const char *extension) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        const BundledFile *file = &bundled_files[i];
        size_t length = strlen(file->name);
        if ((!extension || strcmp(file->extension, extension) == 0) &&
            strncmp(name, file->name, length) == 0 &&
            (!name[length] || strcmp(name + length, file->extension) == 0)) {
            return file;
        }
    }
    return NULL;
}
