#include "view/bars.h"

#include "view/logo.h"
#include "view/widgets.h"

#include <inttypes.h>

static const float PILL_RADIUS = 8;

static void draw_logo(Ui *ui, Rect *rest) {
    logo_draw(&ui->canvas, rect_center(cut_left(rest, 26)), 21.5F);
    cut_left(rest, 8);
    cut_left(rest,
             label(ui, *rest, TEXT_STYLE(TEXT_LARGE + 2, COLOR_WHITE, .bold = true), "Gridtown") +
                 22);
}

static void draw_tab(Ui *ui, Rect *rest, KeyHint tab, bool current) {
    TextStyle style =
        TEXT_STYLE(TEXT_BODY + 0.5F, current ? COLOR_INK : COLOR_BAR_TEXT, .bold = true);
    Rect rect =
        cut_left(rest, widget_key_width(ui, tab.key) + label_width(ui, style, tab.text) + 28);
    if (ui_hotspot(ui, rect, tab.action) || current) {
        draw_rounded(&ui->canvas, rect, PILL_RADIUS, current ? COLOR_PAPER : COLOR_BAR_RAISED);
    }
    cut_left(&rect, 8);
    cut_left(&rect, widget_key(ui, rect, tab.key, !current) + 8);
    label(ui, rect, style, tab.text);
    cut_left(rest, 4);
}

/* A button of a fixed width at the right of the bar. Returns the center of its icon. */
static Vec draw_pill(Ui *ui, Rect *rest, KeyHint hint, float icon_width) {
    Rect rect = cut_right(rest, icon_width + 84);
    bool hovered = ui_hotspot(ui, rect, hint.action);
    draw_rounded(&ui->canvas, rect, PILL_RADIUS,
                 color_mix(COLOR_BAR_RAISED, COLOR_WHITE, hovered ? 0.1F : 0));
    cut_left(&rect, 6);
    Vec icon = rect_center(cut_left(&rect, icon_width));
    cut_left(&rect, 4);
    label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_BAR_TEXT, .bold = true), hint.text);
    cut_right(rest, 8);
    return icon;
}

static void draw_arrow(Ui *ui, Vec center, float size, Color color) {
    draw_triangle(&ui->canvas, vec_add(center, (Vec){-0.7F * size, -size}),
                  vec_add(center, (Vec){size, 0}), vec_add(center, (Vec){-0.7F * size, size}), 1,
                  color);
}

/* The clock is left out where it does not fit. */
static void draw_time(Ui *ui, Rect rect, const TopBar *bar) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_BAR_FAINT, .align = ALIGN_RIGHT);
    char frame[48];
    char both[96];
    tr_format(frame, sizeof frame, tr("Frame %" PRId64), bar->frame);
    tr_format(both, sizeof both, fmod(bar->frame_seconds, 1) == 0 ? "%s · %.0f s" : "%s · %.1f s",
              frame, (double)bar->frame * bar->frame_seconds);
    bool has_clock = bar->frame_seconds > 0 && label_width(ui, style, both) <= rect.w;
    label(ui, rect, style, has_clock ? both : frame);
}

void top_bar_draw(Ui *ui, Rect rect, const TopBar *bar) {
    draw_rect(&ui->canvas, rect, COLOR_BAR);
    Rect rest = rect_inset(rect, 14, 8);
    draw_logo(ui, &rest);
    for (size_t i = 0; i < bar->tab_count; i++) {
        draw_tab(ui, &rest, bar->tabs[i], i == bar->current_tab);
    }
    Vec icon = draw_pill(ui, &rest, bar->speed, 34);
    for (int level = 0; level < 3; level++) {
        draw_arrow(ui, (Vec){icon.x + 9.0F * (float)(level - 1), icon.y}, 3.6F,
                   level <= bar->speed_level ? COLOR_YELLOW : color_fade(COLOR_BAR_FAINT, 0.35F));
    }
    icon = draw_pill(ui, &rest, bar->state, 20);
    if (bar->sign == SIGN_RUNNING) {
        draw_arrow(ui, icon, 5, 0xff56d494U);
    } else if (bar->sign == SIGN_FINISHED) {
        draw_rounded(&ui->canvas, rect_around(icon, 10, 10), 2, COLOR_BAR_FAINT);
    } else {
        draw_rounded(&ui->canvas, (Rect){icon.x - 5, icon.y - 6, 4, 12}, 1, COLOR_YELLOW);
        draw_rounded(&ui->canvas, (Rect){icon.x + 1, icon.y - 6, 4, 12}, 1, COLOR_YELLOW);
    }
    draw_time(ui, rect_inset(rest, 6, 0), bar);
}

static float hint_width(Ui *ui, KeyHint hint, TextStyle style) {
    return widget_key_width(ui, hint.key) + 6 + label_width(ui, style, hint.text);
}

void key_bar_draw(Ui *ui, Rect rect, const KeyHint *keys, size_t count) {
    const float least_gap = 10;
    draw_rect(&ui->canvas, rect, COLOR_BAR);
    rect = rect_inset(rect, 14, 0);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_BAR_TEXT);
    float needed = 0;
    for (size_t i = 0; i < count; i++) {
        needed += hint_width(ui, keys[i], style) + least_gap;
    }
    /* Every key stays in sight: a bar that is too narrow is drawn smaller. */
    Canvas whole = ui->canvas;
    float zoom = needed > rect.w ? rect.w / needed : 1;
    float gap = least_gap + (count ? CLAMP((rect.w - needed) / (float)count, 0, 10) : 0);
    Rect rest = {0, -rect.h / 2, rect.w / zoom, rect.h};
    for (size_t i = 0; i < count; i++) {
        Rect entry = cut_left(&rest, hint_width(ui, keys[i], style) + gap);
        bool hovered =
            keys[i].action.id &&
            ui_hotspot(ui, (Rect){rect.x + entry.x * zoom, rect.y, entry.w * zoom, rect.h},
                       keys[i].action);
        ui->canvas = canvas_zoomed(&whole, (Vec){rect.x, rect_center(rect).y}, zoom);
        cut_left(&entry, widget_key(ui, entry, keys[i].key, true) + 6);
        style.color = hovered ? COLOR_YELLOW : COLOR_BAR_TEXT;
        label(ui, entry, style, keys[i].text);
    }
    ui->canvas = whole;
}

void help_draw(Ui *ui, Rect area, const char *title, const char *introduction, const KeyHint *keys,
               size_t count) {
    const float width = 860;
    const float row = 24;
    size_t rows = (count + 1) / 2;
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK);
    float text_height = paragraph_height(ui, width - 40, style, introduction);
    Rect card = widget_card(ui, area, width, 116 + text_height + row * (float)rows);
    label(ui, cut_top(&card, 36), TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true), title);
    Rect table = cut_bottom(&card, row * (float)rows);
    Rect heading = cut_bottom(&card, 26);
    paragraph(ui, card, style, introduction);
    widget_heading(ui, &heading, tr("KEYS"));
    Rect column = cut_left(&table, table.w / 2);
    for (size_t i = 0; i < count; i++) {
        Rect line = cut_top(i < rows ? &column : &table, row);
        widget_key(ui, cut_left(&line, 90), keys[i].key, false);
        label(ui, line, style, keys[i].text);
    }
}
