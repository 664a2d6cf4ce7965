/* --control. The manual's test runs its controller in Python. */
#include "support/shell.h"

#include <signal.h>

#define CONTROL " | gridtown grid --headless --control "

START_TEST(each_line_gets_one_answer_whatever_it_holds) {
    shell_output("{ printf 'step 2\\r\\n\\nstep -1\\nfly\\n\\377\\376\\nstep 1\\000x\\n'; "
                 "head -c 70000 /dev/zero | tr '\\0' x; "
                 "printf '\\nswitch 6,6\\nactors\\n step '; }" CONTROL "--save a.run >answers");
    ck_assert_str_eq(
        shell_output("python3 -c 'import json, sys; "
                     "print(*(next(iter(json.loads(line))) for line in sys.stdin))' <answers"),
        "frames error error error error error error ok actors frames\n");
    ck_assert_double_eq(json_number(shell_output("tail -n 1 answers"), "frames"), 3);
}
END_TEST

START_TEST(actors_are_the_rows_of_the_trace) {
    const char *rows = shell_output(
        "printf 'step 9\\nactors\\n'" CONTROL "--save a.run | tail -n 1 | python3 -c 'import json, "
        "sys\nfor row in json.load(sys.stdin)[\"actors\"]: print(*row.values(), sep=\",\")'");
    ck_assert_str_eq(rows,
                     shell_output("gridtown grid --headless --frames 9 --trace - | grep ^9,"));
}
END_TEST

START_TEST(a_light_sees_its_queue) {
    write_file("a.town", "[cars]\ncount = 0\n[lights]\ngreen = 100\n[map]\n"
                         "......v..\n>>>>>>*>>\n......v..\n");
    const char *answers = shell_output(
        "printf 'add car 0,1\\nadd car 2,1\\nstep 20\\nactors\\n' | gridtown a.town --headless "
        "--control --save a.run");
    ASSERT_CONTAINS(
        answers, "\"junction\": \"6,1\", \"state\": \"red\", \"vehicles\": [0, 1], \"stopped\": 2");
}
END_TEST

START_TEST(the_run_replays_without_its_controller) {
    const char *last = shell_output(
        "printf 'step 5\\nswitch 6,6\\npopulate cars 9\\nstep 5\\nset cars.dawdle 0.9\\nstep "
        "50\\n'" CONTROL "--frames 30 --save a.run --stats a.csv --trace b.csv | tail -n 1");
    ck_assert_double_eq(json_number(last, "frames"), 30);
    ck_assert_double_eq(json_number(last, "vehicles"), 9);
    ck_assert_str_eq(last,
                     shell_output("gridtown a.run --headless --json --stats c.csv --trace d.csv"));
    shell_output("cmp a.csv c.csv && cmp b.csv d.csv");
    ck_assert_str_eq(
        last, shell_output("echo step 30 | gridtown a.run --headless --control --save b.run"));
}
END_TEST

START_TEST(the_pipes_are_its_own) {
    assert_refused("true" CONTROL "--stats -", 2, "standard output");
    assert_refused("gridtown - --headless --control", 2, "standard input");
    assert_refused("gridtown --control", 2, "--headless");
    Outcome outcome = shell("echo switch 6,6" CONTROL "--size 320x200");
    ck_assert_str_eq(outcome.out, "{\"ok\": true}\n");
    ASSERT_CONTAINS(outcome.err, "recordings/grid-");
}
END_TEST

START_TEST(the_files_are_completed_when_the_controller_goes) {
    shell_output("yes step" CONTROL "--save a.run | head -n 1");
    shell_output("gridtown a.run --headless --json; mkfifo in");
    pid_t process = shell_start("exec 3<>in; echo step 7 >&3; "
                                "exec gridtown grid --headless --control --save b.run <in >out");
    shell_output("until [ -s out ]; do sleep 0.05; done; sleep 0.1");
    ck_assert_int_eq(kill(process, SIGINT), 0);
    ck_assert_int_eq(shell_finish(process).status, 130);
    ck_assert_double_eq(json_number(shell_output("gridtown b.run --headless --json"), "frames"), 7);
}
END_TEST

START_TEST(a_mistake_in_a_script_loses_nothing) {
    write_file("a.town", "[generate]\n[cars]\ncount = 3\nscript = s\n[script s]\n"
                         "drive 1 / (5 - frame)\n");
    Outcome plain = shell("gridtown a.town --headless --frames 9 --json --save a.run");
    ck_assert_int_eq(plain.status, 1);
    ASSERT_CONTAINS(plain.err, "a.town:6:");
    ck_assert_double_eq(json_number(plain.out, "frames"), 5);
    ck_assert_str_eq(plain.out, shell_output("gridtown a.run --headless --json"));
    Outcome steered = shell("printf 'step 9\\nstep\\nactors\\n' | gridtown a.town --headless "
                            "--control --stats a.csv");
    ck_assert_int_eq(steered.status, 1);
    ASSERT_CONTAINS(steered.out, "}\n{\"error\": \"a.town:6:");
    ASSERT_CONTAINS(steered.out, "{\"actors\": [{\"frame\": 5,");
    ck_assert_str_eq(shell_output("cut -d, -f1 a.csv | xargs"), "frame 0 1 2 3 4 5\n");
}
END_TEST

TEST_SUITE("control", each_line_gets_one_answer_whatever_it_holds, actors_are_the_rows_of_the_trace,
           a_light_sees_its_queue, the_run_replays_without_its_controller, the_pipes_are_its_own,
           the_files_are_completed_when_the_controller_goes, a_mistake_in_a_script_loses_nothing)
