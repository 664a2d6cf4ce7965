#include "support/desktop.h"
#include "support/player.h"

static const char *headless_hash(const char *arguments, long frames) {
    return json_value(
        shell_output(formatted("gridtown %s --headless --frames %ld --json", arguments, frames)),
        "hash");
}

START_TEST(no_mix_of_keys_changes_the_run) {
    Desktop desktop =
        desktop_open("--seed 7 --size 800x600 --json --save played.run --stats played.csv");
    desktop_await(&desktop, "Gridtown - town - world - running - medium - frame ");
    desktop_do("key v");
    desktop_await(&desktop, "running - fast");
    desktop_await_frame(&desktop, 20);
    desktop_do("key s n n v 2 n v s 3 h Escape Tab s n v v s 2 1 s");
    desktop_await(&desktop, "world - paused - fast");
    long frame = desktop_frame(&desktop);
    desktop_do("key n n n");
    desktop_await(&desktop, formatted("frame %ld$", frame + 3));

    Outcome outcome = desktop_close(&desktop);
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_double_eq(json_number(outcome.out, "frames"), (double)frame + 3);
    ck_assert_str_eq(json_value(outcome.out, "hash"), headless_hash("--seed 7", frame + 3));
    ck_assert_str_eq(shell_output("gridtown played.run --headless --json"), outcome.out);
    ck_assert_str_eq(
        read_file("played.csv", NULL),
        shell_output(formatted("gridtown --seed 7 --headless --frames %ld --stats -", frame + 3)));
}
END_TEST

START_TEST(reset_goes_back_to_exactly_the_start) {
    Desktop desktop = desktop_open("plaza --size 800x600 --json");
    desktop_await_frame(&desktop, 2);
    desktop_do("key s r");
    desktop_await(&desktop, "plaza - world - paused - medium - frame 0$");
    desktop_do("key n n n n n");
    desktop_await(&desktop, "frame 5$");
    ck_assert_str_eq(json_value(desktop_close(&desktop).out, "hash"), headless_hash("plaza", 5));
}
END_TEST

START_TEST(each_scene_has_its_own_state_and_the_mouse_works_too) {
    Desktop desktop = desktop_open("");
    ck_assert_str_eq(shell_output("xdotool search --class '^gridtown$'"),
                     formatted("%s\n", desktop.window));
    desktop_do("key s v 2");
    desktop_await(&desktop, "dice - running - medium");
    desktop_do("key v v Tab");
    desktop_await(&desktop, "rpsls - running - medium");
    desktop_do("key Escape");
    desktop_await(&desktop, "world - paused - fast");
    player_open(NULL, 1280, 720);
    player_mirror();
    player_click(ACTION_SCENE, SCENE_DICE);
    player_close();
    desktop_await(&desktop, "dice - running - slow");
    ck_assert_int_eq(desktop_close(&desktop).status, 0);
}
END_TEST

START_TEST(f5_reads_the_file_again_and_survives_a_mistake_in_it) {
    write_file("my.town", "[cars]\ncount = 1\n[generate]\n");
    Desktop desktop = desktop_open("my.town --size 800x600 --json");
    desktop_do("key s r");
    desktop_await(&desktop, "paused - medium - frame 0$");
    write_file("my.town", "[cars]\ncount = many\n[generate]\n");
    desktop_do("key n F5 n");
    desktop_await(&desktop, "frame 2$");
    write_file("my.town", "[cars]\ncount = 9\n[generate]\n");
    desktop_do("key F5");
    desktop_await(&desktop, "frame 0$");
    ck_assert_double_eq(json_number(desktop_close(&desktop).out, "vehicles"), 9);
}
END_TEST

START_TEST(without_a_display_it_points_to_headless) {
    const char *command =
        "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR gridtown";
    assert_refused(command, 1, "--headless");
    ck_assert_str_eq(shell_output(formatted("%s 2>&1 | sed '/--headless/d'", command)), "");
}
END_TEST

TEST_SUITE("window", no_mix_of_keys_changes_the_run, reset_goes_back_to_exactly_the_start,
           each_scene_has_its_own_state_and_the_mouse_works_too,
           f5_reads_the_file_again_and_survives_a_mistake_in_it,
           without_a_display_it_points_to_headless)
