#include "view/diagram.h"

static const float LINE_HEIGHT = 15;
static const float TEXT_SIZE = 12.5F;
static const float BUTTON_HEIGHT = 28;
static const float MIN_ZOOM = 0.8F;
static const float MAX_ZOOM = 1.2F;
static const Color LINE_COLOR = 0xff9aa0adU;
static const Color BOX_COLORS[] = {
    [BOX_PASSED] = 0xfffdf0c8U, [BOX_CURRENT] = COLOR_YELLOW, [BOX_FAILED] = 0xfff5b1aaU};

void diagram_view_clear(DiagramView *view) {
    structogram_free(&view->layout);
    buffer_free(&view->words);
    *view = (DiagramView){0};
}

bool diagram_view_scroll(DiagramView *view, float distance) {
    Vec direction = view->max_scroll.y > 0 ? (Vec){0, 1} : (Vec){1, 0};
    view->scrolled = vec_along(view->scrolled, direction, distance);
    return vec_length(view->max_scroll) > 0;
}

static double measure(void *ui, const char *text, size_t length) {
    return label_part_width(ui, TEXT_STYLE(TEXT_SIZE, COLOR_INK), text, length);
}

static bool keep_words(DiagramView *view, Error *error) {
    StructogramText *texts = view->layout.texts.items;
    for (size_t i = 0; i < view->layout.texts.count; i++) {
        buffer_append(&view->words, texts[i].text, texts[i].length);
    }
    if (view->words.failed) {
        return FAIL_NO_MEMORY(error);
    }
    const char *next = buffer_text(&view->words);
    for (size_t i = 0; i < view->layout.texts.count; next += texts[i++].length) {
        texts[i].text = next;
    }
    return true;
}

static bool lay_out(DiagramView *view, const Program *program, const StructogramStyle *style,
                    Error *error) {
    structogram_free(&view->layout);
    buffer_free(&view->words);
    return structogram_lay_out(&view->layout, program, style, error) && keep_words(view, error);
}

/* Tries ever narrower texts, until the height limits the zoom about as much as the width. */
static bool fit(DiagramView *view, Ui *ui, Vec room, const Program *program, Error *error) {
    static const double wrap_widths[] = {420, 220, 160, 130, 100};
    StructogramStyle style = {measure, ui, LINE_HEIGHT, 0, view->is_clicked ? BUTTON_HEIGHT : 0,
                              tr};
    for (size_t i = 0; i < COUNT_OF(wrap_widths); i++) {
        style.wrap_width = wrap_widths[i];
        if (!lay_out(view, program, &style, error)) {
            return false;
        }
        float across = room.x / (float)view->layout.width;
        float down = MAX(room.y / (float)view->layout.height, view->is_clicked ? 1 : 0);
        view->zoom = CLAMP(MIN(across, down), MIN_ZOOM, MAX_ZOOM);
        if (across >= CLAMP(down * 0.85F, MIN_ZOOM, 1)) {
            break;
        }
    }
    style.least_height /= view->zoom;
    if (view->is_clicked && !lay_out(view, program, &style, error)) {
        return false;
    }
    view->room = room;
    view->followed = NO_NODE;
    return true;
}

static Rect rect_of(const StructogramBox *box) {
    return (Rect){(float)box->x, (float)box->y, (float)box->width, (float)box->height};
}

static void follow(DiagramView *view, int statement) {
    for (size_t i = 0; statement != view->followed && i < view->layout.boxes.count; i++) {
        if (view->layout.boxes.items[i].statement == statement) {
            Rect box = rect_inset(rect_of(&view->layout.boxes.items[i]), 0, -LINE_HEIGHT);
            Vec least =
                vec_sub(vec_along((Vec){0, 0}, (Vec){box.x + box.w, box.y + box.h}, view->zoom),
                        view->room);
            view->scrolled.x = CLAMP(view->scrolled.x, least.x, box.x * view->zoom);
            view->scrolled.y = CLAMP(view->scrolled.y, least.y, box.y * view->zoom);
            view->followed = statement;
        }
    }
    view->scrolled.x = CLAMP(view->scrolled.x, 0, view->max_scroll.x);
    view->scrolled.y = CLAMP(view->scrolled.y, 0, view->max_scroll.y);
}

static void draw_stroke(const Canvas *canvas, const StructogramLine *line) {
    Vec from = {(float)line->x1, (float)line->y1};
    Vec to = {(float)line->x2, (float)line->y2};
    float width = MAX(roundf(canvas->scale), 1) / canvas->scale;
    Vec span = {fabsf(to.x - from.x), fabsf(to.y - from.y)};
    if (span.x > 0 && span.y > 0) {
        draw_line(canvas, from, to, width, LINE_COLOR);
    } else {
        draw_rect(canvas, rect_around(vec_between(from, to, 0.5F), span.x + width, span.y + width),
                  LINE_COLOR);
    }
}

static void draw_layout(Ui *ui, const Structogram *layout, BoxStyler *styler, const void *context) {
    draw_rect(&ui->canvas, (Rect){0, 0, (float)layout->width, (float)layout->height}, COLOR_WHITE);
    for (size_t i = 0; i < layout->boxes.count; i++) {
        const StructogramBox *box = &layout->boxes.items[i];
        BoxLight light = styler(context, box->statement).light;
        if (light != BOX_PLAIN) {
            draw_rect(&ui->canvas, rect_of(box), BOX_COLORS[light]);
        }
    }
    for (size_t i = 0; i < layout->lines.count; i++) {
        draw_stroke(&ui->canvas, &layout->lines.items[i]);
    }
    Rect visible = rect_inset(canvas_visible(&ui->canvas), 0, -LINE_HEIGHT);
    for (size_t i = 0; i < layout->texts.count; i++) {
        const StructogramText *text = &layout->texts.items[i];
        Rect rect = {(float)text->x, (float)text->y, (float)text->width + 1, LINE_HEIGHT};
        if (rect.y >= visible.y && rect.y <= visible.y + visible.h) {
            label_format(ui, rect, TEXT_STYLE(TEXT_SIZE, text->is_label ? COLOR_FAINT : COLOR_INK),
                         "%.*s", (int)text->length, text->text);
        }
    }
}

static Vec size_on_screen(const DiagramView *view) {
    return (Vec){(float)view->layout.width * view->zoom, (float)view->layout.height * view->zoom};
}

bool diagram_view_update(DiagramView *view, Ui *ui, Rect rect, const Program *program, int current,
                         Error *error) {
    Rect room = rect_inset(rect, 1, 2);
    if ((view->room.x != room.w || view->room.y != room.h) &&
        !fit(view, ui, (Vec){room.w, room.h}, program, error)) {
        return false;
    }
    Vec size = size_on_screen(view);
    view->max_scroll = (Vec){MAX(floorf(size.x - room.w), 0), MAX(floorf(size.y - room.h), 0)};
    follow(view, current);
    return true;
}

/* Hotspots and breakpoints, in the screen's units. A statement's first box has the dot. */
static void draw_controls(const DiagramView *view, Ui *ui, Rect rect, Vec origin, BoxStyler *styler,
                          const void *context) {
    const StructogramBox *boxes = view->layout.boxes.items;
    for (size_t i = 0; i < view->layout.boxes.count; i++) {
        BoxLook look = styler(context, boxes[i].statement);
        Rect box = rect_of(&boxes[i]);
        Vec corner = vec_along(origin, (Vec){box.x, box.y}, view->zoom);
        box = (Rect){corner.x, corner.y, box.w * view->zoom, box.h * view->zoom};
        Rect seen = rect_overlap(box, rect);
        bool hovered = look.action.id && seen.w > 0 && ui_hotspot(ui, seen, look.action);
        if (hovered || look.has_breakpoint) {
            draw_outline(&ui->canvas, box, 0, 2,
                         color_fade(COLOR_PURPLE, look.has_breakpoint ? 1 : 0.4F));
        }
        if (look.has_breakpoint && (i == 0 || boxes[i - 1].statement != boxes[i].statement)) {
            Vec dot = {box.x, box.y + 11 * view->zoom};
            draw_circle(&ui->canvas, dot, 6, COLOR_WHITE);
            draw_circle(&ui->canvas, dot, 5, COLOR_PURPLE);
        }
    }
}

void diagram_view_draw(const DiagramView *view, Ui *ui, Rect rect, BoxStyler *styler,
                       const void *context) {
    Rect room = rect_inset(rect, 1, 2);
    Vec size = size_on_screen(view);
    Canvas whole = ui->canvas;
    Canvas clipped = canvas_clipped(&whole, rect);
    Vec corner = {room.x + MAX(room.w - size.x, 0) / 2, room.y + MAX(room.h - size.y, 0) / 2};
    Vec origin = vec_sub(corner, view->scrolled);
    ui->canvas = canvas_zoomed(&clipped, origin, view->zoom);
    draw_layout(ui, &view->layout, styler, context);
    ui->canvas = canvas_clipped(&whole, rect_inset(rect, -5, 0));
    draw_controls(view, ui, rect, origin, styler, context);
    ui->canvas = whole;
    widget_scroll_bar(ui, rect_moved(rect, 10, 0), view->scrolled.y, room.h,
                      room.h + view->max_scroll.y);
    if (view->max_scroll.x > 0) {
        float share = room.w / size.x;
        Rect bar = {room.x + view->scrolled.x * share, rect.y + rect.h + 1, room.w * share, 4};
        draw_rounded(&ui->canvas, bar, 2, COLOR_RULE);
    }
}
