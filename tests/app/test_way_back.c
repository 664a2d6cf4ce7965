/* No single key or click drops work for good. */
#include "app/world/world_scene.h"
#include "dice/match.h"
#include "rpsls/match.h"
#include "support/player.h"
#include "support/shell.h"

static App *app;
static Error error;

static uint64_t top_hash(void) {
    return simulation_hash(app_top(app)->simulation);
}

static const RpslsMatch *match(void) {
    return app_top(app)->simulation->state;
}

START_TEST(a_match_comes_back_after_each_key_that_ends_it) {
    static const char *const keys[] = {
        "r", "space", "Right", "F5", "Return S R Return", "r r Right Right", "a dropped file"};
    shell_output("gridtown --headless --frames 2 --save other.run");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        app = player_open(NULL, 800, 600);
        player_keys("3 R P W");
        uint64_t played = top_hash();
        if (i + 1 < COUNT_OF(keys)) {
            player_keys(keys[i]);
        } else {
            input_handle(app, &(InputEvent){INPUT_DROP, .text = "other.run"});
            ck_assert_str_eq(app->notice.text, ""); /* the town has no button for the match */
            player_keys("3");
        }
        ck_assert_uint_ne(top_hash(), played);
        player_click(ACTION_BRING_BACK, 0);
        ck_assert_msg(top_hash() == played, "'%s' loses the match", keys[i]);
        player_close();
    }
}
END_TEST

START_TEST(a_second_slip_does_not_bury_the_first) {
    app = player_open(NULL, 800, 600);
    player_keys("3 R P W r");
    ASSERT_CONTAINS(app->notice.text, "Rock is Shift+R");
    player_keys("L L r S");
    static const int64_t rounds[] = {2, 3, 1, 2};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        player_keys("ctrl+z");
        ck_assert_int_eq(app_top(app)->simulation->frame, rounds[i]);
    }
    player_keys("e R e R");
    ck_assert_int_eq(app_top(app)->simulation->frame, 3);
    player_close();
}
END_TEST

START_TEST(a_sequence_that_was_typed_over_comes_back) {
    app = player_open(NULL, 800, 600);
    player_keys("3 Return S R W L Return Return P P Return ctrl+z");
    ck_assert_str_eq(match()->sequence, "SRWL");
    ck_assert_str_eq(app_top(app)->fields[0].text.data, "SRWL");
    player_close();
}
END_TEST

START_TEST(a_game_comes_back_with_its_numbers_and_its_file) {
    write_file("my.dice", "param stake = 1\npay stake from A to B\n");
    app = player_open("my.dice", 800, 600);
    player_keys("Return Tab Tab 9 Return F5 Right ctrl+z");
    const DiceMatch *dice = app_top(app)->simulation->state;
    ck_assert_int_eq(dice->rules->params.items[0].value, 9);
    ck_assert_str_eq(app_top(app)->file.path, "my.dice");
    player_close();
}
END_TEST

START_TEST(steered_lights_come_back_after_a_reset_or_another_town) {
    static const char *const keys[] = {"r", "F5", "ctrl+n"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        app = player_open("town", 800, 600);
        const Grid *grid = &scene_world(app_top(app))->scenario.grid;
        WorldScene *town = app_top(app)->data;
        for (town->junction = 0; grid->cells[town->junction] != MAP_SIGNALS; town->junction++) {
        }
        player_keys("n n x n n n");
        uint64_t steered = top_hash();
        player_keys(keys[i]);
        ck_assert_uint_eq(simulation_command_count(app_top(app)->simulation), 0);
        player_click(WORLD_UNDO, 0);
        ck_assert_uint_eq(top_hash(), steered);
        player_close();
    }
}
END_TEST

START_TEST(edits_that_an_edit_in_the_past_dropped_come_back) {
    write_file("my.town", "[map]\n....\n");
    app = player_open("my.town", 800, 600);
    player_keys("n n");
    ASSERT_OK(scene_apply(app_top(app), "paint 0,0 X", &error));
    player_keys("Home");
    ASSERT_OK(scene_apply(app_top(app), "paint 1,0 X", &error));
    ASSERT_CONTAINS(app->notice.text, "Undo brings it back");
    ASSERT_OK(scene_apply(app_top(app), "paint 2,0 X", &error));
    static const char *const maps[] = {".X..", "X...", "...."};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        player_keys("ctrl+z");
        ck_assert_mem_eq(scene_world(app_top(app))->scenario.grid.cells, maps[i], 4);
    }
    player_close();
}
END_TEST

TEST_SUITE("way back", a_match_comes_back_after_each_key_that_ends_it,
           a_second_slip_does_not_bury_the_first, a_sequence_that_was_typed_over_comes_back,
           a_game_comes_back_with_its_numbers_and_its_file,
           steered_lights_come_back_after_a_reset_or_another_town,
           edits_that_an_edit_in_the_past_dropped_come_back)
