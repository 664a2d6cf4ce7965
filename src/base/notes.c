#include "base/notes.h"

#include <string.h>

void notes_add(Notes *notes, const char *file, int line, const char *id, ...) {
    Message note = {0};
    if (file && line > 0) {
        message_append(&note, "%s:%d: ", file, line);
    } else if (file) {
        message_append(&note, "%s: ", file);
    }
    va_list arguments;
    va_start(arguments, id);
    message_append_list(&note, id, arguments);
    va_end(arguments);

    const char *text = message_text(&note);
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(message_text(&notes->items[i]), text) == 0) {
            return;
        }
    }
    if (notes->count < MAX_NOTES) {
        notes->items[notes->count++] = note;
    } else {
        notes->items[MAX_NOTES - 1] = *MESSAGE("there are more notes; mend those above first");
    }
}
