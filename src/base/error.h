/* Errors as values. A function that can fail takes an Error last, and returns false (or NULL)
 * after filling it in. Only the front end puts it into a language and shows it. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/message.h"

typedef enum ErrorKind {
    ERROR_NONE,        /* of a zeroed Error */
    ERROR_INPUT,       /* a mistake in a file, an option or a command */
    ERROR_SYSTEM,      /* the operating system has refused */
    ERROR_INTERRUPTED, /* Ctrl+C has broken off a wait */
    ERROR_NO_MEMORY
} ErrorKind;

typedef struct Error {
    ErrorKind kind;
    Message message; /* what is wrong, and what would be right; no final period */
    bool located;    /* the message starts with the name of a file or a stream */
} Error;

/* An ERROR_INPUT. The ids here and below are those of base/message.h. */
void error_set(Error *error, const char *id, ...) PRINTF_LIKE(2, 3);

/* An ERROR_SYSTEM or ERROR_INTERRUPTED: the message, a colon, and what the errno `number` means. */
void error_set_system(Error *error, int number, const char *id, ...) PRINTF_LIKE(3, 4);
void error_set_no_memory(Error *error);

/* These put words in front of the message, and keep the kind. */
void error_prefix(Error *error, const char *id, ...) PRINTF_LIKE(2, 3);
void error_locate(Error *error, const char *file, int line);

/* The line that the message starts with, or 0. */
static inline int error_line(const Error *error) {
    return error->message.location.line;
}

/* Each fills in the error and is false, for `return FAIL(error, "...");`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_AT(error, file, line, ...) (error_set(error, __VA_ARGS__), LOCATE(error, file, line))
#define FAIL_SYSTEM(error, number, ...) (error_set_system(error, number, __VA_ARGS__), false)
#define FAIL_ON_FILE(error, number, file, ...)                                                     \
    (error_set_system(error, number, __VA_ARGS__), LOCATE(error, file, 0))
#define FAIL_NO_MEMORY(error) (error_set_no_memory(error), false)
#define LOCATE(error, file, line) (error_locate(error, file, line), false)

/* The English text, which lasts to the end of the caller's block. */
#define error_text(error) message_text(&(error)->message)

#endif
