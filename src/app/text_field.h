/* One line of text that the user edits. */
#ifndef APP_TEXT_FIELD_H
#define APP_TEXT_FIELD_H

#include "base/buffer.h"
#include "view/ui.h"

/* Zeroed, it is empty and takes any text. Release it with buffer_free(&field->text). */
typedef struct TextField {
    Buffer text;
    size_t caret;        /* in bytes */
    bool selected;       /* all of it, so that typing replaces it */
    bool changed;        /* by the user, since it got the focus */
    const char *refused; /* characters that are dropped when typed or pasted, or NULL */
} TextField;

/* These are false when memory runs out or the text would be too long, and then change nothing. */
bool text_field_set(TextField *field, const char *text, Error *error);
bool text_field_insert(TextField *field, const char *text, Error *error);

/* Carries out the arrows, Home, End, Backspace and Delete, and ignores other keys. */
void text_field_edit(TextField *field, int key);

/* `hint` is shown while it is empty, and may be NULL. A click asks for `focus`. */
void text_field_draw(const TextField *field, Ui *ui, Rect rect, const char *hint, bool focused,
                     Action focus);

#endif
