#include "view/label.h"

#include "base/text.h"

#include <string.h>

static const float LINE_SPACING = 1.38F;
static const float CAPITAL_HEIGHT = 0.72F;
/* So that text still fits a rectangle that was measured for it, despite rounding. */
static const float SLACK = 0.05F;
static const float MAX_SHRUNK = 0.88F;
static const char ellipsis[] = "…";

static float advance(Ui *ui, TextStyle style, uint32_t character) {
    return font_advance(ui->font, MAX(character, ' '), style.bold) * style.size;
}

float label_part_width(Ui *ui, TextStyle style, const char *text, size_t length) {
    float width = 0;
    for (const char *end = text + length; text < end;) {
        width += advance(ui, style, utf8_next(&text));
    }
    return width;
}

float label_width(Ui *ui, TextStyle style, const char *text) {
    return label_part_width(ui, style, text, strlen(text));
}

/* How many bytes of the text fit into `width`. */
static size_t fitting_length(Ui *ui, TextStyle style, const char *text, float width) {
    const char *end = text;
    for (const char *next = end; *next; end = next) {
        width -= advance(ui, style, utf8_next(&next));
        if (width < -SLACK) {
            break;
        }
    }
    return (size_t)(end - text);
}

static void draw_part(Ui *ui, Vec *pen, TextStyle style, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        uint32_t character = utf8_next(&text);
        font_draw(ui->font, &ui->canvas, *pen, character, style.size, style.bold, style.color);
        pen->x += advance(ui, style, character);
    }
}

static float draw_row(Ui *ui, Rect rect, TextStyle style, const char *text, size_t length,
                      const char *ending) {
    float width = label_part_width(ui, style, text, length) + label_width(ui, style, ending);
    Vec pen = {rect.x + (rect.w - width) * (float)style.align / 2,
               rect.y + (rect.h + style.size * CAPITAL_HEIGHT) / 2};
    draw_part(ui, &pen, style, text, length);
    draw_part(ui, &pen, style, ending, strlen(ending));
    return width;
}

float label(Ui *ui, Rect rect, TextStyle style, const char *text) {
    float width = label_width(ui, style, text);
    if (width > rect.w + SLACK && width * MAX_SHRUNK <= rect.w) {
        style.size *= rect.w / width;
    }
    size_t length = fitting_length(ui, style, text, rect.w);
    if (!text[length]) {
        return draw_row(ui, rect, style, text, length, "");
    }
    float room = rect.w - label_width(ui, style, ellipsis);
    return room < 0
               ? 0
               : draw_row(ui, rect, style, text, fitting_length(ui, style, text, room), ellipsis);
}

float label_format(Ui *ui, Rect rect, TextStyle style, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    tr_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    return label(ui, rect, style, text);
}

/* The length of the first line, which ends between words if it can. */
static size_t line_length(Ui *ui, TextStyle style, const char *text, float width) {
    size_t length = fitting_length(ui, style, text, width);
    const char *line_end = memchr(text, '\n', length);
    if (line_end || !text[length]) {
        return line_end ? (size_t)(line_end - text) : length;
    }
    for (size_t end = length; end > 0; end--) {
        if (text[end] == ' ' || text[end] == '\n') {
            return end;
        }
    }
    const char *second = text;
    utf8_next(&second);
    return MAX(length, (size_t)(second - text));
}

static const char *after_line(const char *text, size_t length) {
    text += length + strspn(text + length, " ");
    return text + (*text == '\n');
}

float paragraph(Ui *ui, Rect rect, TextStyle style, const char *text) {
    float line_height = style.size * LINE_SPACING;
    float top = rect.y;
    while (*text && rect.h + SLACK >= line_height) {
        Rect line = cut_top(&rect, line_height);
        if (rect.h + SLACK < line_height) {
            label(ui, line, style, text);
            break;
        }
        size_t length = line_length(ui, style, text, rect.w);
        draw_row(ui, line, style, text, length, "");
        text = after_line(text, length);
    }
    return rect.y - top;
}

float paragraph_height(Ui *ui, float width, TextStyle style, const char *text) {
    float height = 0;
    for (; *text; text = after_line(text, line_length(ui, style, text, width))) {
        height += style.size * LINE_SPACING;
    }
    return height;
}
