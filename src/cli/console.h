/* What the person at the terminal reads: errors, notices and a progress line. They may quote files
 * and names from anyone, so whatever a terminal would take as a command is replaced. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/notes.h"
#include "platform/writer.h"

/* Standard error is English until it is given a translator. Standard output always is. */
void console_set_translator(Translator *translate);

/* A line on standard error. */
void console_print(const Message *message);

/* The same, after the program's name. An error that starts with its file goes without that name. */
void notice(const char *id, ...) PRINTF_LIKE(1, 2);
void notice_error(const Error *error);

/* A line for each, on standard error. */
void console_print_notes(const Notes *notes);

/* A line such as "Recorded in PATH". */
void notice_path(Writer *out, const char *words, const char *path);

/* A line on standard error that appears only on a terminal, and only for long work. */
typedef struct Progress {
    const char *unit; /* an id, such as N_("frames") */
    int64_t total;    /* 0 if not known */
    double started, shown_at;
    bool enabled, visible;
} Progress;

Progress progress_start(const char *unit, int64_t total);

/* Cheap enough to call for every frame. */
void progress_update(Progress *progress, int64_t done);

/* Wipes the line: call it before other output, and at the end. */
void progress_clear(Progress *progress);

#endif
