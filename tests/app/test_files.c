/* Opening and saving from the window, without a window: xdotool cannot drop a file. */
#include "app/world/editor/editor.h"
#include "dice/match.h"
#include "support/player.h"
#include "support/shell.h"

#include <signal.h>
#include <sys/resource.h>

static App *app;
static Error error;

static void open_app(const char *name) {
    app = player_open(name, 235, 170);
}

static void act(int id, int value) {
    app_act(app, (Action){id, value});
}

static void answer_with(const char *name) {
    ASSERT_OK(text_field_set(&app->dialog.name, name, &error));
    player_click(ACTION_ANSWER, ANSWER_YES);
}

static void drop(const char *path, const char *text) {
    write_file(path, text);
    input_handle(app, &(InputEvent){INPUT_DROP, .text = path});
}

static bool limit_files(rlim_t bytes) {
    struct rlimit limit = {0};
    bool known = getrlimit(RLIMIT_FSIZE, &limit) == 0;
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    return known && setrlimit(RLIMIT_FSIZE, &limit) == 0;
}

/* Nothing is asserted while the limit holds, because Check itself writes to a file. */
static void act_on_full_disk(int id, int value) {
    Tick tick = {.width = 235, .height = 170, .must_draw = true};
    bool limited = signal(SIGXFSZ, SIG_IGN) != SIG_ERR && limit_files(100);
    act(id, value);
    bool drawn = app_tick(app, &tick, &error);
    bool freed = limit_files(RLIM_INFINITY);
    ck_assert(limited && drawn && freed && app->notice.is_error);
    ASSERT_CONTAINS(app->notice.text, "cannot be written");
}

START_TEST(a_dropped_file_opens_in_its_scene_and_a_bad_one_changes_nothing) {
    open_app(NULL);
    drop("mine.dice", "title \"Mine\"\npay 1 from A to B\n");
    ck_assert_int_eq(app->workspace.session->top, SCENE_DICE);
    ck_assert_str_eq(((const DiceMatch *)app_top(app)->simulation->state)->rules->title.text,
                     "Mine");

    drop("plan.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
    drop("bad.town", "[carz]\n");
    ck_assert_int_eq(app->workspace.session->top, SCENE_WORLD);
    ck_assert_int_eq(scene_world(app_top(app))->scenario.grid.width, 3);
    ASSERT_CONTAINS(app->notice.text, "bad.town:1: unknown section");
    player_close();
}
END_TEST

START_TEST(a_full_disk_keeps_the_old_files_the_edits_and_the_window) {
    static const char *const names[] = {"old.town", "old.run"};
    open_app(NULL);
    ASSERT_OK(simulation_apply(app_top(app)->simulation, "paint 0,0 X", &error));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_file(names[i], "older");
        act(ACTION_QUIT, 0);
        act(ACTION_ANSWER, ANSWER_YES);
        answer_with(names[i]);
        act_on_full_disk(ACTION_ANSWER, ANSWER_YES);
        ck_assert(!app->quitting && workspace_has_unsaved_edits(&app->workspace));
        ck_assert_int_eq(app->dialog.question, QUESTION_SAVE);
        ck_assert_str_eq(read_file(names[i], NULL), "older");
        act(ACTION_ANSWER, ANSWER_CANCEL);
    }
    act_on_full_disk(ACTION_SCREENSHOT, 0);
    ck_assert_str_eq(shell_output("ls -A recordings; ls | grep old"), "old.run\nold.town\n");
    player_close();
}
END_TEST

START_TEST(a_gif_that_fails_at_quitting_is_reported_in_the_window) {
    open_app(NULL);
    act(ACTION_GIF, 0);
    act(ACTION_GIF, 0);
    ck_assert_str_eq(app->notice.text, "");
    act(ACTION_GIF, 0);
    player_tick(0);
    act_on_full_disk(ACTION_QUIT, 0);
    ck_assert(!app->quitting);
    act(ACTION_QUIT, 0);
    ck_assert(app->quitting);
    ck_assert_str_eq(shell_output("ls -A recordings"), "");
    player_close();
}
END_TEST

START_TEST(a_gif_leaves_alone_one_that_another_window_saved_meanwhile) {
    open_app(NULL);
    act(ACTION_GIF, 0);
    player_tick(0);
    write_file("recordings/gridtown-001.gif", "the other's");
    act(ACTION_GIF, 0);
    ASSERT_CONTAINS(app->notice.text, "gridtown-002.gif");
    ck_assert_str_eq(read_file("recordings/gridtown-001.gif", NULL), "the other's");
    ck_assert_mem_eq(read_file("recordings/gridtown-002.gif", NULL), "GIF89a", 6);
    ck_assert_str_eq(shell_output("ls -A recordings"), "gridtown-001.gif\ngridtown-002.gif\n");
    player_close();
}
END_TEST

START_TEST(a_recording_is_not_offered_to_be_saved_over) {
    shell_output("gridtown --headless --frames 20 --save long.run");
    const char *whole = read_file("long.run", NULL);
    open_app("long.run");
    act(ACTION_SAVE, 0);
    act(ACTION_ANSWER, ANSWER_YES);
    ASSERT_CONTAINS(app->notice.text, "/long-2.run");
    ck_assert_str_eq(read_file("long.run", NULL), whole);
    player_close();
}
END_TEST

START_TEST(typed_names_are_completed_and_a_wrong_one_stays_in_its_field) {
    static const char *const no_names[] = {"", "  ", "-", "home/"};
    shell_output("mkdir home");
    ck_assert_int_eq(setenv("HOME", "home", 1), 0);
    open_app("ring");
    act(ACTION_SAVE, 0);
    answer_with(" ~/Grüße ");
    ck_assert(file_exists("home/Grüße.town"));
    act(ACTION_OPEN, 0);
    for (size_t i = 0; i < COUNT_OF(no_names); i++) {
        answer_with(no_names[i]);
        ck_assert_str_eq(app->notice.text, "Type a file's name first.");
    }
    answer_with("home/Grüsse.town");
    ck_assert(app->notice.is_error && app->dialog.question == QUESTION_OPEN);
    answer_with("~/Grüße.town ");
    ck_assert_int_eq(app->dialog.question, QUESTION_NONE);
    ck_assert_str_eq(app_top(app)->simulation->setup.name, "home/Grüße.town");
    player_close();
}
END_TEST

START_TEST(the_folders_files_are_listed_by_kind_and_open_with_a_click) {
    write_file("a.dice", "title \"Mine\"\npay 1 from A to B\n");
    write_file("b.town", "[map]\n.\n");
    write_file("c.txt", "");
    open_app(NULL);
    player_keys("ctrl+o");
    ck_assert_int_eq(player_count(ACTION_ANSWER, ANSWER_FILE + 2), 0);
    player_click(ACTION_ANSWER, ANSWER_FILE + 1);
    ck_assert_int_eq(app->dialog.question, QUESTION_NONE);
    ck_assert_str_eq(app_top(app)->simulation->setup.name, "a.dice");
    player_close();
}
END_TEST

START_TEST(a_screenshot_can_be_taken_of_a_dialog_and_of_a_field) {
    open_app(NULL);
    player_keys("ctrl+s F12");
    player_tick(0);
    ck_assert_int_eq(app->dialog.question, QUESTION_SAVE);
    player_keys("Escape 2 Return F12");
    player_tick(0);
    ck_assert(file_exists("recordings/gridtown-002.png"));
    player_close();
}
END_TEST

START_TEST(a_town_that_an_editor_gave_txt_is_listed_and_saved_under_that_name) {
    write_file("my.town.txt", "[map]\n.\n");
    open_app(NULL);
    player_keys("ctrl+o");
    player_click(ACTION_ANSWER, ANSWER_FILE);
    player_keys("ctrl+s Return Return");
    ck_assert_str_eq(shell_output("ls"), "my.town.txt\n");
    ASSERT_CONTAINS(app->notice.text, "/my.town.txt");
    player_close();
}
END_TEST

TEST_SUITE("files", a_town_that_an_editor_gave_txt_is_listed_and_saved_under_that_name,
           a_screenshot_can_be_taken_of_a_dialog_and_of_a_field,
           the_folders_files_are_listed_by_kind_and_open_with_a_click,
           a_dropped_file_opens_in_its_scene_and_a_bad_one_changes_nothing,
           a_full_disk_keeps_the_old_files_the_edits_and_the_window,
           a_gif_that_fails_at_quitting_is_reported_in_the_window,
           a_gif_leaves_alone_one_that_another_window_saved_meanwhile,
           a_recording_is_not_offered_to_be_saved_over,
           typed_names_are_completed_and_a_wrong_one_stays_in_its_field)
