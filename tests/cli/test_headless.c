/* gridtown --headless: its outputs, its refusals, and Ctrl+C. */
#include "support/shell.h"

#include <signal.h>

START_TEST(with_no_output_named_it_records_into_a_new_folder) {
    const char *first = shell_output("gridtown --headless --frames 3 --size 320x200");
    ASSERT_CONTAINS(first, "Recorded in recordings/town-");
    ck_assert_str_ne(first, shell_output("gridtown --headless --frames 3 --size 320x200"));
    ck_assert_str_eq(
        shell_output("ls recordings/* | grep -v : | grep . | sort | uniq -c | tr -s ' \\n' ' '"),
        " 2 last.png 2 stats.csv 2 town.run ");
}
END_TEST

START_TEST(with_an_output_named_it_writes_only_that) {
    ck_assert_str_eq(shell_output("gridtown --headless --frames 3 --stats a.csv; ls"), "a.csv\n");
    ASSERT_CONTAINS(
        shell_output("gridtown ring --headless --frames 3 --size 320x200 --out x/y --json"),
        "{\"frames\": 3,");
    ck_assert_str_eq(shell_output("ls x/y"), "last.png\nring.run\nstats.csv\n");
}
END_TEST

static const char one_car[] =
    "[world]\nwrap = x\n[cars]\nat = 0,0\ndawdle = 0\nmax_speed = 2\n[buses]\nat = 6,0\nlength = "
    "2\nmax_speed = 0\n"
    "[people]\nat = 0,1\nbehavior = walk\n[map]\n>>>>>>>>*>\n..X.......\n";

START_TEST(the_trace_and_the_summary_say_what_happened) {
    write_file("a.town", one_car);
    ck_assert_str_eq(shell_output("gridtown a.town --headless --frames 1 --trace -"),
                     "frame,id,kind,part,x,y,state\n"
                     "0,0,car,0,0,0,stopped\n0,1,bus,0,6,0,stopped\n0,1,bus,1,5,0,stopped\n0,2,"
                     "person,0,0,1,walk\n0,3,light,0,7,0,red\n"
                     "1,0,car,0,1,0,moving\n1,1,bus,0,6,0,stopped\n1,1,bus,1,5,0,stopped\n1,2,"
                     "person,0,1,1,walk\n1,3,light,0,7,0,red\n");
    /* The car drives 1, 2, 1 and 0 cells. */
    const char *json = shell_output("gridtown a.town --headless --frames 4 --json");
    ck_assert_double_eq(json_number(json, "flow"), 4.0 / 10 / 4);
    ck_assert_double_eq(json_number(json, "vehicle_speed"), 4.0 / 8);
    ck_assert_double_eq(json_number(json, "stopped_share"), 5.0 / 8);
    ck_assert_double_eq(json_number(json, "last_exit"), 2);
    ck_assert_double_eq(json_number(json, "evacuation_seconds"), 2);
    ck_assert_str_eq(json_value(json, "gridlock"), "null");
    const char *warmed = shell_output("gridtown a.town --headless --frames 4 --warmup 2 --json");
    ck_assert_double_eq(json_number(warmed, "flow"), 1.0 / 10 / 2);
    ck_assert_str_eq(json_value(warmed, "hash"), json_value(json, "hash"));
    ck_assert_double_eq(
        json_number(shell_output("gridtown a.town --headless --until-empty --json"), "frames"), 2);
}
END_TEST

START_TEST(the_stats_have_frame_0_and_always_the_last) {
    ck_assert_str_eq(
        shell_output(
            "gridtown --headless --frames 7 --every 3 --stats - | cut -d, -f1 | tr '\\n' ' '"),
        "frame 0 3 6 7 ");
    write_file("a.town", one_car);
    ASSERT_CONTAINS(shell_output("gridtown a.town --headless --frames 4 --stats - --csv-style de"),
                    "\n4;4;1;2;0;0,1;0,5;");
}
END_TEST

START_TEST(the_same_seed_gives_the_same_run_and_another_seed_another) {
    const char *first = shell_output("gridtown --headless --frames 50 --seed 5 --json");
    ck_assert_str_eq(first, shell_output("gridtown --headless --frames 50 --set world.seed=5 "
                                         "--json --size 320x200 --screenshot a.png"));
    ck_assert_str_ne(json_value(first, "hash"),
                     json_value(shell_output("gridtown --headless --frames 50 --json"), "hash"));
}
END_TEST

START_TEST(every_scene_can_be_filmed) {
    shell_output("gridtown --headless --frames 4 --size 320x200 --record a.gif && "
                 "gridtown --scene dice --headless --frames 4 --size 320x200 --record a.mp4 && "
                 "gridtown --scene rpsls --sequence SRWL --headless --frames 4 --size 320x200 "
                 "--smooth 2 --record pictures");
    const char *count =
        "ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0";
    ck_assert_str_eq(shell_output(formatted("%s a.gif", count)), "320,5\n");
    ck_assert_str_eq(shell_output(formatted("%s a.mp4", count)), "320,5\n");
    ck_assert_str_eq(shell_output("ls pictures | tail -n 1"), "000004.png\n");
}
END_TEST

START_TEST(the_other_scenes_agree_with_their_commands) {
    const char *scene = shell_output(
        "gridtown craps --headless --frames 100000 --games 200 --seed 4 --set stake=3 --json");
    ck_assert_str_eq(
        json_value(scene, "gain_a"),
        json_value(shell_output("gridtown dice craps --games 200 --seed 4 --set stake=3 --json"),
                   "gain_a"));
    ck_assert_double_eq(
        json_number(
            shell_output("gridtown --scene rpsls --sequence SRWL --headless --frames 9 --json"),
            "wins_b"),
        2);
    assert_refused("gridtown --scene rpsls --sequence SRxL --headless --frames 9 --json", 1, "'x'");
}
END_TEST

START_TEST(wrong_usage_is_2_and_bad_input_is_1) {
    assert_refused("gridtown --headless", 2, "--frames N");
    assert_refused("gridtown --headless --frame 3", 2, "did you mean '--frames'?");
    assert_refused("gridtown --headless --frames -1", 2, "whole number from 0");
    assert_refused("gridtown --headless --frames", 2, "needs a value");
    assert_refused("gridtown --headless --frames 1 --size 5", 2, "WIDTHxHEIGHT");
    assert_refused("gridtown --headless --frames 1 --scene moon", 2, "world|dice|rpsls");
    assert_refused("gridtown --headless --frames 1 --json --stats -", 2, "standard output");
    assert_refused("gridtown town ring", 2, "one argument too many");
    assert_refused("gridtown twon --headless --frames 1", 1, "did you mean 'town'?");
    assert_refused("gridtown no.town --headless --frames 1", 1, "no.town: cannot be opened");
    assert_refused("gridtown --headless --frames 1 --set cars.speed=1", 1, "unknown key 'speed'");
    assert_refused("gridtown --headless --frames 1 --font nofont --screenshot a.png", 1, "nofont");
    assert_refused("gridtown show ring --set cars.count=5", 2, "would change nothing");
    assert_refused("gridtown dice school", 1, "is a .town file, and this needs a .dice file");
    assert_refused("gridtown distance craps 0,0 1,1", 1, "is no scenario");
    assert_refused("gridtown show nothing", 1, "neither a file nor a bundled name");
    ck_assert_str_eq(shell_output("ls"), "");
}
END_TEST

START_TEST(a_gif_alone_is_smaller_than_the_window) {
    const char *width = "ffprobe -v error -show_entries stream=width -of csv=p=0 a.gif";
    shell_output("gridtown ring --headless --frames 0 --record a.gif");
    ck_assert_str_eq(shell_output(width), "960\n");
    shell_output("gridtown ring --headless --frames 0 --record a.gif --screenshot a.png");
    ck_assert_str_eq(shell_output(width), "1280\n");
}
END_TEST

START_TEST(the_plots_bear_a_run_that_goes_on_long_after_its_end) {
    ck_assert_str_eq(
        shell_output("gridtown school --headless --frames 2000 --screenshot a.png; ls"), "a.png\n");
}
END_TEST

START_TEST(ctrl_c_finishes_the_files) {
    pid_t run = shell_start("exec gridtown --headless --frames 1000000000 --size 320x200 --record "
                            "a.gif --stats a.csv --save a.run --json");
    shell_output("until test -s a.csv.*.part; do sleep 0.02; done");
    ck_assert_int_eq(kill(run, SIGINT), 0);
    Outcome outcome = shell_finish(run);
    ck_assert_int_eq(outcome.status, 130);
    ck_assert_str_eq(shell_output("ls"), "a.csv\na.gif\na.run\n");
    ck_assert_str_eq(shell_output("tail -n 1 a.csv | cut -d, -f1"),
                     formatted("%s\n", json_value(outcome.out, "frames")));
    ck_assert_str_eq(shell_output("gridtown a.run --headless --json"), outcome.out);
    ck_assert_str_eq(shell("ffmpeg -v error -i a.gif -f null -").err, "");
}
END_TEST

TEST_SUITE("headless", with_no_output_named_it_records_into_a_new_folder,
           with_an_output_named_it_writes_only_that, the_trace_and_the_summary_say_what_happened,
           the_stats_have_frame_0_and_always_the_last,
           the_same_seed_gives_the_same_run_and_another_seed_another, every_scene_can_be_filmed,
           the_other_scenes_agree_with_their_commands, wrong_usage_is_2_and_bad_input_is_1,
           a_gif_alone_is_smaller_than_the_window,
           the_plots_bear_a_run_that_goes_on_long_after_its_end, ctrl_c_finishes_the_files)
