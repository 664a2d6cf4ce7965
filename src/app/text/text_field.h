/* Text that the user edits: one line in a field, or many in the source editor. Places in it are
 * counted in bytes, and always lie between two characters. */
#ifndef APP_TEXT_TEXT_FIELD_H
#define APP_TEXT_TEXT_FIELD_H

#include "base/array.h"
#include "base/buffer.h"
#include "view/ui.h"

enum { MAX_FIELD_BYTES = 200000, MAX_EDITOR_BYTES = 16 << 20, MAX_UNDO_STEPS = 1000 };

/* At `start` there are `length` bytes that have taken the place of `other`. Swapping the two undoes
 * the change, and swapping them again redoes it. */
typedef struct TextChange {
    size_t start, length;
    char *other;
} TextChange;

/* What a line does to the indentation. One such as `else` does both. */
enum { LINE_OPENS = 1, LINE_CLOSES = 2 };

/* What a field needs to have several lines. Zeroed, it is ready. */
typedef struct TextEditor {
    ARRAY(TextChange) changes; /* the oldest first */
    size_t done;               /* so many of them are in force; the others can be redone */
    bool in_word;              /* more typing may join the newest change */
    int kept_column;           /* that moving up and down aims at, plus 1; or 0 */
    int page_lines;            /* how far Page Down goes */
    bool dragging;             /* the pointer is selecting */
    uint64_t revision;         /* counts up whenever the text changes */
    unsigned (*nesting)(const char *line); /* its LINE_ flags; NULL for a text without blocks */
} TextEditor;

/* Zeroed, it is one empty line that takes any text. Release it with buffer_free(&field->text). */
typedef struct TextField {
    Buffer text;
    size_t caret, anchor;
    bool selected;       /* the text between those two; otherwise the anchor is 0 */
    bool changed;        /* by the user, since it got the focus */
    const char *refused; /* characters that are dropped when typed or pasted, or NULL */
    float slide;         /* how far the text is moved to the left */
    TextEditor *editor;  /* borrowed; NULL for a single line, which has no undo */
} TextField;

typedef struct TextRange {
    size_t start, end;
} TextRange;

/* text_field.c: the text, the selection and undo. Whatever changes the text is false when memory
 * runs out or the text would be too long, and then changes nothing. Control characters are dropped,
 * except that an editor keeps tabs, and line ends of any kind as '\n'. */

/* A field's caret goes to the end. An editor's stays with its text, and can undo the change. */
bool text_field_set(TextField *field, const char *text, Error *error);

/* Each leaves the caret behind the new text. The second replaces the selection. */
bool text_field_replace(TextField *field, TextRange range, const char *text, Error *error);
bool text_field_insert(TextField *field, const char *text, Error *error);

/* Without a selection it is empty, and at the caret. */
TextRange text_field_selection(const TextField *field);
void text_field_select(TextField *field, size_t anchor, size_t caret);
void text_field_select_all(TextField *field);

/* Each does nothing if there is no such step. */
bool text_field_undo(TextField *field, Error *error);
bool text_field_redo(TextField *field, Error *error);

/* Forgets all changes, and frees them. */
void text_editor_clear(TextEditor *editor);

/* The line around a place, without its '\n'; and the word, or the run of blanks or signs. */
TextRange text_line_at(const char *text, size_t place);
TextRange text_word_at(const char *text, size_t place);

/* One character on or back, as far as there is one. */
size_t text_after(const char *text, size_t place);
size_t text_before(const char *text, size_t place);

/* In an editor each character has a column, and a tab reaches to the next multiple of INDENT. */
enum { INDENT = 4 };
int column_after(int column, char first_byte);
int text_column(const char *text, size_t place);

/* The place nearest to a column, in the line that is `lines` below that of `place`, or above. */
size_t text_place(const char *text, size_t place, int lines, int column);

/* text_keys.c: what keys do. `modifiers` are those of an InputEvent. Other keys are ignored. */
bool text_field_press(TextField *field, int key, unsigned modifiers, Error *error);

/* As text_field_insert, but a line that comes to close a block steps back. */
bool text_field_type(TextField *field, const char *text, Error *error);

/* The indentation that the last words before a place call for in a line below them. */
int text_field_indent_below(const TextField *field, size_t place);

/* text_view.c: where the text is on the screen. */

/* The size of an editor's characters. */
#define TEXT_CELL ((Vec){8.2F, 19})

/* The place nearest to a point, in a field that was drawn as `control`. */
size_t text_field_place_at(TextField *field, Ui *ui, const Hotspot *control, Vec point);

/* For a single line. `hint` is shown while it is empty, and may be NULL. A click asks for `focus`,
 * unless the field has it. */
void text_field_draw(const TextField *field, Ui *ui, Rect rect, const char *hint, bool focused,
                     Action focus);

#endif
