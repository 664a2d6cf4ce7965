/* What the map tells beyond its actors: gridlock, flaws, waiting strokes, queues and counts. */
#include "base/text.h"
#include "view/ui.h"
#include "view/world/actors/actors.h"
#include "view/world/labels.h"
#include "view/world/map_view.h"
#include "view/world/places.h"
#include "view/world/streetmap/drawing.h"
#include "view/world/terrain/signs.h"
#include "world/standstill.h"

#include <inttypes.h>

/* Cells smaller than this on the screen have no room for numbers. */
static const float NUMBERED_CELL = 12;

void annotations_draw_on_ground(const Canvas *canvas, const World *world, const LaneLog *log) {
    for (int place = 0; log && place < log->watched.length; place++) {
        const int *cells = log->watched.cells;
        lane_draw_stripe(canvas, world, cells[MAX(place - 1, 0)], cells[place], 0.7F,
                         color_mix(COLOR_ASPHALT, COLOR_BLUE, 0.55F));
    }
    for (GridlockInfo locked = {0}; query_next_gridlock(world, &locked);) {
        lane_draw_stripe(canvas, world, locked.previous, locked.cell, 1,
                         color_mix(COLOR_RED, COLOR_INK, 0.15F));
    }
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_DETECTOR) {
            draw_outline(canvas, rect_around(cell_center(section->at), 0.86F, 0.86F), 0.12F, 0.12F,
                         0xff5fe0f0U);
        }
    }
}

/* A number on a pill, moved to fit into the map's window. Nothing if `on_map` is out of sight. */
static void draw_badge(Ui *ui, const Camera *camera, Vec on_map, Vec offset, const char *text,
                       Color color) {
    Vec at = camera_to_screen(camera, on_map);
    if (!rect_contains(camera->rect, at)) {
        return;
    }
    TextStyle style = TEXT_STYLE(TEXT_SMALL - 1, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER);
    Rect pill = rect_moved_into(
        rect_around(vec_add(at, offset), label_width(ui, style, text) + 9, 15), camera->rect);
    draw_rounded(&ui->canvas, pill, 7.5F, color);
    label(ui, pill, style, text);
}

static void draw_queues(Ui *ui, const Camera *camera, const World *world) {
    for (InletInfo inlet = {0}; query_next_inlet(world, &inlet);) {
        if (inlet.waiting > 0) {
            char text[24];
            draw_badge(ui, camera, road_center(world, inlet.cell), (Vec){0, 0},
                       text_format(text, sizeof text, "+%" PRId64, inlet.waiting), COLOR_INK);
        }
    }
}

static void draw_counts(Ui *ui, const Camera *camera, const World *world, float phase) {
    char text[24];
    int detector = 0;
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_DETECTOR) {
            text_format(text, sizeof text, "%" PRId64,
                        world->totals.of[TOTAL_DETECTED + detector++]);
            draw_badge(ui, camera, cell_center(section->at), (Vec){0, -camera->cell / 2 - 9}, text,
                       COLOR_TEAL);
        }
        bool numbered = camera->cell >= NUMBERED_CELL &&
                        !scenario_is_street_map(&world->scenario) &&
                        query_counts(world, i).stops > 0;
        for (int j = 0; numbered && j < query_counts(world, i).on_map; j++) {
            ActorInfo bus = query_actor(world, i, j);
            draw_badge(ui, camera, vehicle_shown_at(world, &bus, phase), (Vec){0, 0},
                       text_format(text, sizeof text, "%d", query_vehicle(world, &bus).riders),
                       COLOR_INK);
        }
    }
}

static void draw_warning_sign(Ui *ui, Vec at) {
    draw_triangle(&ui->canvas, vec_add(at, (Vec){0, -6}), vec_add(at, (Vec){7, 6}),
                  vec_add(at, (Vec){-7, 6}), 2, COLOR_YELLOW);
    draw_line(&ui->canvas, vec_add(at, (Vec){0, -2.5F}), vec_add(at, (Vec){0, 1.5F}), 2, COLOR_INK);
    draw_circle(&ui->canvas, vec_add(at, (Vec){0, 5}), 1.2F, COLOR_INK);
}

static void draw_banner(Ui *ui, Rect *room, const char *text, Color color) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_WHITE, .bold = true);
    float width = label_width(ui, style, text);
    width = MIN(width, room->w - 46);
    float height = paragraph_height(ui, width, style, text);
    Rect box = rect_around(rect_center(cut_top(room, height + 15)), width + 46, height + 10);
    ui_say(ui, "%s", text);
    draw_rounded(&ui->canvas, box, 13.5F, color);
    cut_left(&box, 6);
    draw_warning_sign(ui, vec_add(rect_center(cut_left(&box, 27)), (Vec){0, -1}));
    paragraph(ui, (Rect){box.x, box.y + 5, width, height}, style, text);
}

/* The banner tells of the flaw under the pointer, or else of the first. */
static void draw_flaws(Ui *ui, const Camera *camera, const World *world, Rect *room) {
    int flaws = query_roads(world).flaws;
    int told = 0;
    for (int i = 0; i < flaws; i++) {
        Vec at = camera_to_screen(camera, road_center(world, query_flaw_cell(world, i)));
        draw_warning_sign(ui, at);
        float reach = ui->by_touch ? 36 : 20;
        if (rect_contains(rect_around(at, reach, reach), ui->pointer)) {
            told = i;
            ui->explains = true;
        }
    }
    if (flaws > 0) {
        Error reason;
        char text[MESSAGE_SIZE];
        query_describe_flaw(world, told, &reason);
        text_format(text, sizeof text, tr("Vehicles wait: %s."), tr_message(&reason.message));
        draw_banner(ui, room, text, COLOR_BAR);
    }
}

/* The time is the summary's evacuation_seconds. */
static void draw_evacuation(Ui *ui, Rect *room, const World *world, Action results) {
    bool has_results = ui->in_window && results.id != ACTION_NONE;
    char text[120];
    tr_format(text, sizeof text, tr("Everyone is out after %.10g s"),
              (double)world->last_exit * scenario_world(&world->scenario)->frame_seconds);
    TextStyle style = TEXT_STYLE(TEXT_TITLE, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER);
    float width = label_width(ui, style, text) + 44;
    float button =
        has_results ? label_width(ui, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr("Results")) + 28 : 0;
    Rect box = rect_around(rect_center(cut_top(room, 54)), MIN(width + button, room->w), 44);
    draw_rounded(&ui->canvas, box, 22, color_mix(COLOR_GREEN, COLOR_INK, 0.25F));
    if (has_results) {
        widget_button(ui, rect_moved(rect_inset(cut_right(&box, button), 0, 8), -14, 0),
                      tr("Results"), false, results);
        cut_right(&box, 14);
    }
    cut_left(&box, has_results ? 10 : 0);
    style.size *= MIN((box.w - 16) / label_width(ui, style, text), 1); /* so that the time shows */
    label(ui, box, style, text);
    ui_say(ui, "%s", text);
}

void annotations_draw_words(Ui *ui, const MapView *view, const World *world) {
    const Camera *camera = &view->camera;
    Spots numbers = street_overlay_draw_numbers(&view->overlays.streets, ui, camera, world);
    for (size_t i = 0; i < world->scenario.sections.count && numbers.count < MAX_SPOTS; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_DETECTOR) { /* its count is drawn above it */
            Vec at = camera_to_screen(camera, cell_center(section->at));
            numbers.at[numbers.count++] = vec_add(at, (Vec){0, -camera->cell / 2 - 9});
        }
    }
    street_map_draw_names(ui, camera, &view->atlas, world, &numbers);
    signs_draw(ui, camera, world);
    places_draw_names(ui, camera, world);
    labels_draw(ui, camera, &world->scenario);
    if (scenario_is_street_map(&world->scenario)) {
        street_map_draw_margin(ui, camera, &world->scenario);
    }
}

void annotations_draw(Ui *ui, const MapView *view, const World *world, float phase) {
    const Camera *camera = &view->camera;
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        Vec at = camera_to_screen(camera, road_center(world, world->waiting_strokes.items[i].cell));
        float size = MAX(camera->cell, 6);
        draw_outline(&ui->canvas, rect_around(at, size, size), 4, 2, COLOR_ORANGE);
    }
    annotations_draw_words(ui, view, world);
    scripts_draw_speech(ui, camera, world, phase);
    draw_queues(ui, camera, world);
    draw_counts(ui, camera, world, phase);
    Rect room = rect_inset(camera->rect, 10, 6);
    /* A map with an inflow is never evacuated, even if it is empty for a moment. */
    if (!scenario_has_inflow_of_people(&world->scenario) && world_is_evacuated(world)) {
        draw_evacuation(ui, &room, world, view->results);
    }
    draw_flaws(ui, camera, world, &room);
    if (world->scenario.is_drill && query_trapped_count(world) > 0) {
        draw_banner(ui, &room,
                    tr("Some people have no way out. A door in an outer wall makes an exit."),
                    COLOR_BAR);
    }
    if (query_next_gridlock(world, &(GridlockInfo){0})) {
        draw_banner(ui, &room, tr("Gridlock: on the red lanes, everyone waits for everyone else."),
                    color_mix(COLOR_RED, COLOR_INK, 0.2F));
    }
    if (world->waiting_strokes.count > 0) {
        draw_banner(ui, &room, tr("The cells framed in orange change once they are free."),
                    COLOR_BAR);
    }
    ui->canvas = whole;
}
