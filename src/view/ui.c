#include "view/ui.h"

#include "base/text.h"

#include <string.h>

static const float LINE_SPACING = 1.38F;
static const float CAPITAL_HEIGHT = 0.72F;
/* So that text still fits a rectangle that was measured for it, despite rounding. */
static const float SLACK = 0.05F;
static const float MIN_TEXT_SCALE = 0.88F;
static const char ellipsis[] = "…";

static const float CARD_MARGIN = 14;
static const float CARD_PADDING = 20;
static const float LARGE_CARD_WIDTH = 900;
static const float MAX_CARD_HEIGHT = 1000;
static const float BANNER_ROW = 28;
static const float BANNER_PADDING = 14;
static const float SCROLL_BAR_WIDTH = 12;
static const float ENDLESS = 1e7F;

/* It makes a row of buttons, which is 32 units high, 40 points for a finger. */
static const float FINGER_SCALE = 1.25F;

/* The least room for what is to be shown. On a phone the town has less, and more of it scrolls. */
static Vec units_needed(const Ui *ui, Vec points) {
    bool is_phone = MIN(points.x, points.y) < 500;
    bool has_card = ui->shows != SHOWS_TOWN;
    if (ui->density > 0 && points.y > 1.25F * points.x) {
        static const Vec phone[] = {
            [SHOWS_TOWN] = {400, 600}, [SHOWS_CARD] = {480, 800}, [SHOWS_WIDE_CARD] = {576, 860}};
        return is_phone ? phone[ui->shows] : has_card ? (Vec){620, 900} : (Vec){600, 780};
    }
    if (ui->by_touch && !has_card) {
        return (Vec){800, is_phone ? 400 : 600};
    }
    return (Vec){UI_WIDTH, UI_HEIGHT};
}

/* The design is made for 1280 by 720. It grows with a larger screen, and shrinks only when a
 * smaller one has no other way to hold it. */
static float scale_for(const Ui *ui, Bitmap bitmap) {
    float density = ui->density > 0 ? ui->density : 1;
    Vec points = {(float)bitmap.width / density, (float)bitmap.height / density};
    Vec needed = units_needed(ui, points);
    float growing = MIN(points.x / 1280, points.y / 720);
    float fitting = MIN(points.x / needed.x, points.y / needed.y);
    return density * MIN(MAX(growing, ui->by_touch ? FINGER_SCALE : 1), fitting);
}

Rect ui_begin(Ui *ui, Bitmap bitmap) {
    ui->canvas = canvas_of(bitmap, scale_for(ui, bitmap));
    ui->hotspot_count = 0;
    ui->said[0] = '\0';
    ui->stale = ui->explains = false;
    ui->notice_lift = 0;
    return canvas_visible(&ui->canvas);
}

void ui_say(Ui *ui, const char *format, ...) {
    char line[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(ui->said);
    text_format(ui->said + length, sizeof ui->said - length, "%s\n", line);
}

bool ui_hotspot(Ui *ui, Rect rect, Action action) {
    rect = ui->open_pane ? rect_overlap(rect, ui->open_pane->rect) : rect;
    if (rect.h > 0 && ui->hotspot_count < MAX_HOTSPOTS) {
        ui->hotspots[ui->hotspot_count++] = (Hotspot){rect, action, NULL, NULL};
    }
    return rect_contains(rect, ui->pointer);
}

const Hotspot *ui_hotspot_at(const Ui *ui, Vec point) {
    for (size_t i = ui->hotspot_count; i > 0; i--) {
        if (rect_contains(ui->hotspots[i - 1].rect, point)) {
            return &ui->hotspots[i - 1];
        }
    }
    return NULL;
}

Rect pane_begin(Ui *ui, PaneId id, Rect rect) {
    Pane *pane = &ui->panes[id];
    ui_hotspot(ui, rect, (Action){ACTION_NONE, 0});
    *pane =
        (Pane){rect, pane->offset, pane->height, pane->content, ui->canvas, ui->hotspot_count - 1};
    ui->open_pane = pane;
    ui->canvas = canvas_clipped(&ui->canvas, rect);
    return (Rect){rect.x, rect.y - pane->offset, rect.w - SCROLL_BAR_WIDTH, ENDLESS};
}

void pane_end(Ui *ui, Rect rest) {
    Pane *pane = ui->open_pane;
    float offset = pane->offset;
    pane->height = rest.y + offset - pane->rect.y;
    pane->offset = CLAMP(offset, 0, MAX(pane->height - pane->rect.h, 0));
    ui->stale |= pane->offset != offset;
    if (pane->height > pane->rect.h) {
        Rect bar = pane->rect;
        ui_hotspot(ui, cut_right(&bar, SCROLL_BAR_WIDTH),
                   (Action){ACTION_SCROLL_BAR, (int)(pane - ui->panes)});
        widget_scroll_bar(ui, pane->rect, pane->offset, pane->rect.h, pane->height);
    }
    for (size_t i = pane->first_hotspot; i < ui->hotspot_count; i++) {
        ui->hotspots[i].pane = pane;
    }
    ui->canvas = pane->outer;
    ui->open_pane = NULL;
}

void pane_scroll(Pane *pane, float distance) {
    pane->offset = CLAMP(pane->offset + distance, 0, MAX(pane->height - pane->rect.h, 0));
}

void pane_hold(Pane *pane, uint64_t content) {
    pane->offset = content == pane->content ? pane->offset : 0;
    pane->content = content;
}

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

const char *label_tail(Ui *ui, TextStyle style, const char *text, float width) {
    for (const char *slash;
         label_width(ui, style, text) > width && (slash = strchr(text, '/')) && slash[1];) {
        text = slash + 1;
    }
    return text;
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
    if (width > rect.w + SLACK && width * MIN_TEXT_SCALE <= rect.w) {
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

void paragraph_fitted(Ui *ui, Rect rect, TextStyle style, const char *text) {
    while (style.size > 9.5F && paragraph_height(ui, rect.w, style, text) > rect.h) {
        style.size -= 0.5F;
    }
    paragraph(ui, rect, style, text);
}

/* A phone has no room to spare round a large card. */
static bool fills_area(Rect area, float width) {
    return width >= LARGE_CARD_WIDTH && area.w < 600;
}

/* A large card that has to be narrow takes all the height instead. */
static Rect card_rect(Rect area, float width, float height) {
    if (fills_area(area, width)) {
        return area;
    }
    Rect inside = rect_inset(area, CARD_MARGIN + CARD_PADDING, 0);
    height = width >= LARGE_CARD_WIDTH && is_narrow(inside) ? MAX_CARD_HEIGHT : height;
    return rect_around(rect_center(area), MIN(width, area.w - 2 * CARD_MARGIN),
                       MIN(height, area.h - 2 * CARD_MARGIN));
}

Rect widget_card_inside(Rect area, float width, float height) {
    float padding = fills_area(area, width) ? SCROLL_BAR_WIDTH : CARD_PADDING;
    return rect_inset(card_rect(area, width, height), padding, padding);
}

Rect widget_card(Ui *ui, Rect area, float width, float height) {
    Canvas canvas = canvas_clipped(&ui->canvas, area);
    ui_hotspot(ui, area, (Action){ACTION_NONE, 0});
    draw_rect(&canvas, area, COLOR_DIM);
    ui->said[0] = '\0';
    draw_rounded(&canvas, card_rect(area, width, height),
                 fills_area(area, width) ? 0 : 2 * CONTROL_RADIUS, COLOR_PAPER);
    return widget_card_inside(area, width, height);
}

void widget_heading(Ui *ui, Rect *rest, const char *text) {
    label(ui, cut_top(rest, 22), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .bold = true), text);
}

void widget_button(Ui *ui, Rect rect, const char *text, bool selected, Action action) {
    Color face = selected ? COLOR_ACCENT : COLOR_WELL;
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS,
                 ui_hotspot(ui, rect, action) ? color_mix(face, COLOR_INK, 0.1F) : face);
    label(ui, rect_inset(rect, 6, 0),
          TEXT_STYLE(TEXT_BODY, selected ? COLOR_WHITE : COLOR_INK, .bold = true,
                     .align = ALIGN_CENTER),
          text);
}

Rect widget_tag(Ui *ui, Vec center, float size, Color color, const char *text) {
    TextStyle style = TEXT_STYLE(size, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER);
    Rect room = canvas_visible(&ui->canvas);
    Rect tag = rect_around(center, MIN(label_width(ui, style, text) + 1.3F * size, room.w),
                           roundf(1.6F * size));
    tag = rect_moved_into(tag, room);
    draw_rounded(&ui->canvas, tag, tag.h / 2, color);
    label(ui, tag, style, text);
    return tag;
}

void widget_progress(Ui *ui, Rect rect, double share, Color color) {
    draw_rounded(&ui->canvas, rect, rect.h / 2, COLOR_RULE);
    rect.w *= (float)share;
    draw_rounded(&ui->canvas, rect, rect.h / 2, share > 0 ? color : 0);
}

void widget_button_right(Ui *ui, Rect *row, const char *text, bool selected, Action action) {
    float width = label_width(ui, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true), text) + 26;
    widget_button(ui, cut_right(row, width), text, selected, action);
    cut_right(row, 8);
}

const char *ui_print_keyed(const Ui *ui, const char *text, char out[MESSAGE_SIZE]) {
    const char *key = ui->by_touch ? strrchr(text, ' ') : NULL;
    return key && key[1] == '(' ? text_format(out, MESSAGE_SIZE, "%.*s", (int)(key - text), text)
                                : text;
}

static float banner_text_width(float width) {
    return MIN(760, width - 4 * BANNER_PADDING);
}

/* A narrow banner's title has a row of its own, above that of the buttons. */
static float banner_rows(float width) {
    return banner_text_width(width) < 640 ? 2 : 1;
}

float widget_banner_height(Ui *ui, float width, const char *text) {
    return paragraph_height(ui, banner_text_width(width), TEXT_STYLE(TEXT_BODY, COLOR_INK), text) +
           banner_rows(width) * BANNER_ROW + 2 * BANNER_PADDING + 10;
}

Rect widget_banner(Ui *ui, Rect *area, Color color, const char *title, const char *text) {
    Rect box = cut_top(area, widget_banner_height(ui, area->w, text));
    cut_top(&box, 10);
    box = rect_around(rect_center(box), banner_text_width(box.w) + 2 * BANNER_PADDING, box.h);
    ui_hotspot(ui, box, (Action){ACTION_NONE, 0});
    draw_shadow(&ui->canvas, rect_moved(box, 0, 3), CONTROL_RADIUS, 10, COLOR_SHADOW);
    draw_rounded(&ui->canvas, box, CONTROL_RADIUS, COLOR_PAPER);
    draw_outline(&ui->canvas, box, CONTROL_RADIUS, 2.5F, color);
    box = rect_inset(box, BANNER_PADDING, BANNER_PADDING - 3);
    Rect row = cut_top(&box, BANNER_ROW);
    TextStyle style = TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true);
    style.size = label_width(ui, style, title) > row.w ? TEXT_BODY : style.size;
    cut_left(&row, label(ui, row, style, title) + 8);
    row = banner_rows(area->w) > 1 ? cut_bottom(&box, BANNER_ROW) : row;
    cut_top(&box, 3);
    paragraph(ui, box, TEXT_STYLE(TEXT_BODY, COLOR_INK), text);
    ui_say(ui, "%s", text);
    ui_say(ui, "%s", title);
    return row;
}

void widget_pager(Ui *ui, Rect *row, int index, int count, int action) {
    if (count > 1) {
        char text[64];
        tr_format(text, sizeof text, tr("%d of %d"), index + 1, count);
        widget_button_right(ui, row, text_format((char[80]){0}, 80, "%s  →", text), false,
                            (Action){action, (index + 1) % count});
    }
}

static TextStyle key_style(Color color) {
    return TEXT_STYLE(TEXT_SMALL + 0.5F, color, .bold = true, .align = ALIGN_CENTER);
}

float widget_key_width(Ui *ui, const char *name) {
    float width = label_width(ui, key_style(0), tr(name)) + 11;
    return ui->by_touch ? 0 : MAX(width, 20);
}

float widget_key(Ui *ui, Rect rect, const char *name, bool on_bar) {
    if (ui->by_touch) {
        return 0;
    }
    Rect cap = {rect.x, rect_center(rect).y - 11, widget_key_width(ui, name), 20};
    draw_rounded(&ui->canvas, rect_moved(cap, 0, 2), 5,
                 on_bar ? color_mix(COLOR_BAR, 0, 0.4F) : COLOR_RULE);
    draw_rounded(&ui->canvas, cap, 5,
                 on_bar ? color_mix(COLOR_BAR_RAISED, COLOR_WHITE, 0.1F) : COLOR_WELL);
    label(ui, cap, key_style(on_bar ? COLOR_BAR_TEXT : COLOR_INK), tr(name));
    return cap.w;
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
    Rect inside = {rect_center(area).x - width / 2, area.y + area.h - height - 30 - ui->notice_lift,
                   width, height};
    Rect box = rect_inset(inside, -16, -10);
    ui_hotspot(ui, box, dismiss);
    draw_shadow(&ui->canvas, rect_moved(box, 0, 3), CONTROL_RADIUS, 10, COLOR_SHADOW);
    draw_rounded(&ui->canvas, box, CONTROL_RADIUS,
                 is_error ? color_mix(COLOR_RED, COLOR_INK, 0.2F) : COLOR_BAR);
    paragraph(ui, inside, style, text);
}
