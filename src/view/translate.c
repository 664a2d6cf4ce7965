#include "view/translate.h"

#include "base/bundle.h"
#include "base/text.h"
#include "view/phrasebook.h"

#include <ctype.h>
#include <string.h>

static const char *const codes[LANGUAGES] = {"en", "de"};

static Phrasebook book;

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
    for (size_t i = 0; i < locale_file_count; i++) {
        if (strcmp(locale_files[i].name, codes[language]) == 0) {
            char name[32];
            text_format(name, sizeof name, "assets/locale/%s.po", codes[language]);
            return phrasebook_read(&book, name, locale_files[i].text, error);
        }
    }
    return true;
}

const char *tr(const char *english) {
    const char *translation = phrasebook_find(&book, "", english);
    return translation ? translation : english;
}

const char *tr_data(const char *text) {
    const char *translation = phrasebook_find(&book, "data", text);
    return translation ? translation : text;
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
