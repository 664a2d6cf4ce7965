/* The one way that files go out. A file is written under a temporary name and takes its real one
 * only when it is complete, so a failure never damages what was there. The first failed write is
 * remembered: a caller writes freely and checks at writer_close, or sooner with writer_check. */
#ifndef PLATFORM_WRITER_H
#define PLATFORM_WRITER_H

#include "platform/files.h"

#include <stdio.h>

typedef struct Writer {
    FILE *stream; /* NULL while closed */
    char *path;
    char *temporary;  /* NULL for standard output, a pipe or a device */
    bool replaces;    /* a file of that name exists */
    bool is_standard; /* it is standard output, under whatever name */
    int failure;      /* errno of the first failed write */
} Writer;

/* Whether the path is "-". False for NULL. */
bool is_standard_output(const char *path);

/* "-" is standard output. After success, call writer_close or writer_discard. */
bool writer_open(Writer *writer, const char *path, Error *error);

void writer_bytes(Writer *writer, const void *bytes, size_t length);
void writer_print(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void writer_flush(Writer *writer);

/* False if a write has failed. It is no failure that Ctrl+C has also ended the reader of a pipe. */
bool writer_check(const Writer *writer, Error *error);

/* Completes the file, or removes it and fails if any write had. Both this and writer_discard do
 * nothing to a zeroed or closed writer. */
bool writer_close(Writer *writer, Error *error);
void writer_discard(Writer *writer);

#endif
