/* The structogram on the screen. */
#include "view/dice/panels.h"

#include "view/dice/panels.h"
#include "view/ui.h"

static const float LINE_HEIGHT = 15;
static const float TEXT_SIZE = 12.5F;
static const float MIN_ZOOM = 0.8F;
static const float MAX_ZOOM = 1.2F;
static const Color LINE_COLOR = 0xff9aa0adU;
static const Color PATH_COLOR = 0xfffdf0c8U;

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

/* Tries ever narrower texts, until the height limits the zoom about as much as the width. */
static bool lay_out(DiagramView *view, Ui *ui, Vec room, const DiceRules *rules, Error *error) {
    static const double wrap_widths[] = {420, 220, 160, 130, 100};
    for (size_t i = 0; i < COUNT_OF(wrap_widths); i++) {
        StructogramStyle style = {measure,   ui,       LINE_HEIGHT, wrap_widths[i],
                                  tr("yes"), tr("no"), tr("else"),  tr("the first that holds")};
        diagram_view_clear(view);
        if (!structogram_lay_out(&view->layout, rules, &style, error) || !keep_words(view, error)) {
            return false;
        }
        float across = room.x / (float)view->layout.width;
        float down = room.y / (float)view->layout.height;
        view->zoom = CLAMP(MIN(across, down), MIN_ZOOM, MAX_ZOOM);
        if (across >= CLAMP(down * 0.85F, MIN_ZOOM, 1)) {
            break;
        }
    }
    view->room = room;
    view->followed = NO_NODE;
    return true;
}

static Rect rect_of(const StructogramBox *box) {
    return (Rect){(float)box->x, (float)box->y, (float)box->width, (float)box->height};
}

static int written_of(const DiceGame *game, int statement) {
    return statement == NO_NODE ? NO_NODE : game->rules->statements.items[statement].source;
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

static void draw_layout(Ui *ui, const Structogram *layout, const DiceGame *game,
                        ThrowAnimation moment) {
    bool shows_path = moment.statement != NO_NODE && moment.roll >= 1;
    draw_rect(&ui->canvas, (Rect){0, 0, (float)layout->width, (float)layout->height}, COLOR_WHITE);
    for (size_t i = 0; i < layout->boxes.count; i++) {
        const StructogramBox *box = &layout->boxes.items[i];
        bool current = box->statement == written_of(game, moment.statement);
        if (current || (shows_path && dice_game_ran_written(game, box->statement))) {
            draw_rect(&ui->canvas, rect_of(box), current ? COLOR_YELLOW : PATH_COLOR);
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

bool diagram_view_update(DiagramView *view, Ui *ui, Rect rect, const DiceGame *game, double phase,
                         Error *error) {
    Rect room = rect_inset(rect, 1, 2);
    if ((view->room.x != room.w || view->room.y != room.h) &&
        !lay_out(view, ui, (Vec){room.w, room.h}, game->rules, error)) {
        return false;
    }
    Vec size = size_on_screen(view);
    view->max_scroll = (Vec){MAX(floorf(size.x - room.w), 0), MAX(floorf(size.y - room.h), 0)};
    follow(view, written_of(game, dice_moment(game, phase).statement));
    return true;
}

void diagram_view_draw(const DiagramView *view, Ui *ui, Rect rect, const DiceGame *game,
                       double phase) {
    Rect room = rect_inset(rect, 1, 2);
    Vec size = size_on_screen(view);
    Canvas whole = ui->canvas;
    Canvas clipped = canvas_clipped(&whole, rect);
    Vec corner = {room.x + MAX(room.w - size.x, 0) / 2, room.y + MAX(room.h - size.y, 0) / 2};
    ui->canvas = canvas_zoomed(&clipped, vec_sub(corner, view->scrolled), view->zoom);
    draw_layout(ui, &view->layout, game, dice_moment(game, phase));
    ui->canvas = whole;
    widget_scroll_bar(ui, rect_moved(rect, 10, 0), view->scrolled.y, room.h,
                      room.h + view->max_scroll.y);
}
