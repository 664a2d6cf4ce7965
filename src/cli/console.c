#include "cli/console.h"

#include "base/text.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <inttypes.h>

static const double SECONDS_BETWEEN_UPDATES = 0.5;

static Translator *translator;

void console_set_translator(Translator *translate) {
    translator = translate;
}

static bool print_between(const char *before, const Message *message, const char *after) {
    char text[MESSAGE_SIZE];
    text_make_printable(message_print(message, translator, text));
    return fprintf(stderr, "%s%s%s", before, text, after) > 0;
}

/* If even standard error cannot be written, the exit status is all that is left. */
void console_print(const Message *message) {
    (void)print_between("", message, "\n");
}

void notice(const char *id, ...) {
    Error note = {0};
    va_list arguments;
    va_start(arguments, id);
    message_append_list(&note.message, id, arguments);
    va_end(arguments);
    notice_error(&note);
}

void notice_error(const Error *error) {
    (void)print_between(error->located ? "" : "gridtown: ", &error->message, "\n");
}

void console_print_notes(const Notes *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        console_print(MESSAGE("note: %p", &notes->items[i]));
    }
}

void notice_path(Writer *out, const char *words, const char *path) {
    char shown[PATH_SIZE];
    text_make_printable(text_format(shown, sizeof shown, "%s", path));
    writer_print(out, "%s %s\n", words, shown);
}

Progress progress_start(const char *unit, int64_t total) {
    double now = monotonic_seconds();
    return (Progress){unit, total, now, now, .enabled = standard_error_is_terminal()};
}

void progress_update(Progress *progress, int64_t done) {
    if (!progress->enabled || done <= 0) {
        return;
    }
    double now = monotonic_seconds();
    if (now - progress->shown_at < SECONDS_BETWEEN_UPDATES) {
        return;
    }
    Message line = {0};
    if (progress->total > 0) {
        double share = (double)done / (double)progress->total;
        message_append(&line, "%" PRId64 " of %" PRId64 " %p (%.0f%%), %.0f s left", done,
                       progress->total, PHRASE(progress->unit), 100 * share,
                       (now - progress->started) * (1 - share) / share);
    } else {
        message_append(&line, "%" PRId64 " %p", done, PHRASE(progress->unit));
    }
    progress->shown_at = now;
    progress->enabled = progress->visible = print_between("\r", &line, "\033[K");
}

void progress_clear(Progress *progress) {
    if (progress->visible) {
        progress->enabled = fputs("\r\033[K", stderr) != EOF;
        progress->visible = false;
    }
}
