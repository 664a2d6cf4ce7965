/* Words for the user that are not yet in a language: an id and its arguments. As with gettext, the
 * id is the English printf format. It is kept by its address, so it has to be a literal. A star
 * can stand only in %.*s and %.*f.
 *
 * What %s takes is shown as it is: a name, a path, the user's own text. Words that need translating
 * are a message of their own, which %p takes:
 *
 *     MESSAGE("unknown key '%s'; %p", key, MESSAGE("did you mean '%s'?", nearest))
 */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include "base/common.h"

#include <stdarg.h>

/* A longer text is cut short. */
enum { MESSAGE_SIZE = 1024, MAX_MESSAGE_PARTS = 96 };

typedef enum PartKind { PART_END, PART_ID, PART_TEXT, PART_DECIMAL } PartKind;

typedef struct MessagePart {
    PartKind kind;
    uint32_t text;  /* where an argument starts in `texts` */
    const char *id; /* of a PART_ID */
} MessagePart;

/* The place in a file that a message is about. Both count from 1, and are 0 if not known.
 * Columns count characters. */
typedef struct Location {
    int line, column;
} Location;

/* Zeroed, it is empty. It owns no memory, and can be copied. */
typedef struct Message {
    /* Each id is followed by its arguments. A message among them runs up to a PART_END. */
    MessagePart parts[MAX_MESSAGE_PARTS];
    char texts[MESSAGE_SIZE + MAX_MESSAGE_PARTS];
    size_t count, used;
    Location location;
    size_t location_parts; /* the first so many only spell it out */
} Message;

/* Adds to the end, and returns `message`, which must not be among the arguments. */
Message *message_append(Message *message, const char *id, ...) PRINTF_LIKE(2, 3);
Message *message_append_list(Message *message, const char *id, va_list arguments) PRINTF_LIKE(2, 0);

/* Puts "file:line: column N: " in front, without the numbers that are not known. */
void message_locate(Message *message, const char *file, Location location);

/* Takes those words off again, for whoever shows the place in another way. */
Location message_take_location(Message *message);

#define LOCATION_ID "%s:%d: " /* with which message_locate names a line */

/* Both last to the end of the caller's block. PHRASE is for an id from a table, without blanks. */
#define MESSAGE(...) message_append(&(Message){0}, __VA_ARGS__)
#define PHRASE(words) (&(Message){.parts = {{.kind = PART_ID, .id = (words)}}, .count = 1})

/* A part's id or argument; "" for a PART_END. */
const char *message_part_text(const Message *message, size_t part);

/* Gives an id's wording in some language, with the same conversions in the same order. */
typedef const char *Translator(const char *id);

/* Returns `out`. Without a translator the text is English. */
char *message_print(const Message *message, Translator *translate, char out[MESSAGE_SIZE]);

/* The English text, which lasts to the end of the caller's block. */
#define message_text(message) message_print(message, NULL, (char[MESSAGE_SIZE]){0})

/* Marks an id in a table for tools/locale/extract.sh. The name is gettext's custom. */
#define N_(english) english

#endif
