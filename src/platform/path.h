/* Questions about the names of files. */
#ifndef PLATFORM_PATH_H
#define PLATFORM_PATH_H

#include "base/common.h"

/* The part of `path` after its folder. */
const char *path_name(const char *path);

/* Not a folder, a pipe or a device, and not missing. Links are followed. */
bool path_is_plain_file(const char *path);

/* Whether two paths name one file. Neither it nor its folders need to exist yet. */
bool path_same(const char *a, const char *b);

/* Whether `path` lies directly in `folder`, in the same sense. */
bool path_is_in(const char *path, const char *folder);

#endif
