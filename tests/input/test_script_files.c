/* Towns with scripts, on the command line. */
#include "support/shell.h"

static const char counter[] =
    "[generate]\n[cars]\ncount = 2\nscript = s\n[script s]\nparam top = 2\ndrive top\n";

START_TEST(a_file_beside_the_town_goes_into_its_recording) {
    write_file("a.town", "[cars]\ncount = 1\nscript = one\n[map]\n>>>>>>>>>v\n^<<<<<<<<<\n");
    write_file("one.script", "tally one\ndrive 1");
    write_file("two.script", "drive 2\ndrive 1 / (frame - 1)\n");
    ASSERT_CONTAINS(
        shell_output("gridtown a.town --headless --frames 9 --set cars.script=two.script "
                     "2>&1 || true"),
        "(line 2 of two.script)");
    write_file("two.script", "drive 2\n");
    ASSERT_CONTAINS(shell_output("gridtown sweep a.town --vary cars.script=two,one --frames 9 "
                                 "> log 2>&1 && cat a-sweep.csv"),
                    "tally_one");
    const char *run = shell_output("gridtown a.town --headless --frames 9 --json --save a.run");
    ASSERT_CONTAINS(run, "\"tally_one\": 9");
    ck_assert_str_eq(shell_output("rm one.script && gridtown a.run --headless --json"), run);
}

START_TEST(a_file_from_notepad_is_found_and_a_missing_one_is_named) {
    write_file("a.town", "[generate]\n[cars]\ncount = 1\nscript = one\n[script idle]\n");
    const char *run = "gridtown a.town --headless --frames 9 --json";
    assert_refused(run, 1, "or put one.script beside the scenario");
    write_file("one.script.txt", "tally notepad\r\ndrive 1");
    ASSERT_CONTAINS(shell(run).out, "\"tally_notepad\": 9");
    write_file("one.script", "tally plain\ndrive 1");
    ASSERT_CONTAINS(shell(run).out, "\"tally_plain\": 9");
    write_file("one.script", "drive min(\"gap\", 1)");
    assert_refused(run, 1, "only 'say' takes quotes (line 1 of one.script)");
}

START_TEST(what_a_script_leaves_idle_gets_a_note) {
    write_file("a.town", formatted("%s[script idle]\n", counter));
    const char *run =
        shell_output("gridtown a.town --headless --frames 1 --json --set cars.dawdle=0 2>&1");
    ASSERT_CONTAINS(run, "nobody runs this script");
    ASSERT_CONTAINS(run, "cars.dawdle has no effect, because a script decides");
}

START_TEST(a_sense_that_is_assigned_to_gets_a_note) {
    const char *play = "gridtown a.town --headless --frames 1 --json 2>&1";
    write_file("a.town", formatted("%sspeed = speed + 1\n", counter));
    ASSERT_CONTAINS(shell_output(play), "a.town:8: this line makes 'speed' a variable");
    write_file("a.town", formatted("%sspeed = 2\ndrive speed\n", counter));
    ASSERT_CONTAINS(shell_output(play), "\"notes\": []");
}

START_TEST(a_challenge_lets_no_param_be_changed) {
    write_file("a.town", formatted("%s[challenge]\ntask = Go.\nfigure = flow\nframes = 9\n"
                                   "stars = 0.001 0.002 0.003\nset = cars.max_speed=1:5:1\n",
                                   counter));
    ASSERT_CONTAINS(shell_output("gridtown a.town --headless --frames 9 --json"), "\"stars\": 3");
    ck_assert(!strstr(
        shell_output("gridtown a.town --headless --frames 9 --json --set script.s.top=5 || true"),
        "\"stars\": 3"));
}

TEST_SUITE("script files", a_file_beside_the_town_goes_into_its_recording,
           a_file_from_notepad_is_found_and_a_missing_one_is_named,
           what_a_script_leaves_idle_gets_a_note, a_sense_that_is_assigned_to_gets_a_note,
           a_challenge_lets_no_param_be_changed)
