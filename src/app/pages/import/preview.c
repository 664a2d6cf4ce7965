/* The picture, with what has been made of it laid over it. */
#include "app/pages/import/import.h"

#include "app/world/plan_backdrop.h"
#include "base/hash.h"
#include "view/world/terrain/terrain.h"

static const Color WALL_TINT = 0xb0343f8fU;

Position import_from_screen(const Import *import, Vec on_screen) {
    Vec at = camera_to_map(&import->camera, on_screen);
    return frame_to_picture(&import->whole, (Position){at.x, at.y});
}

Vec import_to_screen(const Import *import, Position on_picture) {
    Position at = frame_to_map(&import->whole, on_picture);
    return camera_to_screen(&import->camera, (Vec){(float)at.x, (float)at.y});
}

/* Under the later steps' colors the picture is paler. */
bool import_preview_update(Import *import, const Canvas *screen, Rect rect, Error *error) {
    Position size = import->whole.size;
    camera_fit(&import->camera, rect, &(Grid){.width = (int)size.x, .height = (int)size.y});
    Canvas canvas = camera_canvas(&import->camera, screen);
    float strength = import->step <= STEP_CROP ? 1 : 0.55F;
    const float view[] = {canvas.origin.x,
                          canvas.origin.y,
                          canvas.scale,
                          strength,
                          (float)import->keys.tilt,
                          (float)screen->bitmap.width,
                          (float)screen->bitmap.height};
    uint64_t key = hash_bytes(hash_bytes(0, (const char *)view, sizeof view),
                              (const char *)&canvas.clip, sizeof canvas.clip);
    if (key == import->rendered_hash) {
        return true;
    }
    if (!bitmap_resize(&import->rendered, screen->bitmap.width, screen->bitmap.height, error)) {
        return false;
    }
    import->rendered_hash = key;
    canvas.bitmap = import->rendered;
    for (int y = canvas.clip.top; y < canvas.clip.bottom; y++) {
        canvas_fill_span(&canvas, y, canvas.clip.left, canvas.clip.right, COLOR_TABLE);
    }
    canvas = canvas_clipped(&canvas, (Rect){0, 0, (float)size.x, (float)size.y});
    draw_rect(&canvas, (Rect){0, 0, (float)size.x, (float)size.y}, COLOR_WHITE);
    underlay_draw(&canvas, underlay_of(&import->picture, &import->whole), strength);
    return true;
}

/* 0 for none. */
static Color cell_color(const Import *import, int cell, bool has_exit) {
    int index = import->rooms.of[cell];
    if (index == NONE) {
        return import->map.cells[cell] == MAP_EXIT
                   ? color_fade(COLOR_GREEN, 0.9F)
                   : color_fade(WALL_TINT, import->step <= STEP_CROP ? 0.35F : 1);
    }
    const Room *room = &import->rooms.rooms.items[index];
    int filler = import->step == STEP_ROOMS ? import->fillers.items[index] : NONE;
    if (import->step < STEP_WALLS) {
        return 0;
    }
    if (import->step > STEP_WALLS && has_exit && !room->has_way_out && !room->is_outside) {
        return color_fade(COLOR_RED, 0.45F);
    }
    return filler != NONE     ? color_fade(COLOR_YELLOW, filler == import->chosen ? 0.7F : 0.35F)
           : room->is_outside ? color_fade(COLOR_GRASS, 0.4F)
                              : 0;
}

/* `canvas` is in cells. A line marks where one room ends and the next begins. */
static void draw_cells(const Import *import, const Canvas *canvas) {
    const Grid *map = &import->map;
    bool has_exit = grid_find(map, MAP_EXIT, 0) != NONE;
    float line = 1.5F / canvas->scale;
    Area shown = visible_cells(canvas, map, 0);
    for (Point at = shown.low; at.y <= shown.high.y; at.y++) {
        for (at.x = shown.low.x; at.x <= shown.high.x; at.x++) {
            int cell = grid_cell(map, at);
            Color color = cell_color(import, cell, has_exit);
            if (color) {
                draw_rect(canvas, (Rect){(float)at.x, (float)at.y, 1, 1}, color);
            }
            const int *of = import->rooms.of;
            for (Direction way = WEST; import->step == STEP_ROOMS && way <= NORTH; way++) {
                int other = grid_beside(map, at, way);
                if (other != NONE && of[cell] != NONE && of[other] != NONE &&
                    of[cell] != of[other] && !import->rooms.rooms.items[of[cell]].is_outside) {
                    draw_rect(canvas,
                              (Rect){(float)at.x, (float)at.y, way == WEST ? line : 1,
                                     way == WEST ? 1 : line},
                              color_fade(COLOR_FAINT, 0.6F));
                }
            }
        }
    }
}

static void draw_dot(Ui *ui, Vec at, Color color) {
    draw_circle(&ui->canvas, at, 6, COLOR_WHITE);
    draw_circle(&ui->canvas, at, 4.5F, color);
}

static void draw_ruler(const Import *import, Ui *ui) {
    Vec from = import->is_dragging ? import->drag_from : import_to_screen(import, import->ruler[0]);
    Vec to = import->is_dragging ? import->drag_to : import_to_screen(import, import->ruler[1]);
    double cells =
        vec_length(vec_sub(to, from)) / import->camera.cell / import->keys.pixels_per_cell;
    char text[32];
    if (cells > 0) {
        draw_line(&ui->canvas, from, to, 3, COLOR_ORANGE);
        draw_dot(ui, from, COLOR_ORANGE);
        draw_dot(ui, to, COLOR_ORANGE);
        widget_tag(ui, vec_add(vec_between(from, to, 0.5F), (Vec){0, -18}), TEXT_SMALL + 1,
                   COLOR_BAR, tr_format(text, sizeof text, "%.3g m", cells * CROWD_CELL_METERS));
    }
}

/* Dims what is cut off. Straight lines over the rest show whether the walls are. */
static void draw_crop(const Import *import, Ui *ui, Rect kept) {
    const float spacing = 48;
    Vec from = import->drag_from;
    Vec to = import->drag_to;
    if (import->step == STEP_CROP && import->is_dragging) {
        kept = rect_around(vec_between(from, to, 0.5F), fabsf(to.x - from.x), fabsf(to.y - from.y));
    }
    Rect rest = import->camera.rect;
    kept = rect_overlap(kept, rest);
    Color dim = color_fade(COLOR_TABLE, 0.8F);
    draw_rect(&ui->canvas, cut_top(&rest, kept.y - rest.y), dim);
    draw_rect(&ui->canvas, cut_left(&rest, kept.x - rest.x), dim);
    draw_rect(&ui->canvas, cut_right(&rest, rest.w - kept.w), dim);
    draw_rect(&ui->canvas, cut_bottom(&rest, rest.h - kept.h), dim);
    if (import->step != STEP_CROP) {
        return;
    }
    for (int i = 1; (float)i * spacing < MAX(kept.w, kept.h); i++) {
        float offset = (float)i * spacing;
        draw_rect(&ui->canvas, rect_overlap(kept, (Rect){kept.x + offset, kept.y, 1, kept.h}),
                  color_fade(COLOR_ORANGE, 0.4F));
        draw_rect(&ui->canvas, rect_overlap(kept, (Rect){kept.x, kept.y + offset, kept.w, 1}),
                  color_fade(COLOR_ORANGE, 0.4F));
    }
    draw_outline(&ui->canvas, kept, 0, 2, COLOR_ORANGE);
}

static void draw_marks(const Import *import, Ui *ui) {
    const PointArray *marks = import_marks((Import *)import);
    for (size_t i = 0; marks && i < marks->count; i++) {
        draw_dot(ui, import_to_screen(import, position_of(marks->items[i])), COLOR_ORANGE);
    }
    for (int entry = 0; import->step == STEP_ROOMS && entry < (int)import->filled.count; entry++) {
        int index = import_filled_room(import, entry);
        char text[16];
        if (index != NONE) {
            const Room *room = &import->rooms.rooms.items[index];
            Vec at = import_to_screen(import,
                                      frame_to_picture(&import->frame, position_of(room->middle)));
            if (!rect_contains(import->camera.rect, at)) {
                continue; /* or its tag would cling to the edge */
            }
            widget_tag(ui, at, TEXT_SMALL + 1, entry == import->chosen ? COLOR_ACCENT : COLOR_BAR,
                       text_format(text, sizeof text, "%d",
                                   MIN(import->filled.items[entry].people, room->cells)));
        }
    }
}

void import_preview_draw(const Import *import, Ui *ui) {
    const Camera *camera = &import->camera;
    const PlanFrame *frame = &import->frame;
    Canvas screen = ui->canvas;
    Canvas pixels = camera_canvas(camera, &screen);
    Vec corner = {(float)(frame->crop.low.x - import->whole.crop.low.x),
                  (float)(frame->crop.low.y - import->whole.crop.low.y)};
    Canvas cells = canvas_zoomed(&pixels, corner, (float)import->keys.pixels_per_cell);
    cells = canvas_clipped(&cells, (Rect){0, 0, (float)frame->size.x, (float)frame->size.y});
    ui_hotspot(ui, camera->rect, (Action){IMPORT_PICTURE, 0});
    canvas_copy(&pixels, import->rendered);
    draw_cells(import, &cells);

    ui->canvas = canvas_clipped(&screen, camera->rect);
    float cell = camera->cell * (float)import->keys.pixels_per_cell;
    Vec at = camera_to_screen(camera, corner);
    draw_crop(import, ui,
              (Rect){at.x, at.y, cell * (float)frame->size.x, cell * (float)frame->size.y});
    if (import->step == STEP_SCALE) {
        draw_ruler(import, ui);
    }
    draw_marks(import, ui);
    ui->canvas = screen;
}
