/* What the fuzzers share. Each other C file in this folder is one of them. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "base/error.h"

/* libFuzzer calls this with each input. It returns 0. */
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the input to a file of this name, in a temporary folder that holds nothing else. The file
 * and the returned path last until the next call. */
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);

/* Reports a broken promise as a find. */
void fuzz_require(bool holds, const char *promise);
void fuzz_require_ok(bool ok, const Error *error);

#endif
