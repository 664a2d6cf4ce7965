/* The one way that text comes in. Whatever an editor saved (UTF-8, UTF-16 with a byte-order mark,
 * Windows-1252; any line ending), callers see Unicode characters with '\n' between lines, a plain
 * space for any other but the tab, and none of the marks that take no room. */
#ifndef PLATFORM_READER_H
#define PLATFORM_READER_H

#include "base/error.h"

enum { READER_END = -1, READER_MAX_BYTES = 256 << 20 };

typedef struct Reader {
    const char *path;
    int descriptor;
    int failure; /* errno of a failed read */
    bool at_end, after_return;
    const char *utf16; /* iconv's name for the file's byte order; NULL if it is not UTF-16 */
    void *converter;   /* from iconv_open, once it is needed */
    size_t next, end;  /* the unread part of `bytes` */
    char bytes[16384];
} Reader;

/* Reads in constant memory. "-" is standard input. `path` must outlive the reader. */
bool reader_open(Reader *reader, const char *path, Error *error);

/* The next character, or READER_END at the end and after a failed read. */
int32_t reader_next(Reader *reader);

/* Whether reading leaves this character as it is. */
bool reader_keeps(uint32_t character);

/* Like LOCATE, with words in place of the path "-". */
bool reader_locate(const Reader *reader, int line, Error *error);

/* False if a read had failed. */
bool reader_close(Reader *reader, Error *error);

/* A whole file as UTF-8, which the caller frees. Refuses binary, RTF, PDF and oversized files. */
char *read_text_file(const char *path, Error *error);

#endif
