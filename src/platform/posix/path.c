#include "platform/path.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Where a file is or will be: the last node that exists on the way, and the names after it. */
typedef struct Place {
    struct stat node;
    char rest[PATH_MAX];
} Place;

static bool find_place(const char *path, size_t length, Place *place) {
    char found[PATH_MAX];
    char copy[PATH_MAX];
    char *cursor = text_format(copy, sizeof copy, "%.*s", (int)length, path);
    text_format(found, sizeof found, "%s", path[0] == '/' ? "/" : ".");
    char *rest = place->rest;
    rest[0] = '\0';
    for (const char *name; (name = text_split(&cursor, '/'));) {
        if (!name[0] || strcmp(name, ".") == 0) {
            continue;
        }
        size_t end = strlen(found);
        text_format(found + end, sizeof found - end, "/%s", name);
        if (!rest[0] && stat(found, &place->node) == 0) {
            continue;
        }
        found[end] = '\0';
        if (rest[0] && strcmp(name, "..") == 0) {
            *strrchr(rest, '/') = '\0';
        } else {
            text_format(rest + strlen(rest), sizeof place->rest - strlen(rest), "/%s", name);
        }
    }
    return stat(found, &place->node) == 0;
}

static bool same_place(const char *a, size_t length_of_a, const char *b) {
    Place first;
    Place second;
    return find_place(a, length_of_a, &first) && find_place(b, strlen(b), &second) &&
           first.node.st_dev == second.node.st_dev && first.node.st_ino == second.node.st_ino &&
           strcmp(first.rest, second.rest) == 0;
}

bool path_same(const char *a, const char *b) {
    return same_place(a, strlen(a), b);
}

bool path_is_in(const char *path, const char *folder) {
    return same_place(path, (size_t)(path_name(path) - path), folder);
}
