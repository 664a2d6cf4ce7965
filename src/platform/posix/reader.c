#include "platform/reader.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Has `wanted` bytes ready unless the file ends first, and returns how many are. */
static size_t fill(Reader *reader, size_t wanted) {
    while (reader->end - reader->next < wanted && !reader->drained) {
        reader->end -= reader->next;
        memmove(reader->bytes, reader->bytes + reader->next, reader->end);
        reader->next = 0;
        ssize_t got = read(reader->descriptor, reader->bytes + reader->end,
                           sizeof reader->bytes - 1 - reader->end);
        reader->failure = got < 0 ? errno : 0;
        reader->drained = got <= 0;
        reader->end += got > 0 ? (size_t)got : 0;
        reader->bytes[reader->end] = '\0';
    }
    return reader->end - reader->next;
}

static bool skip_mark(Reader *reader, const char *mark) {
    size_t length = strlen(mark);
    bool found = fill(reader, 1) > 0 && reader->bytes[0] == mark[0] &&
                 fill(reader, length) >= length && memcmp(reader->bytes, mark, length) == 0;
    reader->next = found ? length : 0;
    return found;
}

/* Notepad adds ".txt" unasked, and file managers hide such endings. */
static bool refuse_missing(const char *path, Error *error) {
    static const char *const endings[] = {".txt", ".town", ".dice", ".run"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char longer[PATH_MAX];
        if (path_is_plain_file(text_format(longer, sizeof longer, "%s%s", path, endings[i]))) {
            return FAIL_AT(error, path, 0,
                           "cannot be opened: there is no such file; did you mean '%s'?", longer);
        }
    }
    return FAIL_AT(error, path, 0, "cannot be opened: there is no such file");
}

static Encoding find_encoding(Reader *reader) {
    if (skip_mark(reader, "\xff\xfe")) {
        return ENCODING_UTF16_LITTLE;
    }
    return skip_mark(reader, "\xfe\xff") ? ENCODING_UTF16_BIG : ENCODING_UTF8;
}

bool reader_open(Reader *reader, const char *path, Error *error) {
    *reader = (Reader){.path = path, .descriptor = STDIN_FILENO};
    if (strcmp(path, "-") != 0) {
        reader->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    }
    if (reader->descriptor < 0) {
        return errno == ENOENT ? refuse_missing(path, error)
                               : FAIL_AT(error, path, 0, "cannot be opened: %s", strerror(errno));
    }
    reader->encoding = find_encoding(reader);
    return true;
}

static int32_t from_windows_1252(unsigned char byte) {
    static const uint16_t from_0x80[] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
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
    fill(reader, UTF8_SIZE - 1);
    const char *start = reader->bytes + reader->next;
    const char *cursor = start;
    uint32_t character = utf8_next(&cursor);
    reader->next += (size_t)(cursor - start);
    /* Accented Windows-1252 letters almost never happen to form valid UTF-8. */
    return cursor == start + 1 ? from_windows_1252(first) : (int32_t)character;
}

static int32_t peek_utf16(Reader *reader) {
    if (fill(reader, 2) < 2) {
        return READER_END;
    }
    const unsigned char *pair = (const unsigned char *)reader->bytes + reader->next;
    return reader->encoding == ENCODING_UTF16_BIG ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
}

static int32_t next_utf16(Reader *reader) {
    int32_t unit = peek_utf16(reader);
    if (unit == READER_END) {
        bool half_a_unit = reader->next < reader->end;
        reader->next = reader->end;
        return half_a_unit ? UTF8_INVALID : READER_END;
    }
    reader->next += 2;
    if (unit < 0xd800 || unit >= 0xe000) {
        return unit;
    }
    int32_t low = peek_utf16(reader);
    if (unit >= 0xdc00 || low < 0xdc00 || low >= 0xe000) {
        return UTF8_INVALID;
    }
    reader->next += 2;
    return 0x10000 + (unit - 0xd800) * 0x400 + (low - 0xdc00);
}

enum { INVISIBLE = -2 };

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
    default: /* the printer's spaces, from em to hair */
        return character >= 0x2000 && character <= 0x200a ? ' ' : character;
    }
}

bool reader_keeps(uint32_t character) {
    return make_plain((int32_t)character) == (int32_t)character;
}

int32_t reader_next(Reader *reader) {
    int32_t plain;
    do {
        int32_t character =
            reader->encoding == ENCODING_UTF8 ? next_utf8(reader) : next_utf16(reader);
        plain = character == '\n' && reader->after_return ? INVISIBLE : make_plain(character);
        reader->after_return = character == '\r';
    } while (plain == INVISIBLE);
    return plain;
}

bool reader_close(Reader *reader, Error *error) {
    if (reader->descriptor != STDIN_FILENO && close(reader->descriptor) != 0 && !reader->failure) {
        reader->failure = errno;
    }
    if (reader->failure) {
        return FAIL_AT(error, reader->path, 0, "cannot be read: %s", strerror(reader->failure));
    }
    return true;
}

static bool refuse_size(Error *error) {
    return FAIL(error, "is too large; the limit is %d MiB", READER_MAX_BYTES >> 20);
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
    if (character == 0 || strncmp(buffer_text(text), "{\\rtf", strlen("{\\rtf")) == 0) {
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
    bool ok = read_all(&reader, &text, error) || LOCATE(error, path, 0);
    if (!reader_close(&reader, error) || !ok) {
        buffer_free(&text);
        return NULL;
    }
    return buffer_take(&text, error);
}
