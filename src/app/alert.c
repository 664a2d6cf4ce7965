#include "app/alert.h"

#include "app/screen.h"
#include "base/text.h"
#include "platform/process.h"

enum { WIDTH = 640, MARGIN = 24, TITLE_HEIGHT = 40, BUTTON_HEIGHT = 32 };

typedef struct Alert {
    char text[MESSAGE_SIZE];
    Ui ui;
    Bitmap picture;
    double seconds_left;
    bool closed;
} Alert;

static const TextStyle text_style = {.size = TEXT_BODY + 1, .color = COLOR_INK};

static void handle_event(void *context, const InputEvent *event) {
    Alert *alert = context;
    float scale = alert->ui.canvas.scale;
    Vec at = {event->x / scale, event->y / scale};
    alert->closed |= event->kind == INPUT_QUIT || event->key == KEY_ESCAPE ||
                     (event->key == KEY_ENTER && !event->repeated) ||
                     (event->key == 'q' && (event->modifiers & WITH_CONTROL)) ||
                     (event->kind == INPUT_PRESS && ui_hotspot_at(&alert->ui, at));
}

static bool tick_window(void *context, Tick *tick, Error *error) {
    Alert *alert = context;
    Ui *ui = &alert->ui;
    if (!bitmap_resize(&alert->picture, tick->width, tick->height, error)) {
        return false;
    }
    ui->canvas = canvas_of(alert->picture, (float)tick->width / WIDTH);
    ui->hotspot_count = 0;
    Rect rest = canvas_visible(&ui->canvas);
    draw_rect(&ui->canvas, rest, COLOR_PAPER);
    draw_rect(&ui->canvas, (Rect){0, 0, WIDTH, 6}, COLOR_RED);
    rest = rect_inset(rest, MARGIN, MARGIN);
    label(ui, cut_top(&rest, TITLE_HEIGHT), TEXT_STYLE(TEXT_TITLE - 2, COLOR_INK, .bold = true),
          tr("Gridtown cannot go on"));
    Rect row = cut_bottom(&rest, BUTTON_HEIGHT);
    widget_button_right(ui, &row, tr("Close"), true, (Action){ACTION_CLOSE, 0});
    paragraph(ui, rest, text_style, alert->text);
    text_format(tick->title, sizeof tick->title, "%s", tr("Gridtown cannot go on"));
    tick->pixels = tick->must_draw ? alert->picture.pixels : NULL;
    alert->seconds_left -= tick->seconds;
    tick->quit = alert->closed || alert->seconds_left <= 0 || interrupt_requested();
    return true;
}

void alert_show(const Error *error, double seconds) {
    Error ignored;
    Alert alert = {.ui = {.font = font_open(NULL, &ignored), .pointer = {-1, -1}},
                   .seconds_left = seconds};
    if (alert.ui.font) {
        text_make_printable(message_print(&error->message, tr, alert.text));
        float text_height = paragraph_height(&alert.ui, WIDTH - 2 * MARGIN, text_style, alert.text);
        int height = 3 * MARGIN + TITLE_HEIGHT + (int)text_height + BUTTON_HEIGHT;
        Color icon[ICON_SIDE * ICON_SIDE];
        screen_draw_icon(icon);
        window_run(&(WindowClient){WIDTH, height, icon, ICON_SIDE, &alert, handle_event,
                                   tick_window, NULL},
                   &ignored);
    }
    bitmap_free(&alert.picture);
    font_close(alert.ui.font);
}
