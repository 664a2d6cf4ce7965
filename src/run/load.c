#include "run/load.h"

#include "base/bundle.h"
#include "base/suggest.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/reader.h"

#include <string.h>

char *bundle_load(const char *name, const char *extension, Error *error) {
    bool exists = path_exists(name);
    const BundledFile *file = bundle_find(name, extension);
    if (file && (!exists || path_is_folder(name))) {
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
        char path[PATH_SIZE];
        if (!extension || strcmp(known->extension, extension) == 0) {
            /* The likeliest mistake: the user's own file, named without its extension. */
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
