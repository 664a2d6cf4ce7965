/* A movie as a folder of 000000.png, 000001.png and so on. */
#include "base/buffer.h"
#include "output/movie/kind.h"
#include "output/png_file.h"
#include "platform/writer.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { NAME_DIGITS = 6 };

typedef struct Folder {
    const char *path;
    Buffer name;
    int64_t pictures;
    bool is_new, complete;
} Folder;

bool is_picture_name(const char *name) {
    size_t digits = strspn(name, "0123456789");
    return digits >= NAME_DIGITS && strcmp(name + digits, ".png") == 0;
}

static bool check_unused(const char *path, Error *error) {
    DIR *listing = access(path, W_OK) == 0 ? opendir(path) : NULL;
    if (!listing) {
        return FAIL_AT(error, path, 0, "cannot be written: %s", strerror(errno));
    }
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(listing);
    } while (entry && !is_picture_name(entry->d_name));
    int failure = errno;
    bool used = entry != NULL;
    if (closedir(listing) != 0 || failure) {
        return FAIL_AT(error, path, 0, "cannot be read: %s", strerror(failure ? failure : errno));
    }
    return !used || FAIL_AT(error, path, 0,
                            "holds the pictures of an earlier recording; "
                            "remove them, or name another folder");
}

static bool open_folder(void *state, const MoviePlan *plan, Error *error) {
    Folder *folder = state;
    folder->path = plan->path;
    folder->is_new = access(plan->path, F_OK) != 0;
    return make_folder(plan->path, error) && check_unused(plan->path, error);
}

/* NULL when memory runs out. */
static const char *picture_path(Folder *folder, int64_t number) {
    buffer_truncate(&folder->name, 0);
    buffer_print(&folder->name, "%s/%0*" PRId64 ".png", folder->path, NAME_DIGITS, number);
    return folder->name.failed ? NULL : folder->name.data;
}

static bool add_picture(void *state, Image image, Error *error) {
    Folder *folder = state;
    const char *path = picture_path(folder, folder->pictures);
    bool ok = path ? png_save(path, image, error) : FAIL_NO_MEMORY(error);
    folder->pictures += ok;
    return ok;
}

static bool complete_folder(void *state, Error *error) {
    (void)error;
    ((Folder *)state)->complete = true;
    return true;
}

static void release_folder(void *state) {
    Folder *folder = state;
    for (int64_t number = 0; !folder->complete && number < folder->pictures; number++) {
        const char *path = picture_path(folder, number);
        if (path) {
            unlink(path);
        }
    }
    if (!folder->complete && folder->is_new) {
        rmdir(folder->path);
    }
    buffer_free(&folder->name);
}

const MovieKind folder_movie = {sizeof(Folder), open_folder, add_picture, complete_folder,
                                release_folder};
