/* Errors as values. A function that can fail takes an Error last, and returns false (or NULL)
 * after filling it in. Only the front end shows the message. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/common.h"

typedef struct Error {
    char message[1024]; /* what is wrong, and what would be right; no final period */
    bool located;       /* the message starts with "file:line: " */
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts text in front of the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "file:line: " in front of the message, or "file: " for line 0. */
void error_locate(Error *error, const char *file, int line);

void error_set_no_memory(Error *error);
bool error_is_no_memory(const Error *error);

/* Each fills in the error and is false, for `return FAIL(error, "...");`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_AT(error, file, line, ...) (error_set(error, __VA_ARGS__), LOCATE(error, file, line))
#define FAIL_NO_MEMORY(error) (error_set_no_memory(error), false)
#define LOCATE(error, file, line) (error_locate(error, file, line), false)

#endif
