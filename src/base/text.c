#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const char blanks[] = " \t";

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void drop_broken_ending(char *text, size_t length) {
    size_t start = length - 1;
    while (start > 0 && is_continuation(text[start])) {
        start--;
    }
    const char *last = text + start;
    if (utf8_next(&last) == UTF8_INVALID) {
        text[start] = '\0';
    }
}

char *text_format_list(char *out, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(out, size, format, arguments);
    if (length < 0) {
        out[0] = '\0';
    } else if ((size_t)length >= size && size > 1) {
        drop_broken_ending(out, size - 1);
    }
    return out;
}

char *text_format(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(out, size, format, arguments);
    va_end(arguments);
    return out;
}

char *text_copy(const char *text, Error *error) {
    char *copy = strdup(text);
    if (!copy) {
        error_set_no_memory(error);
    }
    return copy;
}

bool texts_add(TextArray *texts, const char *text, Error *error) {
    char *copy = strdup(text);
    if (!copy || !ARRAY_PUSH(texts, copy)) {
        free(copy);
        return FAIL_NO_MEMORY(error);
    }
    return true;
}

void texts_free(TextArray *texts) {
    for (size_t i = 0; i < texts->count; i++) {
        free(texts->items[i]);
    }
    ARRAY_FREE(texts);
}

char text_lower(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

bool text_same(const char *a, const char *b) {
    while (*a && text_lower(*a) == text_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int text_order(const char *a, const char *b) {
    for (;; a++, b++) {
        size_t digits_a = strspn(a, "0123456789");
        size_t digits_b = strspn(b, "0123456789");
        if (digits_a > 0 && digits_b > 0 && digits_a != digits_b) {
            return digits_a < digits_b ? -1 : 1;
        }
        if (!*a || text_lower(*a) != text_lower(*b)) {
            return (unsigned char)text_lower(*a) - (unsigned char)text_lower(*b);
        }
    }
}

bool text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && text_same(text + length - strlen(ending), ending);
}

const char *text_next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

char *text_replace(char *text, char from, char to) {
    for (char *at = text; (at = strchr(at, from)); at++) {
        *at = to;
    }
    return text;
}

char *text_trim(char *text) {
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length > 0 && strchr(blanks, text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

static char *cut_at(char **cursor, char *end) {
    char *start = *cursor;
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return start;
}

char *text_split(char **cursor, char separator) {
    const char separators[] = {separator, '\0'};
    return **cursor ? cut_at(cursor, *cursor + strcspn(*cursor, separators)) : NULL;
}

char *text_word(char **cursor) {
    *cursor += strspn(*cursor, blanks);
    return cut_at(cursor, *cursor + strcspn(*cursor, blanks));
}

static bool skip_sign(const char **text) {
    bool negative = **text == '-';
    *text += negative || **text == '+';
    return negative;
}

bool text_to_integer(const char *text, int64_t *value) {
    bool negative = skip_sign(&text);
    /* Counted downward, because there is one more negative number than positive ones. */
    int64_t sum = 0;
    do {
        int digit = *text - '0';
        if (digit < 0 || digit > 9 || sum < (INT64_MIN + digit) / 10) {
            return false;
        }
        sum = sum * 10 - digit;
    } while (*++text);
    if (!negative && sum == INT64_MIN) {
        return false;
    }
    *value = negative ? sum : -sum;
    return true;
}

bool text_to_decimal(const char *text, double *value) {
    enum { MAX_DIGITS = 40 };
    bool negative = skip_sign(&text);
    bool in_fraction = false;
    int digits = 0;
    double sum = 0;
    double scale = 1;
    for (; *text; text++) {
        if ((*text == '.' || *text == ',') && !in_fraction) {
            in_fraction = true;
        } else if (*text >= '0' && *text <= '9' && ++digits <= MAX_DIGITS) {
            sum = sum * 10 + (*text - '0');
            scale *= in_fraction ? 10 : 1;
        } else {
            return false;
        }
    }
    *value = (negative ? -sum : sum) / scale;
    return digits > 0;
}

uint32_t utf8_next(const char **cursor) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = *cursor;
    uint32_t first = (unsigned char)bytes[0];
    *cursor += first != 0;
    if (first < 0x80) {
        return first;
    }
    if (first < 0xc0 || first > 0xf4) {
        return UTF8_INVALID;
    }
    int extra = 1 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t character = first & (0x3fU >> extra);
    for (int i = 1; i <= extra; i++) {
        if (!is_continuation(bytes[i])) {
            return UTF8_INVALID;
        }
        character = character << 6 | ((unsigned char)bytes[i] & 0x3fU);
    }
    bool surrogate = character >= 0xd800 && character < 0xe000;
    if (character < smallest[extra] || character > 0x10ffff || surrogate) {
        return UTF8_INVALID;
    }
    *cursor += extra;
    return character;
}

int utf8_length(const char *text) {
    int length = 0;
    while (utf8_next(&text)) {
        length++;
    }
    return length;
}

size_t utf8_encode(uint32_t character, char out[UTF8_SIZE]) {
    static const uint32_t first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = extra; i > 0; i--) {
        out[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    out[0] = (char)(first_bits[extra] | character);
    out[extra + 1] = '\0';
    return (size_t)extra + 1;
}

void text_make_printable(char *text) {
    const char *cursor = text;
    while (*cursor) {
        const char *start = cursor;
        uint32_t character = utf8_next(&cursor);
        bool control = (character < 0x20 && character != '\n' && character != '\t') ||
                       (character >= 0x7f && character < 0xa0);
        if (control || character == UTF8_INVALID) {
            *text++ = '?';
        } else {
            memmove(text, start, (size_t)(cursor - start));
            text += cursor - start;
        }
    }
    *text = '\0';
}

void text_make_one_line(char *text) {
    text_make_printable(text);
    while ((text = strpbrk(text, "\t\n"))) {
        *text = ' ';
    }
}
