/* Stars, best runs and beaten bots, from one window to the next. */
#include "app/world/world_scene.h"
#include "rpsls/bot.h"
#include "support/player.h"
#include "support/shell.h"

#include <string.h>

static App *app;

static void open_window(const char *name) {
    app = player_open(name, 800, 600);
    app->autosave.on = true;
    player_tick(0);
}

static const char *data(const char *name) {
    return formatted("%s/gridtown/%s", getenv("XDG_DATA_HOME"), name);
}

static void run_to_the_end(void) {
    player_click(CHALLENGE_FINISH, 0);
    while (app_top(app)->pace.running) {
        player_tick(0.001);
    }
}

/* Row 8 is the best for the road, row 9 the next best, and row 16 earns one star. */
static void play_road(int row) {
    Error error;
    ASSERT_OK(scene_restart(app_top(app), &app_top(app)->simulation->setup, &error));
    ASSERT_OK(scene_apply(app_top(app), formatted("road 11,%d 27,%d", row, row), &error));
    run_to_the_end();
}

static int best_stars(const char *name) {
    const Best *best = achievements_best(&app->workspace.achievements, name);
    return best ? best->score.stars : NONE;
}

START_TEST(the_best_run_lasts_and_can_be_watched_and_graded) {
    open_window("challenge-road");
    run_to_the_end();
    ck_assert(!path_exists(data("progress")));
    play_road(16);
    ck_assert_int_eq(best_stars("challenge-road"), 1);
    play_road(8);
    ck_assert(app->workspace.achievements.is_new_best);
    double best = score_of(app_top(app)->simulation).value;
    play_road(9);
    ck_assert(!app->workspace.achievements.is_new_best);
    player_close();

    ASSERT_CONTAINS(shell_output(formatted("gridtown grade '%s' --against challenge-road --stats -",
                                           data("best"))),
                    formatted("challenge-road,%g,3,yes", best));
    open_window(NULL);
    ck_assert_int_eq(best_stars("challenge-road"), 3);
    player_click(WORLD_GALLERY, 0);
    player_tick(0);
    const Gallery *gallery = &((const WorldScene *)app_top(app)->data)->gallery;
    ck_assert_str_eq(gallery->items.items[gallery->marked].file->name, "challenge-lights");
    player_click(WORLD_OPEN_BEST, gallery->marked - 1);
    ck_assert_str_eq(simulation_command(app_top(app)->simulation, 0).text, "road 11,8 27,8");
    ck_assert_ptr_null(app_top(app)->file.path);
    player_close();
}
END_TEST

START_TEST(nothing_but_a_window_touches_the_data_folder) {
    shell_output("echo 'road 11,8 27,8\nstep 300' | gridtown challenge-road --headless --control "
                 "--save a.run");
    app = player_open("challenge-road", 800, 600);
    play_road(8);
    ck_assert_int_eq(best_stars("challenge-road"), 3);
    player_close();
    ck_assert(!path_exists(data("")));
}
END_TEST

START_TEST(a_replay_an_easier_copy_and_another_seed_earn_nothing) {
    shell_output("echo 'road 11,8 27,8\nstep 300' | gridtown challenge-road --headless --control "
                 "--save a.run");
    open_window("a.run");
    run_to_the_end();
    ck_assert_int_eq(score_of(app_top(app)->simulation).stars, 3);
    Error error;
    ASSERT_OK(scene_revise(
        app_top(app), shell_output("gridtown show challenge-road | sed 's/^rate.*/rate = 0.1/'"),
        &error));
    play_road(8);
    ck_assert_int_eq(score_of(app_top(app)->simulation).stars, 3);
    ASSERT_OK(workspace_open(&app->workspace, "challenge-road", &error));
    ASSERT_OK(workspace_reseed(&app->workspace, 2, &error));
    play_road(8);
    ck_assert_int_gt(score_of(app_top(app)->simulation).stars, 0);
    ck_assert_int_eq(best_stars("challenge-road"), NONE);
    player_close();
}
END_TEST

START_TEST(a_damaged_file_is_set_aside_and_what_it_still_says_is_kept) {
    const char *texts[] = {"gridtown-progress 1\nchallenge-flu 2 40 1 0\nchallenge-wa",
                           "gridtown-progress 1\nchallenge-flu 2 40 1 0\nx 9 1 1 0\nend\n",
                           "gridtown-progress 1\nchallenge-flu 2 40 1 0\nx 1 0.00001 1 0\nend\n",
                           "", "\x01\xff"};
    shell_output(formatted("mkdir -p '%s'", data("")));
    for (int i = 0; i < (int)COUNT_OF(texts); i++) {
        write_file(data("progress"), texts[i]);
        open_window("challenge-road");
        ASSERT_CONTAINS(app->notice.text, "damaged");
        ck_assert_int_eq(best_stars("challenge-flu"), i < 3 ? 2 : NONE);
        play_road(16);
        player_close();
        ck_assert_str_eq(read_file(data(formatted("progress-damaged-%d", i + 1)), NULL), texts[i]);
        ASSERT_CONTAINS(read_file(data("progress"), NULL), "challenge-road 1 ");
    }
}
END_TEST

START_TEST(two_windows_add_to_each_other) {
    Achievements other = {0};
    Error error;
    open_window("challenge-road");
    ASSERT_OK(achievements_keep(&other, &error));
    ASSERT_OK(achievements_beat(&other, "random", &error));
    achievements_free(&other);
    play_road(8);
    player_close();
    open_window(NULL);
    ck_assert(achievements_has_beaten(&app->workspace.achievements, "random"));
    ck_assert_int_eq(best_stars("challenge-road"), 3);
    player_close();
}
END_TEST

START_TEST(a_beaten_bot_keeps_its_star) {
    open_window(NULL);
    const char *bot = ladder_bot(1)->name;
    player_keys("3");
    for (int i = 0; i < 60 && !achievements_has_beaten(&app->workspace.achievements, bot); i++) {
        app_act(app, (Action){RPSLS_OPPONENT, 1});
        app_act(app, (Action){RPSLS_BEST_OF, 3});
        for (int round = 0; round < 9; round++) {
            app_act(app, (Action){RPSLS_THROW, "RPSLW"[(i + round * i / 5) % 5]});
        }
    }
    player_close();
    open_window(NULL);
    ck_assert(achievements_has_beaten(&app->workspace.achievements, bot));
    ck_assert(!achievements_has_beaten(&app->workspace.achievements, ladder_bot(0)->name));
    player_close();
}
END_TEST

static void step_to_the_end(void) {
    Error error;
    while (simulation_can_step(app_top(app)->simulation)) {
        ASSERT_OK(scene_step(app_top(app), &error));
    }
    player_tick(0);
}

static Vec at_building(int number) {
    const Mayor *mayor = scene_world(app_top(app))->mayor;
    Point at = tile_point(&mayor->plan, mayor->buildings.items[number].tile);
    return camera_to_screen(&((const WorldScene *)app_top(app)->data)->map.camera,
                            (Vec){3 + TILE * (float)at.x, 3 + TILE * (float)at.y});
}

START_TEST(the_town_of_the_day_has_its_seed_and_passes_it_on_to_nobody) {
    open_window(NULL);
    player_click(WORLD_GALLERY, 0);
    player_tick(0);
    const Gallery *gallery = &((const WorldScene *)app_top(app)->data)->gallery;
    int first = gallery->marked;
    ck_assert_uint_ge(gallery->items.count, PATH_LENGTH + 2);
    player_click(WORLD_OPEN, first - 1);
    ck_assert_ptr_nonnull(scene_world(app_top(app))->mayor);
    ck_assert_int_eq(scene_world(app_top(app))->now.seed, gallery->items.items[first - 1].seed);
    ck_assert_int_gt(scene_world(app_top(app))->now.seed, 20000000);
    step_to_the_end();
    ck_assert_int_eq(best_stars(BEST_OF_THE_DAY), NONE); /* no trip, no score */

    player_keys("o");
    player_click(WORLD_OPEN, first - 1);
    player_tick(0);
    player_drag(at_building(1), at_building(0));
    step_to_the_end();
    ck_assert_int_eq(best_stars(BEST_OF_THE_DAY), 0);
    ck_assert(path_exists(data(formatted("best/%s.run", app_top(app)->simulation->setup.name))));
    player_keys("o");
    player_click(WORLD_OPEN, first);
    ck_assert_ptr_eq(bundled_task_of(app_top(app)->simulation),
                     bundle_find("challenge-road", ".town"));
    for (int place = 0; place < PATH_LENGTH; place++) {
        ck_assert_str_eq(gallery->items.items[first + place].file->name, path_challenge_at(place));
    }
    player_close();
}
END_TEST

TEST_SUITE("achievements", the_best_run_lasts_and_can_be_watched_and_graded,
           nothing_but_a_window_touches_the_data_folder,
           a_replay_an_easier_copy_and_another_seed_earn_nothing,
           a_damaged_file_is_set_aside_and_what_it_still_says_is_kept,
           two_windows_add_to_each_other, a_beaten_bot_keeps_its_star,
           the_town_of_the_day_has_its_seed_and_passes_it_on_to_nobody)
