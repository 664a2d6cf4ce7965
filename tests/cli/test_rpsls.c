#include "support/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

START_TEST(rounds_and_the_result_are_printed) {
    ck_assert_str_eq(shell_output("gridtown rpsls SRWL"),
                     "B wins.\nB wins.\nPlayer B wins with a score of 2 after 2 rounds.\n");
    ck_assert_str_eq(shell_output("gridtown rpsls PR"),
                     "A wins.\nPlayer A wins with a score of 1 after 1 round.\n");
    ck_assert_str_eq(shell_output("gridtown rpsls LL"),
                     "Draw.\nThe match is a draw after 1 round.\n");
    ck_assert_str_eq(shell_output("gridtown rpsls PRRPWW --quiet"),
                     "The match is a draw after 3 rounds.\n");
}
END_TEST

START_TEST(json_holds_the_totals_alone) {
    ck_assert_str_eq(shell_output("gridtown rpsls --json SRWLSRPRWW"),
                     "{\"rounds\": 5, \"wins_a\": 1, \"wins_b\": 3, \"draws\": 1, "
                     "\"winner\": \"B\", \"score\": 2}\n");
    ck_assert_str_eq(json_value(shell_output("gridtown rpsls --json RR"), "winner"), "null");
}
END_TEST

START_TEST(a_fault_comes_after_the_rounds_before_it) {
    static const char *const cases[][3] = {
        {"''", "", "empty input"},
        {"SRXL", "B wins.\n", "invalid symbol 'X' at position 3; use"},
        {"SRLXRR", "B wins.\n", "invalid symbol 'X' at position 4"},
        {"XYS", "", "invalid symbol 'X' at position 1"},
        {"'SR WL'", "B wins.\n", "invalid symbol ' ' at position 3"},
        {"SRsr", "B wins.\n", "'s' at position 3; the letters are capitals"},
        {"RÜ", "", "invalid symbol 'Ü' (U+00DC) at position 2"},
        {"'R\033'", "", "invalid symbol U+001B at position 2"},
        {"S", "", "odd number of symbols"},
        {"SRRSW", "B wins.\nA wins.\n", "odd number of symbols: 'W' at position 5"},
        {"SRx", "B wins.\n", "odd number of symbols"},
        {"SRÜ", "B wins.\n", "odd number of symbols"},
        {"SRW --json", "", "odd number of symbols"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = shell(formatted("gridtown rpsls %s", cases[i][0]));
        ck_assert_int_eq(outcome.status, 1);
        ck_assert_str_eq(outcome.out, cases[i][1]);
        ASSERT_CONTAINS(outcome.err, cases[i][2]);
    }
}
END_TEST

START_TEST(it_takes_exactly_one_source) {
    assert_refused("gridtown rpsls", 2, "either a sequence");
    assert_refused("gridtown rpsls SR --file -", 2, "either a sequence");
    assert_refused("gridtown rpsls SR WL", 2, "too many");
}
END_TEST

START_TEST(files_may_hold_white_space) {
    write_file("match", "\xef\xbb\xbfS R\r\n\tW\n\nL\xc2\xa0\n");
    const char *expected = shell_output("gridtown rpsls SRWL");
    ck_assert_str_eq(shell_output("gridtown rpsls --file match"), expected);
    ck_assert_str_eq(shell_output("gridtown rpsls --file - < match"), expected);
    ck_assert_str_eq(shell_output("printf 'SR\\r\\nWL' | iconv -t UTF-16 > Übung.txt; "
                                  "gridtown rpsls --file Übung.txt"),
                     expected);
    assert_refused("gridtown rpsls match", 1, "to read the file 'match', put --file before it");
}
END_TEST

START_TEST(faults_in_files_name_the_line) {
    write_file("a", "SR\nX\n\nL\n");
    write_file("b", "SR\nL\n\nX\n");
    write_file("odd", "SR\nL\n\n");
    write_file("blank", " \n");
    write_bytes("binary", "S\0", 2);
    assert_refused("gridtown rpsls --file a", 1, "a:2: invalid symbol 'X' at position 3");
    assert_refused("gridtown rpsls --file b", 1, "b:4: invalid symbol 'X' at position 4");
    assert_refused("gridtown rpsls --file - < odd", 1, "standard input:2: odd number");
    assert_refused("gridtown rpsls --file blank", 1, "blank: empty input");
    assert_refused("gridtown rpsls --file binary", 1, "U+0000 at position 2");
    assert_refused("gridtown rpsls --file missing", 1, "missing: cannot be opened");
    assert_refused("gridtown rpsls --file .", 1, "cannot be read");
}
END_TEST

START_TEST(a_long_stream_is_scored) {
    ck_assert_str_eq(shell_output("yes PR | head -n 200000 | gridtown rpsls --quiet --file -"),
                     "Player A wins with a score of 200000 after 200000 rounds.\n");
}
END_TEST

START_TEST(a_closed_pipe_ends_an_endless_match) {
    Outcome outcome = shell("yes PR | gridtown rpsls --file - | head -n 1");
    ck_assert_str_eq(outcome.out, "A wins.\n");
    ASSERT_CONTAINS(outcome.err, "cannot be written");
}
END_TEST

START_TEST(ctrl_c_ends_it_without_a_result) {
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    pid_t process = shell_start("exec gridtown rpsls --file pipe");
    /* This waits for the program to open its end, by when it catches the signal. */
    int input = open("pipe", O_WRONLY);
    ck_assert_int_ge(input, 0);
    ck_assert_int_eq(kill(process, SIGINT), 0);
    ck_assert_int_eq(close(input), 0);
    Outcome outcome = shell_finish(process);
    ck_assert_int_eq(outcome.status, 130);
    ck_assert_str_eq(outcome.out, "");
}
END_TEST

START_TEST(a_seed_that_nothing_uses_gets_a_note) {
    assert_refused("gridtown rpsls SRWL --seed 5", 0, "note: --seed has no effect");
    ck_assert_str_eq(shell("gridtown rpsls SRWL; gridtown rpsls --bot random --seed 5").err, "");
}

TEST_SUITE("gridtown rpsls", a_seed_that_nothing_uses_gets_a_note,
           rounds_and_the_result_are_printed, json_holds_the_totals_alone,
           a_fault_comes_after_the_rounds_before_it, it_takes_exactly_one_source,
           files_may_hold_white_space, faults_in_files_name_the_line, a_long_stream_is_scored,
           a_closed_pipe_ends_an_endless_match, ctrl_c_ends_it_without_a_result)
