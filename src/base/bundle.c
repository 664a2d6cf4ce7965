#include "base/bundle.h"

#include "base/suggest.h"
#include "base/text.h"
#include "platform/path.h"
#include "platform/reader.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

static bool is_of_kind(const BundledFile *file, const char *extension) {
    return !extension || strcmp(file->extension, extension) == 0;
}

const BundledFile *bundle_find(const char *name, const char *extension) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        const BundledFile *file = &bundled_files[i];
        size_t length = strlen(file->name);
        if (is_of_kind(file, extension) && strncmp(name, file->name, length) == 0 &&
            (!name[length] || strcmp(name + length, file->extension) == 0)) {
            return file;
        }
    }
    return NULL;
}

char *bundle_load(const char *name, const char *extension, Error *error) {
    struct stat status;
    bool exists = stat(name, &status) == 0;
    const BundledFile *file = bundle_find(name, extension);
    if (file && (!exists || S_ISDIR(status.st_mode))) {
        return text_copy(file->text, error);
    }
    if (exists || strpbrk(name, "/.") || strcmp(name, "-") == 0) {
        return read_text_file(name, error);
    }
    const BundledFile *other = bundle_find(name, NULL);
    if (other) {
        error_set(error, "the bundled '%s' is a %s file, and this needs a %s file", name,
                  other->extension, extension);
        return NULL;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < bundled_file_count; i++) {
        const BundledFile *known = &bundled_files[i];
        char path[PATH_MAX];
        if (is_of_kind(known, extension)) {
            /* The user's own file, named without its extension, comes nearest of all. */
            if (path_is_plain_file(
                    text_format(path, sizeof path, "%s%s", name, known->extension))) {
                error_set(error, "there is no file '%s'; did you mean '%s'?", name, path);
                return NULL;
            }
            suggestion_offer(&suggestion, known->name);
        }
    }
    error_set(error, "'%s' is neither a file nor a bundled name; %p", name,
              suggestion.nearest[0] ? suggestion_advice(&suggestion)
                                    : MESSAGE("'gridtown list' shows the bundled ones"));
    return NULL;
}
