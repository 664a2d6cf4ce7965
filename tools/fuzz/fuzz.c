#include "fuzz.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[1024];
static char path[2048];

void fuzz_require(bool holds, const char *promise) {
    if (!holds) {
        (void)fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

void fuzz_require_ok(bool ok, const Error *error) {
    fuzz_require(ok, ok ? "" : error_text(error));
}

static void clean_up(void) {
    unlink(path);
    rmdir(folder);
}

const char *fuzz_file(const char *name, const uint8_t *data, size_t size) {
    if (folder[0]) {
        unlink(path);
    } else {
        const char *parent = getenv("TMPDIR");
        text_format(folder, sizeof folder, "%s/gridtown-fuzz-XXXXXX", parent ? parent : "/tmp");
        fuzz_require(mkdtemp(folder) && atexit(clean_up) == 0, "there is a temporary folder");
    }
    FILE *file = fopen(text_format(path, sizeof path, "%s/%s", folder, name), "wb");
    bool written = file && fwrite(data, 1, size, file) == size;
    fuzz_require(file && fclose(file) == 0 && written, "the input can be written");
    return path;
}
