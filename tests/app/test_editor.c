#include "app/world/world_scene.h"
#include "base/buffer.h"
#include "base/random.h"
#include "support/desktop.h"
#include "support/player.h"

#include <stdlib.h>

static Vec cell_at(App *app, int x, int y) {
    const WorldScene *town = app_top(app)->data;
    player_find(WORLD_MAP, 0);
    return camera_to_screen(&town->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
}

/* Waits until the window has drawn all that it was told, since clicks go by its last picture. */
static void step_to(const Desktop *desktop, int frame) {
    player_keys("n");
    desktop_await(desktop,
                  formatted("Gridtown - new - world - paused - medium - frame %d$", frame));
}

START_TEST(a_drawn_town_is_saved_only_after_its_questions) {
    write_file("my-town.town", "older");
    Desktop desktop = desktop_open("--size 800x600");
    App *app = player_open(NULL, 800, 600);
    player_mirror();
    player_keys("s");
    player_keys("ctrl+n");
    step_to(&desktop, 1);
    player_drag(cell_at(app, 10, 12), cell_at(app, 22, 12));
    player_click(WORLD_TOOL, TOOL_GROUND);
    step_to(&desktop, 2);
    player_click_at(cell_at(app, 3, 20));
    player_keys("ctrl+z");
    player_click(WORLD_REDO, 0);
    player_click(WORLD_BRUSH, 1);
    player_click_at(cell_at(app, 5, 20));
    player_click_at(cell_at(app, 7, 20));
    player_click(WORLD_UNDO, 0);
    player_close();
    desktop_do("key F5 Escape ctrl+q Return Return Escape Escape n");
    desktop_await(&desktop, "frame 3$");
    ck_assert_str_eq(read_file("my-town.town", NULL), "older");
    desktop_do("key ctrl+s Return Return F5");
    desktop_await(&desktop, "my-town.town - world - paused - medium - frame 0$");
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
    const char *map = strstr(read_file("my-town.town", NULL), "[map]");
    ASSERT_CONTAINS(map, ".>>>>>>>>");
    ASSERT_CONTAINS(map, "\n...#.X...");
    ASSERT_CONTAINS(shell_output("gridtown my-town.town --headless --frames 1 --json"),
                    "\"notes\": []");
}
END_TEST

START_TEST(who_was_added_and_removed_stays_away_after_a_reset) {
    write_file("my.town", "[cars]\ninflow = 1\n[people]\n[map]\n>>>>>>>>\n........\n........\n"
                          "........\n");
    App *app = player_open("my.town", 800, 600);
    player_keys("n n n n n a a a");
    player_click_at(cell_at(app, 4, 3));
    ck_assert_uint_eq(query_population(scene_world(app_top(app)), 2), 1);
    player_keys("a");
    player_click_at(cell_at(app, 4, 3));
    ck_assert_uint_eq(query_population(scene_world(app_top(app)), 2), 0);
    player_keys("r");
    ck_assert_uint_eq(query_population(scene_world(app_top(app)), 2), 0);
    player_close();
}
END_TEST

static void add_random_input(Buffer *input, RandomStream *random) {
    static const char *const keys[] = {
        "d", "d",    "d",    "w",   "w",      "a",      "a",      "a",         "e",    "i",
        "x", "n",    "n",    "b",   "s",      "v",      "r",      "p",         "m",    "f",
        "t", "plus", "Left", "End", "Escape", "ctrl+z", "ctrl+y", "F5 Escape", "2 n 1"};
    uint64_t choice = random_below(random, 10);
    if (choice < 5) {
        buffer_print(input, "key --delay 2 %s ", keys[random_below(random, COUNT_OF(keys))]);
        return;
    }
    int button = choice == 9 ? 3 : 1;
    for (int end = 0; end < 2; end++) {
        if (end == 0 || choice > 6) {
            int x = 40 + (int)random_below(random, 760);
            buffer_print(input, "mousemove %d %d ", x, 44 + (int)random_below(random, 520));
        }
        buffer_print(input, "%s %d ", end ? "mouseup" : "mousedown", button);
    }
}

START_TEST(after_a_storm_of_input_the_run_replays_to_the_same_hash) {
    Desktop desktop = desktop_open("--size 800x600 --json --save storm.run");
    RandomStream random = {7, 0};
    desktop_do("key p p p v");
    desktop_await(&desktop, "fast");
    for (int gust = 0; gust < 40; gust++) {
        Buffer input = {0};
        for (int i = 0; i < 10; i++) {
            add_random_input(&input, &random);
        }
        desktop_do(buffer_text(&input));
        buffer_free(&input);
    }
    desktop_do("key End n n n");
    Outcome outcome = desktop_close(&desktop);
    ck_assert_int_eq(outcome.status, 0);
    /* A revision folds the commands before it into the town's text, where they change lines. */
    const char *edits =
        shell_output("gridtown show town | sed 's/^/text /' > before; "
                     "sed '/^scene dice/,$d' storm.run | grep '^command \\|^text ' | "
                     "grep -c -v -x -F -f before");
    ck_assert_int_ge(strtol(edits, NULL, 10), 10);
    ck_assert_str_eq(shell_output("gridtown storm.run --headless --json"), outcome.out);
}
END_TEST

TEST_SUITE("editor", who_was_added_and_removed_stays_away_after_a_reset,
           a_drawn_town_is_saved_only_after_its_questions,
           after_a_storm_of_input_the_run_replays_to_the_same_hash)
