/* The text, the selection and undo. */
#include "app/text/text_field.h"

#include <ctype.h>
#include <string.h>

/* In UTF-8 every byte of a character but its first is 10xxxxxx. */
static bool is_inside_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

size_t text_after(const char *text, size_t place) {
    while (text[place] && is_inside_character(text[++place])) {
    }
    return place;
}

size_t text_before(const char *text, size_t place) {
    while (place > 0 && is_inside_character(text[--place])) {
    }
    return place;
}

TextRange text_line_at(const char *text, size_t place) {
    TextRange line = {place, place + strcspn(text + place, "\n")};
    while (line.start > 0 && text[line.start - 1] != '\n') {
        line.start--;
    }
    return line;
}

typedef enum CharacterClass { CLASS_END, CLASS_BLANK, CLASS_LETTER, CLASS_SIGN } CharacterClass;

/* Whatever is beyond ASCII counts as a letter. */
static CharacterClass class_of(char character) {
    unsigned char byte = (unsigned char)character;
    if (byte > 127 || isalnum(byte) || byte == '_') {
        return CLASS_LETTER;
    }
    return byte == ' ' || byte == '\t' ? CLASS_BLANK : byte < ' ' ? CLASS_END : CLASS_SIGN;
}

TextRange text_word_at(const char *text, size_t place) {
    CharacterClass class = class_of(text[place]);
    TextRange word = {place, place};
    while (class != CLASS_END && word.start > 0 && class_of(text[word.start - 1]) == class) {
        word.start--;
    }
    while (class != CLASS_END && class_of(text[word.end]) == class) {
        word.end++;
    }
    return word;
}

int column_after(int column, char first_byte) {
    return first_byte == '\t' ? (column / INDENT + 1) * INDENT : column + 1;
}

int text_column(const char *text, size_t place) {
    int column = 0;
    for (size_t at = text_line_at(text, place).start; at < place; at = text_after(text, at)) {
        column = column_after(column, text[at]);
    }
    return column;
}

size_t text_place(const char *text, size_t place, int lines, int column) {
    TextRange line = text_line_at(text, place);
    for (; lines > 0 && text[line.end]; lines--) {
        line = text_line_at(text, line.end + 1);
    }
    for (; lines < 0 && line.start > 0; lines++) {
        line = text_line_at(text, line.start - 1);
    }
    place = line.start;
    for (int reached = 0; place < line.end && reached < column; place = text_after(text, place)) {
        reached = column_after(reached, text[place]);
    }
    return place;
}

TextRange text_field_selection(const TextField *field) {
    size_t anchor = field->selected ? field->anchor : field->caret;
    return (TextRange){MIN(anchor, field->caret), MAX(anchor, field->caret)};
}

void text_field_select(TextField *field, size_t anchor, size_t caret) {
    field->selected = anchor != caret;
    field->anchor = field->selected ? anchor : 0;
    field->caret = caret;
    if (field->editor) {
        field->editor->in_word = false;
        field->editor->kept_column = 0;
    }
}

void text_field_select_all(TextField *field) {
    text_field_select(field, 0, field->text.length);
}

/* The one place where the text changes. Afterwards `change` is its own opposite. */
static bool swap(TextField *field, TextChange *change, Error *error) {
    const char *old = buffer_text(&field->text);
    size_t length = strlen(change->other);
    size_t end = change->start + change->length;
    char *removed = strndup(old + change->start, change->length);
    Buffer edited = {0};
    buffer_append(&edited, old, change->start);
    buffer_append(&edited, change->other, length);
    buffer_append(&edited, old + end, field->text.length - end);
    if (!removed || edited.failed) {
        free(removed);
        buffer_free(&edited);
        return FAIL_NO_MEMORY(error);
    }
    buffer_free(&field->text);
    free(change->other);
    field->text = edited;
    field->changed = true;
    *change = (TextChange){change->start, length, removed};
    text_field_select(field, change->start + length, change->start + length);
    if (field->editor) {
        field->editor->revision++;
    }
    return true;
}

static void forget_changes_from(TextEditor *editor, size_t first) {
    while (editor->changes.count > first) {
        free(editor->changes.items[--editor->changes.count].other);
    }
    editor->done = first;
}

void text_editor_clear(TextEditor *editor) {
    forget_changes_from(editor, 0);
    ARRAY_FREE(&editor->changes);
    editor->in_word = false;
}

/* Takes over a change, for which there must be room. One that lies within what the newest has put
 * in joins that, if a word was being typed; so undo takes back a word at a time. */
static void remember(TextEditor *editor, TextChange change, bool in_word) {
    forget_changes_from(editor, editor->done);
    TextChange *all = editor->changes.items;
    TextChange *newest = in_word ? &all[editor->done - 1] : NULL;
    size_t removed = strlen(change.other);
    if (newest && change.start >= newest->start &&
        change.start + removed == newest->start + newest->length) {
        newest->length = newest->length - removed + change.length;
        free(change.other);
        return;
    }
    if (editor->done == MAX_UNDO_STEPS) {
        free(all[0].other);
        memmove(all, all + 1, --editor->done * sizeof *all);
    }
    all[editor->done] = change;
    editor->changes.count = ++editor->done;
}

/* What the field accepts of a text. The caller frees it. */
static char *filter(const TextField *field, const char *text, Error *error) {
    char *accepted = calloc(strlen(text) + 1, 1);
    if (!accepted) {
        error_set_no_memory(error);
        return NULL;
    }
    size_t length = 0;
    for (; *text; text++) {
        char byte = (char)(text[0] == '\r' && text[1] != '\n' ? '\n' : text[0]);
        bool is_layout = field->editor && (byte == '\n' || byte == '\t');
        if (is_layout ||
            ((unsigned char)byte >= ' ' && !(field->refused && strchr(field->refused, byte)))) {
            accepted[length++] = byte;
        }
    }
    return accepted;
}

/* Takes over `change.other`. */
static bool apply(TextField *field, TextChange change, Error *error) {
    TextEditor *editor = field->editor;
    size_t added = strlen(change.other);
    if (added == 0 && change.length == 0) {
        free(change.other);
        return true;
    }
    size_t length = field->text.length - change.length + added;
    bool is_letter = text_after(change.other, 0) == added && class_of(*change.other) > CLASS_BLANK;
    bool in_word = editor && editor->in_word && text_after(change.other, 0) == added;
    bool ok = editor
                  ? (length <= MAX_EDITOR_BYTES ||
                     FAIL(error, "the editor holds up to %d MiB", MAX_EDITOR_BYTES >> 20)) &&
                        (ARRAY_RESERVE(&editor->changes, editor->done + 1) || FAIL_NO_MEMORY(error))
                  : length <= MAX_FIELD_BYTES ||
                        FAIL(error, "a field holds up to %d characters", MAX_FIELD_BYTES);
    ok = ok && swap(field, &change, error);
    if (ok && editor) {
        remember(editor, change, in_word);
        editor->in_word = is_letter;
    } else {
        free(change.other);
    }
    return ok;
}

bool text_field_replace(TextField *field, TextRange range, const char *text, Error *error) {
    char *accepted = filter(field, text, error);
    return accepted &&
           apply(field, (TextChange){range.start, range.end - range.start, accepted}, error);
}

bool text_field_insert(TextField *field, const char *text, Error *error) {
    return text_field_replace(field, text_field_selection(field), text, error);
}

/* Replaces only what lies between the start and the end that the two texts have in common. */
static bool replace_difference(TextField *field, char *text, Error *error) {
    const char *old = buffer_text(&field->text);
    TextRange range = {0, field->text.length};
    size_t end = strlen(text);
    while (old[range.start] && old[range.start] == text[range.start]) {
        range.start++;
    }
    while (range.start > 0 && is_inside_character(old[range.start])) {
        range.start--;
    }
    while (MIN(range.end, end) > range.start && old[range.end - 1] == text[end - 1]) {
        range.end--;
        end--;
    }
    for (; is_inside_character(text[end]); end++) {
        range.end = MIN(range.end + 1, field->text.length);
    }
    text[end] = '\0';
    size_t caret =
        field->caret >= range.end ? field->caret - range.end + end : MIN(field->caret, range.start);
    field->editor->in_word = false;
    if (!text_field_replace(field, range, text + range.start, error)) {
        return false;
    }
    text_field_select(field, caret, caret);
    return true;
}

bool text_field_set(TextField *field, const char *text, Error *error) {
    char *accepted = filter(field, text, error);
    bool ok =
        accepted && (field->editor ? replace_difference(field, accepted, error)
                                   : text_field_replace(field, (TextRange){0, field->text.length},
                                                        accepted, error));
    free(accepted);
    field->changed = false;
    return ok;
}

bool text_field_undo(TextField *field, Error *error) {
    TextEditor *editor = field->editor;
    if (!editor || editor->done == 0) {
        return true;
    }
    bool ok = swap(field, &editor->changes.items[editor->done - 1], error);
    editor->done -= ok;
    return ok;
}

bool text_field_redo(TextField *field, Error *error) {
    TextEditor *editor = field->editor;
    if (!editor || editor->done == editor->changes.count) {
        return true;
    }
    bool ok = swap(field, &editor->changes.items[editor->done], error);
    editor->done += ok;
    return ok;
}
