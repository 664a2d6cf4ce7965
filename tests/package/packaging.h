/* What the suites of this folder share. */
#ifndef PACKAGE_PACKAGING_H
#define PACKAGE_PACKAGING_H

#include "support/shell.h"

#include <stdio.h>

/* Begins a command line that runs make in `sources`. Make takes the program as built, and puts
 * archives into ./build. What the `make test` above it was told does not reach it. */
static inline const char *make_in(const char *sources) {
    return formatted("mkdir -p build && ln -sf \"$GRIDTOWN\" build/gridtown && "
                     "unset MAKEFLAGS MAKELEVEL PREFIX DESTDIR && "
                     "make -s -C \"%s\" BUILD=\"$PWD/build\" -o \"$PWD/build/gridtown\"",
                     sources);
}

/* The standard output of `make ARGUMENTS` in the project, which must succeed. */
static inline const char *make(const char *arguments) {
    return shell_output(formatted("%s %s", make_in("$GRIDTOWN_SOURCE"), arguments));
}

/* Returns whether the command `probe` fails, and then says that a test is skipped for it. */
static inline bool skipped_without(const char *what, const char *probe) {
    bool missing = shell(probe).status != 0;
    if (missing) {
        ck_assert_int_gt(fprintf(stderr, "Skipped a packaging test: it needs %s.\n", what), 0);
    }
    return missing;
}

static inline const char *version(void) {
    return shell_output("gridtown --version | cut -d ' ' -f 2 | tr -d '\\n'");
}

#endif
