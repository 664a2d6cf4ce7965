/* The mayor game, played with a finger through the controls that the picture really has. */
#include "app/world/world_scene.h"
#include "support/player.h"
#include "support/shell.h"

static App *app;

static const Mayor *mayor(void) {
    return scene_world(app_top(app))->mayor;
}

static void open_game(int width, int height) {
    app = player_open("mayor", width, height);
    player_use_tablet();
    player_tick(0);
}

/* Columns and rows, from the middle of the first tile. */
static Vec on_screen(float column, float row) {
    const WorldScene *town = app_top(app)->data;
    return camera_to_screen(&town->map.camera, (Vec){3 + TILE * column, 3 + TILE * row});
}

static Vec at_building(int number) {
    Point at = tile_point(&mayor()->plan, mayor()->buildings.items[number].tile);
    return on_screen((float)at.x, (float)at.y);
}

static void swipe(const Vec *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        player_finger(i ? INPUT_FINGER_MOVE : INPUT_FINGER_DOWN, 0, points[i]);
    }
    player_finger(INPUT_FINGER_UP, 0, points[count - 1]);
}

static const char *last_command(void) {
    const Simulation *run = app_top(app)->simulation;
    return simulation_command(run, simulation_command_count(run) - 1).text;
}

static void step_to(int64_t frame) {
    Error error;
    while (app_top(app)->simulation->frame < frame &&
           simulation_can_step(app_top(app)->simulation)) {
        ASSERT_OK(scene_step(app_top(app), &error));
    }
    player_tick(0);
}

START_TEST(a_shaky_finger_draws_straight_and_can_go_back) {
    open_game(1024, 768);
    player_keys("s r");
    player_tick(0.1);
    ck_assert(!app_top(app)->pace.running && app_top(app)->simulation->frame == 0);
    step_to(1);
    const Vec shaky[] = {on_screen(4, 9),       on_screen(4.7F, 9.1F), on_screen(5.6F, 9.6F),
                         on_screen(6.8F, 8.4F), on_screen(8, 9),       on_screen(7, 9.3F)};
    swipe(shaky, COUNT_OF(shaky));
    ck_assert_str_eq(last_command(), "build road 22,47 eee");
    ck_assert(app_top(app)->pace.running);

    player_click(MAYOR_TOOL, ORDER_DEMOLISH);
    swipe(shaky, COUNT_OF(shaky));
    ck_assert_int_eq(mayor_money(scene_world(app_top(app)), &mayor()->plan), 40);
    player_click(WORLD_UNDO, 0);
    ck_assert_str_eq(last_command(), "build road 22,47 eee");
    player_close();
}
END_TEST

START_TEST(a_road_is_built_as_far_as_the_money_goes) {
    open_game(1024, 768);
    for (int row = 2; row < 10; row++) {
        swipe((Vec[]){on_screen(3, (float)row), on_screen(10, (float)row)}, 2);
    }
    ck_assert_int_eq(mayor_money(scene_world(app_top(app)), &mayor()->plan), 0);
    player_close();
}
END_TEST

START_TEST(a_whole_game_is_graded_by_its_replay) {
    open_game(600, 900);
    for (int house = 1; house <= 2; house++) {
        swipe((Vec[]){at_building(house), at_building(0)}, 2);
        ck_assert(mayor_is_connected(mayor(), house));
    }
    step_to(600);
    Reward offer[2];
    ck_assert(mayor_offer(scene_world(app_top(app)), offer));
    ck_assert(!app_top(app)->pace.running);
    player_click(MAYOR_REWARD, (int)offer[1]);
    ck_assert(app_top(app)->pace.running);
    ck_assert_int_eq(mayor()->rewards[offer[1]], 1);

    step_to(2000);
    int64_t trips = mayor()->trips;
    ck_assert_int_gt(trips, 0);
    ck_assert_double_eq(achievements_best(app_top(app)->achievements, "mayor")->score.value,
                        (double)trips);
    ck_assert_int_eq(player_count(MAYOR_TOOL, ORDER_ROAD), 0);
    ck_assert_int_eq(player_count(MAYOR_TIME_LAPSE, 0), 1);
    player_click(ACTION_SAVE, 0);
    player_keys("ctrl+a");
    player_type("game.run");
    player_keys("Return");
    ASSERT_CONTAINS(shell_output("gridtown grade game.run --against mayor --json"),
                    formatted("\"score\": %d,", (int)trips));

    player_click(MAYOR_NEW_TOWN, 0);
    ck_assert_int_eq(app_top(app)->simulation->frame, 0);
    ck_assert_int_ne(scene_world(app_top(app))->now.seed, 1);
    player_close();
}
END_TEST

START_TEST(a_saved_game_goes_on_where_it_was_left) {
    shell_output("gridtown mayor --headless --frames 90 --save half.run");
    app = player_open("half.run", 1024, 768);
    player_tick(0);
    player_click(WORLD_CATCH_UP, 0);
    ck_assert_int_eq(app_top(app)->simulation->frame, 90);
    ck_assert_int_eq(player_count(WORLD_CATCH_UP, 0), 0);
    player_use_tablet();
    swipe((Vec[]){at_building(1), at_building(0)}, 2);
    ck_assert(mayor_is_connected(mayor(), 1));
    ck_assert(!score_of(app_top(app)->simulation).rewound);
    player_close();
}
END_TEST

START_TEST(the_view_stays_if_another_map_is_not_opened_after_all) {
    open_game(1024, 768);
    swipe((Vec[]){at_building(1), at_building(0)}, 2);
    player_tick(0);
    Vec before = at_building(0);
    player_keys("o");
    player_tick(0);
    player_keys("Return");
    player_tick(0);
    player_keys("Escape Escape");
    player_tick(0);
    ck_assert(mayor_is_connected(mayor(), 1));
    ck_assert_float_eq_tol(vec_length(vec_sub(at_building(0), before)), 0, 0.5F);
    player_close();
}
END_TEST

TEST_SUITE("mayor play", the_view_stays_if_another_map_is_not_opened_after_all,
           a_saved_game_goes_on_where_it_was_left, a_shaky_finger_draws_straight_and_can_go_back,
           a_road_is_built_as_far_as_the_money_goes, a_whole_game_is_graded_by_its_replay)
