/* Fingers on a tablet, where a pixel is a point. */
#include "app/pages/source/source_page.h"
#include "app/screen.h"
#include "app/world/world_scene.h"
#include "support/player.h"

static App *app;
static WorldScene *town;

static void open_tablet(int width, int height) {
    app = player_open(NULL, width, height);
    town = app_top(app)->data;
    app_top(app)->pace.running = false;
    player_use_tablet();
}

static void swipe(Vec from, Vec to) {
    player_finger(INPUT_FINGER_DOWN, 0, from);
    player_finger(INPUT_FINGER_MOVE, 0, to);
    player_finger(INPUT_FINGER_UP, 0, to);
}

static void tap(int id, int value) {
    Vec at = rect_center(player_find(id, value));
    swipe(at, at);
}

static void rest_on(Vec at) {
    player_finger(INPUT_FINGER_DOWN, 0, at);
    player_tick(0.6);
}

START_TEST(a_second_finger_calls_the_stroke_off_and_zooms) {
    open_tablet(1024, 768);
    tap(WORLD_TOOL, TOOL_ERASER);
    const Camera *camera = &town->map.camera;
    Vec at = rect_center(camera->rect);
    Vec held = camera_to_map(camera, at);
    float cell = camera->cell;
    player_finger(INPUT_FINGER_DOWN, 7, (Vec){at.x - 90, at.y});
    player_finger(INPUT_FINGER_MOVE, 7, (Vec){at.x - 50, at.y});
    ck_assert(town->editor.dragging);
    player_finger(INPUT_FINGER_DOWN, 3, (Vec){at.x + 50, at.y});
    player_finger(INPUT_FINGER_MOVE, 7, (Vec){at.x - 70, at.y + 20});
    player_finger(INPUT_FINGER_MOVE, 3, (Vec){at.x + 130, at.y + 20});
    player_finger(INPUT_FINGER_UP, 7, (Vec){at.x - 70, at.y + 20});
    swipe(at, at); /* while the other is still down */
    player_finger(INPUT_FINGER_UP, 3, at);
    ck_assert_float_eq_tol(camera->cell, 2 * cell, 0.01F);
    ck_assert_float_eq_tol(camera_to_screen(camera, held).x, at.x + 30, 0.1F);
    ck_assert_float_eq_tol(camera_to_screen(camera, held).y, at.y + 20, 0.1F);
    ck_assert_uint_eq(simulation_command_count(app_top(app)->simulation), 0);

    swipe((Vec){at.x - 200, at.y - 200}, at);
    ck_assert_uint_eq(simulation_command_count(app_top(app)->simulation), 1);
    ck_assert_float_lt(app->ui.pointer.x, 0);
    player_close();
}
END_TEST

START_TEST(a_card_covers_the_tools_and_a_dialog_keeps_the_scale) {
    open_tablet(1024, 768);
    float scale = app->ui.canvas.scale;
    Vec tool = rect_center(player_find(WORLD_TOOL, TOOL_ERASER));
    tap(ACTION_SAVE, 0);
    ck_assert_float_eq(app->ui.canvas.scale, scale);
    rest_on(tool);
    ck_assert(!app->ui.explains);
    player_close();
}
END_TEST

START_TEST(a_swipe_scrolls_and_presses_nothing) {
    open_tablet(768, 1024);
    tap(ACTION_NEXT_FRAME, 0);
    tap(ACTION_HELP, 0);
    Vec at = rect_center(player_find(ACTION_RESET, 0));
    swipe(at, (Vec){at.x, at.y - 60});
    ck_assert_float_eq_tol(app->ui.panes[PANE_HELP].offset, 60, 0.1F);
    ck_assert_int_eq(app_top(app)->simulation->frame, 1);
    ck_assert(app->help_shown);
    player_close();
}
END_TEST

START_TEST(a_resting_finger_reads_and_selects) {
    open_tablet(1180, 820);
    Vec at = rect_center(player_find(WORLD_TOOL, TOOL_ROAD));
    rest_on(at);
    player_finger(INPUT_FINGER_UP, 0, at);
    ck_assert_int_eq(town->editor.tool, TOOL_INSPECT);

    at = rect_center(player_find(ACTION_NEXT_FRAME, 0));
    rest_on(at);
    player_finger(INPUT_FINGER_UP, 0, at);
    ck_assert_int_eq(app_top(app)->simulation->frame, 1);

    tap(ACTION_PAGE, PAGE_SOURCE);
    const TextField *field = &source_document(app->page)->field;
    at = rect_center(player_find(SOURCE_TEXT, 0));
    Vec above = {at.x, at.y - 60};
    swipe(at, above);
    ck_assert(!app->page->focus && app->ui.panes[PANE_SOURCE].offset > 0);
    rest_on(at);
    player_finger(INPUT_FINGER_MOVE, 0, above);
    player_finger(INPUT_FINGER_UP, 0, above);
    ck_assert(field->selected);
    player_close();
}
END_TEST

START_TEST(a_second_tap_on_the_logo_closes_the_menu) {
    open_tablet(390, 844);
    Rect logo = player_find(ACTION_MENU, 0);
    Vec low = {rect_center(logo).x, logo.y + logo.h - 4};
    swipe(low, low);
    player_tick(0);
    ck_assert(app->menu_shown);
    swipe(low, low);
    ck_assert(!app->menu_shown && !app->page);
    player_close();
}
END_TEST

START_TEST(a_tap_beside_a_dialog_marks_nothing_in_the_gallery) {
    open_tablet(1024, 768);
    player_keys("o");
    Vec tile = rect_center(player_find(WORLD_OPEN, 0));
    int marked = town->gallery.marked;
    ck_assert_int_ne(marked, 0);
    app_act(app, (Action){ACTION_SAVE, 0});
    player_tick(0);
    rest_on(tile);
    ck_assert_int_eq(town->gallery.marked, marked);
    player_close();
}
END_TEST

/* In points, through its middle: how far a finger may be off, both ways together, and still hit. */
static float span_of_target(const Hotspot *control, Vec direction) {
    Vec step = vec_along((Vec){0, 0}, direction, 1 / app->ui.canvas.scale);
    int points = 1;
    for (int side = -1; side <= 1; side += 2) {
        Vec at = vec_along(rect_center(control->rect), step, (float)side);
        for (; points < 40 && ui_hotspot_at(&app->ui, touch_aim(app, at)) == control; points++) {
            at = vec_along(at, step, (float)side);
        }
    }
    return (float)points;
}

/* A finger needs no scroll bar, and brings a control that is cut off into sight. */
static void check_targets(float least) {
    for (size_t i = 0; i < app->ui.hotspot_count; i++) {
        const Hotspot *control = &app->ui.hotspots[i];
        Rect rect = control->rect;
        int id = control->action.id;
        const Pane *pane = control->pane;
        bool is_cut = pane && (rect.y <= pane->rect.y ||
                               rect.y + rect.h >= pane->rect.y + pane->rect.h - 0.1F);
        if (id != ACTION_NONE && id != ACTION_SCROLL_BAR && id != SOURCE_SLIDE && !is_cut &&
            ui_hotspot_at(&app->ui, rect_center(rect)) == control) {
            float span =
                MIN(span_of_target(control, (Vec){1, 0}), span_of_target(control, (Vec){0, 1}));
            ck_assert_msg(span >= least, "the control %d, %d has %.0f points", id,
                          control->action.value, span);
        }
    }
}

START_TEST(targets_are_large_enough) {
    static const struct {
        int width, height;
        float in_town, on_cards;
    } tablets[] = {{1024, 768, 38, 33},
                   {768, 1024, 38, 34},
                   {1180, 820, 38, 36},
                   {820, 1180, 38, 38},
                   {1366, 650, 33, 29}};
    static const Action tour[] = {{WORLD_TAB, TAB_VIEW},      {WORLD_TAB, TAB_SETTINGS},
                                  {WORLD_TOOL, TOOL_GROUND},  {ACTION_PAGE, PAGE_NEW},
                                  {ACTION_PAGE, PAGE_GROUPS}, {ACTION_PAGE, PAGE_SOURCE},
                                  {ACTION_HELP, 0},           {ACTION_PAGE, PAGE_RESULTS},
                                  {ACTION_SCENE, SCENE_DICE}, {ACTION_SCENE, SCENE_RPSLS}};
    for (size_t i = 0; i < COUNT_OF(tablets); i++) {
        open_tablet(tablets[i].width, tablets[i].height);
        for (size_t stop = 0; stop < COUNT_OF(tour); stop++) {
            app_act(app, tour[stop]);
            player_tick(0);
            check_targets(app->ui.shows == SHOWS_TOWN ? tablets[i].in_town : tablets[i].on_cards);
        }
        player_close();
    }
}
END_TEST

START_TEST(a_card_fills_a_phone) {
    open_tablet(390, 844);
    tap(ACTION_PAGE, PAGE_RESULTS);
    Rect close = player_find(ACTION_CLOSE_PAGE, 0);
    ck_assert_float_gt(TEXT_BODY * app->ui.canvas.scale, 10.5F);
    ck_assert_float_lt(close.y, screen_scene_area(&app->ui).y + 20);
    player_close();
}
END_TEST

START_TEST(another_town_shows_its_panel_from_the_top) {
    open_tablet(390, 844);
    player_tick(0);
    const Pane *side = &app->ui.panes[PANE_SIDE];
    Vec middle = rect_center(side->rect);
    swipe(middle, (Vec){middle.x, middle.y - 80});
    player_tick(0);
    ck_assert_float_gt(side->offset, 0);
    app_open(app, "challenge-road");
    player_tick(0);
    ck_assert_float_eq(side->offset, 0);
    player_close();
}
END_TEST

START_TEST(the_card_of_a_junction_keeps_its_width_on_a_phone) {
    open_tablet(390, 844);
    const World *world = scene_world(app_top(app));
    int seen = 0;
    for (int cell = 0; cell < query_cell_count(world); cell++) {
        if (query_signal(world, cell).cell == cell) {
            town->junction = cell;
            ck_assert_float_gt(player_find(WORLD_SWITCH, 0).w, 220);
            seen++;
        }
    }
    ck_assert_int_gt(seen, 1);
    player_close();
}
END_TEST

TEST_SUITE("touch", a_second_finger_calls_the_stroke_off_and_zooms,
           a_card_covers_the_tools_and_a_dialog_keeps_the_scale,
           a_swipe_scrolls_and_presses_nothing, a_resting_finger_reads_and_selects,
           a_second_tap_on_the_logo_closes_the_menu,
           a_tap_beside_a_dialog_marks_nothing_in_the_gallery, targets_are_large_enough,
           a_card_fills_a_phone, another_town_shows_its_panel_from_the_top,
           the_card_of_a_junction_keeps_its_width_on_a_phone)
