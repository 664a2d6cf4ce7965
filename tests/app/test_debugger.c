/* Watching a scripted actor think: its panel, breakpoints, and mistakes at run time. */
#include "app/files/work.h"
#include "app/world/world_scene.h"
#include "support/desktop.h"
#include "support/player.h"

static App *app;
static Scene *scene;
static WorldScene *town;
static Error error;

/* Two people, each in a corridor of its own. One takes a step in each frame. */
#define HEAD                                                                                       \
    "[people upper]\nat = 1,1\nscript = walk\n[people lower]\nat = 5,3\nscript = walk\n[script "   \
    "walk]\n"
#define MAP                                                                                        \
    "[map]\n################\n#..............#\n################\n#..............#\n#############" \
    "###\n"
enum { TOP = 8 }; /* the script's first line */

#define WALK "n = n + 1\nif x == 8 and free(west)\n    there = 1\nend\ngo east\n" MAP

static void open_town(const char *text) {
    write_file("my.town", text);
    app = player_open("my.town", 1280, 720);
    app->ui.in_window = true;
    scene = app_top(app);
    town = scene->data;
    player_keys("s");
    player_tick(0);
}

static int id_in(int section) {
    return query_actor(scene_world(scene), section, 0).id;
}

static void click_actor(int section) {
    Vec at;
    player_tick(1);
    player_tick(1);
    ck_assert(inspector_locate(scene_world(scene), id_in(section), 1, &at));
    player_click_at(camera_to_screen(&town->map.camera, at));
    player_tick(0);
}

static int64_t first_variable(void) {
    return machine_variable(debugger_program(scene), debugger_state(scene), 0).sum;
}

static int64_t sensed(const char *question) {
    const Trace *trace = debugger_trace(scene);
    for (int i = 0; i < trace->reading_count; i++) {
        if (strcmp(trace->readings[i].question, question) == 0) {
            return trace->readings[i].answer;
        }
    }
    return NONE;
}

static bool passed(int line) {
    return debugger_trace(scene)->passed[program_statement_at(debugger_program(scene), line)];
}

static void run_until_it_stops(void) {
    scene->pace.speed = SPEED_FAST;
    player_keys("s");
    for (int i = 0; i < 20 && scene->pace.running; i++) {
        player_tick(0.25);
    }
    ck_assert(!scene->pace.running);
}

START_TEST(a_click_shows_the_frame_that_is_on_the_map) {
    open_town(HEAD WALK);
    player_keys("n n n n");
    uint64_t hash = simulation_hash(scene->simulation);
    click_actor(2);
    ck_assert_uint_eq(simulation_hash(scene->simulation), hash);
    ck_assert_int_eq(debugger_current_line(scene), TOP + 4);
    ck_assert_int_eq(first_variable(), 4);
    ck_assert_int_eq(sensed("x"), 8);
    ck_assert_int_eq(sensed("free(west)"), 1);
    ck_assert(passed(TOP + 2));

    player_click(ACTION_BACK, 1);
    ck_assert_int_eq(first_variable(), 3);
    ck_assert_int_eq(sensed("free(west)"), NONE);
    ck_assert(!passed(TOP + 2));
    player_keys("b b b");
    ck_assert_int_eq(debugger_current_line(scene), 0);
    player_keys("Escape");
    ck_assert_int_eq(player_count(WORLD_BOX, TOP), 0);
    player_close();
}
END_TEST

START_TEST(a_breakpoint_stops_for_this_one_or_for_anyone) {
    open_town(HEAD WALK);
    player_keys("n n n n n n n n");
    uint64_t hash = simulation_hash(scene->simulation);
    player_keys("r");
    click_actor(1);
    ck_assert_float_ge(player_find(WORLD_BOX, TOP + 2).h, 27.99F);
    player_click(WORLD_BOX, TOP + 2);
    run_until_it_stops();
    ck_assert_int_eq(scene->simulation->frame, 8); /* it sets out from x = 1 */
    ck_assert_uint_eq(simulation_hash(scene->simulation), hash);

    player_keys("r");
    player_click(WORLD_STOP_ANYONE, 1);
    run_until_it_stops();
    ck_assert_int_eq(scene->simulation->frame, 4);
    ck_assert_int_eq(town->selected, id_in(2));
    ck_assert(passed(TOP + 2));

    ASSERT_OK(scene_revise(scene, "# new\n" HEAD "m = 1\n" WALK, &error));
    ck_assert_int_eq(town->selected, id_in(2));
    ck_assert(debugger_has_breakpoint(scene, TOP + 4));
    ck_assert(!debugger_toggle_breakpoint(scene, 2, &error));
    player_click(WORLD_CLEAR_BREAKPOINTS, 0);
    ck_assert_uint_eq(debugger_breakpoints(scene)->count, 0);
    player_close();
}
END_TEST

START_TEST(a_line_is_found_again_after_an_edit) {
    const char *old = "[script a]\nwait\n[script b]\nn = 1\nwait\nn = 2\nwait\n";
    ck_assert_int_eq(town_line_in(old, 7, old), 7);
    ck_assert_int_eq(town_line_in(old, 5, "[script b]\nif 1\n  n = 1\n  wait\nend\nwait\n"), 4);
    ck_assert_int_eq(town_line_in(old, 6, "[script b]\nn = 1\nwait\nn = 3\nwait\n"), 4);
    ck_assert_int_eq(town_line_in(old, 2, "[script b]\nwait\n"), 0);
    ck_assert_int_eq(town_line_in(old, 99, old), 0);
}
END_TEST

START_TEST(a_mistake_stops_at_the_last_good_frame_and_loses_nothing) {
    static const char *const slips[] = {"n = 1 / 0", "go 77", "while 1\nend"};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        open_town(formatted(HEAD "n = n + 1\nif x == 8\n%s\nend\ngo east\n" MAP, slips[i]));
        run_until_it_stops();
        ck_assert_int_eq(scene->simulation->frame, 3);
        ck_assert_int_eq(query_actor(scene_world(scene), 1, 0).at.x, 4);
        ck_assert_int_eq(town->selected, id_in(2));
        ck_assert_int_eq(debugger_current_line(scene), TOP + 2);
        ck_assert_int_eq(first_variable(), 4);
        ASSERT_OK(simulation_check(scene->simulation, &error));
        player_tick(0);
        ck_assert_ptr_nonnull(strstr(app->ui.said, "A mistake in line 10"));

        player_keys("b");
        ck_assert_ptr_null(debugger_mistake(scene));
        ck_assert_int_eq(first_variable(), 2);
        player_keys("n n n");
        ck_assert_int_eq(scene->simulation->frame, 3);

        /* As unsaved work is kept and restored. */
        Work work = {0};
        ASSERT_OK(work_copy(&work, scene, &error) && work_resume(&work, scene, INFINITY, &error));
        work_free(&work);
        player_keys("n");
        ck_assert_int_eq(error_line(debugger_mistake(scene)), TOP + 2);

        ASSERT_OK(scene_revise(scene, HEAD WALK, &error));
        player_keys("n n n n n");
        ck_assert_int_eq(first_variable(), 5);
        player_close();
    }
}
END_TEST

START_TEST(a_run_with_a_mistake_in_its_first_frame_is_saved) {
    open_town(HEAD "go 1 / 0\n" MAP);
    player_keys("n");
    ck_assert_int_eq(debugger_current_line(scene), TOP);
    ASSERT_OK(scene_revise(scene, HEAD "go 1 / (2 - frame)\n" MAP, &error));
    player_keys("n n n ctrl+s");
    ck_assert_int_eq(error_line(debugger_mistake(scene)), TOP);
    ASSERT_OK(text_field_set(dialog_field(&app->dialog), "kept.run", &error));
    player_keys("Return");
    player_close();

    app = player_open("kept.run", 1280, 720);
    scene = app_top(app);
    player_keys("End n");
    ck_assert_int_eq(scene->simulation->frame, 2);
    ck_assert_int_eq(error_line(debugger_mistake(scene)), TOP);
    player_close();
}
END_TEST

START_TEST(cars_and_junctions_are_watched_too) {
    open_town(
        "[script drive]\nn = n + 1\ndrive limit\n[script hold]\nn = n + 1\nif n == 3\nswitch\n"
        "end\nwait\n[cars]\ncount = 1\nscript = drive\n[lights]\nscript = hold\n[generate]\nkind = "
        "grid\n");
    player_keys("n n");
    click_actor(1);
    ck_assert_int_eq(debugger_current_line(scene), 3);
    ck_assert_int_ge(sensed("gap"), 0);

    ASSERT_OK(debugger_toggle_breakpoint(scene, 7, &error));
    run_until_it_stops();
    ck_assert_int_ne(town->junction, NONE);
    player_keys("n"); /* it rests during the amber */
    ck_assert_int_eq(debugger_current_line(scene), 7);
    ck_assert_int_eq(first_variable(), 3);
    player_close();
}
END_TEST

START_TEST(a_breakpoint_pauses_the_real_window) {
    open_town(HEAD WALK);
    Desktop desktop = desktop_open("my.town --size 1280x720");
    desktop_do("key s r");
    desktop_await(&desktop, "paused - medium - frame 0$");
    player_mirror();
    click_actor(2);
    player_click(WORLD_BOX, TOP + 2);
    player_keys("s");
    player_close();
    desktop_await(&desktop, "paused - medium - frame 4$");
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

TEST_SUITE("debugger", a_click_shows_the_frame_that_is_on_the_map,
           a_breakpoint_stops_for_this_one_or_for_anyone, a_line_is_found_again_after_an_edit,
           a_mistake_stops_at_the_last_good_frame_and_loses_nothing,
           a_run_with_a_mistake_in_its_first_frame_is_saved, cars_and_junctions_are_watched_too,
           a_breakpoint_pauses_the_real_window)
