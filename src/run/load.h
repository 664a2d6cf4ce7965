/* Opens a scenario or dice game by the name that the user gave. */
#ifndef RUN_LOAD_H
#define RUN_LOAD_H

#include "base/error.h"

/* The text of the file at the path `name`, or else of the bundled one. An `extension` of NULL
 * allows any kind of bundled file. The caller frees it. */
char *bundle_load(const char *name, const char *extension, Error *error);

#endif
