/* The menu under the logo, by which a mouse or a finger reaches the files and the pages. */
#include "app/screen.h"

#include "platform/transfer.h"
#include "view/world/panel/panel.h"

static const float WIDTH = 300;
static const float ROW = 34;
static const float RULE = 11;
static const float PADDING = 6;

typedef struct MenuItem {
    Pictogram *pictogram;
    const char *text, *key; /* the key may be NULL */
    Action action;
    bool under_rule;
} MenuItem;

static void pictogram_link(const Canvas *canvas, Color color) {
    draw_outline(canvas, (Rect){-10, -5, 12, 8}, 4, 1.8F, color);
    draw_outline(canvas, (Rect){-2, -3, 12, 8}, 4, 1.8F, color);
}

static void pictogram_share(const Canvas *canvas, Color color) {
    const Vec from = {-5.5F, 0};
    draw_circle(canvas, from, 3, color);
    for (int side = -1; side <= 1; side += 2) {
        Vec to = {5.5F, 6 * (float)side};
        draw_line(canvas, from, to, 1.8F, color);
        draw_circle(canvas, to, 3, color);
    }
}

static void pictogram_actor(const Canvas *canvas, Color color) {
    draw_circle(canvas, (Vec){-3, -4.5F}, 3.5F, color);
    draw_rounded(canvas, (Rect){-9, 0.5F, 12, 8}, 4, color);
    draw_line(canvas, (Vec){3.5F, -3}, (Vec){9.5F, -3}, 1.8F, color);
    draw_line(canvas, (Vec){6.5F, -6}, (Vec){6.5F, 0}, 1.8F, color);
}

static const MenuItem items[] = {
    {pictogram_new, N_("New project"), N_("Ctrl+N"), {ACTION_PAGE, PAGE_NEW}, false},
    {pictogram_folder, N_("Open a file"), N_("Ctrl+O"), {ACTION_OPEN, 0}, false},
    {pictogram_link, N_("Open a link"), NULL, {ACTION_PASTE_LINKS, 0}, false},
    {pictogram_save, N_("Save"), N_("Ctrl+S"), {ACTION_SAVE, 0}, false},
    {pictogram_share, N_("Share as a link"), NULL, {ACTION_SHARE, 0}, false},
    {pictogram_gallery, N_("Gallery"), "o", {WORLD_GALLERY, 0}, false},
    {pictogram_groups, N_("Groups"), "l", {ACTION_PAGE, PAGE_GROUPS}, true},
    {pictogram_actor, N_("New actor"), NULL, {ACTION_PAGE, PAGE_ACTOR}, false},
    {pictogram_source, N_("Source"), "u", {ACTION_PAGE, PAGE_SOURCE}, false},
    {pictogram_results, N_("Results"), "k", {ACTION_PAGE, PAGE_RESULTS}, false},
    {pictogram_check, N_("Check hand-ins"), NULL, {ACTION_PAGE, PAGE_GRADES}, false},
    {pictogram_camera, N_("Save a screenshot"), "F12", {ACTION_SCREENSHOT, 0}, true},
    {pictogram_record, N_("Start or stop a GIF"), "g", {ACTION_GIF, 0}, false},
    {pictogram_help, N_("Help"), "h", {ACTION_HELP, 0}, true},
};

static bool applies(const App *app, Action action) {
    if (action.id == ACTION_PAGE) {
        return page_suits_scene(&app->pages[action.value]);
    }
    if (action.id == ACTION_SHARE || action.id == ACTION_PASTE_LINKS) {
        return transfer() != NULL;
    }
    return action.id < FIRST_SCENE_ACTION || app->workspace.session->top == SCENE_WORLD;
}

/* A browser keeps these two for itself. */
static bool is_key_ours(Action action) {
    if (action.id == ACTION_PAGE && action.value == PAGE_NEW) {
        return window_gets_key('n', WITH_CONTROL);
    }
    return action.id != ACTION_SCREENSHOT || window_gets_key(KEY_F12, 0);
}

static void draw_item(Ui *ui, Rect row, const MenuItem *item, bool is_open) {
    if (ui_hotspot(ui, row, item->action)) {
        draw_rounded(&ui->canvas, row, CONTROL_RADIUS, color_fade(COLOR_ACCENT, 0.16F));
    }
    Canvas icon = canvas_zoomed(&ui->canvas, rect_center(cut_left(&row, 40)), 1);
    item->pictogram(&icon, is_open ? COLOR_ACCENT : COLOR_FAINT);
    if (item->key && is_key_ours(item->action)) {
        widget_key(ui, cut_right(&row, widget_key_width(ui, item->key) + 8), item->key, false);
    }
    label(ui, row, TEXT_STYLE(TEXT_BODY, is_open ? COLOR_ACCENT : COLOR_INK, .bold = true),
          tr(item->text));
}

void menu_draw(const App *app, Ui *ui, Vec corner) {
    Rect card = {corner.x, corner.y, WIDTH, 2 * PADDING};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        card.h += (items[i].under_rule ? RULE : 0) + (applies(app, items[i].action) ? ROW : 0);
    }
    card.h = MIN(card.h, canvas_visible(&ui->canvas).h - corner.y - PADDING);
    ui_hotspot(ui, canvas_visible(&ui->canvas), (Action){ACTION_MENU, 0});
    ui_hotspot(ui, card, (Action){ACTION_NONE, 0});
    draw_shadow(&ui->canvas, rect_moved(card, 0, 3), 10, 12, COLOR_SHADOW);
    draw_rounded(&ui->canvas, card, 10, COLOR_PAPER);
    draw_outline(&ui->canvas, card, 10, 1, COLOR_RULE);
    card = pane_begin(ui, PANE_MENU, rect_inset(card, PADDING, PADDING));
    for (const MenuItem *item = items; item < items + COUNT_OF(items); item++) {
        if (item->under_rule) {
            draw_rect(&ui->canvas, rect_inset(cut_top(&card, RULE), 8, (RULE - 1) / 2), COLOR_RULE);
        }
        if (applies(app, item->action)) {
            draw_item(ui, cut_top(&card, ROW), item,
                      item->action.id == ACTION_PAGE &&
                          app->page == &app->pages[item->action.value]);
        }
    }
    pane_end(ui, card);
}
