#include "base/notes.h"

#include <string.h>

bool notes_have(const Notes *notes, const Message *note) {
    const char *text = message_text(note);
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(message_text(&notes->items[i]), text) == 0) {
            return true;
        }
    }
    return false;
}

void notes_add(Notes *notes, const char *file, int line, const char *id, ...) {
    Message note = {0};
    va_list arguments;
    va_start(arguments, id);
    message_append_list(&note, id, arguments);
    va_end(arguments);
    if (file) {
        message_locate(&note, file, (Location){MAX(line, 0), 0});
    }
    notes_add_message(notes, &note);
}

void notes_add_message(Notes *notes, const Message *note) {
    if (notes_have(notes, note)) {
        return;
    }
    if (notes->count < MAX_NOTES) {
        notes->items[notes->count++] = *note;
    } else {
        notes->items[MAX_NOTES - 1] = *MESSAGE("there are more notes; mend those above first");
    }
}
