#include "app/dice/dice_scene.h"
#include "base/hash.h"
#include "dice/match.h"
#include "support/desktop.h"
#include "support/player.h"
#include "view/rpsls/card.h"

enum { VIEWS = 5 };

static const DiceMatch *match_of(App *app) {
    return app_top(app)->simulation->state;
}

static void type_into(App *app, int field, const char *text) {
    player_click(ACTION_FOCUS, field);
    ck_assert_int_eq(app_top(app)->focus, field);
    player_keys("Delete");
    input_handle(app, &(InputEvent){INPUT_PASTE, .text = text});
    player_keys("Return");
}

static void play_throws(App *app, int throws) {
    for (int i = 0; i < throws; i++) {
        app_act(app, (Action){ACTION_NEXT_FRAME, 0});
    }
}

static uint64_t look_at(PixelBox box) {
    Image image = player_tick(0);
    uint64_t hash = 0;
    for (int y = box.top; y < box.bottom; y++) {
        hash = hash_bytes(hash, (const char *)&image.pixels[y * image.width + box.left],
                          sizeof *image.pixels * (size_t)(box.right - box.left));
    }
    return hash;
}

/* Both leave out the scroll bars. */
static const PixelBox lines_box = {580, 100, 760, 240};
static const PixelBox view_box = {270, 300, 760, 530};

static void assert_same_games(const char *scene, const char *console_arguments) {
    const char *console = shell_output(formatted("gridtown dice %s --json", console_arguments));
    const char *names[] = {"games", "gain_a", "gain_b", "wins_a", "wins_b", "mean"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_str_eq(json_value(scene, names[i]), json_value(console, names[i]));
    }
}

static long throws_of(const char *arguments) {
    const char *command = formatted("gridtown %s --headless --frames 1000000 --json", arguments);
    return (long)json_number(shell_output(command), "frames");
}

START_TEST(the_window_plays_the_same_games_as_the_console) {
    const char *typed = "--scene dice --seed 7 --games 6 --every 2 --set limit=5";
    Desktop desktop = desktop_open("--scene dice --seed 7 --size 800x600 --json");
    desktop_do("key s Return 6 Tab 2 Tab Tab 5 Return n n n");
    desktop_await(&desktop, "dice - paused - medium - frame 3$");
    desktop_do("key Return 0 Return Return Tab x Return Prior n");
    desktop_await(&desktop, "frame 4$");
    desktop_do("key v s");
    desktop_await(&desktop, formatted("running - fast - frame %ld$", throws_of(typed)));
    Outcome outcome = desktop_close(&desktop);
    ck_assert_int_eq(outcome.status, 0);
    assert_same_games(outcome.out, "--seed 7 --games 6 --set limit=5");
    ck_assert_str_eq(outcome.out,
                     shell_output(formatted("gridtown %s --headless --frames 999 --json", typed)));
}
END_TEST

START_TEST(a_bad_number_is_explained_and_changes_nothing) {
    static const struct {
        int field;
        const char *typed, *message, *restored;
    } cases[] = {
        {DICE_FIELD_GAMES, "0", "games must be a whole number from 1 to", "1000"},
        {DICE_FIELD_GAMES, "99999999999999999999", "not '99999999999999999999'", "1000"},
        {DICE_FIELD_SEED, "-1", "seed must be a whole number of 0 or more", "1"},
        {DICE_FIELD_EVERY, "-5", "k must be a whole number from 1 to", "50"},
        {DICE_FIELD_PARAMS, "two", "ante must be a number like 3, 0.80 or 5/7, not 'two'", "2"},
    };
    App *app = player_open("potluck", 800, 600);
    play_throws(app, 3);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        type_into(app, cases[i].field, cases[i].typed);
        ASSERT_CONTAINS(app->notice.text, cases[i].message);
        ck_assert_str_eq(buffer_text(&app_top(app)->fields[cases[i].field].text),
                         cases[i].restored);
        ck_assert_int_eq(app_top(app)->simulation->frame, 3);
    }
    player_close();
}
END_TEST

START_TEST(games_and_params_can_be_changed) {
    App *app = player_open("potluck", 800, 600);
    type_into(app, DICE_FIELD_SEED, "12");
    type_into(app, DICE_FIELD_GAMES, " 400 ");
    ck_assert_int_eq(match_of(app)->seed, 12);
    ck_assert_int_eq(match_of(app)->every, 20);
    type_into(app, DICE_FIELD_PARAMS, "5");
    type_into(app, DICE_FIELD_PARAMS, "3");
    ASSERT_CONTAINS(match_of(app)->rules->texts.items[0].text, "pay 3 coins");
    ck_assert_uint_eq(app_top(app)->simulation->setup.settings.count, 1);
    player_keys("Right");
    ck_assert_str_ne(match_of(app)->rules->title.text, "Pot luck");
    player_keys("Left");
    ASSERT_CONTAINS(match_of(app)->rules->texts.items[0].text, "pay 2 coins");
    ck_assert_int_eq(match_of(app)->games, 400);
    type_into(app, DICE_FIELD_GAMES, "");
    ck_assert_int_eq(match_of(app)->games, DICE_DEFAULT_GAMES);
    player_close();
}
END_TEST

START_TEST(the_lines_follow_the_newest_unless_scrolled_back) {
    App *app = player_open("potluck", 800, 600);
    type_into(app, DICE_FIELD_EVERY, "1");
    play_throws(app, 100);
    uint64_t newest = look_at(lines_box);
    player_keys("Prior");
    uint64_t older = look_at(lines_box);
    ck_assert_uint_ne(older, newest);
    play_throws(app, 100);
    ck_assert_uint_eq(look_at(lines_box), older);
    player_keys("End");
    newest = look_at(lines_box);
    play_throws(app, 100);
    ck_assert_uint_ne(look_at(lines_box), newest);
    player_close();
}
END_TEST

START_TEST(odd_games_are_drawn_in_every_view_without_a_change) {
    static const char *const games[] = {
        ("die big = -9000000000, 7\nroll none = 0 of big\nroll all = 100 of big\n"
         "pay sum(all) + sum(none) from A to B\n"),
        "roll r = 1d6\npay 1 from pot to A\n",
        "stop\n",
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        write_file("odd.dice", games[i]);
        App *app = player_open("odd.dice", 800, 600);
        play_throws(app, 4);
        uint64_t state = simulation_hash(app_top(app)->simulation);
        uint64_t before = 0;
        for (int view = 0; view < VIEWS; view++) {
            app_top(app)->pace.phase = (double)view / (VIEWS - 1);
            uint64_t picture = look_at(view_box);
            ck_assert_uint_ne(picture, before);
            before = picture;
            player_keys("t");
        }
        ck_assert_uint_eq(simulation_hash(app_top(app)->simulation), state);
        player_close();
    }
}
END_TEST

START_TEST(with_a_window_the_solver_works_aside_and_follows_the_question) {
    App *app = player_open("potluck", 800, 600);
    app->ui.in_window = true;
    const Setup *setup = &app_top(app)->simulation->setup;
    DiceSolver solver = {0};
    app_open(app, "pig");
    player_tick(0);
    dice_solver_update(&solver, setup, false);
    ck_assert(solver.job && dice_scene.is_busy(app_top(app)));
    app_open(app, "potluck");
    type_into(app, DICE_FIELD_PARAMS + 1, "9");
    do {
        dice_solver_update(&solver, setup, false);
    } while (solver.job);
    player_settle();
    ck_assert_str_eq(solver.exact.means[DICE_A].fraction, "-93853/472392");
    dice_solver_stop(&solver);
    player_close();
}
END_TEST

START_TEST(the_structogram_looks_the_same_after_a_step_back) {
    App *app = player_open("craps", 800, 600);
    player_keys("t");
    player_keys("t");
    player_keys("t");
    play_throws(app, 4);
    app_act(app, (Action){ACTION_BACK, 1});
    uint64_t before = look_at(view_box);
    for (int i = 0; i < 3; i++) {
        play_throws(app, 1);
        app_act(app, (Action){ACTION_BACK, 1});
        ck_assert_uint_eq(look_at(view_box), before);
    }
    player_close();
}
END_TEST

static const PixelBox answer_box = {580, 450, 760, 530};

/* As a button in the answer's place. */
static bool offers_the_answer(void) {
    return player_count(DICE_TOGGLE_EXACT, 0) == 1;
}

START_TEST(a_window_hides_the_exact_answer_until_the_end_or_a_key) {
    App *app = player_open("chuckaluck", 800, 600);
    uint64_t answer = look_at(answer_box);
    ck_assert(!offers_the_answer());
    app->ui.in_window = true;
    type_into(app, DICE_FIELD_GAMES, "2");
    play_throws(app, 2);
    app_top(app)->pace.phase = 1;
    ck_assert(offers_the_answer() && scene_is_finished(app_top(app)));
    player_keys("Right");
    player_keys("Left");
    play_throws(app, 1);
    ck_assert(offers_the_answer() && !scene_is_finished(app_top(app)));
    ck_assert_uint_ne(look_at(answer_box), answer);
    play_throws(app, 1);
    app_top(app)->pace.phase = 1;
    ck_assert(scene_is_finished(app_top(app)));
    ck_assert_uint_eq(look_at(answer_box), answer);
    player_keys("e");
    ck_assert(offers_the_answer());
    player_keys("e");
    app_act(app, (Action){ACTION_RELOAD, 0});
    ck_assert_uint_eq(look_at(answer_box), answer);
    player_keys("Right");
    player_keys("Left");
    ck_assert(offers_the_answer());
    player_close();
}
END_TEST

START_TEST(a_click_on_the_last_picture_of_another_scene_does_nothing) {
    App *app = player_open(NULL, 800, 600);
    for (int i = 0; i < RPSLS_LENGTHS; i++) {
        player_keys("3");
        Rect button = player_find(RPSLS_BEST_OF, rpsls_lengths[i]);
        uint64_t match = simulation_hash(app_top(app)->simulation);
        player_keys("2");
        player_click_at(rect_center(button));
        ck_assert_str_eq(app_top(app)->simulation->setup.name, "potluck");
        ck_assert_uint_eq(simulation_hash(app->workspace.scenes[SCENE_RPSLS].simulation), match);
    }
    player_close();
}
END_TEST

START_TEST(a_click_finds_the_fair_price_and_another_uses_it) {
    App *app = player_open("wheel", 800, 600);
    app->ui.in_window = true;
    type_into(app, DICE_FIELD_PARAMS, "0,5");
    ck_assert_str_eq(buffer_text(&app_top(app)->fields[DICE_FIELD_PARAMS].text), "0.50");
    player_click(DICE_SHOW_TAB, TAB_FAIR);
    player_settle();
    ASSERT_CONTAINS(app->ui.said, "5/8 = 0.625");
    player_click(DICE_USE_FAIR, 0);
    player_keys("e");
    player_settle();
    ASSERT_CONTAINS(app->ui.said, "Exact answer: Fair");
    ASSERT_CONTAINS(match_of(app)->rules->texts.items[0].text, "pays 0.625 to");
    player_close();
}
END_TEST

START_TEST(distributions_trees_and_many_players_are_put_into_words) {
    App *app = player_open("heroes", 800, 600);
    app->ui.in_window = true;
    player_settle();
    ASSERT_CONTAINS(app->ui.said, "mean 15869/1296");
    ck_assert_int_eq(player_count(DICE_SHOW_TAB, TAB_GAIN), 0);
    player_click(DICE_SHOW_VARIABLE, 1);
    player_click(DICE_SHOW_CHANCES, DICE_AT_LEAST);
    player_settle();
    ASSERT_CONTAINS(app->ui.said, "4: 100.00%\n5: 99.65%"); /* 1 in 8 * 36 is a 4 */
    app_open(app, "firstsix");
    player_keys("e");
    player_settle();
    ASSERT_CONTAINS(app->ui.said, "(-16/91), wins 25/91");
    player_click(DICE_SHOW_TAB, TAB_TREE);
    player_settle();
    ASSERT_CONTAINS(app->ui.said, "not 6 → not 6 → 6: C +2 (25/216)");
    player_close();
}
END_TEST

TEST_SUITE("dice scene", a_click_finds_the_fair_price_and_another_uses_it,
           distributions_trees_and_many_players_are_put_into_words,
           a_bad_number_is_explained_and_changes_nothing, games_and_params_can_be_changed,
           the_lines_follow_the_newest_unless_scrolled_back,
           odd_games_are_drawn_in_every_view_without_a_change,
           with_a_window_the_solver_works_aside_and_follows_the_question,
           the_window_plays_the_same_games_as_the_console,
           the_structogram_looks_the_same_after_a_step_back,
           a_window_hides_the_exact_answer_until_the_end_or_a_key,
           a_click_on_the_last_picture_of_another_scene_does_nothing)
