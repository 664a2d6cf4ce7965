/* Open and Save with their folders, and the menu that leads to them. */
#include "app/pages/grades/grades_page.h"
#include "app/pages/results/results_page.h"
#include "support/player.h"
#include "support/shell.h"

static App *app;
static Error error;

#define TOWN "[map]\n....\n"

static void start(const char *name, bool in_window) {
    app = player_open(name, 800, 600);
    app->autosave.on = in_window;
    player_keys("s");
}

static void type(const char *text) {
    input_handle(app, &(InputEvent){INPUT_TEXT, .text = text});
}

static void choose(int id, int value) {
    player_click(ACTION_MENU, 0);
    player_click(id, value);
}

static void answer(int value) {
    player_click(ACTION_ANSWER, value);
}

static const char *open_name(void) {
    return path_name(app_top(app)->simulation->setup.name);
}

START_TEST(the_last_of_many_files_is_reached_through_folders_and_scrolling) {
    write_file("t.town", TOWN);
    shell_output("mkdir -p class/b; for i in $(seq 10 49); do cp t.town class/$i.town; done;"
                 "echo 'pay 1 from A to B' > class/game.dice; touch class/notes.txt");
    start(NULL, false);
    choose(ACTION_OPEN, 0);
    answer(ANSWER_FILE);
    answer(ANSWER_FILE);
    ck_assert_uint_eq(app->dialog.list.entries.count, 0);
    answer(ANSWER_UP);
    ck_assert_uint_eq(app->dialog.list.entries.count, 42);
    player_tick(0);
    pane_scroll(&app->ui.panes[PANE_FILES], 1e4F);
    answer(ANSWER_FILE + 41);
    ck_assert_str_eq(open_name(), "game.dice");
    player_keys("ctrl+o");
    type("12.town");
    player_keys("Return");
    ck_assert_str_eq(open_name(), "12.town");
    player_close();
    ck_assert_str_eq(shell_output("ls \"$XDG_DATA_HOME\"/gridtown 2>/dev/null | wc -l"), "0\n");
}
END_TEST

START_TEST(a_run_is_saved_in_a_new_folder_under_a_name_that_is_remembered) {
    start("ring", true);
    choose(ACTION_SAVE, 0);
    answer(ANSWER_NEW_FOLDER);
    type("Week 3");
    answer(ANSWER_YES);
    answer(ANSWER_RUN);
    answer(ANSWER_AUTHOR);
    type("Zoë Ångström");
    answer(ANSWER_YES);
    ASSERT_CONTAINS(read_file("Week 3/my-town.run", NULL), "Zoë Ångström");
    player_close();
    start("ring", true);
    player_keys("ctrl+s Tab Return");
    ASSERT_CONTAINS(read_file("my-town.run", NULL), "Zoë Ångström");
    player_close();
}
END_TEST

START_TEST(saving_again_counts_on_from_the_last_name_until_another_town_opens) {
    start("challenge-road", false);
    player_keys("ctrl+s");
    type("ada");
    player_keys("Return ctrl+s Return ctrl+s Return");
    app_open(app, "challenge-lights");
    player_keys("ctrl+s Return");
    player_close();
    ck_assert_str_eq(shell_output("LC_ALL=C ls *.run"),
                     "ada-2.run\nada-3.run\nada.run\nmy-town.run\n");
}
END_TEST

START_TEST(a_name_under_a_report_is_no_unsaved_work) {
    start("ring", false);
    player_keys("k");
    player_click(RESULTS_EXPORT, 1);
    answer(ANSWER_AUTHOR);
    type("Ada");
    answer(ANSWER_YES);
    ASSERT_CONTAINS(read_file("my-town.html", NULL), "Ada · ");
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), 0);
    player_close();
}
END_TEST

START_TEST(recent_files_come_newest_first_and_a_vanished_one_drops_out) {
    static const char *const paths[] = {"far/a.town", "far/b.town", "far/c.town", "far/a.town"};
    shell_output("mkdir far");
    start(NULL, true);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_file(paths[i], TOWN);
        app_open(app, paths[i]);
    }
    player_close();
    shell_output("rm far/c.town");
    start(NULL, true);
    player_keys("ctrl+o");
    const FileList *list = &app->dialog.list;
    size_t count = list->entries.count;
    ck_assert(count >= 3 && !list->entries.items[count - 3].is_recent);
    ck_assert_str_eq(path_name(list->entries.items[count - 2].path), "a.town");
    answer(ANSWER_FILE + (int)count - 1);
    ck_assert_str_eq(open_name(), "b.town");
    player_close();
}
END_TEST

START_TEST(several_recordings_or_their_folder_are_checked_and_one_is_opened) {
    static const char *const drops[] = {"class/a.run\nclass/b.run", "class"};
    shell_output("mkdir class; gridtown ring --headless --frames 2 --save class/a.run;"
                 "cp class/a.run class/b.run");
    for (size_t i = 0; i < COUNT_OF(drops); i++) {
        start("school", false);
        app_open(app, drops[i]);
        player_settle();
        ck_assert(app->page == &app->pages[PAGE_GRADES]);
        ck_assert_int_eq(player_count(GRADES_SHOW, 1), 1);
        ck_assert_str_eq(open_name(), "school");
        player_close();
    }
    start("school", false);
    app_open(app, "class/a.run");
    ck_assert(!app->page);
    ck_assert_str_eq(open_name(), "ring");
    player_keys("ctrl+o");
    answer(ANSWER_FILE);
    answer(ANSWER_WHOLE_FOLDER);
    player_settle();
    ck_assert_int_eq(player_count(GRADES_SHOW, 1), 1);
    player_close();
}
END_TEST

START_TEST(a_folder_that_cannot_be_made_is_said_and_the_question_stays) {
    write_file("taken", "");
    start(NULL, false);
    player_keys("ctrl+s");
    answer(ANSWER_NEW_FOLDER);
    ASSERT_OK(text_field_set(&app->dialog.folder_name, "taken", &error));
    player_keys("Return");
    ck_assert(app->notice.is_error && app->dialog.question == QUESTION_NEW_FOLDER);
    player_keys("Escape Return");
    ck_assert(file_exists("my-town.town"));
    player_close();
}
END_TEST

START_TEST(the_menu_offers_what_applies_and_esc_closes_only_the_menu) {
    start(NULL, false);
    player_keys("2");
    player_click(ACTION_MENU, 0);
    ck_assert_int_eq(player_count(ACTION_PAGE, PAGE_GROUPS), 0);
    ck_assert_int_eq(player_count(ACTION_PAGE, PAGE_SOURCE), 1);
    player_keys("Escape");
    ck_assert(!app->menu_shown && app->workspace.session->top == SCENE_DICE);
    player_keys("3 ctrl+n");
    player_tick(0);
    ck_assert(app->page == &app->pages[PAGE_NEW]);
    player_close();
}
END_TEST

TEST_SUITE("browsing", the_last_of_many_files_is_reached_through_folders_and_scrolling,
           a_run_is_saved_in_a_new_folder_under_a_name_that_is_remembered,
           saving_again_counts_on_from_the_last_name_until_another_town_opens,
           a_name_under_a_report_is_no_unsaved_work,
           recent_files_come_newest_first_and_a_vanished_one_drops_out,
           several_recordings_or_their_folder_are_checked_and_one_is_opened,
           a_folder_that_cannot_be_made_is_said_and_the_question_stays,
           the_menu_offers_what_applies_and_esc_closes_only_the_menu)
