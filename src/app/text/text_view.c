/* Where a field's text is on the screen. The source editor is drawn in app/pages/source. */
#include "app/text/text_field.h"

#define FIELD_STYLE TEXT_STYLE(TEXT_BODY + 1, COLOR_INK)

static Rect line_of(Rect rect) {
    return rect_inset(rect, 10, 6);
}

static float width_up_to(const TextField *field, Ui *ui, size_t place) {
    return label_part_width(ui, FIELD_STYLE, buffer_text(&field->text), place);
}

/* The text slides as little as is needed to keep the caret in sight. */
static float slide_in(const TextField *field, Ui *ui, Rect line) {
    float caret = width_up_to(field, ui, field->caret);
    float most = MIN(caret, width_up_to(field, ui, field->text.length) - line.w);
    return MAX(MAX(MIN(field->slide, most), caret - line.w), 0);
}

size_t text_field_place_at(TextField *field, Ui *ui, const Hotspot *control, Vec point) {
    const char *text = buffer_text(&field->text);
    Rect rect = control->rect;
    if (field->editor) {
        float x = CLAMP(point.x - rect.x, 0, rect.w) + field->slide;
        float y = CLAMP(point.y - rect.y, 0, rect.h - 1) + control->pane->offset;
        return text_place(text, 0, (int)(y / TEXT_CELL.y), (int)lroundf(x / TEXT_CELL.x));
    }
    field->slide = slide_in(field, ui, line_of(rect));
    float left = point.x - line_of(rect).x + field->slide;
    size_t place = 0;
    for (; text[place]; place = text_after(text, place)) {
        float width =
            label_part_width(ui, FIELD_STYLE, text + place, text_after(text, place) - place);
        if (left < width / 2) {
            break;
        }
        left -= width;
    }
    return place;
}

void text_field_draw(const TextField *field, Ui *ui, Rect rect, const char *hint, bool focused,
                     Action focus) {
    const char *typed = buffer_text(&field->text);
    size_t index = ui->hotspot_count;
    bool hovered = ui_hotspot(ui, rect, focus);
    if (index < ui->hotspot_count) {
        ui->hotspots[index].field = field;
    }
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, COLOR_WHITE);
    draw_outline(&ui->canvas, rect, CONTROL_RADIUS, focused ? 2 : 1.2F,
                 focused   ? COLOR_ACCENT
                 : hovered ? COLOR_FAINT
                           : COLOR_RULE);
    Rect line = line_of(rect);
    if (!*typed && hint) {
        label(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), hint);
    }
    if (!focused) {
        label(ui, line, FIELD_STYLE, typed);
        return;
    }
    float left = line.x - slide_in(field, ui, line);
    TextRange selection = text_field_selection(field);
    float from = width_up_to(field, ui, selection.start);
    float to = width_up_to(field, ui, selection.end);
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, rect_inset(line, -2, -2));
    draw_rect(&ui->canvas, (Rect){left + from, line.y, to - from, line.h},
              color_fade(COLOR_ACCENT, 0.25F));
    label(ui, (Rect){left, line.y, label_width(ui, FIELD_STYLE, typed), line.h}, FIELD_STYLE,
          typed);
    draw_rect(&ui->canvas,
              (Rect){left + width_up_to(field, ui, field->caret), line.y, 1.5F, line.h},
              COLOR_ACCENT);
    ui->canvas = whole;
}
