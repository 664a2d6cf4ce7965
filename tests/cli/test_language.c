#include "support/shell.h"

#include <stdlib.h>

static const char german_locale[] = "LANGUAGE= LC_ALL=de_DE.UTF-8";

static bool are_same(const char *a, const char *b) {
    return shell(formatted("cmp %s %s", a, b)).status == 0;
}

static const char *play(const char *variables, const char *options, const char *name) {
    return shell_output(formatted("%s gridtown %s --headless --frames 5 --size 400x300 --json "
                                  "--screenshot %s.png --save %s.run --stats %s.csv",
                                  variables, options, name, name, name));
}

START_TEST(the_language_changes_the_picture_and_nothing_else) {
    static const char *const scenes[] = {"ring", "pig", "ring --scene rpsls --sequence SRWL"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        ck_assert_str_eq(play("", scenes[i], "en"),
                         play("", formatted("%s --lang de", scenes[i]), "de"));
        ck_assert(are_same("en.run", "de.run") && are_same("en.csv", "de.csv"));
        ck_assert(!are_same("en.png", "de.png"));
    }
}
END_TEST

START_TEST(the_option_overrules_the_locale) {
    play("", "ring --lang de", "asked");
    play(german_locale, "ring", "de");
    play(german_locale, "ring --lang en", "en");
    ck_assert(are_same("asked.png", "de.png") && !are_same("en.png", "de.png"));
    assert_refused("gridtown --lang fr", 2, "de");
}
END_TEST

START_TEST(a_sweep_translates_only_its_plot) {
    const char *sweep = "gridtown sweep ring --frames 5 --seeds 2 --vary cars.dawdle=0,0.5 --json "
                        "--size 400x300";
    ck_assert_str_eq(shell_output(formatted("%s --plot en.png", sweep)),
                     shell_output(formatted("%s --plot de.png --lang de", sweep)));
    ck_assert(!are_same("en.png", "de.png"));
}
END_TEST

START_TEST(the_console_stays_english_and_knows_no_po_file) {
    ck_assert_str_eq(shell_output(formatted("%s gridtown dice pig --games 9", german_locale)),
                     shell_output("gridtown dice pig --games 9"));
    assert_refused("gridtown show de", 1, "neither a file nor a bundled name");
}
END_TEST

static const char *const commands[] = {"", "dice", "rpsls", "sweep", "distance", "list", "show"};

START_TEST(every_command_takes_the_option_anywhere) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *command = commands[i];
        ASSERT_CONTAINS(shell_output(formatted("gridtown %s --help", command)), "--lang en|de");
        assert_refused(formatted("gridtown %s --lang fr", command), 2, "--lang takes en|de");
        assert_refused(formatted("gridtown %s --lang de --lang en --qqq", command), 2, "unknown");
        assert_refused(formatted("%s gridtown %s --qqq", german_locale, command), 2, "unknown");
    }
    ck_assert_str_eq(shell_output("gridtown --lang de list"), shell_output("gridtown list"));
    assert_refused("gridtown list -- --lang de", 2, "one argument too many");
}
END_TEST

START_TEST(the_option_translates_errors_and_notices) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_refused(formatted("gridtown %s --qqq --lang de", commands[i]), 2, "nbekannt");
        assert_refused(formatted("gridtown --lang=de %s --qqq", commands[i]), 2, "nbekannt");
    }
    ck_assert_ptr_null(strstr(shell("gridtown list --lang de --qqq").err, "Try"));
    write_file("typo.town", "[cars]\ndawdel = 0\n");
    assert_refused("gridtown typo.town --headless --frames 1 --json --lang de", 1, "nbekannt");
    assert_refused("gridtown sweep ring --frames 1 --vary cars.dawdel=0,1 --lang de", 1,
                   "nbekannt");
    assert_refused("gridtown ring --headless --until-empty --json --lang de", 0, "niemand");
}
END_TEST

START_TEST(standard_output_stays_english) {
    static const char *const lines[] = {
        "dice craps --games 9 --exact",
        "dice pig --games 9 --stats -",
        "rpsls SRWL",
        "rpsls --tournament --bots all --matches 1 --throws 5 --enter 'wrong=echo x'",
        "rpsls --tournament --bots all --matches 1 --throws 5 --enter 'wrong=echo x' --json",
        "sweep ring --frames 5 --vary cars.dawdle=0,0.5 --stats a.csv",
        "ring --headless --frames 5 --size 200x200 --out folder",
        "show school",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert_str_eq(shell_output(formatted("gridtown %s --lang de", lines[i])),
                         shell_output(formatted("gridtown %s", lines[i])));
    }
}
END_TEST

TEST_SUITE("language", every_command_takes_the_option_anywhere,
           the_option_translates_errors_and_notices, standard_output_stays_english,
           the_language_changes_the_picture_and_nothing_else, the_option_overrules_the_locale,
           a_sweep_translates_only_its_plot, the_console_stays_english_and_knows_no_po_file)
