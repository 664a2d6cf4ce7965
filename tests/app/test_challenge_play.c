/* Challenges, played through the controls that the picture really has. */
#include "app/pages/source/source_page.h"
#include "app/world/world_scene.h"
#include "support/desktop.h"
#include "support/player.h"

static App *app;

static Vec on_screen(int x, int y) {
    const WorldScene *town = app_top(app)->data;
    player_tick(0);
    return camera_to_screen(&town->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
}

static void click_cell(int x, int y) {
    Vec at = on_screen(x, y);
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

START_TEST(only_going_back_oneself_is_rewinding) {
    app = player_open("challenge-crossing", 800, 600);
    const Simulation *run = app_top(app)->simulation;
    player_keys("n n n");
    player_click(CHALLENGE_MORE, 0);
    run_to_the_end();
    player_click(CHALLENGE_AGAIN, 0);
    player_click(CHALLENGE_MORE, 0);
    player_keys("n n n b");
    ck_assert(!run->rewound);
    player_click(CHALLENGE_MORE, 0);
    ck_assert(run->rewound);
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

static void drag_cells(int x0, int y0, int x1, int y1) {
    player_drag(on_screen(x0, y0), on_screen(x1, y1));
}

START_TEST(a_road_is_drawn_taken_back_and_leads_on_to_the_next_challenge) {
    app = player_open("challenge-road", 800, 600);
    const Simulation *run = app_top(app)->simulation;
    player_keys("n n");
    drag_cells(12, 13, 27, 13);
    ASSERT_CONTAINS(app->notice.text, "in the way");
    ck_assert_int_eq(run->frame, 2);
    drag_cells(12, 16, 27, 16);
    ck_assert_int_eq(run->frame, 0);
    drag_cells(12, 8, 27, 8);
    ASSERT_CONTAINS(app->notice.text, "take something back first");
    click_cell(20, 16);
    ck_assert_int_eq(scene_attempt(app_top(app))->spent[SUPPLY_ROAD], 0);
    player_keys("ctrl+z");
    ck_assert_int_gt(scene_attempt(app_top(app))->spent[SUPPLY_ROAD], 0);
    player_keys("e");
    click_cell(20, 16);
    player_keys("w");
    player_tick(0);
    ASSERT_CONTAINS(app->notice.text, "the Goal page has all");
    player_click(CHALLENGE_BRUSH, SUPPLY_ROAD);
    drag_cells(12, 8, 27, 8);
    run_to_the_end();
    ck_assert_int_eq(stars(), 3);
    ck_assert(app_top(app)->pace.afterglow > 0);
    player_tick(0);
    ck_assert_ptr_null(strstr(app->ui.said, "skips the wait"));
    player_click(CHALLENGE_FINISH, 0);
    ck_assert(run->frame == 0 && app_top(app)->pace.running);
    run_to_the_end();
    player_click(CHALLENGE_NEXT, 0);
    ck_assert_str_eq(run->setup.name, "challenge-lights");
    click_cell(13, 13);
    ck_assert_int_eq(scene_attempt(app_top(app))->spent[SUPPLY_LIGHTS], 1);
    click_cell(16, 13); /* two cells beside the junction */
    ck_assert_int_eq(scene_attempt(app_top(app))->spent[SUPPLY_LIGHTS], 0);
    click_cell(11, 13);
    ck_assert_int_eq(scene_attempt(app_top(app))->spent[SUPPLY_LIGHTS], 1);
    player_close();
}
END_TEST

START_TEST(hints_come_one_at_a_time_and_speak_to_a_finger) {
    app = player_open("challenge-doors", 800, 600);
    player_tick(0);
    ck_assert_str_eq(app->ui.said, "");
    player_click(CHALLENGE_HINT, NEXT_CHOICE);
    player_tick(0);
    ck_assert_str_eq(app->ui.said,
                     "Run it as it is. Who has the longest way, and where is the queue?\n");
    ck_assert_int_eq(player_count(CHALLENGE_HINT, 3), 0);
    player_click(CHALLENGE_HINT, 2);
    player_click(CHALLENGE_HINT, 0);
    player_click(CHALLENGE_HINT, NEXT_CHOICE);
    player_tick(0);
    ASSERT_CONTAINS(app->ui.said, "The door in the west");
    player_use_tablet();
    player_tick(0);
    ck_assert_str_eq(tr("Click, and click again."), "Tap, and tap again.");
    player_close();
}
END_TEST

START_TEST(a_script_is_edited_by_itself_and_graded_against_the_task) {
    app = player_open("challenge-driver", 800, 600);
    player_click(CHALLENGE_SCRIPT, 0);
    player_tick(0);
    const Document *document = source_document(app->page);
    ck_assert_str_eq(buffer_text(&document->field.text), "color orange\ndrive limit");
    ck_assert_int_eq(snippet_count(&document->block), /* all but `tally` */
                     snippet_count(&(Block){.dialect = document->block.dialect}) - 1);
    player_keys("Return");
    player_type("[cars more]");
    player_click(SOURCE_RUN, 0);
    ck_assert_int_eq(document->marks.items[0].line, document->lines_above + 3);
    player_keys("ctrl+a");
    player_type("drive gap / 12 + 1");
    run_to_the_end();
    ck_assert_int_eq(stars(), 3);
    Error error;
    ASSERT_OK(workspace_save(&app->workspace, "mine.run", &error));
    player_close();
    shell_output("gridtown challenge-driver --headless --frames 0 --save idle.run;"
                 "gridtown show challenge-driver | sed 's/^count = 17/count = 1/' > easy.town;"
                 "gridtown easy.town --headless --frames 0 --save easy.run");
    const char *board =
        shell_output("gridtown grade . --against challenge-driver --ranked --stats - "
                     "| cut -d, -f1,5,6 | tail -n +2");
    ck_assert_str_eq(board, "./mine.run,3,yes\n./idle.run,0,yes\n./easy.run,,not the scenario\n");
    ASSERT_CONTAINS(shell_output("gridtown grade idle.run --against challenge-driver"),
                    "nothing was changed");
    board = shell_output("gridtown show challenge-driver | sed 's,^drive .*,drive 1 / 0,' > x.town;"
                         "gridtown x.town --headless --frames 0 --save x.run > /dev/null;"
                         "gridtown grade x.run --against challenge-driver --stats -");
    ASSERT_CONTAINS(board, "x.town,,,yes,");
    ASSERT_CONTAINS(board, "division by zero");
}
END_TEST

TEST_SUITE("challenge_play", a_road_is_drawn_taken_back_and_leads_on_to_the_next_challenge,
           hints_come_one_at_a_time_and_speak_to_a_finger,
           a_script_is_edited_by_itself_and_graded_against_the_task,
           steppers_go_back_to_the_start_and_stay_in_their_range, running_to_the_end_can_be_stopped,
           only_going_back_oneself_is_rewinding, a_click_paints_a_cell_and_another_takes_it_back,
           a_bridge_built_with_the_real_mouse_replays_with_its_stars)
