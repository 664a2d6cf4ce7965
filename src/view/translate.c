#include "view/translate.h"

#include "base/buffer.h"
#include "base/bundle.h"
#include "base/text.h"
#include "view/phrasebook.h"

#include <ctype.h>
#include <string.h>

static const char *const codes[LANGUAGES] = {"en", "de"};

static Phrasebook book;

static bool says_tap;
static TextArray tap_texts; /* all that were reworded, since a translation has to last */

/* Of a name such as "de_AT.UTF-8"; LANGUAGES for one that we do not speak. */
static Language language_named(const char *name) {
    size_t length = strcspn(name, "_-.@:");
    Language language = 0;
    while (language < LANGUAGES &&
           (length != strlen(codes[language]) || strncmp(name, codes[language], length) != 0)) {
        language++;
    }
    return language;
}

static const char *variable_or(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

Language language_of_environment(void) {
    const char *locale = variable_or("LC_ALL", variable_or("LC_MESSAGES", variable_or("LANG", "")));
    if (strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0) {
        return LANGUAGE_ENGLISH;
    }
    for (const char *wish = variable_or("LANGUAGE", ""); *wish; wish += *wish == ':') {
        if (language_named(wish) != LANGUAGES) {
            return language_named(wish);
        }
        wish += strcspn(wish, ":");
    }
    return language_named(locale) == LANGUAGES ? LANGUAGE_ENGLISH : language_named(locale);
}

bool language_choose(Language language, Error *error) {
    phrasebook_free(&book);
    texts_free(&tap_texts);
    for (size_t i = 0; i < locale_file_count; i++) {
        if (strcmp(locale_files[i].name, codes[language]) == 0) {
            char name[32];
            text_format(name, sizeof name, "assets/locale/%s.po", codes[language]);
            return phrasebook_read(&book, name, locale_files[i].text, error);
        }
    }
    return true;
}

void language_say_tap(bool tap) {
    if (says_tap != tap) { /* jobs may be reading it */
        says_tap = tap;
    }
}

static const char *look_up(const char *context, const char *english) {
    const char *translation = phrasebook_find(&book, context, english);
    return translation ? translation : english;
}

/* A copy that lasts. NULL if memory has run out. */
static const char *keep_text(const char *text) {
    size_t i = 0;
    while (i < tap_texts.count && strcmp(tap_texts.items[i], text) != 0) {
        i++;
    }
    return i < tap_texts.count || texts_add(&tap_texts, text, &(Error){0}) ? tap_texts.items[i]
                                                                           : NULL;
}

/* Swaps one stem for another, in their translations, wherever it stands in a word. */
static const char *reword(const char *text, const char *from, const char *to) {
    from = look_up("", from);
    if (!strstr(text, from)) {
        return text;
    }
    Buffer out = {0};
    const char *rest = text;
    for (const char *found; (found = strstr(rest, from)); rest = found + strlen(from)) {
        buffer_print(&out, "%.*s%s", (int)(found - rest), rest, look_up("", to));
    }
    buffer_print(&out, "%s", rest);
    const char *kept = out.failed ? NULL : keep_text(buffer_text(&out));
    buffer_free(&out);
    return kept ? kept : text;
}

const char *tr(const char *english) {
    const char *text = look_up("", english);
    if (says_tap) {
        /* TRANSLATORS: stems, which are swapped wherever they stand in a word. */
        text = reword(reword(text, N_("Click"), N_("Tap")), N_("click"), N_("tap"));
    }
    return text;
}

const char *tr_data(const char *text) {
    return look_up("data", text);
}

char *tr_decimals(char *text) {
    for (char *point = strchr(text, '.'); point; point = strchr(point + 1, '.')) {
        if (point > text && isdigit((unsigned char)point[-1]) && isdigit((unsigned char)point[1])) {
            /* TRANSLATORS: the decimal mark, one ASCII character. */
            *point = *tr(".");
        }
    }
    return text;
}

char *tr_format_list(char *out, size_t size, const char *format, va_list arguments) {
    text_format_list(out, size, format, arguments);
    return blanks_have_decimal(format) ? tr_decimals(out) : out;
}

char *tr_format(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tr_format_list(out, size, format, arguments);
    va_end(arguments);
    return out;
}
