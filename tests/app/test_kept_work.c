/* Unsaved work outlasts the window, however that ends. */
#include "app/world/world_scene.h"
#include "dice/match.h"
#include "support/desktop.h"
#include "support/player.h"

#include <signal.h>

#define UNSAVED "\"$XDG_DATA_HOME\"/gridtown/unsaved"

static App *app;
static Error error;

/* As the command does for a window. */
static void start(const char *name) {
    app = player_open(name, 800, 600);
    app->ui.in_window = app->autosave.on = true;
    leftovers_offer(&app->leftovers, 0);
}

static void end(void) {
    ASSERT_OK(autosave_flush(&app->autosave, &app->workspace, &error));
    player_close();
}

static Scene *scene(SceneId id) {
    return &app->workspace.scenes[id];
}

static void edit(const char *command) {
    ASSERT_OK(scene_apply(scene(SCENE_WORLD), command, &error));
}

static char cell(int index) {
    return scene_world(scene(SCENE_WORLD))->scenario.grid.cells[index];
}

static long count_kept(void) {
    return strtol(shell_output("ls " UNSAVED "/*/work.run | wc -l"), NULL, 10);
}

static void leave_edit(const char *command) {
    write_file("my.town", "[map]\n....\n");
    start("my.town");
    edit(command);
    end();
}

/* Lets the window's clock and its writing go on. */
static void wait_a_moment(void) {
    for (int i = 0; i < 2; i++) {
        player_tick(0.25);
        while (app->autosave.job && !job_is_done(app->autosave.job)) {
        }
    }
}

START_TEST(the_work_of_all_scenes_comes_back_whole_and_still_unsaved) {
    write_file("my.town", "[people]\ncount = 2\n[map]\n......\n......\n");
    start("my.town");
    player_keys("n n");
    edit("paint 0,0 X");
    player_keys("n n n");
    edit("paint 1,0 X");
    player_keys("n 2 Return 7 7 Return 3 R P Return S R W");
    uint64_t town = simulation_hash(scene(SCENE_WORLD)->simulation);
    uint64_t match = simulation_hash(scene(SCENE_RPSLS)->simulation);
    end();

    start("ring");
    ASSERT_CONTAINS(app->leftovers.contents, "Town (my.town), Dice, RPSLS");
    player_click(ACTION_RESTORE, 0);
    ck_assert_uint_eq(simulation_hash(scene(SCENE_WORLD)->simulation), town);
    ck_assert_uint_eq(simulation_hash(scene(SCENE_RPSLS)->simulation), match);
    ck_assert_int_eq(((const DiceMatch *)scene(SCENE_DICE)->simulation->state)->games, 77);
    ck_assert_str_eq(scene(SCENE_RPSLS)->fields[0].text.data, "SRW");
    ck_assert_str_eq(scene(SCENE_WORLD)->file.path, kept(path_absolute("my.town")));
    ck_assert(!app->leftovers.shown && count_kept() == 1);
    player_keys("1 ctrl+z ctrl+q");
    ck_assert(cell(0) == 'X' && cell(1) == '.' && app->dialog.question == QUESTION_UNSAVED);
    player_keys("Escape");
    ASSERT_OK(workspace_save(&app->workspace, "all.run", &error));
    end();
    ck_assert_str_eq(shell_output("ls -A " UNSAVED), "");
}
END_TEST

START_TEST(only_saving_or_discarding_removes_it) {
    leave_edit("paint 0,0 X");
    start(NULL);
    player_click(ACTION_LATER, 0);
    ck_assert_int_eq(player_count(ACTION_RESTORE, 0), 0);
    end();
    start(NULL);
    player_click(ACTION_DISCARD, 0);
    player_keys("Escape ctrl+r");
    end();
    start(NULL);
    player_keys("ctrl+r ctrl+s Return Return");
    wait_a_moment();
    ck_assert_int_eq(count_kept(), 0);
    ASSERT_CONTAINS(read_file("my.town", NULL), "X...");
    edit("paint 1,0 X");
    wait_a_moment();
    ck_assert_int_eq(count_kept(), 1);
    player_keys("ctrl+q d");
    end();
    ck_assert_int_eq(count_kept(), 0);
}
END_TEST

START_TEST(games_that_were_quit_are_offered_only_on_request) {
    start(NULL);
    player_keys("3 R ctrl+q");
    end();
    start(NULL);
    ck_assert(!app->leftovers.shown);
    player_keys("3 P P ctrl+q");
    end();
    start(NULL);
    player_keys("ctrl+q");
    end();
    ck_assert_int_eq(count_kept(), 1);
    start(NULL);
    ck_assert(!app->leftovers.shown);
    player_click(ACTION_HELP, 0);
    player_click(ACTION_RESTORE, 0); /* its key on the help page */
    player_click(ACTION_RESTORE, 0);
    ck_assert_int_eq(scene(SCENE_RPSLS)->simulation->frame, 2);
    end();
}
END_TEST

START_TEST(a_town_that_was_to_be_saved_on_quitting_is_offered) {
    start("ring");
    app->saves_at_exit = true;
    edit("populate cars 3");
    player_keys("ctrl+q");
    end();
    start(NULL);
    ck_assert(app->leftovers.shown);
    end();
}
END_TEST

START_TEST(undoing_what_was_saved_is_unsaved_work) {
    write_file("my.town", "[map]\n....\n");
    start("my.town");
    edit("paint 0,0 X");
    player_keys("ctrl+s Return Return ctrl+z");
    end();
    start("my.town");
    ck_assert_int_eq(cell(0), 'X');
    player_click(ACTION_RESTORE, 0);
    player_keys("ctrl+q");
    ck_assert(cell(0) == '.' && app->dialog.question == QUESTION_UNSAVED);
    end();
}
END_TEST

START_TEST(so_is_bringing_back_what_was_saved_over) {
    write_file("my.town", "[map]\n....\n");
    start("my.town");
    player_keys("n n");
    edit("paint 0,0 X");
    player_keys("ctrl+s Return Return Home");
    edit("paint 1,0 X");
    player_keys("ctrl+s Return Return ctrl+z ctrl+q");
    ASSERT_CONTAINS(read_file("my.town", NULL), "\n.X..");
    ck_assert(cell(0) == 'X' && app->dialog.question == QUESTION_UNSAVED);
    end();
}
END_TEST

START_TEST(several_leftovers_are_offered_newest_first) {
    leave_edit("paint 0,0 X");
    leave_edit("paint 1,0 X");
    leave_edit("paint 2,0 X");
    start(NULL);
    player_click(ACTION_SHOW_LEFTOVER, 1);
    player_click(ACTION_DISCARD, 0);
    player_click(ACTION_ANSWER, ANSWER_YES);
    player_click(ACTION_RESTORE, 0);
    ck_assert_int_eq(cell(0), 'X');
    player_click(ACTION_RESTORE, 0);
    ck_assert_int_eq(app->dialog.question, QUESTION_UNSAVED);
    player_keys("d");
    ck_assert(cell(0) == '.' && cell(2) == 'X' && !app->leftovers.shown);
    end();
}
END_TEST

START_TEST(restoring_over_a_match_leaves_that_on_offer) {
    start(NULL);
    player_keys("3 R");
    end();
    start(NULL);
    player_keys("3 P P ctrl+r");
    ck_assert_int_eq(scene(SCENE_RPSLS)->simulation->frame, 1);
    player_keys("ctrl+r");
    ck_assert_int_eq(scene(SCENE_RPSLS)->simulation->frame, 2);
    end();
    ck_assert_int_eq(count_kept(), 2);
}
END_TEST

START_TEST(a_damaged_leftover_is_set_aside) {
    static const char *const damage[] = {"sed -i s/0,0/1,0/ work.run", ": > work.run", ": > scenes",
                                         "rm scenes"};
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        leave_edit("paint 0,0 X");
        shell_output(
            formatted("cd " UNSAVED "/$(ls " UNSAVED " | grep -v damaged) && %s", damage[i]));
        start("ring");
        player_click(ACTION_RESTORE, 0);
        ASSERT_CONTAINS(app->notice.text, "-damaged");
        ck_assert_str_eq(scene(SCENE_WORLD)->simulation->setup.name, "ring");
        ck_assert(!app->leftovers.shown && count_kept() == (long)i + 1);
        end();
    }
}
END_TEST

START_TEST(a_folder_that_cannot_be_written_is_said_once_and_tried_again) {
    write_file(getenv("XDG_DATA_HOME"), "in the way");
    start("ring");
    wait_a_moment();
    ck_assert_str_eq(app->notice.text, "");
    edit("populate cars 3");
    wait_a_moment();
    ASSERT_CONTAINS(app->notice.text, "No spare copy");
    player_keys("Escape");
    edit("populate cars 4");
    app->autosave.retry_at = 0;
    wait_a_moment();
    ck_assert_str_eq(app->notice.text, "");
    ck_assert_int_eq(remove(getenv("XDG_DATA_HOME")), 0);
    app->autosave.retry_at = 0;
    wait_a_moment();
    ck_assert_int_eq(count_kept(), 1);
    end();
}
END_TEST

START_TEST(keeping_moves_no_frame_and_a_long_run_is_not_replayed) {
    write_file("my.town", "[map]\n....\n");
    start("my.town");
    player_keys("n n n");
    edit("paint 0,0 X");
    player_keys("Home");
    wait_a_moment();
    ck_assert(scene(SCENE_WORLD)->simulation->frame == 0 && count_kept() == 1);
    scene(SCENE_WORLD)->simulation->frame = INT64_C(1000000000000);
    scene(SCENE_WORLD)->simulation->next_command = 1;
    edit("paint 1,0 X");
    end();
    start(NULL);
    player_keys("ctrl+r");
    ck_assert(scene(SCENE_WORLD)->simulation->frame == 0 && cell(0) == 'X' && cell(1) == 'X');
    end();
}
END_TEST

static void await_kept(const char *text) {
    shell_output(formatted("for i in $(seq 400); do grep -qs '%s' " UNSAVED
                           "/*/work.run && exit; sleep 0.05; done; exit 1",
                           text));
}

START_TEST(every_ending_of_a_real_window_leaves_the_work) {
    enum { DISPLAY_GONE = 0 };
    static const int endings[] = {SIGTERM, SIGHUP, SIGINT, SIGKILL, DISPLAY_GONE};
    write_file("my.town", "[map]\n.\n");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Desktop desktop = desktop_open("my.town --size 800x600");
        desktop_do("key w mousemove 300 300 click 1 key 3 R");
        desktop_await(&desktop, "rpsls - running - medium - frame 1$");
        if (endings[i] == SIGKILL || endings[i] == DISPLAY_GONE) {
            await_kept("throw R");
        }
        ck_assert(endings[i] == DISPLAY_GONE || kill(desktop.program, endings[i]) == 0);
        if (endings[i] == DISPLAY_GONE) {
            desktop_close_display(&desktop);
            shell_finish(desktop.program);
            desktop = desktop_open_display();
        } else {
            ck_assert_int_eq(shell_finish(desktop.program).status,
                             endings[i] == SIGKILL ? 137 : 130);
        }
        desktop_run(&desktop, "gridtown --size 800x600 --save back.run", "Gridtown - ");
        desktop_do("key ctrl+r");
        desktop_await(&desktop, "rpsls - paused - medium - frame 1$");
        desktop_do("key 1");
        desktop_await(&desktop, "/my.town - world");
        ck_assert_int_eq(desktop_close(&desktop).status, 0);
        ASSERT_CONTAINS(read_file("back.run", NULL), " paint 0,0 #\n");
        ck_assert_int_eq(count_kept(), 0);
    }
}
END_TEST

START_TEST(two_windows_leave_each_other_alone) {
    Desktop desktop = desktop_open("--scene rpsls --size 800x600");
    desktop_do("key W");
    await_kept("throw W");
    start(NULL);
    ck_assert(!app->leftovers.shown);
    player_keys("3 L");
    end();
    ck_assert_int_eq(count_kept(), 2);

    /* Both are offered the same leftover, and only the first gets it. */
    start(NULL);
    desktop_do("key ctrl+r ctrl+r");
    desktop_await(&desktop, "paused");
    player_keys("ctrl+r");
    ASSERT_CONTAINS(app->notice.text, "Another window");
    end();
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

START_TEST(scripts_are_not_held_up_and_headless_runs_touch_nothing) {
    shell_output("gridtown --headless --frames 3 --screenshot a.png");
    ck_assert(!file_exists(getenv("XDG_DATA_HOME")));
    leave_edit("paint 0,0 X");
    shell_output("SDL_VIDEODRIVER=dummy gridtown ring --frames 2 --size 320x240");
    ck_assert_int_eq(count_kept(), 1);
}
END_TEST

TEST_SUITE("kept work", the_work_of_all_scenes_comes_back_whole_and_still_unsaved,
           only_saving_or_discarding_removes_it, games_that_were_quit_are_offered_only_on_request,
           a_town_that_was_to_be_saved_on_quitting_is_offered,
           undoing_what_was_saved_is_unsaved_work, so_is_bringing_back_what_was_saved_over,
           several_leftovers_are_offered_newest_first, restoring_over_a_match_leaves_that_on_offer,
           a_damaged_leftover_is_set_aside,
           a_folder_that_cannot_be_written_is_said_once_and_tried_again,
           keeping_moves_no_frame_and_a_long_run_is_not_replayed,
           every_ending_of_a_real_window_leaves_the_work, two_windows_leave_each_other_alone,
           scripts_are_not_held_up_and_headless_runs_touch_nothing)
