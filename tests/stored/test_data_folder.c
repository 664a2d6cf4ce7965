/* What version 2.0.0 keeps in the user's data folder. A window writes there, so it gets a copy. */
#include "app/files/remembered.h"
#include "app/world/world_scene.h"
#include "support/player.h"
#include "support/shell.h"

static App *open_window(void) {
    shell_output(
        "mkdir \"$XDG_DATA_HOME\" && "
        "cp -r \"$GRIDTOWN_SOURCE/tests/stored/format-2/data\" \"$XDG_DATA_HOME/gridtown\"");
    App *app = player_open(NULL, 800, 600);
    app->ui.in_window = app->autosave.on = true;
    player_tick(0);
    return app;
}

START_TEST(stars_beaten_bots_and_the_name_are_still_known) {
    const Achievements *achievements = &open_window()->workspace.achievements;
    const Best *best = achievements_best(achievements, "challenge-road");
    ck_assert(best && best->score.stars == 3 && best->seed == 1 && !best->score.rewound);
    ck_assert_double_eq(best->score.value, 31.3);
    ck_assert(achievements_has_beaten(achievements, "random"));
    char path[PATH_SIZE];
    ck_assert(achievements_find_run(achievements, "challenge-road", path));
    ASSERT_CONTAINS(shell_output(formatted("gridtown grade '%s' --stats -", path)),
                    "challenge-road,31.3,3,yes");
    char author[AUTHOR_SIZE];
    recall_author(author);
    ck_assert_str_eq(author, "Zoë Ünal");
    player_close();
}
END_TEST

START_TEST(unsaved_work_comes_back_whole) {
    App *app = open_window();
    leftovers_offer(&app->leftovers, 0);
    player_click(ACTION_RESTORE, 0);
    const Scene *scenes = app->workspace.scenes;
    const Grid *grid = &scene_world(&scenes[SCENE_WORLD])->scenario.grid;
    ck_assert(grid->width == 6 && grid->cells[0] == MAP_WALL);
    ck_assert_int_eq(scenes[SCENE_WORLD].simulation->frame, 5);
    ck_assert_str_eq(scenes[SCENE_DICE].draft, "roll r = d6\npay pay\n");
    ck_assert_int_eq(scenes[SCENE_RPSLS].simulation->frame, 2);
    ck_assert_str_eq(scenes[SCENE_RPSLS].fields[0].text.data, "SRW");
    player_close();
}
END_TEST

TEST_SUITE("data folder", stars_beaten_bots_and_the_name_are_still_known,
           unsaved_work_comes_back_whole)
