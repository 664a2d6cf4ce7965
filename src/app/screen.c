/* Puts one picture together: the town, the scene on top of it, the bars and any message. */
#include "app/app.h"
#include "view/bars.h"
#include "view/widgets.h"

enum { MAX_HINTS = 48 };

typedef struct Hints {
    KeyHint items[MAX_HINTS];
    size_t count;
} Hints;

static void collect_hints(Hints *hints, const Key *table, bool for_help) {
    for (; table && table->code && hints->count < MAX_HINTS; table++) {
        const char *text = for_help ? table->help : table->bar;
        if (table->name && text) {
            hints->items[hints->count++] = (KeyHint){table->name, tr(text), table->action};
        }
    }
}

static void draw_top_bar(App *app, Rect rect) {
    static const char *const tab_keys[SCENES] = {"1", "2", "3"};
    const char *speeds[SPEEDS] = {tr("Slow"), tr("Medium"), tr("Fast")};
    const char *states[] = {[SIGN_RUNNING] = tr("Running"),
                            [SIGN_PAUSED] = tr("Paused"),
                            [SIGN_FINISHED] = tr("Finished")};
    const Scene *scene = app_top(app);
    /* A pause shows at the end too, since a reset keeps it. */
    RunSign sign = !scene->pace.running       ? SIGN_PAUSED
                   : scene_is_finished(scene) ? SIGN_FINISHED
                                              : SIGN_RUNNING;
    double frame_seconds = scene->type->frame_seconds ? scene->type->frame_seconds(scene) : 0;
    KeyHint tabs[SCENES];
    for (int id = 0; id < SCENES; id++) {
        tabs[id] = (KeyHint){tab_keys[id], tr(app->scenes[id].type->tab), {ACTION_SCENE, id}};
    }
    top_bar_draw(&app->ui, rect,
                 &(TopBar){.tabs = tabs,
                           .tab_count = SCENES,
                           .current_tab = app->session->top,
                           .sign = sign,
                           .state = {"s", states[sign], {ACTION_START_STOP, 0}},
                           .speed = {"v", speeds[scene->pace.speed], {ACTION_SPEED, 0}},
                           .speed_level = (int)scene->pace.speed,
                           .frame = scene->simulation->frame,
                           .frame_seconds = frame_seconds});
}

static void draw_key_bar(App *app, Rect rect) {
    const Scene *scene = app_top(app);
    Hints hints = {0};
    if (scene->focus == NO_FOCUS) {
        collect_hints(&hints, common_keys, false);
        collect_hints(&hints, scene->type->keys, false);
    } else {
        hints = (Hints){{{"Enter", tr("Apply"), {ACTION_FOCUS, NO_FOCUS}},
                         {"Tab", tr("Next field"), {ACTION_NONE, 0}},
                         {N_("Ctrl+V"), tr("Paste"), {ACTION_NONE, 0}},
                         {N_("Ctrl+C"), tr("Copy"), {ACTION_NONE, 0}},
                         {"Esc", tr("Leave the field"), {ACTION_FOCUS, NO_FOCUS}}},
                        5};
    }
    key_bar_draw(&app->ui, rect, hints.items, hints.count);
}

static void draw_help(App *app, Rect area) {
    const SceneType *type = app_top(app)->type;
    Hints hints = {0};
    collect_hints(&hints, common_keys, true);
    collect_hints(&hints, type->keys, true);
    help_draw(&app->ui, area, tr(type->title), tr(type->introduction), hints.items, hints.count);
}

bool app_draw(App *app, int width, int height, Image *image, Error *error) {
    if (!bitmap_resize(&app->picture, width, height, error)) {
        return false;
    }
    Ui *ui = &app->ui;
    Rect area = ui_begin(ui, app->picture);
    Rect whole = area;
    Rect top = cut_top(&area, TOP_BAR_HEIGHT);
    Rect bottom = cut_bottom(&area, KEY_BAR_HEIGHT);
    Scene *world = &app->scenes[SCENE_WORLD];
    Scene *scene = app_top(app);
    app->drawn = app->session->top;
    if (!world->type->draw(world, ui, area, error) ||
        (scene != world && !app->help_shown && !scene->type->draw(scene, ui, area, error))) {
        return false;
    }
    if (app->help_shown) {
        draw_help(app, area);
    }
    draw_top_bar(app, top);
    draw_key_bar(app, bottom);
    dialog_draw(&app->dialog, ui, whole);
    *image = (Image){app->picture.pixels, width, height};
    Error failure;
    if (!capture_picture(app, *image, &failure)) {
        app_show_error(app, &failure);
    }
    if (app->capture.movie) {
        widget_button(ui, rect_around(rect_center(top), 130, 28), tr("Stop the GIF (g)"), true,
                      (Action){ACTION_GIF, 0});
    }
    if (app->notice[0]) {
        cut_bottom(&area, 14);
        widget_notice(ui, area, app->notice, app->notice_is_error, (Action){ACTION_DISMISS, 0});
    }
    return font_check(ui->font, error);
}
