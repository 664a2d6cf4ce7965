#include "view/language/blanks.h"

#include "base/text.h"

#include <string.h>

enum { MAX_FILLINGS = 12 };

typedef struct Span {
    const char *start;
    size_t length;
} Span;

typedef struct Filling {
    Span blank, text;
} Filling;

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
static Span next_blank(const char **cursor, char opener) {
    while (**cursor && (**cursor != opener || !blank_length(*cursor))) {
        ++*cursor;
    }
    Span blank = {*cursor, blank_length(*cursor)};
    *cursor += blank.length;
    return blank;
}

static bool same(Span a, Span b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool is_omission(Span blank) {
    return same(blank, (Span){"%.0s", 4});
}

/* The blank of the original that one of a translation stands for. */
static Span original_of(Span blank) {
    return is_omission(blank) ? (Span){"%s", 2} : blank;
}

static bool has_names_of(const char *text, const char *other) {
    for (Span name; (name = next_blank(&other, '{')).length;) {
        const char *cursor = text;
        Span found;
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
        agree = same(next_blank(&english, '%'), original_of(next_blank(&translation, '%')));
    }
    return agree;
}

bool blanks_have_decimal(const char *format) {
    for (Span blank; (blank = next_blank(&format, '%')).length;) {
        if (strchr("fg", blank.start[blank.length - 1])) {
            return true;
        }
    }
    return false;
}

/* Like blank_length, but percent signs are mere text. */
static size_t fillable_length(const char *text) {
    size_t length = blank_length(text);
    return length && text[length - 1] != '%' ? length : 0;
}

/* Notes one filling for each blank, in at most `room` places. */
static bool match(const char *pattern, const char *text, Filling *fillings, size_t room) {
    for (; !fillable_length(pattern); pattern++, text++) {
        pattern += pattern[0] == '%' && pattern[1] == '%';
        if (*pattern != *text || !*text) {
            return *pattern == *text;
        }
    }
    Span blank = {pattern, fillable_length(pattern)};
    bool is_text = strchr("sc", pattern[blank.length - 1]) != NULL;
    size_t longest = is_text ? strlen(text) : strspn(text, "+-.0123456789");
    for (size_t length = !is_text; room > 0 && length <= longest; length++) {
        if (match(pattern + blank.length, text + length, fillings + 1, room - 1)) {
            *fillings = (Filling){blank, {text, length}};
            return true;
        }
    }
    return false;
}

/* A name can be used again; a conversion is used up. */
static Span take_filling(Filling *fillings, Span blank) {
    for (size_t i = 0; i < MAX_FILLINGS; i++) {
        if (same(fillings[i].blank, blank)) {
            fillings[i].blank.length = *blank.start == '%' ? 0 : blank.length;
            return fillings[i].text;
        }
    }
    return blank;
}

bool blanks_carry_over(const char *english, const char *filled, const char *translation, char *out,
                       size_t size) {
    Filling fillings[MAX_FILLINGS] = {0};
    if (!match(english, filled, fillings, MAX_FILLINGS)) {
        return false;
    }
    *out = '\0';
    for (size_t used = 0; *translation;) {
        Span part = {translation, fillable_length(translation)};
        if (part.length) {
            translation += part.length;
            Span filling = take_filling(fillings, original_of(part));
            part = (Span){filling.start, is_omission(part) ? 0 : filling.length};
        } else {
            part.length = 1 + strcspn(translation + 1, "%{");
            translation += part.length;
            if (part.length == 1 && *part.start == '%' && *translation == '%') {
                translation++;
            }
        }
        used += strlen(text_format(out + used, size - used, "%.*s", (int)part.length, part.start));
    }
    return true;
}
