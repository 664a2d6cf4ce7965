#include "cli/notice.h"

#include "base/text.h"

#include <limits.h>

void notice(const char *format, ...) {
    Error note = {0};
    va_list arguments;
    va_start(arguments, format);
    message_append_list(&note.message, format, arguments);
    va_end(arguments);
    notice_error(&note);
}

void notice_error(const Error *error) {
    char *text = error_text(error);
    text_make_printable(text);
    /* If even standard error cannot be written, the exit status is all that is left. */
    (void)fprintf(stderr, "%s%s\n", error->located ? "" : "gridtown: ", text);
}

void notice_path(Writer *out, const char *words, const char *path) {
    char shown[PATH_MAX];
    text_make_printable(text_format(shown, sizeof shown, "%s", path));
    writer_print(out, "%s %s\n", words, shown);
}
