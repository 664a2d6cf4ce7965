/* What a beginner is told, and that no file or name can give the terminal orders. */
#include "support/shell.h"

#define PLAY "gridtown --headless --frames 1 --size 64x64 "

START_TEST(a_slip_is_answered_with_what_was_meant) {
    static const struct {
        const char *command;
        int status;
        const char *message;
    } slips[] = {
        {"gridtown swep ring", 2, "did you mean 'sweep'?"},
        {"gridtown –headless", 2, "type two hyphens"},
        {"gridtown --exact", 2, "unknown option '--exact'\n"},
        {"gridtown dice --game 3", 2, "Try 'gridtown dice --help'"},
        {"gridtown my own.town", 2, "put quotes around"},
        {"gridtown --frames 1.000", 2, "a whole number from 0 up"},
        {"gridtown craps --headless --until-empty", 2, "needs a scenario with people"},
        {PLAY "--screenshot a.jpg", 2, "writes PNG"},
        {PLAY "--stats ''", 2, "--stats needs a file name"},
        {PLAY "--stats no/a.csv", 1, "its folder does not exist"},
        {PLAY "elsewhere", 1, "'gridtown list' shows"},
        {"touch mine.town; " PLAY "mine", 1, "did you mean 'mine.town'?"},
        {"touch notepad.town.txt; " PLAY "notepad.town", 1, "did you mean 'notepad.town.txt'?"},
        {PLAY "ring --until-empty --json", 0, "nobody who could leave"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        assert_refused(slips[i].command, slips[i].status, slips[i].message);
    }
}
END_TEST

START_TEST(help_comes_by_any_of_its_names) {
    const char *help = shell_output("gridtown --help");
    ck_assert_str_eq(shell_output("gridtown help"), help);
    ck_assert_str_eq(shell_output("gridtown ring -h"), help);
    ck_assert_str_eq(shell_output("gridtown help sweep"), shell_output("gridtown sweep --help"));
}
END_TEST

START_TEST(no_escape_reaches_the_terminal) {
    static const char *const commands[] = {
        PLAY "'a\033b'",
        PLAY "--out 'a\033b'",
        PLAY "--set 'a\033b.c=1'",
        PLAY "bad.town",
        "gridtown show good.town",
        "gridtown '--a\033b'",
        "gridtown sweep ring --frames 1 --vary 'world.title=a\033b'",
        "gridtown sweep ring --frames 1 --stats 'a\033b.csv'",
        "cp good.town 'a\033b.town'; gridtown sweep 'a\033b.town' --frames 1",
    };
    write_file("good.town", "[world]\ntitle = a\033b\n[map]\n..\n");
    write_file("bad.town", "[world]\nwrap = a\033b\n[map]\n..\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *shown = shell(formatted("%s 2>&1", commands[i])).out;
        ASSERT_CONTAINS(shown, "a?b");
        ck_assert_ptr_null(strchr(shown, '\033'));
    }
}
END_TEST

TEST_SUITE("messages", a_slip_is_answered_with_what_was_meant, help_comes_by_any_of_its_names,
           no_escape_reaches_the_terminal)
