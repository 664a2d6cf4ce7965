/* Small tools for UTF-8 strings. None depends on the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/array.h"
#include "base/error.h"

#include <stdarg.h>

/* Like snprintf, for text that may be cut short; never cuts inside a character. Returns `out`. */
char *text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
char *text_format_list(char *out, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* The caller frees it. NULL if memory runs out. */
char *text_copy(const char *text, Error *error);

/* It owns its texts. Zeroed, it is empty. */
typedef ARRAY(char *) TextArray;

/* Appends a copy. A failure leaves the array as it was. */
bool texts_add(TextArray *texts, const char *text, Error *error);
void texts_free(TextArray *texts);

/* These two ignore the case of A to Z. */
bool text_same(const char *a, const char *b);
bool text_ends_with(const char *text, const char *ending);

/* Like strcmp, but in the order that people expect of names: a2 before A10. */
int text_order(const char *a, const char *b);

char text_lower(char character);

/* These three cut the text up in place, and return a part of it. */
char *text_trim(char *text);
/* The text up to `separator`, moving *cursor past it. NULL when nothing is left. */
char *text_split(char **cursor, char separator);
/* The next run without blanks, moving *cursor past it. "" when nothing is left. */
char *text_word(char **cursor);

/* Where the following line starts, or else the text's end. */
const char *text_next_line(const char *line);

/* Puts `to` wherever `from` stands, and returns the text. */
char *text_replace(char *text, char from, char to);

/* All of `text` must be the number. A decimal has a point or a comma, and no exponent. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_decimal(const char *text, double *value);

enum { UTF8_SIZE = 5, UTF8_INVALID = 0xfffd };

/* The character at *cursor, moving past it; 0 at the end, UTF8_INVALID for a stray byte. */
uint32_t utf8_next(const char **cursor);
/* The number of characters. */
int utf8_length(const char *text);
/* Writes one character and a NUL, and returns the character's length. */
size_t utf8_encode(uint32_t character, char out[UTF8_SIZE]);

/* Replaces what a terminal would take as a command by '?'. Line ends and tabs stay. */
void text_make_printable(char *text);
/* The same, but those become spaces. */
void text_make_one_line(char *text);

/* Going through a file's text line by line, for readers that name the line of a mistake. Start with
 * {text}, which is cut up in place. */
typedef struct Lines {
    char *rest;
    int number; /* of the line that was returned last */
} Lines;

/* The next line that is not blank, trimmed; NULL at the end. */
static inline char *lines_next(Lines *lines) {
    for (char *line; (line = text_split(&lines->rest, '\n'));) {
        lines->number++;
        line = text_trim(line);
        if (*line) {
            return line;
        }
    }
    return NULL;
}

#endif
