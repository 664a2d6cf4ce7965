/* Words for the person at the terminal. They may quote files and names from anyone, so whatever a
 * terminal would take as a command is replaced. */
#ifndef CLI_NOTICE_H
#define CLI_NOTICE_H

#include "platform/writer.h"

/* A line on standard error, after the program's name. */
void notice(const char *format, ...) PRINTF_LIKE(1, 2);

/* One that starts with its file and line goes without the program's name. */
void notice_error(const Error *error);

/* A line such as "Recorded in PATH". */
void notice_path(Writer *out, const char *words, const char *path);

#endif
