#include "view/world/tool_strip.h"

#include "view/widgets.h"

Rect tool_strip_begin(Ui *ui, Rect rect) {
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_right(&rect, 1), COLOR_RULE);
    return rect_inset(rect, 4, 4);
}

static void draw_hint(Ui *ui, Rect beside, StripButton button) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_BAR_TEXT);
    Rect hint = {beside.x + beside.w + 10, beside.y,
                 widget_key_width(ui, button.key) + label_width(ui, style, button.hint) + 26,
                 beside.h};
    draw_rounded(&ui->canvas, hint, 7, COLOR_BAR);
    cut_left(&hint, 7);
    cut_left(&hint, widget_key(ui, hint, button.key, true) + 8);
    label(ui, hint, style, button.hint);
}

void tool_strip_add(Ui *ui, Rect *rest, StripButton button, bool at_bottom) {
    Rect rect = rect_inset((at_bottom ? cut_bottom : cut_top)(rest, rest->w + 2), 0, 1);
    bool hovered = ui_hotspot(ui, rect, button.action);
    if (hovered || button.selected) {
        draw_rounded(&ui->canvas, rect, 7, button.selected ? COLOR_ACCENT : COLOR_WELL);
    }
    Canvas middle = canvas_zoomed(&ui->canvas, rect_center(rect), 1);
    button.pictogram(&middle, button.selected ? COLOR_WHITE : COLOR_FAINT);
    if (hovered) {
        draw_hint(ui, rect, button);
    }
}
