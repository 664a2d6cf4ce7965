#include "support/shell.h"

#include <signal.h>
#include <time.h>

static void write_gift(void) {
    write_file("gift.dice",
               "title \"Gift\"\nrules \"B pays {n}.\"\nparam n = 1\npay n from B to A\n");
}

START_TEST(rules_heading_lines_and_verdict_come_in_order) {
    write_gift();
    const char *start = "Gift\n  B pays 2.\n\nGame Gain of A Gain of B\n"
                        "10 20 -20\n20 40 -40\n25 50 -50\n\n";
    const char *out = shell_output("gridtown dice gift.dice --games 25 --every 10 --set n=5 "
                                   "--set n=2 | sed -E '/^  B/!{s/ +/ /g;s/^ //;}'");
    ck_assert_msg(strncmp(out, start, strlen(start)) == 0, "%s", out);
    ASSERT_CONTAINS(out, "A 25 (100.0%)");
    ASSERT_CONTAINS(out, "any gain from 2 to 2");
    ASSERT_CONTAINS(shell_output("gridtown dice sixtakes"), "approximate");
    ASSERT_CONTAINS(out, "\nVerdict: favors A.\n");
}
END_TEST

START_TEST(notes_go_to_standard_error_and_into_the_json) {
    write_file("first.dice", "roll r = d6\nif r == 6\nwin A\nelse\nwin B\nend\n");
    const char *note = "first.dice:3: no coin ever moves";
    ASSERT_CONTAINS(shell_output("gridtown dice first.dice 2>&1 >/dev/null"), note);
    ASSERT_CONTAINS(shell_output("gridtown dice first.dice 2>/dev/null"), "\nVerdict: favors B.\n");
    const char *json =
        shell_output("gridtown dice first.dice --games 99999 --exact --json 2>/dev/null");
    ASSERT_CONTAINS(json, "\"exact_win_a\": \"1/6\"");
    ASSERT_CONTAINS(json, note);
    ck_assert_str_eq(
        json, shell_output(
                  "gridtown dice first.dice --games 99999 --exact --json --threads 3 2>/dev/null"));
    ASSERT_CONTAINS(shell_output("gridtown dice --json"), "\"notes\": []");
    ASSERT_CONTAINS(shell_output("gridtown sweep efron --vary stake=0,1 --seeds 1 --frames 9 2>&1"),
                    "judged by who wins");
}
END_TEST

START_TEST(the_default_is_twenty_lines_of_pot_luck) {
    ASSERT_CONTAINS(shell_output("gridtown dice"), "Pot luck\n  A and B each pay 2 coins");
    ck_assert_str_eq(
        shell_output("gridtown dice | awk '/^[-0-9 ]+$/ && NF == 3 && "
                     "$1 == 50 * ++n && $2 + $3 == 0 { good++ } END { print n, good }'"),
        "20 20\n");
}
END_TEST

START_TEST(json_agrees_with_the_lines_and_follows_the_seed) {
    const char *json = shell_output("gridtown dice craps --seed 5 --json");
    ck_assert(json[0] == '{' && strcmp(strchr(json, '\n') - 1, "}\n") == 0);
    double gain = json_number(json, "gain_a");
    ck_assert(json_number(json, "games") == 1000 && json_number(json, "gain_b") == -gain);
    ck_assert_double_eq_tol(json_number(json, "mean"), gain / 1000, 1e-12);
    ck_assert_int_eq(json_value(json, "interval")[0], '[');
    ASSERT_CONTAINS(
        shell_output("gridtown dice craps --seed 5 --every 7 | tr -s ' '"),
        formatted(" 1000 %s %s\n", json_value(json, "gain_a"), json_value(json, "gain_b")));
    ck_assert_str_ne(shell_output("gridtown dice --seed 5"),
                     shell_output("gridtown dice --seed 6"));
}
END_TEST

START_TEST(the_verdict_is_undecided_until_it_can_be_told) {
    const char *json = shell_output("gridtown dice --games 3 --json");
    ck_assert_str_eq(json_value(json, "interval"), "null");
    ck_assert_str_eq(json_value(json, "verdict"), "undecided");
    ASSERT_CONTAINS(shell_output("gridtown dice --games 3"), "No interval yet");
    ASSERT_CONTAINS(shell_output("gridtown dice craps --margin 0.5"), "fair, to within 0.5 coins");
}
END_TEST

START_TEST(the_exact_answer_overrules_the_verdict) {
    const char *json = shell_output("gridtown dice craps --exact --games 10 --json");
    ck_assert_str_eq(json_value(json, "exact_mean"), "-7/495");
    ck_assert_str_eq(json_value(json, "exact_win_b"), "251/495");
    ck_assert_str_eq(json_value(json, "verdict"), "favors B");
    const char *out = shell_output("gridtown dice ruin --exact");
    ASSERT_CONTAINS(out, "A wins: 3/10");
    ASSERT_CONTAINS(out, "Verdict: fair, by the exact answer.");
    write_file("idle.dice", "roll r = d6\nwinner = r\n");
    ASSERT_CONTAINS(shell_output("gridtown dice idle.dice --exact 2>/dev/null"),
                    "Verdict: fair, but only because nobody ever gains anything.");

    write_file("double.dice", "x = 1\nr = 0\nwhile r < 2\nroll r = d6\nx = 2 * x\nend\n"
                              "pay x from B to A\n");
    ASSERT_CONTAINS(shell_output("gridtown dice double.dice --exact"), "about 2.500000000000\n");
    ck_assert_str_eq(
        json_value(shell_output("gridtown dice double.dice --exact --json"), "exact_mean"), "null");
}
END_TEST

START_TEST(until_decided_stops_at_a_verdict_or_at_the_limit) {
    const char *json = shell_output("gridtown dice craps --until-decided --json");
    ck_assert_str_eq(json_value(json, "verdict"), "favors B");
    ASSERT_CONTAINS(shell_output("gridtown dice craps --until-decided --threads 2 | tr -s ' '"),
                    formatted("\n %s %s ", json_value(json, "games"), json_value(json, "gain_a")));
    json = shell_output("gridtown dice craps --until-decided --games 250 --json");
    ck_assert(json_number(json, "games") == 250);
}
END_TEST

START_TEST(stats_have_a_row_for_each_line) {
    write_gift();
    ck_assert_str_eq(shell_output("gridtown dice gift.dice --games 5 --every 2 --stats - | "
                                  "cut -d, -f2-4"),
                     "games,gain_a,gain_b\n2,2,-2\n4,4,-4\n5,5,-5\n");
    shell_output("gridtown dice --json --csv-style de --stats s.csv");
    ASSERT_CONTAINS(read_file("s.csv", NULL), ";0,");
    ck_assert_str_eq(shell_output("grep -c ';' s.csv"), "21\n");
    shell_output("printf 'roll r = d1\\nshow low(r, 1), -r' >cells.dice");
    ASSERT_CONTAINS(shell_output("gridtown dice cells.dice --stats -"), ",\"shown_low(r, 1)\",");
    ASSERT_CONTAINS(shell_output("gridtown dice cells.dice --shown -"), "\n'-r,-1,-1,1000,");
    assert_refused("gridtown dice gift.dice --stats ./gift.dice", 2, "would overwrite the rules");
    assert_refused("gridtown dice --stats - --json", 2, "standard output");
    assert_refused("gridtown dice --stats a.svg --structogram a.svg", 2,
                   "would overwrite the file of");
    assert_refused("gridtown dice --stats no/s.csv", 1, "no/s.csv");
}
END_TEST

START_TEST(the_structogram_keeps_text_as_text) {
    write_file("t.dice", "title \"<b> & Würfel\"\nroll r = d6\nif r < 3\nstop\nend\n");
    shell_output("gridtown dice t.dice --structogram t.svg");
    const char *svg = read_file("t.svg", NULL);
    ASSERT_CONTAINS(svg, ">&lt;b&gt; &amp; Würfel</text>");
    ASSERT_CONTAINS(svg, ">r &lt; 3</text>");
    ck_assert_str_eq(shell_output("gridtown dice t.dice --structogram -"), svg);
    assert_refused("gridtown dice --structogram t.png", 2, ".svg");
    shell_output(
        "gridtown dice --structogram - | cmp - \"$GRIDTOWN_SOURCE/docs/players/potluck.svg\"");
}
END_TEST

START_TEST(a_file_plays_alike_however_it_was_saved) {
    static const char *const savings[] = {
        "sed 's/$/\\r/'",
        "{ printf '\\357\\273\\277'; cat; }",
        "iconv -f UTF-8 -t UTF-16",
        "sed 's/-/–/; s/\"/„/; s/\"/“/' | iconv -f UTF-8 -t WINDOWS-1252",
        "sed 's/-/−/; s/\"/»/; s/\"/«/'",
        "sed 's/-/—/; s/ = /\xc2\xa0=\t/; s/$/ \t/; G'",
        "sed 's/roll/Roll/; s/2d6/2W6/; s/pay/PAY/; s/from/From/; s/high/High/'",
        "head -c -1",
    };
    write_file("clean.dice", "title \"Würfel\"\nparam größe = 4\nroll wurf = 2d6\n"
                             "pay high(wurf, 1) - größe from B to A\n");
    const char *clean = shell_output("gridtown dice clean.dice --exact --set größe=5");
    ASSERT_CONTAINS(clean, "A's mean gain: -19/36"); /* the higher die has a mean of 161/36 */
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        ck_assert_str_eq(shell_output(formatted("cat clean.dice | %s > 'Glück 1.dice'; gridtown "
                                                "dice 'Glück 1.dice' --exact --set größe=5",
                                                savings[i])),
                         clean);
    }
}
END_TEST

START_TEST(a_full_disk_leaves_the_old_files) {
    write_file("s.csv", "old");
    write_file("s.svg", "old");
    assert_refused("ulimit -f 1; gridtown dice --json --stats s.csv", 1,
                   "s.csv: cannot be written");
    assert_refused("ulimit -f 1; gridtown dice --structogram s.svg", 1, "s.svg: cannot be written");
    assert_refused("gridtown dice --json > /dev/full", 1, "cannot be written");
    ck_assert_str_eq(shell_output("cat s.csv s.svg"), "oldold");
}
END_TEST

START_TEST(mistakes_have_their_exit_status) {
    write_file("bad.dice", "pay 1 from A to pot\nwin C\n");
    write_file("left.dice", "pay 1 from A to pot\n");
    assert_refused("gridtown dice bad.dice", 1,
                   "bad.dice:2: column 5: 'C' would be one more player; write 'players 3'");
    assert_refused("gridtown dice left.dice", 1, "left.dice:1: column 1: the game ends with 1");
    ck_assert_str_eq(shell("gridtown dice left.dice --json").out, "");
    assert_refused("gridtown dice crabs", 1, "did you mean 'craps'?");
    assert_refused("gridtown dice missing.dice", 1, "missing.dice: cannot be opened");
    assert_refused("gridtown dice --set limt=9", 1, "did you mean 'limit'?");
    assert_refused("gridtown dice --games 0", 2, "--games takes a whole number");
    assert_refused("gridtown dice --every -1", 2, "--every takes a whole number");
    assert_refused("gridtown dice --margin -1", 2, "--margin takes a number");
    assert_refused("gridtown dice craps potluck", 2, "one argument too many");
}
END_TEST

START_TEST(a_closed_pipe_ends_an_endless_match) {
    Outcome outcome = shell(
        "(gridtown dice --games 1000000000000 --every 1; echo \"status $?\" >&2) | head -n 1");
    ASSERT_CONTAINS(outcome.err, "standard output: cannot be written");
    ASSERT_CONTAINS(outcome.err, "status 1\n");
}
END_TEST

START_TEST(ctrl_c_gives_the_result_so_far) {
    write_file("out", "");
    pid_t process = shell_start("exec gridtown dice --games 1000000000000 > out");
    while (!strstr(read_file("out", NULL), "Gain of A")) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    ck_assert_int_eq(kill(process, SIGINT), 0);
    ck_assert_int_eq(shell_finish(process).status, 130);
    ASSERT_CONTAINS(read_file("out", NULL), "\nVerdict: ");
}
END_TEST

START_TEST(cents_are_exact_and_the_fair_price_is_a_fraction) {
    write_file("cents.dice", "param fee = 0,10\npay fee from A to B\n");
    ASSERT_CONTAINS(shell_output("gridtown dice cents.dice --games 3"), " -0.30         0.30\n");
    ASSERT_CONTAINS(shell_output("gridtown dice cents.dice --games 3 --stats - --csv-style de"),
                    "\n1;3;-0,3;0,3;");
    ASSERT_CONTAINS(
        shell_output("gridtown sweep cents.dice --vary fee=1,0.25 --frames 3 --seeds 1 --stats -"),
        ",-0.75,0.75,");
    /* The wheel pays (2 + 2 + 1) / 8 on average. */
    const char *json = shell_output("gridtown dice wheel --exact --fair price --json");
    ck_assert_str_eq(json_value(json, "exact_mean"), "-7/40");
    ck_assert_str_eq(json_value(json, "fair_value"), "5/8");
    /* 1 - (5/6)^3 is below a half, and 1 - (5/6)^4 above. */
    ASSERT_CONTAINS(
        shell_output("gridtown dice demere --fair throws --json"),
        "\"fair_value\": null, \"computed_fair_value\": null, \"fair_between\": [3, 4]");
}
END_TEST

START_TEST(each_of_three_players_has_an_answer) {
    const char *json = shell_output("gridtown dice firstsix --exact --json");
    const char *wins[] = {"36/91", "30/91", "25/91"};
    const double means[] = {17.0 / 91, -1.0 / 91, -16.0 / 91};
    double gains = 0;
    for (int i = 0; i < 3; i++) {
        const char *player = strstr(json, formatted("{\"name\": \"%c\"", 'A' + i));
        ck_assert_str_eq(json_value(player, "exact_win"), wins[i]);
        ck_assert_double_eq_tol(json_number(player, "computed_mean"), means[i], 1e-12);
        gains += json_number(player, "gain");
    }
    ck_assert_double_eq(gains, 0);
    const char *out = shell_output("gridtown dice firstsix --until-decided");
    ASSERT_CONTAINS(out, "Gain of C\n");
    ASSERT_CONTAINS(out, "\nC's mean gain was -");
    ck_assert(strstr(out, "Verdict: favors A.") || strstr(out, "Verdict: unfair to C."));
}
END_TEST

START_TEST(a_file_that_only_shows_gives_its_table_at_once) {
    write_file("two.dice", "roll total = 2d6\nshow total\n");
    const char *out = shell_output("gridtown dice two.dice 2>&1 | tr -s ' '");
    ASSERT_CONTAINS(out, "Exactly: mean 7, standard deviation 2.415.");
    ASSERT_CONTAINS(out, "% 8.33% 16.67% 91.67% 1/12 ############\n 11 ");
    ck_assert(!strstr(out, "Verdict") && !strstr(out, "Gain") && !strstr(out, "note"));
    ASSERT_CONTAINS(shell_output("gridtown dice two.dice --exact --json"),
                    "\"players\": [], \"shown\": {\"total\": {\"2\": \"1/36\", \"3\": \"1/18\",");
    ASSERT_CONTAINS(shell_output("gridtown dice two.dice --shown - | cut -d, -f1,2,7,10,13"),
                    "\ntotal,4,1/12,11/12,1/6\n");
    const char *json = shell_output("gridtown dice heroes --json");
    ASSERT_CONTAINS(json, "\"18\": \"7/432\"");
    ASSERT_CONTAINS(json, "\"exact_mean\": \"15869/1296\"");
    ASSERT_CONTAINS(json, "\"exact_mean\": \"39/5\"");
}
END_TEST

START_TEST(a_wide_table_joins_its_values_and_loses_no_game) {
    write_file("wide.dice", "roll r = d5000\nx = r - 2500\nshow x\n");
    ASSERT_CONTAINS(shell_output("gridtown dice wide.dice --games 100 | tr -s ' '"), "\n -100…-1 ");
    ck_assert_str_eq(shell_output("gridtown dice wide.dice --games 9000 --shown - | "
                                  "awk -F, 'NR > 1 { n += $4; p += $6 } END { print n, p }'"),
                     "9000 1\n");
}
END_TEST

TEST_SUITE("dice command", cents_are_exact_and_the_fair_price_is_a_fraction,
           each_of_three_players_has_an_answer, a_file_that_only_shows_gives_its_table_at_once,
           a_wide_table_joins_its_values_and_loses_no_game,
           rules_heading_lines_and_verdict_come_in_order,
           notes_go_to_standard_error_and_into_the_json, the_default_is_twenty_lines_of_pot_luck,
           json_agrees_with_the_lines_and_follows_the_seed,
           the_verdict_is_undecided_until_it_can_be_told, the_exact_answer_overrules_the_verdict,
           until_decided_stops_at_a_verdict_or_at_the_limit, stats_have_a_row_for_each_line,
           the_structogram_keeps_text_as_text, a_file_plays_alike_however_it_was_saved,
           a_full_disk_leaves_the_old_files, mistakes_have_their_exit_status,
           a_closed_pipe_ends_an_endless_match, ctrl_c_gives_the_result_so_far)
