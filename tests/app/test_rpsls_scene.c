#include "rpsls/bot.h"
#include "support/desktop.h"
#include "support/player.h"
#include "view/rpsls/card.h"

static Desktop open_scene(const char *arguments) {
    return desktop_open(formatted("--scene rpsls --size 940x680 --json %s", arguments));
}

/* Clicks in the real window. `keys` lead to the page that it shows. */
static void click(const char *keys, int id, int value) {
    player_open(NULL, 940, 680);
    player_keys(keys);
    player_mirror();
    player_click(id, value);
    player_close();
}

static void assert_totals(const char *json, int wins_a, int wins_b, int draws) {
    ck_assert_double_eq(json_number(json, "wins_a"), wins_a);
    ck_assert_double_eq(json_number(json, "wins_b"), wins_b);
    ck_assert_double_eq(json_number(json, "draws"), draws);
}

/* Presses c, then s, whose effect on the title shows that the copy is done. */
static const char *copied(const Desktop *desktop) {
    bool running = strstr(desktop_title(desktop), "running") != NULL;
    desktop_do("key c s");
    desktop_await(desktop, running ? "paused" : "running");
    return shell_output("xclip -selection clipboard -o");
}

START_TEST(a_sequence_is_typed_or_pasted_then_stepped_or_run) {
    Desktop desktop = open_scene("");
    desktop_do("key Return S R space W L Return n");
    desktop_await(&desktop, "paused - medium - frame 1$");
    ck_assert_str_eq(copied(&desktop), "SR");
    desktop_await(&desktop, "running - medium - frame 2$");

    shell_output(
        "printf 'RS PP\\n\\tLW\\r\\nSR RX PP' | xclip -selection clipboard >xclip.log 2>&1");
    shell_output("until xclip -selection clipboard -o | grep -q X; do sleep 0.02; done");
    click("3", ACTION_FOCUS, 0);
    desktop_do("key ctrl+v Return");
    desktop_await(&desktop, "paused - medium - frame 0$");
    desktop_do("key v s");
    desktop_await(&desktop, "frame 4$");
    desktop_do("key Return S S Return ctrl+v Return n n n n n n");
    assert_totals(desktop_close(&desktop).out, 2, 1, 1);
}
END_TEST

START_TEST(throws_by_key_and_click_replay_to_the_same_hash) {
    Desktop desktop = open_scene("--set b=champion --save match.run");
    desktop_do("key S R s P W L");
    desktop_await(&desktop, "paused - medium - frame 5$");
    click("3", RPSLS_THROW, ROCK);
    click("3", RPSLS_THROW, SPOCK);
    desktop_await(&desktop, "frame 7$");
    const char *letters = copied(&desktop);
    ck_assert_str_eq(shell_output(formatted("echo %s | sed 's/\\(.\\)./\\1/g'", letters)),
                     "SRPWLRW\n");

    const char *played = desktop_close(&desktop).out;
    const char *scored = shell_output(formatted("gridtown rpsls %s --json", letters));
    assert_totals(played, (int)json_number(scored, "wins_a"), (int)json_number(scored, "wins_b"),
                  (int)json_number(scored, "draws"));
    ck_assert_str_eq(shell_output("gridtown match.run --headless --json"), played);
}
END_TEST

START_TEST(two_people_play_a_best_of_three_and_then_the_first_bot) {
    Desktop desktop = open_scene("--sequence RRRRRR --set b=champion");
    desktop_do("key W");
    desktop_do("key Right Up R S P P L W R R");
    ck_assert_str_eq(copied(&desktop), "RSPPLW");
    desktop_do("key Right R space P W L S");
    const char *json = desktop_close(&desktop).out;
    assert_totals(json, 2, 0, 1);
    /* Each of the three matches before it has used up a seed. */
    ck_assert_double_eq(json_number(json, "seed"), 4);
}
END_TEST

START_TEST(a_throw_puts_a_sequence_aside_and_the_field_keeps_it) {
    Desktop desktop = open_scene("--sequence PRX --set b=sheldon");
    desktop_do("key L S e R");
    ck_assert_str_eq(copied(&desktop), "LWSW");
    desktop_do("key Return End BackSpace Return n");
    ck_assert_str_eq(copied(&desktop), "PR");
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

START_TEST(the_window_answers_during_the_tournament_and_a_cell_starts_its_match) {
    Desktop desktop = open_scene("");
    desktop_do("key t v");
    desktop_await(&desktop, "running - fast - frame 0$");
    /* Before any result this is the top right cell, which has a pair in any ranking. */
    click("3 t", RPSLS_WATCH, (int)ladder_count() - 1);
    desktop_await_frame(&desktop, 3);
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

START_TEST(headless_pictures_are_the_same_every_time) {
    const char *command =
        "gridtown --scene rpsls --headless --size 640x480 --frames 30 --screenshot";
    shell_output(formatted("%s a.png && %s b.png && cmp a.png b.png", command, command));
    shell_output(formatted("%s c.png --seed 2 && ! cmp -s a.png c.png", command));
}
END_TEST

TEST_SUITE("rpsls scene", a_sequence_is_typed_or_pasted_then_stepped_or_run,
           throws_by_key_and_click_replay_to_the_same_hash,
           two_people_play_a_best_of_three_and_then_the_first_bot,
           a_throw_puts_a_sequence_aside_and_the_field_keeps_it,
           the_window_answers_during_the_tournament_and_a_cell_starts_its_match,
           headless_pictures_are_the_same_every_time)
