/* What keys do in a text: moving, erasing, the clipboard and indentation. */
#include "app/text/text_field.h"

#include "base/text.h"
#include "platform/window.h"

#include <string.h>

/* Where the blanks at the start of a line end. */
static size_t after_indent(const char *text, TextRange line) {
    return line.start + strspn(text + line.start, " \t");
}

static unsigned nesting_of(const TextField *field, TextRange line) {
    char copy[256]; /* the first word tells */
    const char *text = buffer_text(&field->text);
    size_t start = MIN(after_indent(text, line), line.end);
    text_format(copy, sizeof copy, "%.*s", (int)(line.end - start), text + start);
    return field->editor && field->editor->nesting ? field->editor->nesting(copy) : 0;
}

static int next_indent(const TextField *field, TextRange line) {
    const char *text = buffer_text(&field->text);
    return text_column(text, MIN(after_indent(text, line), line.end)) +
           (nesting_of(field, line) & LINE_OPENS ? INDENT : 0);
}

int text_field_indent_below(const TextField *field, size_t place) {
    const char *text = buffer_text(&field->text);
    while (place > 0 && strchr(" \t\n", text[place - 1])) {
        place--;
    }
    return next_indent(field, (TextRange){text_line_at(text, place).start, place});
}

/* Replaces a range by a buffer's text, and frees that. */
static bool put(TextField *field, TextRange range, Buffer *text, Error *error) {
    bool ok = (!text->failed || FAIL_NO_MEMORY(error)) &&
              text_field_replace(field, range, buffer_text(text), error);
    buffer_free(text);
    return ok;
}

static bool break_line(TextField *field, Error *error) {
    TextRange range = text_field_selection(field);
    TextRange head = {text_line_at(buffer_text(&field->text), range.start).start, range.start};
    Buffer text = {0};
    buffer_print(&text, "\n%*s", next_indent(field, head), "");
    return put(field, range, &text, error);
}

/* Indents the caret's line as the last one with text above it calls for. */
static bool align_line(TextField *field, Error *error) {
    const char *text = buffer_text(&field->text);
    TextRange line = text_line_at(text, field->caret);
    int indent = text_field_indent_below(field, line.start);
    indent = MAX(indent - (nesting_of(field, line) & LINE_CLOSES ? INDENT : 0), 0);
    size_t first = MIN(after_indent(text, line), field->caret);
    Buffer head = {0};
    buffer_print(&head, "%*s%.*s", indent, "", (int)(field->caret - first), text + first);
    return put(field, (TextRange){line.start, field->caret}, &head, error);
}

static bool closes_block(const TextField *field) {
    return nesting_of(field, text_line_at(buffer_text(&field->text), field->caret)) & LINE_CLOSES;
}

bool text_field_type(TextField *field, const char *text, Error *error) {
    bool closed = closes_block(field);
    return text_field_insert(field, text, error) &&
           (closes_block(field) == closed || align_line(field, error));
}

/* Moves the selected lines, or the caret's, by `step` columns. */
static bool shift_lines(TextField *field, int step, Error *error) {
    const char *text = buffer_text(&field->text);
    TextRange selection = text_field_selection(field);
    bool selected = selection.start < selection.end;
    TextRange all = {text_line_at(text, selection.start).start,
                     text_line_at(text, selection.end - selected).end};
    Buffer moved = {0};
    for (size_t start = all.start; start <= all.end;) {
        TextRange line = text_line_at(text, start);
        size_t first = after_indent(text, line);
        int indent = line.start == line.end ? 0 : MAX(text_column(text, first) + step, 0);
        buffer_print(&moved, "%*s%.*s%s", indent, "", (int)(line.end - first), text + first,
                     line.end < all.end ? "\n" : "");
        start = line.end + 1;
    }
    size_t behind = all.end - field->caret;
    size_t end = all.start + moved.length;
    size_t caret = selected ? end : end - MIN(behind, moved.length);
    if (!put(field, all, &moved, error)) {
        return false;
    }
    text_field_select(field, selected ? all.start : caret, caret);
    return true;
}

static bool press_tab(TextField *field, bool back, Error *error) {
    if (back || field->selected) {
        return shift_lines(field, back ? -INDENT : INDENT, error);
    }
    Buffer blanks = {0};
    int column = text_column(buffer_text(&field->text), field->caret);
    buffer_print(&blanks, "%*s", INDENT - column % INDENT, "");
    return put(field, text_field_selection(field), &blanks, error);
}

/* A word takes the blanks before it along. A line's end is a step of its own. */
static size_t step_left(const char *text, size_t place, bool by_word) {
    while (by_word && place > 1 && text[place - 1] == ' ' && text[place - 2] != '\n') {
        place--;
    }
    place = text_before(text, place);
    return by_word ? text_word_at(text, place).start : place;
}

static size_t step_right(const char *text, size_t place, bool by_word) {
    place += by_word ? strspn(text + place, " ") : 0;
    return MAX(text_after(text, place), by_word ? text_word_at(text, place).end : 0);
}

static void move_caret(TextField *field, size_t place, bool selects) {
    size_t anchor = field->selected ? field->anchor : field->caret;
    text_field_select(field, selects ? anchor : place, place);
}

/* The column is kept across shorter lines. */
static void move_by_lines(TextField *field, int lines, bool selects) {
    const char *text = buffer_text(&field->text);
    int kept = field->editor->kept_column;
    int column = kept ? kept - 1 : text_column(text, field->caret);
    move_caret(field, text_place(text, field->caret, lines, column), selects);
    field->editor->kept_column = column + 1;
}

static void move(TextField *field, int key, bool control, bool selects) {
    const char *text = buffer_text(&field->text);
    TextRange selection = text_field_selection(field);
    TextRange line =
        control ? (TextRange){0, field->text.length} : text_line_at(text, field->caret);
    bool collapses = field->selected && !selects;
    if (key == KEY_LEFT) {
        move_caret(field, collapses ? selection.start : step_left(text, field->caret, control),
                   selects);
    } else if (key == KEY_RIGHT) {
        move_caret(field, collapses ? selection.end : step_right(text, field->caret, control),
                   selects);
    } else if (key == KEY_HOME) {
        size_t first = field->editor && !control ? after_indent(text, line) : line.start;
        move_caret(field, field->caret == first ? line.start : first, selects);
    } else if (key == KEY_END) {
        move_caret(field, line.end, selects);
    } else if (field->editor && (key == KEY_UP || key == KEY_DOWN)) {
        move_by_lines(field, key == KEY_UP ? -1 : 1, selects);
    } else if (field->editor && (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)) {
        move_by_lines(field, (key == KEY_PAGE_UP ? -1 : 1) * field->editor->page_lines, selects);
    }
}

static bool erase(TextField *field, bool backward, bool by_word, Error *error) {
    const char *text = buffer_text(&field->text);
    TextRange range = text_field_selection(field);
    if (range.start == range.end && backward) {
        range.start = step_left(text, range.start, by_word);
    } else if (range.start == range.end) {
        range.end = step_right(text, range.end, by_word);
    }
    return text_field_replace(field, range, "", error);
}

/* Without a selection a single line is copied whole. */
static bool copy(const TextField *field, Error *error) {
    TextRange range = field->selected ? text_field_selection(field)
                                      : (TextRange){0, field->editor ? 0 : field->text.length};
    char *text = strndup(buffer_text(&field->text) + range.start, range.end - range.start);
    bool ok = text ? !*text || clipboard_set(text, error) : FAIL_NO_MEMORY(error);
    free(text);
    return ok;
}

bool text_field_press(TextField *field, int key, unsigned modifiers, Error *error) {
    bool control = modifiers & WITH_CONTROL;
    bool shift = modifiers & WITH_SHIFT;
    if (key == KEY_BACKSPACE || key == KEY_DELETE) {
        return erase(field, key == KEY_BACKSPACE, control, error);
    }
    if (field->editor && !control && (key == KEY_ENTER || key == KEY_TAB)) {
        return key == KEY_ENTER ? break_line(field, error) : press_tab(field, shift, error);
    }
    switch (control ? key : 0) {
    case 'a':
        text_field_select_all(field);
        return true;
    case 'c':
        return copy(field, error);
    case 'x':
        return copy(field, error) && text_field_insert(field, "", error);
    case 'y':
        return text_field_redo(field, error);
    case 'z':
        return shift ? text_field_redo(field, error) : text_field_undo(field, error);
    default:
        move(field, key, control, shift);
        return true;
    }
}
