/* Parts of the screen whose content scrolls. */
#include "view/ui.h"

static const float BAR_WIDTH = 12;
static const float ENDLESS = 1e7F;

Rect pane_begin(Ui *ui, PaneId id, Rect rect) {
    Pane *pane = &ui->panes[id];
    ui_hotspot(ui, rect, (Action){ACTION_NONE, 0});
    *pane = (Pane){rect, pane->offset, pane->height, ui->canvas, ui->hotspot_count - 1};
    ui->open_pane = pane;
    ui->canvas = canvas_clipped(&ui->canvas, rect);
    return (Rect){rect.x, rect.y - pane->offset, rect.w - BAR_WIDTH, ENDLESS};
}

void pane_end(Ui *ui, Rect rest) {
    Pane *pane = ui->open_pane;
    float offset = pane->offset;
    pane->height = rest.y + offset - pane->rect.y;
    pane->offset = CLAMP(offset, 0, MAX(pane->height - pane->rect.h, 0));
    ui->stale |= pane->offset != offset;
    if (pane->height > pane->rect.h) {
        Rect bar = pane->rect;
        ui_hotspot(ui, cut_right(&bar, BAR_WIDTH),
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
