#include "platform/reader.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { INVISIBLE = READER_END - 1, INCOMPLETE = READER_END - 2 };

/* A read would go on waiting after Ctrl+C, but poll does not. */
static bool wait_for_input(const Reader *reader) {
    return poll(&(struct pollfd){.fd = reader->descriptor, .events = POLLIN}, 1, -1) > 0;
}

/* Has `wanted` bytes ready unless the file ends first, and returns how many are. */
static size_t fill(Reader *reader, size_t wanted) {
    while (reader->end - reader->next < wanted && !reader->at_end) {
        reader->end -= reader->next;
        memmove(reader->bytes, reader->bytes + reader->next, reader->end);
        reader->next = 0;
        size_t room = sizeof reader->bytes - 1 - reader->end;
        ssize_t got = wait_for_input(reader)
                          ? read(reader->descriptor, reader->bytes + reader->end, room)
                          : -1;
        reader->failure = got < 0 ? errno : 0;
        reader->at_end = got <= 0;
        reader->end += got > 0 ? (size_t)got : 0;
        reader->bytes[reader->end] = '\0';
    }
    return reader->end - reader->next;
}

static bool skip_byte_order_mark(Reader *reader, const char *mark) {
    size_t length = strlen(mark);
    bool found = fill(reader, 1) > 0 && reader->bytes[0] == mark[0] &&
                 fill(reader, length) >= length && memcmp(reader->bytes, mark, length) == 0;
    reader->next = found ? length : 0;
    return found;
}

/* Notepad adds ".txt" unasked, and file managers hide such endings. */
static bool refuse_missing(const char *path, Error *error) {
    static const char *const endings[] = {".txt", ".town", ".dice", ".run", ".script"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char longer[PATH_SIZE];
        if (path_is_plain_file(text_format(longer, sizeof longer, "%s%s", path, endings[i]))) {
            return FAIL_AT(error, path, 0,
                           "cannot be opened: there is no such file; did you mean '%s'?", longer);
        }
    }
    return FAIL_AT(error, path, 0, "cannot be opened: there is no such file");
}

bool reader_open(Reader *reader, const char *path, Error *error) {
    *reader = (Reader){.path = path, .descriptor = STDIN_FILENO};
    if (strcmp(path, "-") != 0) {
        reader->descriptor = open_interruptibly(path, O_RDONLY);
    }
    if (reader->descriptor < 0) {
        return errno == ENOENT ? refuse_missing(path, error)
                               : FAIL_ON_FILE(error, errno, path, "cannot be opened");
    }
    reader->utf16 = skip_byte_order_mark(reader, "\xff\xfe")   ? "UTF-16LE"
                    : skip_byte_order_mark(reader, "\xfe\xff") ? "UTF-16BE"
                                                               : NULL;
    return true;
}

/* The character that the next `length` bytes are in `encoding`, UTF8_INVALID, or INCOMPLETE. One
 * file needs only one encoding besides UTF-8, so the converter is kept. */
static int32_t convert(Reader *reader, const char *encoding, size_t length) {
    if (!reader->converter) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)converter == -1) {
            reader->failure = errno;
            reader->at_end = true;
            return READER_END;
        }
        reader->converter = converter;
    }
    char utf8[UTF8_SIZE] = "";
    char *from = reader->bytes + reader->next;
    char *to = utf8;
    size_t room = sizeof utf8 - 1;
    if (iconv(reader->converter, &from, &length, &to, &room) == (size_t)-1) {
        return errno == EINVAL ? INCOMPLETE : UTF8_INVALID;
    }
    return (int32_t)utf8_next(&(const char *){utf8});
}

static int32_t next_utf8(Reader *reader) {
    if (fill(reader, 1) == 0) {
        return READER_END;
    }
    unsigned char first = (unsigned char)reader->bytes[reader->next];
    if (first < 0x80) {
        reader->next++;
        return first;
    }
    fill(reader, first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4);
    const char *start = reader->bytes + reader->next;
    const char *cursor = start;
    int32_t character = (int32_t)utf8_next(&cursor);
    /* Accented Windows-1252 letters almost never happen to form valid UTF-8. */
    if (cursor == start + 1) {
        character = convert(reader, "WINDOWS-1252", 1);
    }
    reader->next += (size_t)(cursor - start);
    return character;
}

/* A character is one unit of two bytes, or a surrogate pair of four. */
static int32_t next_utf16(Reader *reader) {
    size_t length = fill(reader, 2);
    length = MIN(length, 2);
    int32_t character = length > 0 ? convert(reader, reader->utf16, length) : READER_END;
    if (character == INCOMPLETE && fill(reader, 4) >= 4) {
        character = convert(reader, reader->utf16, 4);
        length = character == UTF8_INVALID ? 2 : 4;
    }
    reader->next += length;
    return character == INCOMPLETE ? UTF8_INVALID : character;
}

/* What stands for a character that word processors and web pages leave behind. */
static int32_t make_plain(int32_t character) {
    switch (character) {
    case '\r':
    case 0x2028: /* line separator */
    case 0x2029: /* paragraph separator */
        return '\n';
    case 0xa0:   /* no-break space */
    case 0x202f: /* narrow no-break space */
    case 0x3000: /* wide space */
        return ' ';
    case 0xad:   /* soft hyphen */
    case 0x200b: /* zero-width space */
    case 0x2060: /* word joiner */
    case 0xfeff: /* byte-order mark, also where two files were joined */
        return INVISIBLE;
    default: /* typographic spaces, from the em space to the hair space */
        return character >= 0x2000 && character <= 0x200a ? ' ' : character;
    }
}

bool reader_keeps(uint32_t character) {
    return make_plain((int32_t)character) == (int32_t)character;
}

int32_t reader_next(Reader *reader) {
    int32_t plain;
    do {
        int32_t character = reader->utf16 ? next_utf16(reader) : next_utf8(reader);
        plain = character == '\n' && reader->after_return ? INVISIBLE : make_plain(character);
        reader->after_return = character == '\r';
    } while (plain == INVISIBLE);
    return plain;
}

bool reader_locate(const Reader *reader, int line, Error *error) {
    if (strcmp(reader->path, "-") != 0) {
        return LOCATE(error, reader->path, line);
    }
    error_prefix(error, "standard input%p: ", line > 0 ? MESSAGE(":%d", line) : &(Message){0});
    error->located = true;
    return false;
}

bool reader_close(Reader *reader, Error *error) {
    if (reader->descriptor != STDIN_FILENO && close(reader->descriptor) != 0 && !reader->failure) {
        reader->failure = errno;
    }
    if (reader->converter) {
        iconv_close(reader->converter);
    }
    return !reader->failure || FAIL_SYSTEM(error, reader->failure, "cannot be read") ||
           reader_locate(reader, 0, error);
}

static bool refuse_size(Error *error) {
    return FAIL(error, "is too large; the limit is %d MiB", READER_MAX_BYTES >> 20);
}

/* These two formats can do without the zero bytes that give other files away. */
static bool is_document(const char *text) {
    return strncmp(text, "{\\rtf", strlen("{\\rtf")) == 0 ||
           strncmp(text, "%PDF-", strlen("%PDF-")) == 0;
}

static bool read_all(Reader *reader, Buffer *text, Error *error) {
    struct stat status;
    if (fstat(reader->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size > READER_MAX_BYTES) {
        return refuse_size(error);
    }
    int32_t character = reader_next(reader);
    for (; character > 0 && text->length < READER_MAX_BYTES && !text->failed;
         character = reader_next(reader)) {
        char encoded[UTF8_SIZE];
        buffer_append(text, encoded, utf8_encode((uint32_t)character, encoded));
    }
    if (character == 0 || is_document(buffer_text(text))) {
        return FAIL(error, "is not a text file; save it as plain text (UTF-8)");
    }
    return text->failed ? FAIL_NO_MEMORY(error) : character == READER_END || refuse_size(error);
}

char *read_text_file(const char *path, Error *error) {
    Reader reader;
    if (!reader_open(&reader, path, error)) {
        return NULL;
    }
    Buffer text = {0};
    bool ok = read_all(&reader, &text, error) || reader_locate(&reader, 0, error);
    if (!reader_close(&reader, error) || !ok) {
        buffer_free(&text);
        return NULL;
    }
    return buffer_take(&text, error);
}
