#include "base/location.h"

#include "base/text.h"

#include <string.h>

static bool has_id(const MessagePart *part, const char *id) {
    return part->kind == PART_ID && strcmp(part->id, id) == 0;
}

static int number_in(const Message *message, const MessagePart *argument) {
    int64_t number = 0;
    return text_to_integer(message->texts + argument->text, &number) ? (int)number : 0;
}

/* A message is its ids, each followed by its arguments. These ids are those of error_locate,
 * notes_add and program_locate, and "%p" wraps the words that they were put before. */
Location location_take(Message *message) {
    Location location = {0};
    const MessagePart *part = message->parts;
    for (;; part++) {
        if (has_id(part, "%s:%d: ")) {
            location.line = number_in(message, part += 2);
        } else if (has_id(part, "column %d: ")) {
            location.column = number_in(message, ++part);
        } else if (has_id(part, "%s: ") && part == message->parts) {
            part++;
        } else if (!has_id(part, "%p")) {
            break;
        }
    }
    message->count -= (size_t)(part - message->parts);
    memmove(message->parts, part, (message->count + 1) * sizeof *part);
    return location;
}
