/* Revisions, drafts and variants are work: undone, asked about, saved and kept. */
#include "app/world/editor/editor.h"
#include "support/player.h"
#include "support/shell.h"

static App *app;
static Error error;

#define FIRST "[map]\n....\n"
#define SECOND "[map]\n......\n"
#define GAME "pay 2 from A to B\n"

static Scene *scene(SceneId id) {
    return &app->workspace.scenes[id];
}

static Project *project(void) {
    return &app->workspace.session->project;
}

static const Grid *grid(void) {
    return &scene_world(scene(SCENE_WORLD))->scenario.grid;
}

static void start(void) {
    write_file("my.town", FIRST);
    app = player_open("my.town", 235, 170);
    player_keys("s");
}

static void revise(SceneId id, const char *text) {
    ASSERT_OK(scene_revise(scene(id), text, &error));
}

static void act(int id) {
    app_act(app, (Action){id, 0});
}

static bool is_asked(void) {
    return app->dialog.question == QUESTION_UNSAVED;
}

/* An odd step paints the first cell, and an even one makes a blank map, wider by one cell. */
static void expect_step(int step) {
    ck_assert_int_eq(grid()->width, 4 + step / 2);
    ck_assert_int_eq(grid()->cells[0], step % 2 ? 'X' : '.');
}

START_TEST(two_hundred_revisions_and_their_commands_are_undone_and_redone_in_order) {
    const int steps = 400;
    Buffer text = {0};
    buffer_print(&text, "[map]\n....");
    start();
    for (int step = 1; step <= steps; step += 2) {
        ASSERT_OK(scene_apply(scene(SCENE_WORLD), "paint 0,0 X", &error));
        buffer_print(&text, ".");
        revise(SCENE_WORLD, text.data);
    }
    for (int step = steps - 1; step >= 0; step--) {
        act(WORLD_UNDO);
        expect_step(step);
    }
    ck_assert(!workspace_has_unsaved_edits(&app->workspace));
    for (int step = 1; step <= steps; step++) {
        act(WORLD_REDO);
        expect_step(step);
    }
    act(WORLD_UNDO);
    ASSERT_OK(scene_apply(scene(SCENE_WORLD), "paint 1,0 X", &error));
    act(WORLD_REDO);
    ck_assert_str_eq(app->notice.text, "There is nothing to redo.");
    buffer_free(&text);
    player_close();
}
END_TEST

START_TEST(undoing_a_revision_does_not_replay_a_long_run) {
    start();
    scene(SCENE_WORLD)->simulation->frame = INT32_MAX;
    ASSERT_OK(scene_apply(scene(SCENE_WORLD), "paint 0,0 X", &error));
    revise(SCENE_WORLD, SECOND);
    act(WORLD_UNDO);
    expect_step(1);
    ck_assert_int_eq(scene(SCENE_WORLD)->simulation->frame, 0);
    player_close();
}
END_TEST

START_TEST(a_seed_from_the_command_line_moves_into_the_text) {
    Buffer text = {0};
    start();
    scene(SCENE_WORLD)->simulation->setup.seed = 77;
    ASSERT_OK(scene_reset(scene(SCENE_WORLD), &error));
    ASSERT_OK(scene_print_source(scene(SCENE_WORLD), &text, &error));
    ASSERT_CONTAINS(text.data, "seed = 77");
    revise(SCENE_WORLD, "[world]\nseed = 5\n" FIRST);
    ck_assert_int_eq(scenario_world(&scene_world(scene(SCENE_WORLD))->scenario)->seed, 5);
    buffer_free(&text);
    player_close();
}
END_TEST

START_TEST(a_revised_town_outlasts_a_changed_file_a_bad_file_and_saving_elsewhere) {
    start();
    revise(SCENE_WORLD, SECOND);
    write_file("my.town", "[map]\n.\n");
    for (int i = 0; i < 3; i++) {
        player_tick(0.25);
    }
    player_keys("F5");
    ck_assert(grid()->width == 6 && is_asked());
    write_file("bad.town", "[carz]\n");
    app_open(app, "bad.town");
    player_keys("d");
    ASSERT_OK(workspace_save(&app->workspace, "other.town", &error));
    act(WORLD_UNDO);
    ck_assert(grid()->width == 4 && workspace_has_unsaved_edits(&app->workspace));
    ck_assert_str_eq(scene(SCENE_WORLD)->file.path, "other.town");
    player_close();
}
END_TEST

START_TEST(variants_outlast_another_town_and_only_a_run_saves_them) {
    start();
    ASSERT_OK(project_add_variant(project(), "Before", FIRST, &error));
    app_open(app, "ring");
    ck_assert(!is_asked() && project()->variant_count == 1);
    player_keys("ctrl+n");
    ck_assert(is_asked());
    player_keys("Return");
    ck_assert(dialog_saves_run(&app->dialog));
    player_keys("Tab Return");
    ck_assert(file_exists("my-town.town") && is_asked());
    player_keys("Return Return");
    ck_assert(!is_asked() && project()->variant_count == 0);
    app_open(app, "my-town.run");
    ck_assert(project()->variant_count == 1 && !workspace_has_unsaved_edits(&app->workspace));
    player_close();
}
END_TEST

START_TEST(quitting_saves_the_town_and_then_the_game_unless_that_has_a_mistake) {
    start();
    revise(SCENE_WORLD, SECOND);
    ASSERT_OK(scene_set_draft(scene(SCENE_DICE), "pay pay\n", &error));
    player_keys("ctrl+q Return Return Return Return Return");
    ck_assert(app->notice.is_error && is_asked() && scene(SCENE_DICE)->draft);
    ASSERT_OK(scene_set_draft(scene(SCENE_DICE), GAME, &error));
    player_keys("Return Return Return");
    ck_assert(app->quitting);
    ASSERT_CONTAINS(read_file("my.town", NULL), SECOND);
    ck_assert_str_eq(read_file("my-game.dice", NULL), GAME);
    player_close();
}
END_TEST

START_TEST(revisions_drafts_and_variants_are_restored) {
    const char *draft = "[cars\n\n  count = 3 \n";
    start();
    app->autosave.on = true;
    revise(SCENE_WORLD, SECOND);
    revise(SCENE_DICE, GAME);
    ASSERT_OK(scene_set_draft(scene(SCENE_WORLD), draft, &error));
    ASSERT_OK(project_add_variant(project(), "Before", FIRST, &error));
    ASSERT_OK(autosave_flush(&app->autosave, &app->workspace, &error));
    player_close();
    start();
    app->autosave.on = true;
    player_keys("ctrl+r ctrl+r");
    ck_assert_int_eq(grid()->width, 6);
    ck_assert_str_eq(scene(SCENE_WORLD)->draft, draft);
    ck_assert_str_eq(scene(SCENE_DICE)->simulation->setup.text, GAME);
    ck_assert_str_eq(project()->variants[0].text, FIRST);
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), STAKE_TOWN | STAKE_DICE | STAKE_PROJECT);
    player_keys("ctrl+q d");
    ck_assert(app->quitting && !workspace_has_unsaved_edits(&app->workspace));
    player_close();
}
END_TEST

TEST_SUITE("revisions", two_hundred_revisions_and_their_commands_are_undone_and_redone_in_order,
           undoing_a_revision_does_not_replay_a_long_run,
           a_seed_from_the_command_line_moves_into_the_text,
           a_revised_town_outlasts_a_changed_file_a_bad_file_and_saving_elsewhere,
           variants_outlast_another_town_and_only_a_run_saves_them,
           quitting_saves_the_town_and_then_the_game_unless_that_has_a_mistake,
           revisions_drafts_and_variants_are_restored)
