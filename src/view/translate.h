/* Every text on the screen passes through here. The language is the one setting of the whole
 * process: choose it before drawing. It is English until then. */
#ifndef VIEW_TRANSLATE_H
#define VIEW_TRANSLATE_H

#include "base/error.h"
#include "base/message.h"

#include <stdarg.h>

/* In the order of LANGUAGE_CHOICES. Each but English has its assets/locale/CODE.po. */
typedef enum Language { LANGUAGE_ENGLISH, LANGUAGE_GERMAN, LANGUAGES } Language;
#define LANGUAGE_CHOICES "en|de"

/* What LANGUAGE, LC_ALL, LC_MESSAGES and LANG ask for, ranked as gettext ranks them. */
Language language_of_environment(void);

/* Ends the life of all earlier translations. After a failure the language is English. */
bool language_choose(Language language, Error *error);

/* For a user who points with a finger: from then on `tr` says "tap" for "click". */
void language_say_tap(bool tap);

/* Pass whole sentences, and formats before they are filled. Returns `english` itself if there is
 * no translation. */
const char *tr(const char *english) __attribute__((format_arg(1)));

/* A message from the core, such as an error's. The result lasts to the end of the caller's block.
 */
#define tr_message(message) message_print(message, tr, (char[MESSAGE_SIZE]){0})

/* For a title or a rule from a file, as it is written there. Returns `text` itself unless it is
 * word for word that of a bundled file. */
const char *tr_data(const char *text);

/* Gives each number in the text the language's decimal mark, and returns the text. */
char *tr_decimals(char *text);

/* Like text_format, but a format with %f or %g gets the language's decimal mark. */
char *tr_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
char *tr_format_list(char *out, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

#endif
