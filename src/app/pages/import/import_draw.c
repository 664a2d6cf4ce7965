/* The import's steps, and the controls of each. */
#include "app/pages/import/import.h"

#include "view/world/panel/panel.h"
#include "view/world/panel/setting_words.h"

#include <string.h>

static const float ROW = 30;
static const float GAP = 6;

typedef struct ImportLayout {
    Rect steps, picture, controls, buttons;
} ImportLayout;

static ImportLayout lay_out(Rect room) {
    ImportLayout layout;
    bool upright = room.h > room.w;
    Rect side = upright ? cut_bottom(&room, 330) : cut_right(&room, 270);
    (upright ? cut_bottom : cut_right)(&room, 14);
    layout.buttons = cut_bottom(&side, ROW + 4);
    cut_bottom(&side, GAP);
    layout.controls = side;
    layout.steps = cut_top(&room, ROW);
    cut_top(&room, 8);
    layout.picture = room;
    return layout;
}

Rect import_picture_area(Rect room) {
    return lay_out(room).picture;
}

static Rect next_row(Rect *rest) {
    Rect row = cut_top(rest, ROW);
    cut_top(rest, GAP);
    return row;
}

static void draw_text(Ui *ui, Rect *rest, Color color, const char *text) {
    cut_top(rest, paragraph(ui, *rest, TEXT_STYLE(TEXT_BODY, color), text) + 10);
    ui_say(ui, "%s", text);
}

static void draw_slider(const Import *import, Ui *ui, Rect *rest, SettingId id, const char *format,
                        double factor) {
    SliderRange range = import_range(id);
    double value = section_number(&import->keys, id);
    Rect words = cut_top(rest, 20);
    cut_right(&words,
              label_format(ui, words,
                           TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_RIGHT),
                           format, value * factor));
    label(ui, words, TEXT_STYLE(TEXT_BODY, COLOR_INK), setting_caption(id));
    Rect row = next_row(rest);
    widget_button(ui, cut_left(&row, ROW), "−", false, (Action){IMPORT_LESS, (int)id});
    widget_button(ui, cut_right(&row, ROW), "+", false, (Action){IMPORT_MORE, (int)id});
    row = rect_inset(row, GAP, 0);
    slider_draw_track(ui, row, (value - range.low) / (range.high - range.low),
                      ui_hotspot(ui, row, (Action){IMPORT_SLIDE, (int)id}));
}

static void draw_field(const Page *page, Ui *ui, Rect rect, char *value) {
    const Import *import = page->data;
    TextField shown = {.text = {.data = value, .length = strlen(value)}};
    text_field_draw(page->focus ? &import->field : &shown, ui, rect, NULL, page->focus != NULL,
                    (Action){IMPORT_TYPE, 0});
}

static void draw_size(const Import *import, Ui *ui, Rect *rest) {
    Rect row = next_row(rest);
    cut_right(&row, label_format(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_RIGHT),
                                 "%.1f × %.1f m", import->frame.size.x * CROWD_CELL_METERS,
                                 import->frame.size.y * CROWD_CELL_METERS));
    label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
          import->is_measured ? tr("Size") : tr("Size, at a guess"));
}

static void warn_of_guess(const Import *import, Ui *ui, Rect *rest) {
    if (!import->is_measured) {
        draw_text(ui, rest, COLOR_RED,
                  tr("Until you give a length under Scale, the size and all times may be far "
                     "off."));
    }
}

static void draw_scale(const Page *page, Ui *ui, Rect *rest) {
    const Import *import = page->data;
    char value[32];
    if (import_ruler_meters(import) > 0) {
        Rect row = next_row(rest);
        draw_field(page, ui, cut_right(&row, 90),
                   tr_format(value, sizeof value, "%.3g", import_ruler_meters(import)));
        label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr("Its length in meters"));
    }
    draw_size(import, ui, rest);
    warn_of_guess(import, ui, rest);
}

static void draw_crop(const Page *page, Ui *ui, Rect *rest) {
    const Import *import = page->data;
    draw_slider(import, ui, rest, SETTING_TILT, "%.1f°", 1);
    if (section_has(&import->keys, SETTING_CROP)) {
        widget_button(ui, next_row(rest), tr("Keep the whole picture"), false,
                      (Action){IMPORT_UNCROP, 0});
    }
    draw_size(import, ui, rest);
}

static void draw_walls(const Page *page, Ui *ui, Rect *rest) {
    draw_slider(page->data, ui, rest, SETTING_WALL_DARKNESS, "%.0f %%", 100);
    draw_slider(page->data, ui, rest, SETTING_WALL_THICKNESS, "%.0f cm", 100);
    draw_slider(page->data, ui, rest, SETTING_WALL_LENGTH, "%.1f m", 1);
    draw_text(ui, rest, COLOR_FAINT,
              tr("Pale green is outside. Click a gap, such as a window, to close it, and its dot "
                 "to take that back."));
}

static void draw_exits(const Page *page, Ui *ui, Rect *rest) {
    const Import *import = page->data;
    label(ui, cut_top(rest, 22), TEXT_STYLE(TEXT_BODY, COLOR_INK),
          setting_caption(SETTING_EXIT_COLOR));
    Rect row = {0};
    for (int color = 0; color <= EXITS_NONE; color++) {
        row = color == 0 || color == EXITS_ANY ? next_row(rest) : row;
        float share = color < EXITS_ANY ? 3 : 2;
        widget_button(ui, cut_left(&row, (rest->w + GAP) / share - GAP),
                      setting_choice_caption(SETTING_EXIT_COLOR, color),
                      color == import->keys.exit_color, (Action){IMPORT_COLOR, color});
        cut_left(&row, GAP);
    }
    cut_top(rest, GAP);
    bool has_exit = grid_find(&import->map, MAP_EXIT, 0) != NONE;
    draw_text(ui, rest, has_exit ? COLOR_FAINT : COLOR_RED,
              has_exit ? tr("Exits show green, and rooms with no way out red.")
                       : tr("There is no exit yet."));
}

static void draw_rooms(const Page *page, Ui *ui, Rect *rest) {
    const Import *import = page->data;
    char text[MESSAGE_SIZE];
    int chosen = import_filled_room(import, import->chosen);
    if (chosen != NONE) {
        int cells = import->rooms.rooms.items[chosen].cells;
        label_format(ui, cut_top(rest, 22), TEXT_STYLE(TEXT_BODY, COLOR_INK),
                     tr("People on these %.0f m²"), cells * CROWD_CELL_METERS * CROWD_CELL_METERS);
        Rect row = next_row(rest);
        widget_button(ui, cut_left(&row, ROW), "−", false, (Action){IMPORT_PEOPLE, -1});
        draw_field(page, ui, rect_inset(cut_left(&row, 76), GAP, 0),
                   text_format(text, sizeof text, "%d",
                               MIN(import->filled.items[import->chosen].people, cells)));
        widget_button(ui, cut_left(&row, ROW), "+", false, (Action){IMPORT_PEOPLE, 1});
        cut_left(&row, 2 * GAP);
        widget_button(ui, row, tr("Empty it"), false, (Action){IMPORT_EMPTY, 0});
    }
    widget_button(ui, next_row(rest), tr("Fill every room"), false, (Action){IMPORT_FILL_ALL, 0});
    int people = import_people(import);
    cut_top(rest, GAP);
    draw_text(ui, rest, COLOR_FAINT,
              people ? text_format(text, sizeof text, tr("People in all: %d"), people)
                     : tr("If you click none, every room with a way out is filled."));
    warn_of_guess(import, ui, rest);
    draw_text(ui, rest, COLOR_FAINT,
              tr("Afterwards the picture stays as a backdrop, and you can correct the map with the "
                 "brushes."));
}

static const struct {
    const char *name, *task;
    void (*draw)(const Page *page, Ui *ui, Rect *rest);
} steps[IMPORT_STEPS] = {
    {N_("Scale"),
     N_("Drag along something whose length you know, such as a wall. A door is about 0.9 m wide."),
     draw_scale},
    {N_("Crop"),
     N_("Turn the plan until its walls follow the lines. Drag a box round the part that you need."),
     draw_crop},
    {N_("Walls"),
     N_("What shows dark blue is wall. Let lettering, furniture and door swings drop out."),
     draw_walls},
    {N_("Exits"), N_("Pick the color that marks the exits, or click each door that leads out."),
     draw_exits},
    {N_("Rooms"),
     N_("Click the rooms to fill. A red one has no way out: a click opens a door, as does one on a "
        "wall."),
     draw_rooms},
};

static void draw_zoom(Ui *ui, Rect picture) {
    static const struct {
        Pictogram *pictogram;
        int steps;
    } buttons[] = {{pictogram_fit, 0}, {pictogram_zoom_out, -1}, {pictogram_zoom_in, 1}};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        Rect rect = cut_right(&picture, ROW + 2);
        cut_right(&picture, 4);
        widget_button(ui, rect, "", false, (Action){IMPORT_ZOOM, buttons[i].steps});
        Canvas middle = canvas_zoomed(&ui->canvas, rect_center(rect), 0.9F);
        buttons[i].pictogram(&middle, COLOR_FAINT);
    }
}

void import_draw(const Page *page, Ui *ui, Rect room) {
    const Import *import = page->data;
    ImportLayout layout = lay_out(room);
    int step = (int)import->step;
    import_preview_draw(import, ui);
    /* On a phone the steps need their whole row. */
    Rect corner = rect_inset(layout.picture, 4, 4);
    draw_zoom(ui, layout.steps.w < 540 ? cut_top(&corner, layout.steps.h)
                                       : cut_right(&layout.steps, 3 * (ROW + 6) + GAP));
    float width = MIN(layout.steps.w / IMPORT_STEPS, 130);
    for (int i = 0; i < IMPORT_STEPS; i++) {
        widget_button(ui, cut_left(&layout.steps, width - 4), tr(steps[i].name), i == step,
                      (Action){IMPORT_STEP, i});
        cut_left(&layout.steps, 4);
    }

    Rect rest = pane_begin(ui, PANE_IMPORT, layout.controls);
    label_format(ui, cut_top(&rest, ROW), TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), "%d. %s",
                 step + 1, tr(steps[step].name));
    draw_text(ui, &rest, COLOR_INK, tr(steps[step].task));
    steps[step].draw(page, ui, &rest);
    pane_end(ui, rest);

    Rect back = cut_left(&layout.buttons, 96);
    cut_left(&layout.buttons, GAP);
    if (step > 0) {
        widget_button(ui, back, tr("Back"), false, (Action){IMPORT_STEP, step - 1});
    }
    widget_button(ui, layout.buttons,
                  step + 1 < IMPORT_STEPS ? tr("Next step") : tr("Start the drill"), true,
                  (Action){IMPORT_STEP, step + 1});
}
