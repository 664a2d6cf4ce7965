/* Keeps the files of one command apart, so that no output takes the place of an input or of
 * another output, under whatever name or link. A clash is wrong usage. */
#ifndef CLI_NAMED_FILES_H
#define CLI_NAMED_FILES_H

#include "cli/options.h"

typedef enum FileUse {
    FILE_READ,     /* ignored if it is no file, but a bundled name or a font's family */
    FILE_WRITTEN,  /* "-" is standard output, which only one may take */
    FILE_RECORDED, /* a movie, which may be a folder of numbered pictures */
} FileUse;

typedef struct NamedFile {
    FileUse use;
    const char *role; /* an id for the message: N_("the rules"), "--stats" */
    const char *path; /* NULL if it was not given */
} NamedFile;

/* A `scenario`, which may be NULL, and the floor plan that it or its `settings` name count as
 * inputs too. Also refuses an output that is named like a file that people write, such as a .town.
 */
bool named_files_check(const NamedFile *files, size_t count, const char *scenario,
                       const Arguments *settings, Error *error);

#endif
