#include "view/ui.h"

/* The design is made for 1280 by 720. It grows with a larger screen, and shrinks only when a
 * smaller one has no other way to hold it. */
static float scale_for(Bitmap bitmap) {
    float width = (float)bitmap.width;
    float height = (float)bitmap.height;
    float growing = MIN(width / 1280, height / 720);
    float fitting = MIN(width / UI_WIDTH, height / UI_HEIGHT);
    return growing >= 1 ? growing : MIN(fitting, 1);
}

Rect ui_begin(Ui *ui, Bitmap bitmap) {
    ui->canvas = canvas_of(bitmap, scale_for(bitmap));
    ui->hotspot_count = 0;
    return canvas_visible(&ui->canvas);
}

bool ui_hotspot(Ui *ui, Rect rect, Action action) {
    if (ui->hotspot_count < MAX_HOTSPOTS) {
        ui->hotspots[ui->hotspot_count++] = (Hotspot){rect, action};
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
