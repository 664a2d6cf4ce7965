/* A movie as a folder of 000000.png, 000001.png and so on. */
#include "base/buffer.h"
#include "base/text.h"
#include "output/image.h"
#include "output/movie/kind.h"
#include "platform/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_DIGITS = 6 };

typedef struct PngFolder {
    const char *path;
    Buffer name;
    int64_t pictures;
    bool is_new, complete;
} PngFolder;

bool is_picture_name(const char *name) {
    size_t digits = strspn(name, "0123456789");
    return digits >= NAME_DIGITS && strcmp(name + digits, ".png") == 0;
}

static bool check_unused(const char *path, Error *error) {
    char *names = folder_check_writable(path, error) ? folder_list(path, error) : NULL;
    if (!names) {
        return false;
    }
    bool used = false;
    char *cursor = names;
    for (const char *name; !used && (name = text_split(&cursor, '/'));) {
        used = is_picture_name(name);
    }
    free(names);
    return !used || FAIL_AT(error, path, 0,
                            "holds the pictures of an earlier recording; "
                            "remove them, or name another folder");
}

static bool open_folder(void *state, const MoviePlan *plan, Error *error) {
    PngFolder *folder = state;
    folder->path = plan->path;
    folder->is_new = !path_exists(plan->path);
    return make_folder(plan->path, error) && check_unused(plan->path, error);
}

/* NULL when memory runs out. */
static const char *picture_path(PngFolder *folder, int64_t number) {
    buffer_truncate(&folder->name, 0);
    buffer_print(&folder->name, "%s/%0*" PRId64 ".png", folder->path, NAME_DIGITS, number);
    return folder->name.failed ? NULL : folder->name.data;
}

static bool add_picture(void *state, Image image, Error *error) {
    PngFolder *folder = state;
    const char *path = picture_path(folder, folder->pictures);
    bool ok = path ? png_save(path, image, error) : FAIL_NO_MEMORY(error);
    folder->pictures += ok;
    return ok;
}

static bool complete_folder(void *state, Error *error) {
    (void)error;
    ((PngFolder *)state)->complete = true;
    return true;
}

static void release_folder(void *state) {
    PngFolder *folder = state;
    for (int64_t number = 0; !folder->complete && number < folder->pictures; number++) {
        const char *path = picture_path(folder, number);
        if (path) {
            (void)remove(path);
        }
    }
    if (!folder->complete && folder->is_new) {
        folder_remove_if_empty(folder->path);
    }
    buffer_free(&folder->name);
}

const MovieKind folder_movie = {sizeof(PngFolder), open_folder, add_picture, complete_folder,
                                release_folder};
