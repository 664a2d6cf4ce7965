#include "app/text_field.h"

#include "base/text.h"
#include "platform/window.h"

#include <string.h>

enum { MAX_TEXT_LENGTH = 200000 };

/* Replaces the bytes from `start` to `end`. */
static bool replace(TextField *field, size_t start, size_t end, const char *text, Error *error) {
    const char *old = buffer_text(&field->text);
    Buffer edited = {0};
    buffer_append(&edited, old, start);
    for (; *text && edited.length <= MAX_TEXT_LENGTH; text++) {
        if ((unsigned char)*text >= ' ' && !(field->refused && strchr(field->refused, *text))) {
            buffer_append(&edited, text, 1);
        }
    }
    size_t caret = edited.length;
    buffer_print(&edited, "%s", old + end);
    bool ok = (!edited.failed || FAIL_NO_MEMORY(error)) &&
              (edited.length <= MAX_TEXT_LENGTH ||
               FAIL(error, "a field holds up to %d characters", MAX_TEXT_LENGTH));
    buffer_free(ok ? &field->text : &edited);
    if (ok) {
        *field = (TextField){edited, caret, false, true, field->refused};
    }
    return ok;
}

bool text_field_set(TextField *field, const char *text, Error *error) {
    bool ok = replace(field, 0, field->text.length, text, error);
    field->changed = false;
    return ok;
}

bool text_field_insert(TextField *field, const char *text, Error *error) {
    return field->selected ? replace(field, 0, field->text.length, text, error)
                           : replace(field, field->caret, field->caret, text, error);
}

/* In UTF-8 every byte of a character but its first is 10xxxxxx. */
static size_t before_caret(const TextField *field) {
    size_t index = field->caret;
    while (index > 0 && ((unsigned char)field->text.data[--index] & 0xc0) == 0x80) {
    }
    return index;
}

static size_t after_caret(const TextField *field) {
    const char *text = buffer_text(&field->text);
    const char *cursor = text + field->caret;
    utf8_next(&cursor);
    return (size_t)(cursor - text);
}

static void erase(TextField *field, size_t start, size_t end) {
    if (start < end) {
        memmove(field->text.data + start, field->text.data + end, field->text.length - end);
        buffer_truncate(&field->text, field->text.length - (end - start));
        field->changed = true;
    }
    field->caret = start;
}

void text_field_edit(TextField *field, int key) {
    size_t length = field->text.length;
    size_t left = field->selected ? 0 : before_caret(field);
    size_t right = field->selected ? length : after_caret(field);
    switch (key) {
    case KEY_LEFT:
        field->caret = left;
        break;
    case KEY_RIGHT:
        field->caret = right;
        break;
    case KEY_HOME:
        field->caret = 0;
        break;
    case KEY_END:
        field->caret = length;
        break;
    case KEY_BACKSPACE:
        erase(field, left, field->selected ? length : field->caret);
        break;
    case KEY_DELETE:
        erase(field, field->selected ? 0 : field->caret, right);
        break;
    default:
        return;
    }
    field->selected = false;
}

void text_field_draw(const TextField *field, Ui *ui, Rect rect, const char *hint, bool focused,
                     Action focus) {
    const char *typed = buffer_text(&field->text);
    bool hovered = ui_hotspot(ui, rect, focus);
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, COLOR_WHITE);
    draw_outline(&ui->canvas, rect, CONTROL_RADIUS, focused ? 2 : 1.2F,
                 focused || hovered ? COLOR_ACCENT : COLOR_RULE);
    TextStyle style = TEXT_STYLE(TEXT_BODY + 1, COLOR_INK);
    Rect line = rect_inset(rect, 10, 6);
    if (!*typed && hint) {
        label(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), hint);
    }
    if (!focused) {
        label(ui, line, style, typed);
        return;
    }
    /* The text slides left as far as is needed to keep the caret in sight. */
    float caret = label_part_width(ui, style, typed, field->caret);
    Rect text = {line.x - MAX(caret - line.w, 0), line.y, label_width(ui, style, typed), line.h};
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, rect_inset(line, -2, -2));
    if (field->selected) {
        draw_rect(&ui->canvas, text, color_fade(COLOR_ACCENT, 0.25F));
    }
    label(ui, text, style, typed);
    draw_rect(&ui->canvas, (Rect){text.x + caret, line.y, 1.5F, line.h}, COLOR_ACCENT);
    ui->canvas = whole;
}
