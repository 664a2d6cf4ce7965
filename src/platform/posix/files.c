#include "platform/files.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* All zeros if there is no such file. */
static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_plain_file(const char *path) {
    return S_ISREG(status_of(path).st_mode);
}

bool path_is_folder(const char *path) {
    return S_ISDIR(status_of(path).st_mode);
}

bool path_is_device(const char *path) {
    return S_ISCHR(status_of(path).st_mode);
}

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* Where a file is or will be: the last part of its path that exists, and the names after that. */
typedef struct ResolvedPath {
    struct stat node;
    char rest[PATH_SIZE];
} ResolvedPath;

static bool resolve(const char *path, size_t length, ResolvedPath *resolved) {
    char found[PATH_SIZE];
    char copy[PATH_SIZE];
    char *cursor = text_format(copy, sizeof copy, "%.*s", (int)length, path);
    text_format(found, sizeof found, "%s", path[0] == '/' ? "/" : ".");
    char *rest = resolved->rest;
    rest[0] = '\0';
    for (const char *name; (name = text_split(&cursor, '/'));) {
        if (!name[0] || strcmp(name, ".") == 0) {
            continue;
        }
        size_t end = strlen(found);
        text_format(found + end, sizeof found - end, "/%s", name);
        if (!rest[0] && stat(found, &resolved->node) == 0) {
            continue;
        }
        found[end] = '\0';
        if (rest[0] && strcmp(name, "..") == 0) {
            *strrchr(rest, '/') = '\0';
        } else {
            text_format(rest + strlen(rest), sizeof resolved->rest - strlen(rest), "/%s", name);
        }
    }
    return stat(found, &resolved->node) == 0;
}

static bool resolve_alike(const char *a, size_t length_of_a, const char *b) {
    ResolvedPath first;
    ResolvedPath second;
    return resolve(a, length_of_a, &first) && resolve(b, strlen(b), &second) &&
           first.node.st_dev == second.node.st_dev && first.node.st_ino == second.node.st_ino &&
           strcmp(first.rest, second.rest) == 0;
}

bool path_same(const char *a, const char *b) {
    return resolve_alike(a, strlen(a), b);
}

bool path_is_in(const char *path, const char *folder) {
    return resolve_alike(path, (size_t)(path_name(path) - path), folder);
}

char *path_absolute(const char *path) {
    return realpath(path, NULL);
}

const char *home_folder(void) {
    return getenv("HOME");
}

int64_t file_size(const char *path) {
    struct stat file = status_of(path);
    return S_ISREG(file.st_mode) ? file.st_size : 0;
}

uint64_t file_stamp(const char *path) {
    struct stat file = status_of(path);
    const int64_t facts[] = {file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_size,
                             (int64_t)file.st_ino};
    return S_ISREG(file.st_mode) ? hash_bytes(0, (const char *)facts, sizeof facts) : 0;
}

bool file_create_new(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool folder_create_new(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool name_was_taken(void) {
    return errno == EEXIST;
}

bool make_folder(const char *path, Error *error) {
    char *partial = text_copy(path, error);
    if (!partial) {
        return false;
    }
    int failure = path[0] ? 0 : ENOENT;
    for (size_t end = 1; !failure && path[end - 1]; end++) {
        if (path[end] == '/' || path[end] == '\0') {
            struct stat status;
            partial[end] = '\0';
            if (stat(partial, &status) == 0) {
                failure = S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
            } else if (!folder_create_new(partial) && !name_was_taken()) {
                failure = errno;
            }
            partial[end] = path[end];
        }
    }
    free(partial);
    return !failure || FAIL_ON_FILE(error, failure, path, "cannot be made a folder");
}

bool folder_check_writable(const char *path, Error *error) {
    return access(path, W_OK) == 0 || FAIL_ON_FILE(error, errno, path, "cannot be written");
}

void folder_remove_if_empty(const char *path) {
    (void)rmdir(path);
}

char *folder_list(const char *path, Error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) {
        (void)FAIL_ON_FILE(error, errno, path, "cannot be read");
        return NULL;
    }
    Buffer names = {0};
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.') {
            buffer_print(&names, "%s/", entries[i]->d_name);
        }
        free(entries[i]);
    }
    free((void *)entries);
    return buffer_take(&names, error);
}
