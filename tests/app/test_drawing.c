/* Drawing changes nothing, and long work never holds up a tick. */
#include "app/screen.h"
#include "base/hash.h"
#include "support/player.h"

static App *app;

static uint64_t hash_pixels(void) {
    size_t count = (size_t)app->picture.width * (size_t)app->picture.height;
    return hash_bytes(0, (const char *)app->picture.pixels, count * sizeof(uint32_t));
}

static uint64_t hash_state(void) {
    uint64_t hash = hash_bytes(0, (const char *)app, sizeof *app);
    for (SceneId id = 0; id < SCENES; id++) {
        const Scene *scene = &app->workspace.scenes[id];
        hash = hash_bytes(hash ^ simulation_hash(scene->simulation), scene->data,
                          scene->type->data_size);
    }
    return hash;
}

/* With a Ui of its own, so that every byte of the app has to stay as it is. */
static void assert_drawing_repeats(void) {
    uint64_t pixels = hash_pixels();
    uint64_t state = hash_state();
    Ui ui = app->ui;
    for (int i = 0; i < 2; i++) {
        Rect whole = ui_begin(&ui, app->picture);
        draw_rect(&ui.canvas, whole, COLOR_PURPLE);
        screen_draw(&ui, app);
        screen_draw_messages(&ui, &app->notice, app->capture.movie != NULL);
        ck_assert_uint_eq(hash_pixels(), pixels);
        ck_assert_uint_eq(hash_state(), state);
        ck_assert_uint_eq(ui.hotspot_count, app->ui.hotspot_count);
    }
}

/* Each row of keys leads to another page, which is drawn in the middle of a frame's motion. */
static void visit(const char *name, const char *const *steps) {
    app = player_open(name, 800, 600);
    app->ui.in_window = true;
    player_mouse(INPUT_MOVE, 1, (Vec){300, 300});
    for (; *steps; steps++) {
        uint64_t before = hash_pixels();
        player_keys(*steps);
        player_settle();
        app_top(app)->pace.phase = 0.5;
        player_tick(0);
        ck_assert_msg(hash_pixels() != before, "'%s' shows nothing new", *steps);
        assert_drawing_repeats();
    }
    player_close();
}

START_TEST(every_page_of_the_town_draws_the_same_twice) {
    visit(NULL,
          (const char *[]){"n n n", "p", "p", "m", "m", "m", "c", "p", "d", "w", "a", "e",
                           "Escape t", "h", "o", "Right", "Escape ctrl+s", "Escape ctrl+o", NULL});
    visit("challenge-doors", (const char *[]){"n", "plus", NULL});
}
END_TEST

START_TEST(every_page_of_the_games_draws_the_same_twice) {
    visit("craps", (const char *[]){"n n n", "e", "t", "t", "t", "n", "t", "Return", NULL});
    visit(NULL, (const char *[]){"3", "R", "e", "o", "Return", "S R Return n", NULL});
}
END_TEST

START_TEST(drawing_does_not_sharpen_the_map_or_take_a_screenshot) {
    app = player_open(NULL, 800, 600);
    player_keys("plus");
    player_tick(0);
    ck_assert(world_scene.is_busy(app_top(app)));
    app_act(app, (Action){ACTION_SCREENSHOT, 0});
    assert_drawing_repeats();
    ck_assert(!file_exists("recordings"));
    player_tick(0);
    ck_assert(file_exists("recordings/gridtown-001.png"));
    player_close();
}
END_TEST

START_TEST(the_tournament_goes_on_in_updates_alone_and_can_be_left) {
    app = player_open(NULL, 800, 600);
    player_keys("3 t");
    player_tick(0);
    uint64_t empty = hash_pixels();
    while (hash_pixels() == empty) {
        player_tick(0);
    }
    ck_assert(rpsls_scene.is_busy(app_top(app)));
    assert_drawing_repeats();
    player_keys("m");
    ck_assert(!rpsls_scene.is_busy(app_top(app)));
    player_close();
}
END_TEST

START_TEST(a_paused_window_draws_nothing_until_something_changes) {
    app = player_open(NULL, 800, 600);
    player_keys("s t");
    player_settle();
    Error error;
    Tick tick = {.width = 800, .height = 600, .seconds = 4};
    ASSERT_OK(app_tick(app, &tick, &error));
    ck_assert(!tick.pixels && !tick.animating && app->notice.text[0]);
    ASSERT_OK(app_tick(app, &tick, &error));
    ck_assert(tick.pixels && !app->notice.text[0]);

    /* The time of waiting does not count once it runs again. */
    player_keys("s");
    player_tick(4);
    ck_assert_int_eq(app_top(app)->simulation->frame, 0);
    player_tick(0.1);
    ck_assert_int_eq(app_top(app)->simulation->frame, 1);
    player_close();
}
END_TEST

START_TEST(the_longest_message_fits_its_notice) {
    app = player_open(NULL, 800, 600);
    const char *text = "";
    while (strlen(text) < MESSAGE_SIZE) {
        text = formatted("%sDie Höchstgeschwindigkeit muss GRÖSSER sein. ", text);
    }
    notice_show(&app->notice, text);
    Rect box = player_find(ACTION_DISMISS, 0);
    Rect area = screen_scene_area(&app->ui);
    ck_assert(rect_contains(area, (Vec){box.x, box.y}));
    ck_assert(rect_contains(area, (Vec){box.x + box.w, box.y + box.h}));
    ck_assert_float_ge(
        box.h, paragraph_height(&app->ui, box.w, TEXT_STYLE(TEXT_BODY, 0), app->notice.text));
    player_close();
}
END_TEST

START_TEST(a_covered_control_is_not_found) {
    app = player_open(NULL, 800, 600);
    ck_assert_int_eq(player_count(WORLD_UNDO, 0), 1);
    player_keys("2");
    ck_assert_int_eq(player_count(WORLD_UNDO, 0), 0);
    player_close();
}
END_TEST

TEST_SUITE("drawing", every_page_of_the_town_draws_the_same_twice,
           every_page_of_the_games_draws_the_same_twice,
           drawing_does_not_sharpen_the_map_or_take_a_screenshot,
           the_tournament_goes_on_in_updates_alone_and_can_be_left,
           a_paused_window_draws_nothing_until_something_changes,
           the_longest_message_fits_its_notice, a_covered_control_is_not_found)
