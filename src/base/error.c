#include "base/error.h"

#include <errno.h>
#include <string.h>

/* The reasons that users meet have ids of our own, so that they can be translated. */
static const char *reason_id(int number) {
    static const struct {
        int number;
        const char *id;
    } reasons[] = {
        {EACCES, N_("Permission denied")},       {EISDIR, N_("Is a directory")},
        {ENOTDIR, N_("Not a directory")},        {ENOENT, N_("No such file or directory")},
        {ENOSPC, N_("No space left on device")}, {EROFS, N_("Read-only file system")},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (reasons[i].number == number) {
            return reasons[i].id;
        }
    }
    return NULL;
}

/* The arguments may be parts of the error as it was. */
static PRINTF_LIKE(3, 0) void set(Error *error, ErrorKind kind, const char *id, va_list arguments) {
    Error fresh = {.kind = kind};
    message_append_list(&fresh.message, id, arguments);
    *error = fresh;
}

void error_set(Error *error, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    set(error, ERROR_INPUT, id, arguments);
    va_end(arguments);
}

void error_set_system(Error *error, int number, const char *id, ...) {
    va_list arguments;
    va_start(arguments, id);
    set(error, number == EINTR ? ERROR_INTERRUPTED : ERROR_SYSTEM, id, arguments);
    va_end(arguments);
    message_append(&error->message, ": %p",
                   reason_id(number) ? PHRASE(reason_id(number)) : MESSAGE("%s", strerror(number)));
}

void error_set_no_memory(Error *error) {
    error_set(error, "out of memory");
    error->kind = ERROR_NO_MEMORY;
}

void error_prefix(Error *error, const char *id, ...) {
    Message old = error->message;
    va_list arguments;
    va_start(arguments, id);
    set(error, error->kind, id, arguments);
    va_end(arguments);
    message_append(&error->message, "%p", &old);
}

void error_locate(Error *error, const char *file, int line) {
    message_locate(&error->message, file, (Location){MAX(line, 0), 0});
    error->located = true;
}
