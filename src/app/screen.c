#include "app/screen.h"

#include "app/pages/source/source_page.h"
#include "app/world/world_scene.h"
#include "base/hash.h"

#include <inttypes.h>
#include <string.h>

static const float TOP_BAR_HEIGHT = 48;
static const float KEY_BAR_HEIGHT = 40;
static const float PILL_RADIUS = 8;

/* A key, or the control that does the same. Its text is translated. The key may be NULL. */
typedef struct KeyHint {
    const char *key, *text;
    Action action;
} KeyHint;

enum { MAX_HINTS = 48 };

/* Whether the scene has a meaning of its own for that common key. */
static bool is_overridden(const KeyBinding *common, const Scene *scene) {
    const KeyBinding *row = scene->type->keys;
    while (row->key && (row->key != common->key || row->flags != common->flags || !row->help)) {
        row++;
    }
    return row->key && row != common;
}

/* Whether a finger gets a button for that key, on the help page or else in the bar. */
static bool needs_button(const KeyBinding *row, bool for_help) {
    int id = row->action;
    if (for_help) {
        /* A name with a space stands for several keys, and so for no one action. */
        return row->name && !strchr(row->name, ' ') && id != ACTION_NEXT_SCENE &&
               id != ACTION_CLOSE;
    }
    return id == ACTION_START_STOP || id == ACTION_NEXT_FRAME || id == ACTION_BACK ||
           id == ACTION_RESET || id == ACTION_HELP || id == ACTION_CLOSE || id == ACTION_BRING_BACK;
}

/* For the key bar, or for the help page. Returns how many there are. */
static size_t collect_hints(KeyHint hints[MAX_HINTS], const Ui *ui, const Scene *scene,
                            bool for_help) {
    const KeyBinding *tables[] = {common_keys, scene->type->keys};
    /* The town has its undo button for that. */
    bool has_way_back = scene->aside.count > 0 && scene->type != &world_scene;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const KeyBinding *row = tables[i]; row->key && count < MAX_HINTS; row++) {
            const char *text = for_help ? row->help : row->bar;
            bool arrives = window_gets_key(row->key, row->flags);
            if ((row->action == ACTION_QUIT && !arrives) ||
                (ui->by_touch && !needs_button(row, for_help))) {
                continue;
            }
            if (row->name && text && !(for_help && is_overridden(row, scene)) &&
                (for_help || row->action != ACTION_BRING_BACK || has_way_back)) {
                hints[count++] =
                    (KeyHint){arrives ? row->name : NULL, tr(text), {row->action, row->value}};
            }
        }
    }
    return count;
}

static void draw_squares(const Canvas *canvas, Vec center, float width) {
    static const Color squares[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN, COLOR_BLUE};
    Canvas unit = canvas_zoomed(canvas, center, width / 80);
    for (size_t i = 0; i < COUNT_OF(squares); i++) {
        Vec at = {i % 2 ? 22.0F : -22.0F, i < 2 ? -22.0F : 22.0F};
        draw_rounded(&unit, rect_around(at, 36, 36), 9, squares[i]);
    }
}

/* In the measures of assets/desktop/gridtown.svg. */
void screen_draw_icon(Color pixels[ICON_SIDE * ICON_SIDE]) {
    const Rect tile = {8, 8, 112, 112};
    Color opacities[ICON_SIDE * ICON_SIDE] = {0};
    Canvas mask = canvas_of((Bitmap){opacities, ICON_SIDE, ICON_SIDE}, ICON_SIDE / 128.0F);
    Canvas icon = canvas_of((Bitmap){pixels, ICON_SIDE, ICON_SIDE}, mask.scale);
    draw_rounded(&mask, tile, 24, COLOR_WHITE);
    for (size_t i = 0; i < COUNT_OF(opacities); i++) {
        pixels[i] = COLOR_BAR;
    }
    draw_squares(&icon, rect_center(tile), 80);
    for (size_t i = 0; i < COUNT_OF(opacities); i++) {
        pixels[i] = opacities[i] << 24 | (pixels[i] & 0xffffff);
    }
}

/* A narrow top bar leaves out the name and the tabs' keys, and then the words on its pills. */
static bool is_narrower(const Ui *ui, float width) {
    return canvas_visible(&ui->canvas).w < width;
}

/* A button in the top bar can be hit in all the bar's height, if it is for a finger. */
static bool bar_hotspot(Ui *ui, Rect rect, Action action) {
    return ui_hotspot(ui, ui->by_touch ? rect_inset(rect, 0, -8) : rect, action);
}

/* It is the menu's button. */
static void draw_logo(Ui *ui, Rect *rest, bool menu_shown) {
    TextStyle style = TEXT_STYLE(TEXT_LARGE + 2, COLOR_WHITE, .bold = true);
    const char *name = is_narrower(ui, 780) ? "" : "Gridtown";
    Rect rect = cut_left(rest, label_width(ui, style, name) + (*name ? 64.0F : 56.0F));
    cut_left(rest, 6);
    if (bar_hotspot(ui, rect, (Action){ACTION_MENU, 0}) || menu_shown) {
        draw_rounded(&ui->canvas, rect, PILL_RADIUS, COLOR_BAR_RAISED);
    }
    draw_squares(&ui->canvas, rect_center(cut_left(&rect, 38)), 21.5F);
    draw_chevron(&ui->canvas, vec_add(rect_center(cut_right(&rect, 25)), (Vec){0, 2}), (Vec){0, 1},
                 4, 2, COLOR_BAR_TEXT);
    label(ui, rect, style, name);
}

static void draw_tab(Ui *ui, Rect *rest, KeyHint tab, bool current) {
    TextStyle style =
        TEXT_STYLE(TEXT_BODY + 0.5F, current ? COLOR_INK : COLOR_BAR_TEXT, .bold = true);
    bool has_key = !ui->by_touch && !is_narrower(ui, 780);
    float margins = has_key ? widget_key_width(ui, tab.key) + 28 : is_narrower(ui, 580) ? 14 : 28;
    Rect rect = cut_left(rest, label_width(ui, style, tab.text) + margins);
    if (bar_hotspot(ui, rect, tab.action) || current) {
        draw_rounded(&ui->canvas, rect, PILL_RADIUS, current ? COLOR_PAPER : COLOR_BAR_RAISED);
    }
    if (has_key) {
        cut_left(&rect, 8);
        cut_left(&rect, widget_key(ui, rect, tab.key, !current) + 8);
    }
    style.align = has_key ? ALIGN_LEFT : ALIGN_CENTER;
    label(ui, rect, style, tab.text);
    cut_left(rest, 4);
}

/* A button of a fixed width at the right of the bar. Returns the center of its icon. */
static Vec draw_pill(Ui *ui, Rect *rest, const char *text, int action, float icon_width) {
    bool is_bare = is_narrower(ui, 700);
    icon_width = is_bare ? 30 : icon_width;
    Rect rect = cut_right(rest, icon_width + (is_bare ? 12.0F : 84.0F));
    bool hovered = bar_hotspot(ui, rect, (Action){action, 0});
    draw_rounded(&ui->canvas, rect, PILL_RADIUS,
                 color_mix(COLOR_BAR_RAISED, COLOR_WHITE, hovered ? 0.1F : 0));
    cut_left(&rect, 6);
    Vec icon = rect_center(cut_left(&rect, icon_width));
    cut_left(&rect, 4);
    label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_BAR_TEXT, .bold = true), text);
    cut_right(rest, is_bare ? 4 : 8);
    return icon;
}

static void draw_arrow(Ui *ui, Vec center, float size, Color color) {
    draw_triangle(&ui->canvas, vec_add(center, (Vec){-0.7F * size, -size}),
                  vec_add(center, (Vec){size, 0}), vec_add(center, (Vec){-0.7F * size, size}), 1,
                  color);
}

/* The clock is left out where it does not fit. */
static void draw_time(Ui *ui, Rect rect, const Scene *scene) {
    double frame_seconds = scene->type->frame_seconds ? scene->type->frame_seconds(scene) : 0;
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_BAR_FAINT, .align = ALIGN_RIGHT);
    char frame[48];
    char both[96];
    tr_format(frame, sizeof frame, tr("Frame %" PRId64), scene->simulation->frame);
    tr_format(both, sizeof both, fmod(frame_seconds, 1) == 0 ? "%s · %.0f s" : "%s · %.1f s", frame,
              (double)scene->simulation->frame * frame_seconds);
    double start = frame_seconds > 0 ? scene->type->start_seconds(scene) : -1;
    if (start >= 0) {
        int now = (int)fmod(start + (double)scene->simulation->frame * frame_seconds, 24 * 3600);
        /* The time of day matters more than the frame, so it is that which is left out. */
        char clock[16];
        text_format(clock, sizeof clock, "%d:%02d:%02d", now / 3600, now / 60 % 60, now % 60);
        text_format(both, sizeof both, "%s · %s", frame, clock);
        text_format(frame, sizeof frame, "%s", clock);
    }
    bool has_clock = frame_seconds > 0 && label_width(ui, style, both) <= rect.w;
    if (!is_narrower(ui, UI_WIDTH - 1) || label_width(ui, style, frame) <= rect.w) {
        label(ui, rect, style, has_clock ? both : frame);
    }
}

static void draw_top_bar(Ui *ui, Rect rect, const App *app) {
    const Workspace *workspace = &app->workspace;
    static const char *const tab_keys[SCENES] = {"1", "2", "3"};
    const char *speeds[SPEEDS] = {tr("Slow"), tr("Medium"), tr("Fast")};
    const Scene *scene = &workspace->scenes[workspace->session->top];
    draw_rect(&ui->canvas, rect, COLOR_BAR);
    Rect rest = rect_inset(rect, 8, 8);
    cut_right(&rest, 6);
    draw_logo(ui, &rest, app->menu_shown);
    for (SceneId id = 0; id < SCENES; id++) {
        KeyHint tab = {tab_keys[id], tr(workspace->scenes[id].type->tab), {ACTION_SCENE, (int)id}};
        draw_tab(ui, &rest, tab, id == workspace->session->top);
    }
    Vec icon = draw_pill(ui, &rest, speeds[scene->pace.speed], ACTION_SPEED, 34);
    for (Speed speed = 0; speed < SPEEDS; speed++) {
        draw_arrow(ui, (Vec){icon.x + 9.0F * ((float)speed - 1), icon.y}, 3.6F,
                   speed <= scene->pace.speed ? COLOR_YELLOW : color_fade(COLOR_BAR_FAINT, 0.35F));
    }
    /* A pause shows at the end too, since a reset keeps it. */
    if (!scene->pace.running) {
        icon = draw_pill(ui, &rest, tr("Paused"), ACTION_START_STOP, 20);
        draw_rounded(&ui->canvas, (Rect){icon.x - 5, icon.y - 6, 4, 12}, 1, COLOR_YELLOW);
        draw_rounded(&ui->canvas, (Rect){icon.x + 1, icon.y - 6, 4, 12}, 1, COLOR_YELLOW);
    } else if (scene_is_finished(scene)) {
        icon = draw_pill(ui, &rest, tr("Finished"), ACTION_START_STOP, 20);
        draw_rounded(&ui->canvas, rect_around(icon, 10, 10), 2, COLOR_BAR_FAINT);
    } else {
        draw_arrow(ui, draw_pill(ui, &rest, tr("Running"), ACTION_START_STOP, 20), 5, 0xff56d494U);
    }
    notes_badge_draw(&app->notes, ui, &rest);
    draw_time(ui, rect_inset(rest, 6, 0), scene);
}

static float hint_width(Ui *ui, KeyHint hint, TextStyle style) {
    return (hint.key ? widget_key_width(ui, hint.key) + 6 : 0) + label_width(ui, style, hint.text);
}

/* The key bar for a finger. The buttons share what their words leave free. */
static void draw_button_bar(Ui *ui, Rect rect, const KeyHint *keys, size_t count) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_BAR_TEXT, .bold = true, .align = ALIGN_CENTER);
    rect = rect_inset(rect, 6, 0);
    cut_right(&rect, 12); /* for the page's notices */
    float words = 0;
    for (size_t i = 0; i < count; i++) {
        words += label_width(ui, style, keys[i].text);
    }
    float margins = CLAMP((rect.w - words) / (float)count, 12, 44);
    style.size *= MIN((rect.w - margins * (float)count) / words, 1);
    for (size_t i = 0; i < count; i++) {
        Rect button = cut_left(&rect, label_width(ui, style, keys[i].text) + margins);
        bool hovered = ui_hotspot(ui, button, keys[i].action);
        draw_rounded(&ui->canvas, rect_inset(button, 2, 4), PILL_RADIUS,
                     color_mix(COLOR_BAR_RAISED, COLOR_WHITE, hovered ? 0.1F : 0));
        label(ui, button, style, keys[i].text);
    }
}

static void draw_key_bar(Ui *ui, Rect rect, const KeyHint *keys, size_t count) {
    const float min_gap = 10;
    draw_rect(&ui->canvas, rect, COLOR_BAR);
    if (ui->by_touch) {
        draw_button_bar(ui, rect, keys, count);
        return;
    }
    rect = rect_inset(rect, 14, 0);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_BAR_TEXT);
    float needed = 0;
    for (size_t i = 0; i < count; i++) {
        needed += hint_width(ui, keys[i], style) + min_gap;
    }
    /* Every key stays in sight: a bar that is too narrow is drawn smaller. */
    Canvas whole = ui->canvas;
    float zoom = needed > rect.w ? rect.w / needed : 1;
    float gap = min_gap + (count ? CLAMP((rect.w - needed) / (float)count, 0, 10) : 0);
    Rect rest = {0, -rect.h / 2, rect.w / zoom, rect.h};
    for (size_t i = 0; i < count; i++) {
        Rect entry = cut_left(&rest, hint_width(ui, keys[i], style) + gap);
        bool hovered = ui_hotspot(
            ui, (Rect){rect.x + entry.x * zoom, rect.y, entry.w * zoom, rect.h}, keys[i].action);
        ui->canvas = canvas_zoomed(&whole, (Vec){rect.x, rect_center(rect).y}, zoom);
        cut_left(&entry, keys[i].key ? widget_key(ui, entry, keys[i].key, true) + 6 : 0);
        style.color = hovered ? COLOR_YELLOW : COLOR_BAR_TEXT;
        label(ui, entry, style, keys[i].text);
    }
    ui->canvas = whole;
}

static void draw_help(Ui *ui, Rect area, const Scene *scene) {
    KeyHint keys[MAX_HINTS];
    size_t count = collect_hints(keys, ui, scene, true);
    const char *introduction = tr(scene->type->introduction);
    const char *gestures =
        ui->by_touch
            ? tr("One finger draws, drags or scrolls, and two move and zoom the map. Rest a "
                 "finger on a picture to read what it is, or in the source to select.")
            : "";
    float width = MIN(860, area.w);
    float row = ui->by_touch ? 34 : 23;
    size_t rows = width < 780 ? count : (count + 1) / 2;
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK);
    float text_height = paragraph_height(ui, width - 52, style, introduction) +
                        paragraph_height(ui, width - 52, style, gestures);
    Rect card = widget_card(ui, area, width, 108 + text_height + row * (float)rows);
    label(ui, cut_top(&card, 36), TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true),
          tr(scene->type->title));
    Rect rest = pane_begin(ui, PANE_HELP, card);
    cut_top(&rest, paragraph(ui, rest, style, introduction) + 8);
    cut_top(&rest, ui->by_touch ? paragraph(ui, rest, style, gestures) + 8 : 0);
    widget_heading(ui, &rest, ui->by_touch ? tr("ACTIONS") : tr("KEYS"));
    Rect table = cut_top(&rest, row * (float)rows);
    Rect column = cut_left(&table, rows == count ? table.w : table.w / 2);
    for (size_t i = 0; i < count; i++) {
        Rect line = cut_top(i < rows ? &column : &table, row);
        if (ui->by_touch) {
            widget_button(ui, rect_inset(line, 2, 2), keys[i].text, false, keys[i].action);
            continue;
        }
        Rect key = cut_left(&line, 90);
        key.w = widget_key(ui, key, keys[i].key ? keys[i].key : N_("Click here"), false);
        style.color = ui_hotspot(ui, key, keys[i].action) ? COLOR_ACCENT : COLOR_INK;
        label(ui, line, style, keys[i].text);
    }
    pane_end(ui, rest);
}

static void draw_keys(Ui *ui, Rect rect, const App *app, const Scene *scene) {
    const Action leave = {ACTION_FOCUS, NO_FOCUS};
    bool in_page = app->page && app->page->focus;
    KeyHint keys[MAX_HINTS];
    size_t count = 0;
    if (!in_page && ui->by_touch && app->page == &app->pages[PAGE_IMPORT]) {
        /* The town's Next and Back would be taken for those of the steps. */
        draw_key_bar(ui, rect, &(KeyHint){NULL, tr("Close"), {ACTION_CLOSE_PAGE, 0}}, 1);
        return;
    }
    if (!in_page && scene->focus == NO_FOCUS) {
        draw_key_bar(ui, rect, keys, collect_hints(keys, ui, scene, false));
        return;
    }
    bool in_source = in_page && app->page == &app->pages[PAGE_SOURCE];
    bool has_buttons = in_source && ui->by_touch; /* that page has its own for most of these */
    if (!in_source) {
        keys[count++] = (KeyHint){"Enter", tr("Apply"), leave};
    } else if (!has_buttons) {
        keys[count++] =
            (KeyHint){N_("Ctrl+Enter"), tr("Run it"), key_action(KEY_ENTER, WITH_CONTROL)};
        keys[count++] = (KeyHint){N_("Ctrl+Z"), tr("Undo"), key_action('z', WITH_CONTROL)};
    }
    if (in_source || !in_page) {
        keys[count++] =
            (KeyHint){"Tab", in_source ? tr("Indent") : tr("Next field"), key_action(KEY_TAB, 0)};
    }
    if (!has_buttons) {
        keys[count++] = (KeyHint){N_("Ctrl+V"), tr("Paste"), key_action('v', WITH_CONTROL)};
        keys[count++] = (KeyHint){N_("Ctrl+C"), tr("Copy"), key_action('c', WITH_CONTROL)};
    }
    if (ui->by_touch) {
        keys[count++] = (KeyHint){NULL, tr("Select all"), key_action('a', WITH_CONTROL)};
    }
    if (in_source || !ui->by_touch) { /* elsewhere it does what Apply does */
        keys[count++] = (KeyHint){"Esc", tr("Leave the field"), leave};
    }
    draw_key_bar(ui, rect, keys, count);
}

/* They keep clear of pages, and of the town's tools. */
static void draw_banners(Ui *ui, Rect area, const App *app) {
    const Workspace *workspace = &app->workspace;
    if (app_page_is_card(app)) {
        return;
    }
    const Scene *scene = &workspace->scenes[SCENE_WORLD];
    const WorldScene *town = scene->data;
    bool shows_map = workspace->session->top == SCENE_WORLD && !town->gallery_shown;
    area = shows_map ? world_scene_map_area(scene, area) : area;
    if (!app->page) {
        leftovers_draw(&app->leftovers, ui, &area);
    }
    if (workspace->session->top != SCENE_WORLD) {
        notes_card_draw(&app->notes, ui, &area, false);
    } else if (shows_map) {
        cut_bottom(&area, town->map.camera.footer);
        /* The map has its own banners at the top, and a selection's card at the bottom. */
        notes_card_draw(&app->notes, ui, &area, town->selected == NONE && town->junction == NONE);
    }
}

/* The bottom of the caret's line, or of the field if that is out of sight. */
static Vec caret_in(const TextField *field, const Hotspot *control) {
    Rect rect = control->rect;
    if (!field->editor) {
        return (Vec){rect.x, rect.y + rect.h};
    }
    int line = source_line_number(buffer_text(&field->text), field->caret);
    return (Vec){rect.x,
                 rect.y + CLAMP((float)line * TEXT_CELL.y - control->pane->offset, 0, rect.h)};
}

static Shows what_is_shown(const App *app) {
    const WorldScene *town = app->workspace.scenes[SCENE_WORLD].data;
    if (app_page_is_card(app)) {
        return app->page == &app->pages[PAGE_GRADES] ? SHOWS_WIDE_CARD : SHOWS_CARD;
    }
    if (app->workspace.session->top != SCENE_WORLD) {
        return SHOWS_WIDE_CARD;
    }
    return town->gallery_shown ? SHOWS_CARD : SHOWS_TOWN;
}

void screen_prepare(App *app, const Tick *tick) {
    const Scene *town = &app->workspace.scenes[SCENE_WORLD];
    pane_hold(&app->ui.panes[PANE_SIDE],
              hash_text(scene_town(town)->tab, town->simulation->setup.name));
    app->ui.density = tick->density;
    app->ui.by_touch = tick->by_touch;
    language_say_tap(tick->by_touch);
    app->ui.shows = what_is_shown(app);
}

void screen_find_caret(App *app, Tick *tick) {
    const TextField *field = input_field(app);
    tick->typing = field != NULL;
    for (size_t i = 0; field && i < app->ui.hotspot_count; i++) {
        const Hotspot *control = &app->ui.hotspots[i];
        if (control->field == field) {
            Vec at = canvas_to_pixel(&app->ui.canvas, caret_in(field, control));
            tick->caret_x = at.x;
            tick->caret_y = at.y;
        }
    }
}

Rect screen_scene_area(const Ui *ui) {
    Rect area = canvas_visible(&ui->canvas);
    cut_top(&area, TOP_BAR_HEIGHT);
    cut_bottom(&area, KEY_BAR_HEIGHT);
    return area;
}

void screen_draw(Ui *ui, const App *app) {
    const Workspace *workspace = &app->workspace;
    const Scene *town = &workspace->scenes[SCENE_WORLD];
    const Scene *top = &workspace->scenes[workspace->session->top];
    Rect area = screen_scene_area(ui);
    Rect rest = canvas_visible(&ui->canvas);
    Vec pointer = ui->pointer;
    if (top != town || app->help_shown || app->dialog.question != QUESTION_NONE ||
        app_page_is_card(app)) {
        ui->pointer = (Vec){-1, -1}; /* nothing lights up under a card */
    }
    town->type->draw(town, ui, area);
    ui->pointer = pointer;
    if (top != town && !app->help_shown) {
        top->type->draw(top, ui, area);
    }
    if (app->page) {
        page_draw(app->page, ui, area);
    }
    if (app->help_shown) {
        draw_help(ui, area, top);
    }
    /* In a headless picture nobody could put a banner away. */
    if (ui->in_window && !app->help_shown) {
        draw_banners(ui, area, app);
    }
    draw_top_bar(ui, cut_top(&rest, TOP_BAR_HEIGHT), app);
    draw_keys(ui, cut_bottom(&rest, KEY_BAR_HEIGHT), app, top);
    if (app->menu_shown) {
        menu_draw(app, ui, (Vec){rest.x + 8, rest.y - 2});
    }
    dialog_draw(&app->dialog, ui, canvas_visible(&ui->canvas));
}

void screen_draw_messages(Ui *ui, const Notice *notice, bool recording_gif) {
    Rect whole = canvas_visible(&ui->canvas);
    Rect area = screen_scene_area(ui);
    if (recording_gif) {
        /* In a narrow top bar it would cover a tab. */
        Rect row = is_narrower(ui, 900) ? cut_bottom(&area, 40) : cut_top(&whole, TOP_BAR_HEIGHT);
        widget_button(ui, rect_around(rect_center(row), 130, 28),
                      ui_keyed(ui, tr("Stop the GIF (g)")), true, (Action){ACTION_GIF, 0});
    }
    if (notice->text[0]) {
        cut_bottom(&area, 14);
        widget_notice(ui, area, notice->text, notice->is_error, (Action){ACTION_DISMISS, 0});
    }
}
