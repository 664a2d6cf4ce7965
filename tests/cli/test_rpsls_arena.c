#include "support/shell.h"

#define TOURNAMENT "gridtown rpsls --tournament --throws 20 --matches 2 "

/* Every process that a command leaves behind holds the pipe open, and `cat` waits for it. */
#define WITH_ALL_IT_STARTED(command) "{ " command "; } 3>&1 | timeout 3 cat"

START_TEST(a_bot_throws_before_it_reads) {
    ck_assert_str_eq(shell_output("gridtown rpsls --bot sheldon"), "W\n");
    ck_assert_str_eq(shell_output("printf 'R\\r\\n L \\n\\n \\nP' | gridtown rpsls --bot copycat") +
                         2,
                     "R\nL\nP\n");
    ck_assert_str_eq(shell_output("mkfifo back; gridtown rpsls --bot sheldon --classic <back | "
                                  "{ exec 3>back; read -r a; echo P >&3; read -r b; echo $a$b; }"),
                     "RR\n");
    const char *line = "yes R | head -30 | gridtown rpsls --bot random --seed %d";
    ck_assert_str_eq(shell_output(formatted(line, 1)), shell_output(formatted(line, 1)));
    ck_assert_str_ne(shell_output(formatted(line, 1)), shell_output(formatted(line, 2)));
    ASSERT_CONTAINS(shell_output("gridtown rpsls --list"), "sheldon    Always Spock");
}
END_TEST

START_TEST(bad_input_and_usage_are_refused) {
    assert_refused("printf 'R\\nW\\n' | gridtown rpsls --bot random --classic", 1,
                   "standard input:2: 'W' is no hand; a line holds one of R, P or S");
    assert_refused("echo r | gridtown rpsls --bot random", 1, "L or W, as a capital");
    assert_refused(TOURNAMENT "--enter 'a\"=true'", 2, "NAME=COMMAND");
    assert_refused(TOURNAMENT "--enter 'äääääääääääääääääääää=true'", 2, "up to 20");
    assert_refused("gridtown rpsls --bot random </dev/zero", 1, "...' is no hand");
    assert_refused("gridtown rpsls --bot shelden", 1, "did you mean 'sheldon'");
    assert_refused("gridtown rpsls --bot random --tournament", 2, "needs either");
    assert_refused("gridtown rpsls --bot random --throws 5", 2, "need --tournament");
    assert_refused(TOURNAMENT "--bots random", 1, "needs 2 to 64 players");
    assert_refused(TOURNAMENT "--bots random,random", 1, "entered twice");
    assert_refused(TOURNAMENT "--enter 'a b=true'", 2, "NAME=COMMAND");
    assert_refused(TOURNAMENT "--timeout 0", 2, "more than 0");
}
END_TEST

START_TEST(a_program_is_ranked_like_a_bot) {
    write_file("paper.sh", "echo $GRIDTOWN_SYMBOLS >symbols\n"
                           "echo P; while read -r hand; do echo $hand >seen; echo P; done\n");
    ck_assert_str_eq(shell_output(TOURNAMENT "--bots sheldon --enter 'paper=sh paper.sh'"),
                     "Symbols: 5. Throws in a match: 20. Matches for each pair: 2. Seed: 1.\n\n"
                     "Rounds won minus rounds lost in a match, on average:\n"
                     " 1 paper    +20 ± 0\n"
                     " 2 sheldon  -20 ± 0\n\n"
                     "Row against column:\n"
                     "              1    2\n"
                     " 1 paper      .  +20\n"
                     " 2 sheldon  -20    .\n\n"
                     "Error margins (±, 95%):\n"
                     "              1    2\n"
                     " 1 paper      .    0\n"
                     " 2 sheldon    0    .\n");
    ck_assert_str_eq(shell_output("cat symbols seen"), "SPRLW\nW\n");
    ck_assert_str_eq(shell_output(TOURNAMENT "--quiet --bots sheldon --enter 'Jörg=sh paper.sh'"),
                     " 1 Jörg     +20 ± 0\n"
                     " 2 sheldon  -20 ± 0\n");
    ASSERT_CONTAINS(
        shell_output(TOURNAMENT "--classic --json --bots none --enter 'paper=sh paper.sh' "
                                "--enter 'rock=gridtown rpsls --bot sheldon --classic'"),
        "\"players\": [{\"name\": \"paper\", \"mean\": 20.000, \"margin\": 0.000, \"forfeit\": "
        "null, "
        "\"against\": {\"rock\": {\"mean\": 20.000, \"margin\": 0.000}}}, {\"name\": \"rock\"");
}
END_TEST

START_TEST(a_faulty_program_forfeits_and_leaves_nothing_behind) {
    static const char *const cases[][2] = {
        {"sleep 20 & sleep 20", "round 1 against sheldon: no line came within 0.5 s"},
        {"echo R; read -r a; exit 3", "round 2 against sheldon: it ended"},
        {"./missing", "it ended"},
        {"sleep 20 & echo rock", "'rock' is no hand"},
        {"cat /dev/zero", "...' is no hand"},
    };
    const char *alone = shell_output(TOURNAMENT "--quiet --bots sheldon,cycler");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *out = shell_output(
            formatted(WITH_ALL_IT_STARTED(
                          TOURNAMENT "--quiet --bots sheldon,cycler --timeout 0.5 --enter 'x=%s'"),
                      cases[i][0]));
        ASSERT_CONTAINS(out, formatted("%sx forfeits in round", alone));
        ASSERT_CONTAINS(out, cases[i][1]);
    }
    ASSERT_CONTAINS(
        shell_output(
            "gridtown rpsls --tournament --throws 1000000 --bots sheldon --enter 'x=yes R'"),
        "it does not read its input");
    ASSERT_CONTAINS(shell_output(TOURNAMENT "--json --bots sheldon --enter 'x=echo \\\"'"),
                    "'\\\"' is no hand");
}
END_TEST

START_TEST(an_interrupt_ends_the_programs_too) {
    ck_assert_str_eq(
        shell_output(WITH_ALL_IT_STARTED(
            TOURNAMENT "--bots sheldon --enter 'x=kill -INT $PPID; sleep 20'; echo $?")),
        "130\n");
}
END_TEST

TEST_SUITE("rpsls arena", a_bot_throws_before_it_reads, bad_input_and_usage_are_refused,
           a_program_is_ranked_like_a_bot, a_faulty_program_forfeits_and_leaves_nothing_behind,
           an_interrupt_ends_the_programs_too)
