/* Keeps the files of one command apart, so that no output takes the place of an input or of
 * another output, under whatever name or link. A clash is wrong usage. */
#ifndef CLI_NAMED_FILES_H
#define CLI_NAMED_FILES_H

#include "cli/options.h"

typedef enum FileUse {
    FILE_READ,     /* a bundled name or a font's family, which is no file, is passed over */
    FILE_WRITTEN,  /* "-" is standard output, which only one may take */
    FILE_RECORDED, /* a movie, which may be a folder of numbered pictures */
} FileUse;

typedef struct NamedFile {
    FileUse use;
    const char *role; /* for the message: "the rules", "--stats" */
    const char *path; /* NULL if it was not given */
} NamedFile;

/* Also refuses an output that is named like a file that people write by hand, such as a .town. */
bool named_files_check(const NamedFile *files, size_t count, Error *error);

/* The same, with a scenario (or NULL) and the floor plan that it names among the inputs. */
bool named_files_check_with_scenario(const NamedFile *files, size_t count, const char *scenario,
                                     const Arguments *settings, Error *error);

#endif
