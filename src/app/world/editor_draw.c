/* The chosen tool's brushes, and what the one in hand is about to do. */
#include "app/world/editor.h"
#include "view/widgets.h"
#include "view/world/controls.h"
#include "view/world/inspector.h"
#include "view/world/terrain.h"

static const float BRUSH_ROW = 32;

void editor_draw_brushes(const Workbench *bench, Ui *ui, Rect *panel) {
    const Tool *tool = tools[bench->tool];
    if (!tool->brushes) {
        return;
    }
    size_t count = 0;
    while (tool->brushes[count].name) {
        count++;
    }
    const size_t columns = 2;
    size_t rows = (count + columns - 1) / columns;
    Rect box = cut_top(panel, BRUSH_ROW * (float)rows + 76);
    draw_rect(&ui->canvas, box, color_mix(COLOR_PAPER, COLOR_ACCENT, 0.22F));
    box = rect_inset(box, 8, 6);
    Rect row = {0};
    for (size_t i = 0; i < count; i++) {
        row = i % columns ? row : cut_top(&box, BRUSH_ROW);
        widget_button(ui, rect_inset(cut_left(&row, box.w / (float)columns), 2, 2),
                      tr(tool->brushes[i].name), i == bench->brush, (Action){WORLD_BRUSH, (int)i});
    }
    box = rect_inset(box, 3, 2);
    label(ui, cut_bottom(&box, 16), TEXT_STYLE(TEXT_SMALL, color_mix(COLOR_FAINT, COLOR_INK, 0.4F)),
          tr("Right button: move the map. Esc: done."));
    paragraph(ui, box, TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK),
              tr(tool->brushes[bench->brush].hint));
}

static Rect box_between(Point a, Point b, int width) {
    return (Rect){(float)MIN(a.x, b.x), (float)MIN(a.y, b.y), (float)(abs(a.x - b.x) + width),
                  (float)(abs(a.y - b.y) + width)};
}

static void draw_course(const Canvas *canvas, const Command *command) {
    const Point *at = command->course.corners;
    int width = command->kind == COMMAND_ROAD ? 2 : 1;
    for (int i = 1; i < command->course.count; i++) {
        draw_rounded(canvas, box_between(at[i - 1], at[i], width), 0.2F,
                     color_mix(COLOR_ASPHALT, COLOR_ACCENT, 0.6F));
    }
    for (int i = 1; i < command->course.count; i++) {
        Vec from = rect_center(box_between(at[i - 1], at[i - 1], width));
        Vec way = vec_sub(rect_center(box_between(at[i], at[i], width)), from);
        Vec forward = vec_unit(way);
        for (int step = 0; step <= (int)vec_length(way); step += 2) {
            Vec middle = vec_along(from, forward, (float)step);
            for (int lane = 0; lane < width; lane++) {
                Vec heading = vec_along((Vec){0, 0}, forward, lane ? -1 : 1);
                draw_chevron(canvas, vec_along(middle, vec_right(heading), width == 2 ? 0.5F : 0),
                             heading, 0.2F, 0.09F, COLOR_WHITE);
            }
        }
    }
}

static Rect preview_box(const Scene *scene, const Command *command) {
    if (command->kind == COMMAND_REMOVE) {
        Vec at;
        return inspector_locate(scene_world(scene), command->number, (float)scene->pace.phase, &at)
                   ? rect_around(at, 1.4F, 1.4F)
                   : (Rect){0};
    }
    return box_between(command->at, command->course.corners[command->course.count - 1], 1);
}

void editor_draw_preview(const Scene *scene, Ui *ui) {
    const Workbench *bench = scene->data;
    const Camera *camera = &bench->map.camera;
    if (!tools[bench->tool]->brushes ||
        !(bench->sketching || rect_contains(camera->rect, ui->pointer))) {
        return;
    }
    Point at = workbench_cell_at(bench, ui->pointer);
    char text[COMMAND_SIZE];
    brush_command(scene, bench->sketching ? bench->sketch_start : at, at, text);
    Canvas window = canvas_clipped(&ui->canvas, camera->rect);
    Canvas cells = canvas_zoomed(&window, camera_to_screen(camera, (Vec){0, 0}), camera->cell);
    Command command;
    Error ignored;
    if (!command_parse(text, &command, &ignored)) {
        draw_outline(&cells, box_between(at, at, 1), 0.15F, 2 / camera->cell, COLOR_FAINT);
    } else if (command.kind == COMMAND_ROAD || command.kind == COMMAND_LANE) {
        draw_course(&cells, &command);
    } else {
        bool removes = command.kind == COMMAND_ERASE || command.kind == COMMAND_REMOVE;
        Color color = removes ? COLOR_RED : COLOR_ACCENT;
        draw_rounded(&cells, preview_box(scene, &command), 0.15F, color_fade(color, 0.3F));
        draw_outline(&cells, preview_box(scene, &command), 0.15F, 2 / camera->cell, color);
    }
}
