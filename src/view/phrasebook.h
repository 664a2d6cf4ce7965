/* The translations of one .po file, in gettext's format but without plural forms. */
#ifndef VIEW_PHRASEBOOK_H
#define VIEW_PHRASEBOOK_H

#include "base/array.h"
#include "base/error.h"

typedef struct Phrase {
    const char *context; /* "" for none */
    const char *english, *translation;
} Phrase;

/* A zeroed one is empty. */
typedef struct Phrasebook {
    ARRAY(Phrase) entries; /* sorted */
    char *strings;         /* which the entries point into */
} Phrasebook;

/* Fills an empty phrasebook from UTF-8 text, or fails and leaves it empty. It leaves out the header
 * and what is untranslated or fuzzy, and refuses a translation with other blanks than its
 * original, so each one is safe as a format. */
bool phrasebook_read(Phrasebook *book, const char *file, const char *text, Error *error);

/* The translation, or NULL. */
const char *phrasebook_find(const Phrasebook *book, const char *context, const char *english);

void phrasebook_free(Phrasebook *book);

/* Whether both have the same printf conversions in the same order, and the same {names} in any. */
bool blanks_agree(const char *english, const char *translation);
bool blanks_have_decimal(const char *format);

#endif
