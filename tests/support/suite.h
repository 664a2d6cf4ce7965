/* Each test file is a program of its own and ends with TEST_SUITE. Every test runs in a fresh,
 * empty folder that is removed afterwards. */
#ifndef SUPPORT_SUITE_H
#define SUPPORT_SUITE_H

#include "base/error.h"

#include <check.h>
#include <string.h>

#define TEST_SUITE(name, ...)                                                                      \
    int main(void) {                                                                               \
        return suite_run(name, (const TTest *[]){__VA_ARGS__, NULL});                              \
    }

/* For a call that fills the Error called `error` when it fails. */
#define ASSERT_OK(call) ck_assert_msg(call, "%s failed: %s", #call, error_text(&error))

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "'%s' is not in '%.1500s'", part, text)

int suite_run(const char *name, const TTest *const *tests);

void write_bytes(const char *path, const void *bytes, size_t length);
void write_file(const char *path, const char *text);

/* The file's bytes and a NUL. `length` may be NULL. */
const char *read_file(const char *path, size_t *length);
bool file_exists(const char *path);

/* Takes memory from malloc and frees it when the test ends, as is done for all that the support
 * functions return. */
void *kept(void *memory);

/* Like sprintf, into kept memory. */
const char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
