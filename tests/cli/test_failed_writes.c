/* Each output against a full disk, a size limit, a closed pipe and a kill. */
#include "support/shell.h"

#include <signal.h>

#define PLAY "gridtown --headless --frames 30 --size 320x200 "
#define SWEEP "gridtown sweep ring --frames 1 --seeds 20 --size 640x400 "
#define ENDLESS "gridtown --headless --frames 1000000000 --size 320x200 "

/* A command that ends in an option, and a name for its file. */
static const char *const files[][2] = {
    {PLAY "--stats", "a.csv"},
    {PLAY "--trace", "a.csv"},
    {PLAY "--screenshot", "a.png"},
    {PLAY "--record", "a.gif"},
    {PLAY "--save", "a.run"},
    {SWEEP "--stats", "a.csv"},
    {SWEEP "--seeds 1 --plot", "a.png"},
    {"gridtown dice --json --stats", "a.csv"},
    {"gridtown dice --json --structogram", "a.svg"},
};

START_TEST(a_full_disk_is_reported) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_refused(
            formatted("ln -sf /dev/full %s; %s %s", files[i][1], files[i][0], files[i][1]), 1,
            "No space left");
    }
    static const char *const printers[] = {
        PLAY "--json",   PLAY "--stats -",     PLAY "--trace -",     SWEEP,
        SWEEP "--json",  "gridtown list",      "gridtown show ring", "gridtown --help",
        "gridtown dice", "gridtown rpsls SRWL"};
    for (size_t i = 0; i < COUNT_OF(printers); i++) {
        assert_refused(formatted("%s > /dev/full", printers[i]), 1, "standard output");
    }
}
END_TEST

START_TEST(a_size_limit_leaves_the_old_file) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file(files[i][1], "old");
        assert_refused(formatted("ulimit -f 1; %s %s > /dev/null", files[i][0], files[i][1]), 1,
                       "File too large");
        ck_assert_str_eq(shell_output("rm -f ./*.resume; cat ./*; rm ./*"), "old");
    }
    assert_refused("ulimit -f 1; " PLAY "--out new", 1, "File too large");
    ck_assert_str_eq(shell_output("ls"), "");
}
END_TEST

START_TEST(a_closed_pipe_ends_the_run_and_replaces_nothing) {
    write_file("a.run", "old");
    Outcome outcome = shell("{ " ENDLESS "--trace - --save a.run; echo $? >&2; } | head -n 1");
    ASSERT_CONTAINS(outcome.err, "Broken pipe\n1\n");
    ck_assert_str_eq(shell_output("cat ./*"), "old");
}
END_TEST

START_TEST(ctrl_c_that_also_ends_a_pipe_still_finishes_the_files) {
    shell("mkfifo pipe; " ENDLESS "--trace - --save a.run > pipe & "
          "{ head -n 1; kill -INT $!; } < pipe; wait");
    shell_output("gridtown a.run --headless --json");
}
END_TEST

START_TEST(a_closed_standard_output_does_not_spill_into_a_file) {
    assert_refused(PLAY "--trace - --stats a.csv >&-", 1, "standard output");
    ck_assert_str_eq(shell("cat ./* | grep -c ,car,").out, "0\n");
}
END_TEST

START_TEST(standard_output_by_its_path_is_added_to) {
    write_file("log", "old\n");
    ck_assert_str_eq(shell_output(PLAY "--stats /dev/stdout >> log; head -n 2 log | cut -d, -f1"),
                     "old\nframe\n");
}
END_TEST

static int break_off(int signal_number) {
    shell_output("for ending in csv mp4 png run; do echo old > a.$ending; done");
    pid_t run =
        shell_start("exec " ENDLESS "--trace a.csv --record a.mp4 --screenshot a.png --save a.run");
    shell_output("until test -s a.csv.*.part; do sleep 0.02; done");
    ck_assert_int_eq(kill(run, signal_number), 0);
    return shell_finish(run).status;
}

START_TEST(a_kill_leaves_the_old_files) {
    ck_assert_int_eq(break_off(SIGKILL), 128 + SIGKILL);
    ck_assert_str_eq(shell_output("cat a.???"), "old\nold\nold\nold\n");
}
END_TEST

START_TEST(a_request_to_end_or_a_closed_terminal_finishes_them) {
    static const int signals[] = {SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        ck_assert_int_eq(break_off(signals[i]), 130);
        ck_assert_str_eq(shell_output("ls; grep -lx old ./*; ffprobe -v error a.mp4"),
                         "a.csv\na.mp4\na.png\na.run\n");
    }
}
END_TEST

START_TEST(ctrl_c_again_ends_the_wait_for_an_ffmpeg_that_hangs) {
    write_file("ffmpeg", "#!/bin/sh\necho $$ > started\nexec sleep 300\n");
    pid_t run = shell_start("chmod +x ffmpeg; PATH=$PWD:$PATH exec " PLAY "--record a.mp4");
    shell_output("until test -s started; do sleep 0.02; done");
    pid_t impatient = shell_start(formatted("while kill -INT %ld; do sleep 0.2; done", (long)run));
    ck_assert_int_eq(shell_finish(run).status, 130);
    shell_finish(impatient);
    shell_output("kill $(cat started)");
    ck_assert(!file_exists("a.mp4"));
}
END_TEST

START_TEST(any_name_is_only_a_name) {
    const char *names[] = {"-y.mp4", "pipe:1.mp4", "file:%d.mp4", "a;b $(c) *.mp4",
                           formatted("%0251d.mp4", 0)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_str_eq(
            shell_output(formatted(PLAY "--frames 0 --record '%s'; ls; rm ./*", names[i])),
            formatted("%s\n", names[i]));
    }
}
END_TEST

TEST_SUITE("failed writes", a_full_disk_is_reported, a_size_limit_leaves_the_old_file,
           a_closed_pipe_ends_the_run_and_replaces_nothing,
           ctrl_c_that_also_ends_a_pipe_still_finishes_the_files,
           a_closed_standard_output_does_not_spill_into_a_file,
           standard_output_by_its_path_is_added_to, a_kill_leaves_the_old_files,
           a_request_to_end_or_a_closed_terminal_finishes_them,
           ctrl_c_again_ends_the_wait_for_an_ffmpeg_that_hangs, any_name_is_only_a_name)
