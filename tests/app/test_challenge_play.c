/* Challenges, played through the controls that the picture really has. */
#include "app/world/challenge_play.h"
#include "support/desktop.h"
#include "view/world/controls.h"

static Error error;
static Session session;
static App app;

static void open_challenge(const char *name) {
    SessionRequest request = session_request();
    request.name = name;
    ASSERT_OK(session_open(&session, &request, &error));
    ASSERT_OK(app_create(&app, &session, name, NULL, &error));
}

static void close_challenge(void) {
    app_destroy(&app);
    session_destroy(&session);
}

/* In a fresh picture of 800 by 600; NULL if it has no such control. */
static const Hotspot *find_control(Action action) {
    Image image;
    ASSERT_OK(app_draw(&app, 800, 600, &image, &error));
    for (size_t i = 0; i < app.ui.hotspot_count; i++) {
        const Hotspot *hotspot = &app.ui.hotspots[i];
        if (hotspot->action.id == action.id && hotspot->action.value == action.value) {
            return hotspot;
        }
    }
    return NULL;
}

static void press(int id, int value) {
    ck_assert_ptr_nonnull(find_control((Action){id, value}));
    app_act(&app, (Action){id, value});
}

static Vec cell_on_screen(int x, int y) {
    const Workbench *bench = app_top(&app)->data;
    ck_assert_ptr_nonnull(find_control((Action){WORLD_MAP, 0}));
    return camera_to_screen(&bench->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
}

static void click_cell(int x, int y) {
    app.ui.pointer = cell_on_screen(x, y);
    app_act(&app, (Action){WORLD_MAP, 0});
}

static int stars(void) {
    return attempt_standing(scene_attempt(app_top(&app)), scene_world(app_top(&app))).stars;
}

START_TEST(steppers_go_back_to_the_start_and_stay_in_their_range) {
    open_challenge("challenge-crossing");
    const Simulation *run = app_top(&app)->simulation;
    ck_assert_ptr_null(find_control((Action){CHALLENGE_AGAIN, 0}));
    press(CHALLENGE_FINISH, 0);
    ck_assert_int_eq(run->frame, 2400);
    ck_assert_int_eq(stars(), 0);
    for (int i = 0; i < 13; i++) {
        press(CHALLENGE_LESS, 1);
    }
    ck_assert_int_eq(run->frame, 0);
    ck_assert_double_eq(knob_value(&scene_attempt(app_top(&app))->challenge.knobs[1]), 2);
    for (int i = 0; i < 11; i++) {
        app_act(&app, (Action){CHALLENGE_MORE, i < 3});
    }
    press(CHALLENGE_FINISH, 0);
    ck_assert_int_eq(stars(), 3);
    press(CHALLENGE_AGAIN, 0);
    ck_assert_int_eq(run->frame, 0);
    ck_assert_double_eq(knob_value(&scene_attempt(app_top(&app))->challenge.knobs[0]), 28);
    close_challenge();
}
END_TEST

START_TEST(a_click_paints_a_cell_and_another_takes_it_back) {
    open_challenge("challenge-doors");
    click_cell(10, 10);
    click_cell(-1, -1);
    ck_assert_int_eq(scene_attempt(app_top(&app))->painted, 0);
    for (int y = 4; y < 11; y++) {
        click_cell(41, y);
    }
    ASSERT_CONTAINS(app.notice, "paint one back first");
    click_cell(41, 4);
    const Grid *grid = &scene_world(app_top(&app))->scenario.grid;
    ck_assert_int_eq(scene_attempt(app_top(&app))->painted, 5);
    ck_assert_int_eq(grid->cells[grid_cell(grid, (Point){41, 4})], MAP_WALL);
    ck_assert_int_eq(grid->cells[grid_cell(grid, (Point){41, 5})], MAP_EXIT);
    close_challenge();
}
END_TEST

static const char *click_at(Vec at) {
    float scale = app.ui.canvas.scale;
    return formatted("mousemove %d %d click 1", (int)(at.x * scale), (int)(at.y * scale));
}

START_TEST(a_bridge_built_with_the_real_mouse_replays_with_its_stars) {
    open_challenge("challenge-bridge");
    Desktop desktop = desktop_open("challenge-bridge --size 800x600 --save won.run");
    for (int i = 0; i < 6; i++) {
        desktop_do(click_at(cell_on_screen(23 + i % 3, i < 3 ? 21 : 23)));
    }
    desktop_await(&desktop, "paused - medium - frame 0$");
    desktop_do(click_at(rect_center(find_control((Action){CHALLENGE_FINISH, 0})->rect)));
    desktop_await_frame(&desktop, 100);
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
    ck_assert_str_eq(json_value(shell_output("gridtown won.run --headless --json"), "stars"), "3");
    close_challenge();
}
END_TEST

TEST_SUITE("challenge_play", steppers_go_back_to_the_start_and_stay_in_their_range,
           a_click_paints_a_cell_and_another_takes_it_back,
           a_bridge_built_with_the_real_mouse_replays_with_its_stars)
