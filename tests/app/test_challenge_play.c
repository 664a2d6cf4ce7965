/* Challenges, played through the controls that the picture really has. */
#include "app/world/world_scene.h"
#include "support/desktop.h"
#include "support/player.h"

static App *app;

static void click_cell(int x, int y) {
    const WorldScene *town = app_top(app)->data;
    player_tick(0);
    Vec at = camera_to_screen(&town->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
    ck_assert_int_eq(ui_hotspot_at(&app->ui, at)->action.id, WORLD_MAP);
    player_click_at(at);
}

static void run_to_the_end(void) {
    player_click(CHALLENGE_FINISH, 0);
    while (app_top(app)->pace.running) {
        player_tick(0.001);
    }
}

static int stars(void) {
    return attempt_standing(scene_attempt(app_top(app)), scene_world(app_top(app))).stars;
}

START_TEST(steppers_go_back_to_the_start_and_stay_in_their_range) {
    app = player_open("challenge-crossing", 800, 600);
    const Simulation *run = app_top(app)->simulation;
    ck_assert_int_eq(player_count(CHALLENGE_AGAIN, 0), 0);
    run_to_the_end();
    ck_assert_int_eq(run->frame, 2400);
    ck_assert_int_eq(stars(), 0);
    for (int i = 0; i < 13; i++) {
        player_click(CHALLENGE_LESS, 1);
    }
    ck_assert_int_eq(run->frame, 0);
    ck_assert_double_eq(tunable_value(&scene_attempt(app_top(app))->challenge.tunables[1]), 2);
    for (int i = 0; i < 11; i++) {
        player_click(CHALLENGE_MORE, i < 3);
    }
    run_to_the_end();
    ck_assert_int_eq(stars(), 3);
    player_click(CHALLENGE_AGAIN, 0);
    ck_assert_int_eq(run->frame, 0);
    ck_assert_double_eq(tunable_value(&scene_attempt(app_top(app))->challenge.tunables[0]), 28);
    player_close();
}
END_TEST

START_TEST(running_to_the_end_can_be_stopped) {
    app = player_open("challenge-crossing", 800, 600);
    player_click(CHALLENGE_FINISH, 0);
    player_keys("s");
    player_tick(0.001);
    player_keys("s");
    player_tick(0);
    player_tick(0.001);
    ck_assert_int_eq(app_top(app)->simulation->frame, 1);
    player_close();
}
END_TEST

START_TEST(a_click_paints_a_cell_and_another_takes_it_back) {
    app = player_open("challenge-doors", 800, 600);
    click_cell(10, 10);
    click_cell(10, -1);
    ck_assert_int_eq(scene_attempt(app_top(app))->painted, 0);
    for (int y = 4; y < 11; y++) {
        click_cell(41, y);
    }
    ASSERT_CONTAINS(app->notice.text, "paint one back first");
    click_cell(41, 4);
    const Grid *grid = &scene_world(app_top(app))->scenario.grid;
    ck_assert_int_eq(scene_attempt(app_top(app))->painted, 5);
    ck_assert_int_eq(grid->cells[grid_cell(grid, (Point){41, 4})], MAP_WALL);
    ck_assert_int_eq(grid->cells[grid_cell(grid, (Point){41, 5})], MAP_EXIT);
    player_close();
}
END_TEST

START_TEST(a_bridge_built_with_the_real_mouse_replays_with_its_stars) {
    app = player_open("challenge-bridge", 800, 600);
    Desktop desktop = desktop_open("challenge-bridge --size 800x600 --save won.run");
    player_mirror();
    for (int i = 0; i < 6; i++) {
        click_cell(22 + i % 3, 4 + i / 3);
    }
    desktop_await(&desktop, "paused - medium - frame 0$");
    run_to_the_end();
    desktop_await(&desktop,
                  formatted("paused - medium - frame %ld$", (long)app_top(app)->simulation->frame));
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
    ck_assert_str_eq(json_value(shell_output("gridtown won.run --headless --json"), "stars"), "3");
    player_close();
}
END_TEST

TEST_SUITE("challenge_play", steppers_go_back_to_the_start_and_stay_in_their_range,
           running_to_the_end_can_be_stopped, a_click_paints_a_cell_and_another_takes_it_back,
           a_bridge_built_with_the_real_mouse_replays_with_its_stars)
