/* Files and folders by their paths. reader.h and writer.h deal with what is in a file. Links are
 * followed, except by path_is_link. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include "base/error.h"

enum { PATH_SIZE = 4096 };

/* The part of `path` after its folder. */
const char *path_name(const char *path);

bool path_exists(const char *path);
bool path_is_plain_file(const char *path); /* not a folder, a pipe or a device */
bool path_is_folder(const char *path);
bool path_is_device(const char *path); /* such as a terminal or /dev/null */
bool path_is_link(const char *path);

/* Whether two paths name one file. Neither it nor its folders need to exist yet. */
bool path_same(const char *a, const char *b);

/* Whether `path` lies directly in `folder`, in the same sense. */
bool path_is_in(const char *path, const char *folder);

/* The path from the root, without links, which the caller frees. NULL if there is no such file. */
char *path_absolute(const char *path);

/* What ~ stands for, or NULL. */
const char *home_folder(void);

/* In bytes. 0 for all but a plain file. */
int64_t file_size(const char *path);

/* A number that changes when the file is written or replaced. 0 for all but a plain file. */
uint64_t file_stamp(const char *path);

/* Each takes a name that is still free, which only one of several programs can do. After a failure
 * errno says why, and name_was_taken whether another name is worth a try. */
bool file_create_new(const char *path);
bool folder_create_new(const char *path);
bool name_was_taken(void);

/* Makes a folder and its missing parents. One that exists is fine. */
bool make_folder(const char *path, Error *error);
bool folder_check_writable(const char *path, Error *error);
void folder_remove_if_empty(const char *path);

/* The sorted names in a folder, without the hidden ones. Each ends with '/', which no name can
 * contain, so text_split takes them apart. The caller frees the text. */
char *folder_list(const char *path, Error *error);

#endif
