#include "view/world/selection.h"

#include "view/widgets.h"
#include "view/world/controls.h"

static const float CARD_WIDTH = 250;

void selection_draw_ring(Ui *ui, const Camera *camera, Vec at, float size) {
    Canvas window = canvas_clipped(&ui->canvas, camera->rect);
    draw_outline(&window, rect_around(at, size + 3, size + 3), size, 5.5F, COLOR_WHITE);
    draw_outline(&window, rect_around(at, size, size), size, 2.5F, COLOR_ACCENT);
}

Rect selection_draw_card(Ui *ui, const Camera *camera, Vec at, float height, Rect *title) {
    Rect room = rect_inset(camera->rect, 10, 10);
    Rect card = cut_bottom(&room, height);
    Rect left = cut_left(&card, CARD_WIDTH);
    card = rect_contains(rect_inset(left, -40, -40), at) ? cut_right(&card, CARD_WIDTH) : left;
    ui_hotspot(ui, card, (Action){0});
    draw_shadow(&ui->canvas, rect_moved(card, 0, 2), 10, 10, COLOR_SHADOW);
    draw_rounded(&ui->canvas, card, 10, COLOR_PAPER);
    card = rect_inset(card, 12, 10);
    *title = cut_top(&card, 24);
    widget_button(ui, cut_right(title, 24), "×", false, (Action){WORLD_DESELECT, 0});
    cut_top(&card, 5);
    return card;
}
