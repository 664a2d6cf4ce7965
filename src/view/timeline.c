#include "view/timeline.h"

#include "view/label.h"

#include <inttypes.h>

static const float HANDLE = 7;

static Vec point_of(Rect hotspot, const Simulation *simulation, int64_t frame) {
    double span = (double)simulation->furthest;
    float share = span > 0 ? (float)((double)frame / span) : 1;
    return (Vec){hotspot.x + HANDLE + (hotspot.w - 2 * HANDLE) * share, rect_center(hotspot).y};
}

int64_t timeline_frame_at(Rect hotspot, const Simulation *simulation, Vec point) {
    double share = (point.x - hotspot.x - HANDLE) / (hotspot.w - 2 * HANDLE);
    return llround(CLAMP(share, 0, 1) * (double)simulation->furthest);
}

static void draw_commands(Ui *ui, Rect hotspot, const Simulation *simulation) {
    float free_from = 0;
    for (size_t i = 0; i < simulation_command_count(simulation); i++) {
        Vec at = point_of(hotspot, simulation, simulation_command(simulation, i).frame);
        if (at.x >= free_from) {
            draw_rounded(&ui->canvas, rect_around(at, 3, 12), 1.5F, COLOR_ORANGE);
            free_from = at.x + 3;
        }
    }
}

void timeline_draw(Ui *ui, Rect rect, const Simulation *simulation, Action scrub) {
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_top(&rect, 1), COLOR_RULE);
    rect = rect_inset(rect, 10, 0);
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .align = ALIGN_RIGHT);
    Rect text = cut_right(&rect, 116);
    bool hovered = ui_hotspot(ui, rect, scrub);
    if (hovered) {
        label_format(ui, text, style, tr("Go to %" PRId64),
                     timeline_frame_at(rect, simulation, ui->pointer));
    } else if (simulation->frame < simulation->furthest) {
        label_format(ui, text, style, tr("%" PRId64 " of %" PRId64), simulation->frame,
                     simulation->furthest);
    } else {
        label(ui, text, style, tr("Drag to rewind"));
    }
    Vec start = {rect.x + HANDLE, rect_center(rect).y};
    Vec now = point_of(rect, simulation, simulation->frame);
    draw_line(&ui->canvas, start, point_of(rect, simulation, simulation->furthest), 4, COLOR_RULE);
    draw_line(&ui->canvas, start, now, 4, color_mix(COLOR_ACCENT, COLOR_PAPER, 0.35F));
    draw_commands(ui, rect, simulation);
    draw_circle(&ui->canvas, now, hovered ? HANDLE + 1 : HANDLE, COLOR_ACCENT);
    draw_circle(&ui->canvas, now, 2.5F, COLOR_WHITE);
}
