#include "support/shell.h"

#define TOURNAMENT "gridtown rpsls --tournament --throws 20 --matches 2 --quiet "

/* The hands that it throws against these. */
static const char *play(const char *script, const char *theirs) {
    write_file("a.script", script);
    return shell_output(
        formatted("echo %s | fold -w1 | gridtown rpsls --bot a.script | tr -d '\\n'", theirs));
}

START_TEST(the_words_mean_what_the_manual_says) {
    ck_assert_str_eq(
        play("throw rock\nthrow paper\nthrow scissors\nthrow lizard\nthrow spock\n", "RRRRR"),
        "RPSLWR");
    ck_assert_str_eq(play("throw round\n", "RRRR"), "RPSLW");
    ck_assert_str_eq(play("throw beats(theirs(1))\n", "RPSLW"), "RPSRRP");
    ck_assert_str_eq(play("throw max(theirs(2), 1)\n", "WLSP"), "RRWLS");
    ck_assert_str_eq(play("throw mine(1) + mine(9) + mine(0) + 1\n", "WWWW"), "RPSLW");
}
END_TEST

START_TEST(a_mistake_names_its_line_and_forfeits) {
    static const char *const cases[][2] = {
        {"throw rock\nthrow 6\n",
         "in round 2 against sheldon: bad.script:2: column 1: 6 is no hand"},
        {"n = 0\nwhile n < 1\nend\nthrow rock\n", "in round 1 against sheldon: bad.script:2:"},
        {"\n\nthrow rok +\n", "in round 1 against sheldon: bad.script:3:"},
        {"throw beats(7)\n", "bad.script:1: column 7: 7 is no hand"}};
    write_file("good.script", "throw paper\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("bad.script", cases[i][0]);
        const char *table =
            shell_output(TOURNAMENT "--bots sheldon,bad.script --enter me=good.script");
        ASSERT_CONTAINS(table, " 1 me       +20 ± 0\n");
        ASSERT_CONTAINS(table, cases[i][1]);
        assert_refused("yes R | gridtown rpsls --bot bad.script", 1, strstr(cases[i][1], "bad."));
        assert_refused("gridtown bad.script --headless --frames 5 --json", 1,
                       strstr(cases[i][1], "bad."));
    }
    write_file("bad.script", "throw spock\n");
    assert_refused("gridtown rpsls --bot bad.script --classic", 1, "5 is no hand");
    write_file("bad.script", "throw theirs(1025) + 1\n");
    assert_refused("yes R | gridtown rpsls --bot bad.script", 1, "only the last 1024 rounds");
    assert_refused(TOURNAMENT "--enter me=missing.script", 1, "no such file");
}
END_TEST

START_TEST(a_program_may_end_in_script_too) {
    write_file("p.script", "#!/bin/sh\necho P; while read -r hand; do echo P; done\n");
    ASSERT_CONTAINS(
        shell_output("chmod +x p.script; " TOURNAMENT "--bots sheldon --enter a=./p.script"),
        "+20");
    ASSERT_CONTAINS(shell_output(TOURNAMENT "--bots sheldon --enter 'a=sh p.script'"), "+20");
}
END_TEST

START_TEST(a_recording_holds_both_scripts) {
    write_file("a.script", "throw paper\n");
    write_file("b.script", "roll hand = d2\nthrow 4 * hand - 3\n"); /* rock or Spock */
    const char *json = shell_output("gridtown --scene rpsls --set a=a.script --set b=b.script "
                                    "--sequence RP --headless --frames 50 --json --save a.run");
    ck_assert_double_eq(json_number(json, "wins_a"), 49);
    ck_assert_double_eq(json_number(json, "wins_b"), 1);
    ck_assert_str_eq(json, shell_output("rm *.script; gridtown a.run --headless --json"));
}
END_TEST

START_TEST(the_sleuth_sees_through_bots_with_a_rule) {
    const char *json =
        shell_output("gridtown sleuth --set b=cycler --headless --frames 100 --json");
    ck_assert_double_ge(json_number(json, "wins_a"), 85);
    ASSERT_CONTAINS(shell_output("gridtown rpsls --tournament --quiet --matches 1 --classic "
                                 "--bots sleuth,sheldon,cycler,copycat"),
                    " 1 sleuth");
}
END_TEST

TEST_SUITE("bot scripts", the_words_mean_what_the_manual_says,
           a_mistake_names_its_line_and_forfeits, a_program_may_end_in_script_too,
           a_recording_holds_both_scripts, the_sleuth_sees_through_bots_with_a_rule)
