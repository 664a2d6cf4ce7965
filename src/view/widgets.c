#include "view/widgets.h"

static const float RADIUS = 7;
static const float CARD_MARGIN = 14;
static const float CARD_PADDING = 20;

static Rect card_rect(Rect area, float width, float height) {
    return rect_around(rect_center(area), MIN(width, area.w - 2 * CARD_MARGIN),
                       MIN(height, area.h - 2 * CARD_MARGIN));
}

Rect widget_card_inside(Rect area, float width, float height) {
    return rect_inset(card_rect(area, width, height), CARD_PADDING, CARD_PADDING);
}

Rect widget_card(Ui *ui, Rect area, float width, float height) {
    Canvas canvas = canvas_clipped(&ui->canvas, area);
    ui_hotspot(ui, area, (Action){ACTION_NONE, 0});
    draw_rect(&canvas, area, COLOR_DIM);
    draw_rounded(&canvas, card_rect(area, width, height), 2 * RADIUS, COLOR_PAPER);
    return widget_card_inside(area, width, height);
}

void widget_heading(Ui *ui, Rect *rest, const char *text) {
    label(ui, cut_top(rest, 22), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .bold = true), text);
}

void widget_button(Ui *ui, Rect rect, const char *text, bool selected, Action action) {
    Color face = selected ? COLOR_ACCENT : COLOR_WELL;
    draw_rounded(&ui->canvas, rect, RADIUS,
                 ui_hotspot(ui, rect, action) ? color_mix(face, COLOR_INK, 0.1F) : face);
    label(ui, rect_inset(rect, 6, 0),
          TEXT_STYLE(TEXT_BODY, selected ? COLOR_WHITE : COLOR_INK, .bold = true,
                     .align = ALIGN_CENTER),
          text);
}

static TextStyle key_style(Color color) {
    return TEXT_STYLE(TEXT_SMALL + 0.5F, color, .bold = true, .align = ALIGN_CENTER);
}

float widget_key_width(Ui *ui, const char *name) {
    float width = label_width(ui, key_style(0), tr(name)) + 11;
    return MAX(width, 20);
}

float widget_key(Ui *ui, Rect rect, const char *name, bool on_bar) {
    Rect cap = {rect.x, rect_center(rect).y - 11, widget_key_width(ui, name), 20};
    draw_rounded(&ui->canvas, rect_moved(cap, 0, 2), 5,
                 on_bar ? color_mix(COLOR_BAR, 0, 0.4F) : COLOR_RULE);
    draw_rounded(&ui->canvas, cap, 5,
                 on_bar ? color_mix(COLOR_BAR_RAISED, COLOR_WHITE, 0.1F) : COLOR_WELL);
    label(ui, cap, key_style(on_bar ? COLOR_BAR_TEXT : COLOR_INK), tr(name));
    return cap.w;
}

void widget_field(Ui *ui, Rect rect, FieldView field, Action focus) {
    bool hovered = ui_hotspot(ui, rect, focus);
    draw_rounded(&ui->canvas, rect, RADIUS, COLOR_WHITE);
    draw_outline(&ui->canvas, rect, RADIUS, field.focused ? 2 : 1.2F,
                 field.focused || hovered ? COLOR_ACCENT : COLOR_RULE);
    TextStyle style = TEXT_STYLE(TEXT_BODY + 1, COLOR_INK);
    Rect line = rect_inset(rect, 10, 6);
    if (!*field.text && field.hint) {
        label(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), field.hint);
    }
    if (!field.focused) {
        label(ui, line, style, field.text);
        return;
    }
    /* The text slides left as far as is needed to keep the caret in sight. */
    float caret = label_part_width(ui, style, field.text, field.caret);
    Rect text = {line.x - MAX(caret - line.w, 0), line.y, label_width(ui, style, field.text),
                 line.h};
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, rect_inset(line, -2, -2));
    if (field.selected) {
        draw_rect(&ui->canvas, text, color_fade(COLOR_ACCENT, 0.25F));
    }
    label(ui, text, style, field.text);
    draw_rect(&ui->canvas, (Rect){text.x + caret, line.y, 1.5F, line.h}, COLOR_ACCENT);
    ui->canvas = whole;
}

void widget_scroll_bar(Ui *ui, Rect rect, double first, double shown, double total) {
    if (total <= shown) {
        return;
    }
    Rect track = rect_inset(cut_right(&rect, 10), 3, 4);
    float height = MAX(track.h * (float)(shown / total), 18);
    float top = (track.h - height) * (float)(first / (total - shown));
    draw_rounded(&ui->canvas, (Rect){track.x, track.y + top, track.w, height}, 2,
                 color_fade(COLOR_FAINT, 0.6F));
}

void widget_notice(Ui *ui, Rect area, const char *text, bool is_error, Action dismiss) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_WHITE);
    float width = label_width(ui, style, text);
    width = MIN(width, MIN(area.w - 80, 720));
    float height = paragraph_height(ui, width, style, text);
    Rect inside = {rect_center(area).x - width / 2, area.y + area.h - height - 30, width, height};
    Rect box = rect_inset(inside, -16, -10);
    ui_hotspot(ui, box, dismiss);
    draw_shadow(&ui->canvas, rect_moved(box, 0, 3), RADIUS, 10, COLOR_SHADOW);
    draw_rounded(&ui->canvas, box, RADIUS,
                 is_error ? color_mix(COLOR_RED, COLOR_INK, 0.2F) : COLOR_BAR);
    paragraph(ui, inside, style, text);
}
