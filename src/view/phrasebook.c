#include "view/phrasebook.h"

#include <inttypes.h>
#include <string.h>

/* A printf conversion such as %.1f, or a name in braces such as {stake}. */
typedef struct Blank {
    const char *start;
    size_t length;
} Blank;

/* The length of the blank that the text starts with, or 0. The % of "5% of" is a blank of length
 * 1, so that a translation cannot bring in a percent sign unnoticed. */
static size_t blank_length(const char *text) {
    if (*text == '%') {
        size_t length = 1 + strspn(text + 1, "+-#.*$'0123456789hljztL");
        return length + (text[length] && text[length] != ' ');
    }
    size_t name = *text == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_0123456789") : 0;
    return name && text[name + 1] == '}' ? name + 2 : 0;
}

/* The next blank that starts with `opener`, moving *cursor past it. Empty after the last. */
static Blank next_blank(const char **cursor, char opener) {
    while (**cursor && (**cursor != opener || !blank_length(*cursor))) {
        ++*cursor;
    }
    Blank blank = {*cursor, blank_length(*cursor)};
    *cursor += blank.length;
    return blank;
}

static bool same(Blank a, Blank b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool has_names_of(const char *text, const char *other) {
    for (Blank name; (name = next_blank(&other, '{')).length;) {
        const char *cursor = text;
        Blank found;
        do {
            found = next_blank(&cursor, '{');
        } while (found.length && !same(found, name));
        if (!found.length) {
            return false;
        }
    }
    return true;
}

bool blanks_agree(const char *english, const char *translation) {
    bool agree = has_names_of(english, translation) && has_names_of(translation, english);
    while (agree && (*english || *translation)) {
        agree = same(next_blank(&english, '%'), next_blank(&translation, '%'));
    }
    return agree;
}

bool blanks_have_decimal(const char *format) {
    for (Blank blank; (blank = next_blank(&format, '%')).length;) {
        if (strchr("fg", blank.start[blank.length - 1])) {
            return true;
        }
    }
    return false;
}

typedef struct PoReader {
    const char *next;
    char *out; /* strings only shrink when read, so room for the whole file is enough */
    int line;
    Error *error;
} PoReader;

static bool take(PoReader *reader, const char *word) {
    bool found = strncmp(reader->next, word, strlen(word)) == 0;
    reader->next += found ? strlen(word) : 0;
    return found;
}

static void skip_space(PoReader *reader) {
    for (; *reader->next && strchr(" \t\r\n", *reader->next); reader->next++) {
        reader->line += *reader->next == '\n' || (*reader->next == '\r' && reader->next[1] != '\n');
    }
}

/* Returns whether they flag the next entry as fuzzy, which means a guess. */
static bool skip_comments(PoReader *reader) {
    bool fuzzy = false;
    for (skip_space(reader); *reader->next == '#'; skip_space(reader)) {
        fuzzy = !take(reader, "#~") && (take(reader, "#, fuzzy") || fuzzy);
        reader->next += strcspn(reader->next, "\r\n");
    }
    return fuzzy;
}

static bool read_character(PoReader *reader) {
    /* The last is how gettext writes a conversion that differs from system to system. */
    static const char *const spellings[][2] = {
        {"\\n", "\n"}, {"\\t", "\t"}, {"\\\"", "\""}, {"\\\\", "\\"}, {"<PRId64>", PRId64}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (take(reader, spellings[i][0])) {
            reader->out = stpcpy(reader->out, spellings[i][1]);
            return true;
        }
    }
    if (*reader->next == '\\') {
        return FAIL(reader->error, "unknown escape; use \\n, \\t, \\\" or \\\\");
    }
    if (!*reader->next || strchr("\r\n", *reader->next)) {
        return FAIL(reader->error, "the text is not closed; end the line with \"");
    }
    *reader->out++ = *reader->next++;
    return true;
}

/* A keyword and the quoted pieces after it, joined. */
static bool read_field(PoReader *reader, const char *keyword, const char **text) {
    bool named = take(reader, keyword);
    skip_space(reader);
    if (!named || *reader->next != '"') {
        return FAIL(reader->error, "expected %s and a text in double quotes", keyword);
    }
    *text = reader->out;
    for (; take(reader, "\""); skip_space(reader)) {
        while (!take(reader, "\"")) {
            if (!read_character(reader)) {
                return false;
            }
        }
    }
    *reader->out++ = '\0';
    return true;
}

static bool read_entry(PoReader *reader, Phrasebook *book, bool fuzzy) {
    Phrase entry = {.context = ""};
    int first_line = reader->line;
    bool has_context = strncmp(reader->next, "msgctxt", strlen("msgctxt")) == 0;
    if ((has_context && !read_field(reader, "msgctxt", &entry.context)) ||
        !read_field(reader, "msgid", &entry.english) ||
        !read_field(reader, "msgstr", &entry.translation)) {
        return false;
    }
    if (fuzzy || !*entry.english || !*entry.translation) {
        return true;
    }
    if (!blanks_agree(entry.english, entry.translation)) {
        reader->line = first_line;
        return FAIL(reader->error, "the translation's blanks differ; keep each %%-conversion, in "
                                   "the same order, and each {name}");
    }
    return ARRAY_PUSH(&book->entries, entry) || FAIL_NO_MEMORY(reader->error);
}

static int compare_entries(const void *left, const void *right) {
    const Phrase *a = left;
    const Phrase *b = right;
    int order = strcmp(a->context, b->context);
    return order ? order : strcmp(a->english, b->english);
}

bool phrasebook_read(Phrasebook *book, const char *file, const char *text, Error *error) {
    book->strings = malloc(strlen(text) + 1);
    if (!book->strings) {
        return FAIL_NO_MEMORY(error);
    }
    PoReader reader = {text, book->strings, 1, error};
    take(&reader, "\xef\xbb\xbf"); /* a byte-order mark */
    for (bool fuzzy = skip_comments(&reader); *reader.next; fuzzy = skip_comments(&reader)) {
        if (!read_entry(&reader, book, fuzzy)) {
            phrasebook_free(book);
            return LOCATE(error, file, reader.line);
        }
    }
    if (book->entries.count > 0) {
        qsort(book->entries.items, book->entries.count, sizeof(Phrase), compare_entries);
    }
    return true;
}

const char *phrasebook_find(const Phrasebook *book, const char *context, const char *english) {
    if (book->entries.count == 0) {
        return NULL;
    }
    const Phrase *entry = bsearch(&(Phrase){context, english, NULL}, book->entries.items,
                                  book->entries.count, sizeof(Phrase), compare_entries);
    return entry ? entry->translation : NULL;
}

void phrasebook_free(Phrasebook *book) {
    ARRAY_FREE(&book->entries);
    free(book->strings);
    book->strings = NULL;
}
