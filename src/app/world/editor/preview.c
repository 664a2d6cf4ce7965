/* Shows on the map what letting go of the button would do. */
#include "app/world/editor/brushes.h"
#include "app/world/editor/revisions.h"
#include "base/text.h"
#include "view/world/places.h"
#include "view/world/terrain/terrain.h"

/* A larger map takes too long to copy for every picture, and gets only a frame. */
enum { MAX_PREVIEWED_CELLS = 1 << 22 };

static void draw_cell(const Canvas *cells, Point at, char letter) {
    bool is_road = letter_terrain[(unsigned char)letter] & TERRAIN_ROAD;
    Color color = is_road               ? color_mix(COLOR_ASPHALT, COLOR_ACCENT, 0.6F)
                  : letter == MAP_WALL  ? color_mix(COLOR_WALL, COLOR_ACCENT, 0.6F)
                  : letter == MAP_EXIT  ? COLOR_GREEN
                  : letter == MAP_GRASS ? COLOR_GRASS
                                        : color_fade(COLOR_GROUND, 0.85F);
    draw_rect(cells, rect_of_area((Area){at, at}), color);
    if (letter_direction(letter) != NO_DIRECTION) {
        Vec forward = direction_vec(letter_direction(letter));
        draw_chevron(cells, vec_along(cell_center(at), forward, 0.1F), forward, 0.2F, 0.09F,
                     COLOR_WHITE);
    }
}

/* Lets the command draw on a copy of the map, and shows the difference. False if there is none. */
static bool draw_changes(const Canvas *cells, const Grid *grid, const char *text) {
    Command command;
    Grid drawn = {0};
    Error ignored;
    bool any = false;
    if (grid_size(grid) <= MAX_PREVIEWED_CELLS && command_parse(text, &command, &ignored) &&
        command.kind->draw && grid_copy(&drawn, grid, &ignored) &&
        command.kind->draw(&drawn, &command, &ignored)) {
        Area seen = visible_cells(cells, grid, 0);
        for (Point at = seen.low; at.y <= seen.high.y; at.y++) {
            for (at.x = seen.low.x; at.x <= seen.high.x; at.x++) {
                int cell = grid_cell(grid, at);
                if (drawn.cells[cell] != grid->cells[cell]) {
                    draw_cell(cells, at, drawn.cells[cell]);
                    any = true;
                }
            }
        }
    }
    grid_destroy(&drawn);
    return any;
}

/* How many people will come, or how large a room or door will be. */
static void draw_measure(Ui *ui, const Camera *camera, const Scenario *scenario, const Edit *edit) {
    Rect box = rect_of_area(edit->area);
    double meters = scenario_world(scenario)->cell_meters;
    char text[80];
    if (edit->kind == EDIT_PEOPLE) {
        text_format(text, sizeof text, "+%d", people_for_area(&scenario->grid, edit->area));
    } else if (MIN(box.w, box.h) > 1) {
        tr_format(text, sizeof text, tr("%.4g × %.4g m"), (box.w - 2) * meters,
                  (box.h - 2) * meters);
    } else {
        tr_format(text, sizeof text, tr("%.4g m"), MAX(box.w, box.h) * meters);
        box.y -= box.h / 2 + 14 / camera->cell;
    }
    widget_tag(ui, camera_to_screen(camera, rect_center(box)), TEXT_SMALL + 1, COLOR_ACCENT, text);
}

static void draw_edit(const Editor *editor, const Scene *scene, const Camera *camera, Ui *ui) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    Point at = cell_on_screen(camera, ui->pointer);
    Canvas cells = canvas_zoomed(&ui->canvas, camera_to_screen(camera, (Vec){0, 0}), camera->cell);
    Edit edit;
    const char *refusal =
        brush_plan(editor, scene, editor->dragging ? editor->drag_start : at, at, false, &edit);
    if (editor->dragging && editor->tool == TOOL_TRIPS && editor->brush == TRIP_BRUSH) {
        trip_draw_arrow(&ui->canvas, camera_to_screen(camera, cell_center(editor->drag_start)),
                        ui->pointer, refusal ? COLOR_FAINT : COLOR_ACCENT);
        return;
    }
    if (refusal) {
        draw_outline(&cells, rect_of_area((Area){at, at}), 0.15F, 2 / camera->cell, COLOR_FAINT);
        return;
    }
    Color frame = brush_in_hand(editor)->frame;
    if (!draw_changes(&cells, &scenario->grid, edit.command) && !frame) {
        frame = COLOR_ACCENT;
    }
    if (frame) {
        draw_rounded(&cells, rect_of_area(edit.area), 0.15F, color_fade(frame, 0.2F));
        draw_outline(&cells, rect_of_area(edit.area), 0.15F, 2 / camera->cell, frame);
    }
    if (edit.kind == EDIT_PEOPLE || edit.kind == EDIT_BUILDING) {
        draw_measure(ui, camera, scenario, &edit);
    }
}

/* The field for a label's words lies where they will be. */
static void draw_field(const Editor *editor, const Scene *scene, const Camera *camera, Ui *ui) {
    Rect room = rect_inset(camera->rect, 6, 6);
    Rect rect = rect_around(camera_to_screen(camera, cell_center(editor->label_at)), 200, 32);
    rect.x = CLAMP(rect.x, room.x, room.x + room.w - rect.w);
    rect.y = CLAMP(rect.y, room.y, room.y + room.h - rect.h);
    draw_shadow(&ui->canvas, rect_moved(rect, 0, 2), CONTROL_RADIUS, 10, COLOR_SHADOW);
    scene_draw_field(scene, ui, rect, LABEL_FIELD, tr("A name for this place"));
}

void editor_draw_preview(const Editor *editor, const Scene *scene, const Camera *camera, Ui *ui) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    const Section *chosen = chosen_section(scene);
    /* A frame lies under the arrows, and a chosen arrow over them. */
    if (chosen && chosen->kind != SECTION_TRIPS) {
        places_draw_chosen(ui, camera, scenario, chosen);
    }
    if (editor->tool == TOOL_TRIPS) {
        places_draw_plan(ui, camera, scenario);
    }
    if (chosen && chosen->kind == SECTION_TRIPS) {
        places_draw_chosen(ui, camera, scenario, chosen);
    }
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    if (scene->focus == LABEL_FIELD) {
        draw_field(editor, scene, camera, ui);
    } else if (editor->tool != TOOL_INSPECT && brush_in_hand(editor)->plan &&
               (editor->dragging || rect_contains(camera->rect, ui->pointer))) {
        draw_edit(editor, scene, camera, ui);
    }
    ui->canvas = whole;
}
