#include "support/player.h"
#include "view/rpsls/card.h"

static Error error;

START_TEST(an_opened_script_plays_rewinds_and_joins_the_tournament) {
    write_file("mine.script", "roll hand = d5\nn = n + hand\nthrow n % 5 + 1\n");
    App *app = player_open(NULL, 800, 600);
    Scene *scene = &app->workspace.scenes[SCENE_RPSLS];
    ASSERT_OK(workspace_open(&app->workspace, "mine.script", &error));
    player_keys("R R R R R R");
    uint64_t hash = simulation_hash(scene->simulation);
    player_keys("b b b n n n");
    ck_assert_int_eq(scene->simulation->frame, 6);
    ck_assert_uint_eq(simulation_hash(scene->simulation), hash);

    player_keys("t");
    player_click(RPSLS_WATCH, (int)ladder_count() * MAX_ENTRANTS);
    const RpslsMatch *match = scene->simulation->state;
    ck_assert_str_eq(match->kinds[RPSLS_A]->name, "mine");
    ck_assert_str_eq(match->kinds[RPSLS_B]->name, "sheldon");
    player_close();
}
END_TEST

START_TEST(a_changed_bot_keeps_its_opponent_and_is_saved) {
    App *app = player_open(NULL, 800, 600);
    Scene *scene = &app->workspace.scenes[SCENE_RPSLS];
    player_keys("3");
    app_act(app, (Action){RPSLS_WRITE_BOT, 0});
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), 0);
    app_act(app, (Action){RPSLS_WATCH, (int)ladder_count() * MAX_ENTRANTS});
    ck_assert(!scene_revise(scene, "\nthrow\n", &error));
    ck_assert_int_eq(error_line(&error), 2);
    ASSERT_OK(scene_revise(scene, "throw lizard\n", &error));
    player_keys("n");
    ck_assert_str_eq(((const RpslsMatch *)scene->simulation->state)->letters, "LW");
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), STAKE_BOT);
    player_keys("ctrl+s Return");
    ck_assert_str_eq(read_file("my-bot.script", NULL), "throw lizard\n");
    ck_assert_uint_eq(workspace_unsaved(&app->workspace), 0);
    player_close();
}
END_TEST

TEST_SUITE("own bot", an_opened_script_plays_rewinds_and_joins_the_tournament,
           a_changed_bot_keeps_its_opponent_and_is_saved)
