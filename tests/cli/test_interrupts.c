/* Ctrl+C while the program waits for a pipe, or is in a long frame. */
#include "support/shell.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ENDLESS "gridtown ring --headless --frames 1000000000 --size 320x200 "

static void pause_briefly(void) {
    ck_assert_int_eq(poll(NULL, 0, 200), 0);
}

/* Starts a command that writes to the file `pipe`, and returns when that is full. The reading end
 * goes to *reader. */
static pid_t start_and_fill(const char *command, int *reader) {
    shell_output("rm -f pipe; mkfifo pipe");
    *reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int writer = open("pipe", O_WRONLY | O_CLOEXEC);
    ck_assert(*reader >= 0 && writer >= 0 && fcntl(*reader, F_SETFL, 0) == 0);
    pid_t process = shell_start(formatted("exec %s", command));
    while (poll(&(struct pollfd){.fd = writer, .events = POLLOUT}, 1, 0) > 0) {
        ck_assert_int_eq(poll(NULL, 0, 10), 0);
    }
    ck_assert_int_eq(close(writer), 0);
    pause_briefly();
    return process;
}

/* What a reader gets who only begins after Ctrl+C. */
static const char *read_late(const char *command) {
    int reader;
    pid_t process = start_and_fill(command, &reader);
    ck_assert_int_eq(kill(process, SIGINT), 0);
    pause_briefly();
    FILE *got = fopen("got", "w");
    char bytes[4096];
    for (ssize_t count; (count = read(reader, bytes, sizeof bytes)) > 0;) {
        ck_assert(got && fwrite(bytes, (size_t)count, 1, got) == 1);
    }
    ck_assert(got && fclose(got) == 0 && close(reader) == 0);
    Outcome outcome = shell_finish(process);
    ck_assert_msg(outcome.status == 130 && !*outcome.err, "%s: %d %s", command, outcome.status,
                  outcome.err);
    return read_file("got", NULL);
}

START_TEST(a_slow_reader_gets_every_frame_whole) {
    static const char *const outputs[][2] = {
        {"--trace", "- > pipe"}, {"--trace", "pipe"}, {"--stats", "- > pipe"}, {"--stats", "pipe"}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        read_late(formatted(ENDLESS "--save a.run %s %s", outputs[i][0], outputs[i][1]));
        shell_output(formatted("gridtown a.run --headless %s - | cmp - got", outputs[i][0]));
    }
}

#define DICE "gridtown dice --games 100000000 --every 1 "
#define SWEEP "gridtown sweep ring --frames 0 --set cars.count=1 --seeds 2000 "

START_TEST(and_whole_rows_from_the_other_commands) {
    shell_output("yes RP | head -n 20000 | tr -d '\\n' > hands; "
                 "{ echo '[map]'; yes ......... | head -n 20000; } > long.town");
    static const char *const commands[] = {DICE "--stats -", "gridtown rpsls --file hands",
                                           "gridtown rpsls $(cat hands)", SWEEP "--stats -",
                                           "gridtown show long.town"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *got = read_late(formatted("%s > pipe", commands[i]));
        ck_assert_int_eq(got[strlen(got) - 1], '\n');
        shell_output(
            formatted("rm -f ./*.resume; %s | head -c %zu | cmp - got", commands[i], strlen(got)));
    }
}

START_TEST(a_reader_that_ctrl_c_also_ends_costs_no_other_file) {
    static const char *const commands[][2] = {
        {ENDLESS "--save a.run --trace - > pipe", "gridtown a.run --headless --json"},
        {ENDLESS "--save b.run --stats pipe", "gridtown b.run --headless --json"},
        {DICE "--stats a.csv > pipe", "test -s a.csv"},
        {SWEEP "--stats pipe", SWEEP "--json 2>&1 | grep 'resuming, with 2000'"},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        int reader;
        pid_t process = start_and_fill(commands[i][0], &reader);
        ck_assert(kill(process, SIGINT) == 0 && close(reader) == 0);
        Outcome outcome = shell_finish(process);
        ck_assert_int_eq(outcome.status, 130);
        ck_assert_str_eq(outcome.err, "");
        shell_output(commands[i][1]);
    }
}

START_TEST(asking_again_gets_out_if_nobody_reads) {
    static const char *const signals[] = {"INT", "TERM"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        int reader;
        pid_t process = start_and_fill(ENDLESS "--trace - > pipe", &reader);
        pid_t impatient = shell_start(
            formatted("while kill -%s %ld; do sleep 0.2; done", signals[i], (long)process));
        ck_assert_int_eq(shell_finish(process).status, 130);
        shell_finish(impatient);
        ck_assert_int_eq(close(reader), 0);
    }
}

START_TEST(the_wait_for_a_named_pipes_other_end_stops_at_once) {
    shell_output("mkfifo pipe");
    pid_t process = shell_start("exec " ENDLESS "--trace a.csv --stats pipe");
    shell_output("until test -e a.csv.*.part; do sleep 0.02; done");
    pause_briefly();
    ck_assert_int_eq(kill(process, SIGINT), 0);
    ck_assert_int_eq(shell_finish(process).status, 130);
    ck_assert_str_eq(shell_output("ls"), "pipe\n");
}

START_TEST(a_slow_ffmpeg_gets_whole_pictures) {
    write_file("ffmpeg", "#!/bin/sh\nfor last; do :; done\n"
                         "test -e tried && : > waiting && until test -e go; do sleep 0.02; done\n"
                         ": > tried; wc -c > \"${last#file:}\"\n");
    pid_t process =
        shell_start("chmod +x ffmpeg; PATH=$PWD:$PATH exec " ENDLESS "--record a.mp4 --json");
    shell_output("until test -e waiting; do sleep 0.02; done");
    pause_briefly();
    ck_assert_int_eq(kill(process, SIGINT), 0);
    pause_briefly();
    write_file("go", "");
    Outcome outcome = shell_finish(process);
    ck_assert_int_eq(outcome.status, 130);
    ck_assert_str_eq(read_file("a.mp4", NULL),
                     formatted("%.0f\n", (json_number(outcome.out, "frames") + 1) * 320 * 200 * 4));
}

/* At frame 2 a wall cuts off sixty groups of followers, and each searches the whole map. */
static void write_slow_town(void) {
    const char *text = "[generate]\nkind = field\nwidth = 900\nheight = 900\n[world]\nwrap = none\n"
                       "[events]\n2 fill 0,1 899,1 #\n[people a]\nat = 30,3\nbehavior = stand\n";
    for (int i = 0; i < 60; i++) {
        text = formatted("%s[people f%d]\nat = %d,0\nbehavior = follow\nfollows = a\ndelay = 9\n",
                         text, i, i);
    }
    write_file("slow.town", text);
}

START_TEST(a_long_frame_is_left_and_the_files_end_before_it) {
    write_slow_town();
    const char *whole =
        shell_output("gridtown slow.town --headless --frames 2 --every 5 --json --stats c.csv "
                     "--trace d.csv --save b.run --size 320x200 --screenshot b.png");
    shell_output("mkfifo in");
    pid_t process =
        shell_start("exec gridtown slow.town --headless --control --every 5 --stats a.csv "
                    "--trace b.csv --save a.run --size 320x200 --screenshot a.png < in > answers");
    FILE *lines = fopen("in", "w");
    ck_assert(lines && fputs("step 2\nstep 1\n", lines) >= 0 && fflush(lines) == 0);
    shell_output("until test -s answers; do sleep 0.02; done");
    pause_briefly();
    pause_briefly();
    ck_assert_int_eq(kill(process, SIGINT), 0);
    ck_assert_int_eq(shell_finish(process).status, 130);
    ck_assert_int_eq(fclose(lines), 0);
    ck_assert_str_eq(shell_output("tail -n 1 answers"), whole);
    ck_assert_str_eq(shell_output("gridtown a.run --headless --json"), whole);
    shell_output("cmp a.csv c.csv && cmp b.csv d.csv && cmp a.run b.run && cmp a.png b.png && ! ls "
                 "./*.part");
}

/* The copy that ends the run waits for a full pipe, which hangs up once no process is left. */
START_TEST(killing_the_program_after_ctrl_c_leaves_no_copy_behind) {
    write_slow_town();
    shell_output("mkfifo pipe");
    int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int writer = open("pipe", O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    ck_assert(reader >= 0 && writer >= 0);
    while (write(writer, "x", 1) == 1) {
    }
    pid_t process =
        shell_start("exec gridtown slow.town --headless --frames 3 --stats a.csv --json > pipe");
    shell_output("until test -e a.csv.*.part || test -e a.csv; do sleep 0.02; done");
    pause_briefly();
    ck_assert(close(writer) == 0 && kill(process, SIGINT) == 0);
    shell_output("until test -e a.csv; do sleep 0.02; done");
    ck_assert_int_eq(kill(process, SIGKILL), 0);
    ck_assert_int_eq(poll(&(struct pollfd){.fd = reader}, 1, -1), 1);
    shell_finish(process);
    ck_assert_int_eq(close(reader), 0);
}

TEST_SUITE("interrupts", a_long_frame_is_left_and_the_files_end_before_it,
           killing_the_program_after_ctrl_c_leaves_no_copy_behind,
           a_slow_reader_gets_every_frame_whole, and_whole_rows_from_the_other_commands,
           a_reader_that_ctrl_c_also_ends_costs_no_other_file,
           asking_again_gets_out_if_nobody_reads,
           the_wait_for_a_named_pipes_other_end_stops_at_once, a_slow_ffmpeg_gets_whole_pictures)
