/* The scenarios, dice games and bots that are built into the program. */
#ifndef BASE_BUNDLE_H
#define BASE_BUNDLE_H

#include "base/error.h"

typedef struct BundledFile {
    const char *name;      /* "town" */
    const char *extension; /* ".town" */
    const char *text;
} BundledFile;

/* Made from assets/ by tools/embed.sh. */
extern const BundledFile bundled_files[];
extern const size_t bundled_file_count;

/* The translations, which cannot be listed or opened by name. */
extern const BundledFile locale_files[];
extern const size_t locale_file_count;

/* The file called `name`, with or without its extension, or NULL. An `extension` of NULL allows
 * any kind of file. */
const BundledFile *bundle_find(const char *name, const char *extension);

#endif
