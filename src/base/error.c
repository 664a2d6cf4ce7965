#include "base/error.h"

#include "base/text.h"

static const char no_memory[] = "out of memory";

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->located = false;
}

void error_prefix(Error *error, const char *format, ...) {
    Error old = *error;
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_set(error, "%s%s", prefix, old.message);
}

void error_locate(Error *error, const char *file, int line) {
    if (line > 0) {
        error_prefix(error, "%s:%d: ", file, line);
    } else {
        error_prefix(error, "%s: ", file);
    }
    error->located = true;
}

void error_set_no_memory(Error *error) {
    error_set(error, "%s", no_memory);
}

bool error_is_no_memory(const Error *error) {
    return text_ends_with(error->message, no_memory);
}
