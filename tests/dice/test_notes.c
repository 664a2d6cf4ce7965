/* Games as pupils write them. The expected chances follow from counting faces. */
#include "base/buffer.h"
#include "dice/exact.h"
#include "dice/games.h"

#define D6 "roll r = d6\n"
#define BET "\npay 5 from B to A\nelse\npay 1 from A to B\nend"
#define WINNER "\nwin A\nelse\nwin B\nend"

/* Each note on a line of its own. It destroys the match. */
static const char *notes_of(DiceMatch *match) {
    Notes notes = {0};
    dice_match_add_notes(match, &notes);
    dice_match_destroy(match);
    return notes_text(&notes, NULL);
}

static const char *notes_on(const char *text, const char *setting) {
    return notes_of(start_match(text, setting, 1, 0, 0));
}

/* Each game gets its note and no other. */
static void assert_noted(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *notes = notes_on(cases[i][0], NULL);
        ck_assert_msg(strstr(notes, cases[i][1]) && !strchr(notes, '\n')[1], "%s\ngave\n%s",
                      cases[i][0], notes);
    }
}

static void assert_judged_by_wins(const char *text, const char *setting, const char *win_a,
                                  const char *win_b, const char *mean) {
    Error error;
    DiceExact exact;
    DiceMatch *match = start_match(text, setting, 1, 100000, 0);
    ASSERT_OK(dice_exact_solve(match->rules, (DiceBudget){.steps = QUICK_STEPS}, &exact, &error));
    ck_assert_pstr_eq(exact.wins[DICE_A].fraction, win_a);
    ck_assert_pstr_eq(exact.wins[DICE_B].fraction, win_b);
    ck_assert_pstr_eq(exact.means[DICE_A].fraction, mean);
    play_games(match, 100);
    play_fast(match, 100000, 2);
    ck_assert_int_eq(match->tally.gain, match->tally.wins[DICE_A] - match->tally.wins[DICE_B]);
    ck_assert_double_eq_tol(dice_tally_mean(&match->tally), exact.means[DICE_A].value, 0.01);
    DiceVerdict verdict = dice_match_verdict(match, DICE_DEFAULT_MARGIN);
    ck_assert(verdict.low < exact.means[DICE_A].value && exact.means[DICE_A].value < verdict.high);
    dice_exact_free(&exact);
    ASSERT_CONTAINS(notes_of(match), "no coin ever moves, so the game is judged by who wins");
}

START_TEST(a_game_without_stakes_is_judged_by_who_wins) {
    assert_judged_by_wins(D6 "if r > 2" WINNER, NULL, "2/3", "1/3", "1/3");
    assert_judged_by_wins(D6 "if r == 6\nwin A\nend", NULL, "1/6", "0", "1/6");
    assert_judged_by_wins(D6 "roll s = d6\nif r > s\nwin A\nelif r < s\nwin B\nend", NULL, "5/12",
                          "5/12", "0");
    assert_judged_by_wins("p = A\nwhile 1\n" D6 "if r == 6\nwin p\nend\np = other(p)\nend", NULL,
                          "6/11", "5/11", "1/11");
    assert_judged_by_wins(bundled("efron"), "stake=0", "2/3", "1/3", "1/3");
    assert_judged_by_wins(bundled("craps"), "stake=0", "244/495", "251/495", "-7/495");
    assert_judged_by_wins(bundled("huygens"), "stake=0", "30/61", "31/61", "-1/61");
    ASSERT_CONTAINS(notes_on(D6 "if r == 6\nwin A\nend", NULL), "t.dice:3: B can never win");
    ck_assert_ptr_null(strstr(notes_on(D6 "if r > 0" WINNER, NULL), "can never win"));
}
END_TEST

START_TEST(so_is_one_that_is_too_large_to_analyze) {
    Error error;
    Buffer text = {0};
    buffer_print(&text, "x = 0\nwhile x < 50\n");
    for (int i = 0; i < 2000; i++) {
        buffer_print(&text, D6 "x = x + r");
        for (int j = 0; j < 20; j++) {
            buffer_print(&text, "+r-r");
        }
        buffer_print(&text, "\n");
    }
    buffer_print(&text, "end\nif x %% 6 == 0" WINNER);
    ASSERT_CONTAINS(notes_on(kept(buffer_take(&text, &error)), NULL), "judged by who wins");
}
END_TEST

START_TEST(payments_that_move_nothing_are_no_stakes) {
    static const char *const payments[] = {
        "pay 0 from A to pot", "pay 1 from A to A", "pay r - r from A to B",
        "if r == 7\npay 1 from A to B\nend", "if r * r == 5\npay 1 from A to B\nend"};
    for (size_t i = 0; i < COUNT_OF(payments); i++) {
        assert_judged_by_wins(formatted(D6 "%s\nif r == 6" WINNER, payments[i]), NULL, "1/6", "5/6",
                              "-2/3");
    }
    assert_judged_by_wins(D6 "if r == 6\nwin A\npay 5 from B to A\nend\nwin B", NULL, "1/6", "5/6",
                          "-2/3");
    /* However rare a payment is, it counts. */
    DiceMatch *match =
        start_match("roll r = 40d6\nif r == 240\npay 1 from B to A\nend\nwin A", NULL, 1, 0, 0);
    ck_assert(!match->rules->no_stakes);
    dice_match_destroy(match);
}
END_TEST

START_TEST(an_old_recording_counts_only_coins_and_says_so) {
    Error error;
    DiceMatchSetup setup = {.source = {.file = "t.dice",
                                       .text = D6 "if r > 2" WINNER,
                                       .rules_version = RULES_OF_1_0_0}};
    DiceMatch *match = dice_match_create(&setup, &error);
    ASSERT_OK(match);
    play_games(match, 200);
    ck_assert_int_eq(match->tally.wins[DICE_POT], 200);
    const char *notes = notes_of(match);
    ASSERT_CONTAINS(notes, "t.dice:3: no coin ever moves, and this recording counts only coins");
    ck_assert_str_eq(strchr(notes, '\n'), "\n");
}
END_TEST

START_TEST(a_game_with_nothing_to_judge_says_so) {
    static const char *const cases[][2] = {
        {D6 "if r == 6\nwinner = A\nend", ":4: every game ends with no gain"},
        {D6 "pay r from A to B\npay r from B to A", "every game ends with no gain"},
        {D6 "if r == 6\nwin A\nelse\npay 1 from A to B\nend", ":3: the pot is empty here"},
        {"p = A\nwhile 1\n" D6 "if r == 6\nwin p\nend\npay 1 from p to other(p)\np = other(p)\n"
         "roll s = d2\npay s from A to B\nend",
         ":5: the pot is empty here"},
    };
    assert_noted(cases, COUNT_OF(cases));
    ASSERT_CONTAINS(notes_on(bundled("chuckaluck"), "stake=0"), "every game ends with no gain");
    ASSERT_CONTAINS(notes_on("param s = 1\npay s from A to pot\nwhile pot > 0\nwin A\nend", "s=0"),
                    ":3: this condition is never true");

    /* This one has too many states to list, and no square ends in 7. */
    DiceMatch *match = start_match(
        "roll r = d1000000000\nif r * r % 10 == 7\npay 1 from B to A\nend", NULL, 1, 0, 0);
    play_games(match, 100);
    ASSERT_CONTAINS(notes_of(match), "every game so far has ended with no gain");
}
END_TEST

START_TEST(dropped_remainders) {
    static const char *const cases[][2] = {
        {D6 "if r > 4\npay 3 from B to A\nelse\npay 3/5 from A to B\nend",
         "t.dice:5: 3 / 5 is rounded down to 0, because these numbers are whole; write a decimal, "
         "as in 0.60 for 3 / 5"},
        {D6 "pay r / 2 - 1 from B to A", ":2: 1 / 2 is rounded down to 0"},
        {D6 "half = r / 2\nprize = half * 4\npay prize from B to A", ":2: 1 / 2"},
        {"param s = 7/2\n" D6 "pay r - s from B to A", ":1: 7 / 2 is rounded down to 3"},
        {"param s = 7/2\nparam t = s + 1\n" D6 "pay r - t from B to A", ":1: 7 / 2"},
        {"param s = 5\n" D6 "pay r - s / 2 from B to A", ":3: 5 / 2"},
        {D6 "if r % 2 == 1\npay r / 2 from B to A\nend", ":3: 1 / 2"},
        {"roll r = 100d6\npay r / 100 from B to A", "/ 100 is rounded down to 3"},
        {"roll r = 100d6\npay 1 from A to B\nif r == 600\npay 7 / 2 from B to A\nend", ":4: 7 / 2"},
        {"pay 3 from A to pot\npay pot / 2 from B to A\nwin B", ":2: 3 / 2"},
        {"die x = 1/2, 2\nroll r = x\npay r from B to A", ":1: a face is rounded down"},
        {"roll r = 2d6\nif r / 2 > 3" BET, "before it is compared"},
        {"roll r = 3d6\nmean = r / 3\nif mean <= 3" BET, ":2: 4 / 3 is rounded down to 1 before"},
    };
    assert_noted(cases, COUNT_OF(cases));
    ck_assert_str_eq(notes_on("param s = 7/2\n" D6 "pay r - s from B to A", "s=4"), "");
}
END_TEST

START_TEST(slips_in_expressions) {
    static const char *const cases[][2] = {
        {"roll r = 13d10\npay count(r, r >= 5) + 1 from B to A", ":2: 'count' takes one face"},
        {"roll r = 3d6\npay count(r, 5 or 6) from B to A", ":2: 'count' takes one face"},
        {"roll r = 3d6\ngood = r > 4\npay count(r, good) from B to A", ":3: 'count' takes one"},
        {D6 "if r == 5 or 6" BET, ":2: one side of 'or' is a value by itself"},
        {D6 "if r == (5 or 6)" BET, ":2: one side of 'or'"},
        {D6 "roll s = d6\nif r and s == 6" BET, ":3: one side of 'and'"},
        {D6 "if r == 7" BET, ":2: no die in 'r' can show 7; its faces go from 1 to 6"},
        {D6 "if r in (0, 1)" BET, "can show 0"},
        {D6 "if r in (1-3)" BET, "can show -2"},
        {D6 "if r == 6 or 8 == r" BET, "can show 8"},
        {"roll r = 3d4\nif count(r, 6) > 0" BET, "can show 6; its faces go from 1 to 4"},
        {"roll r = 2d6\nif sum(r) == 13" BET, "cannot be 13; it goes from 2 to 12"},
        {"roll r = 3d6\nif r == 1" BET,
         "'r' stands for the sum of its dice; write count(r, 1) > 0"},
        {"roll r = 4d6\nif r == 6" BET, ":2: 'r' stands for the sum of its dice"},
        {D6 "roll s = d6\nroll t = d6\nif r != s != t" BET, ":4: x != y != z does not compare"},
        {"roll r = 1 + 2d6\nif r > 7" BET, ":1: all that stands before the die"},
        {"pay 1 from A and B to pot\n" D6 "if r > 3" WINNER, ":1: a condition, or 'A and B'"},
    };
    assert_noted(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(slips_in_statements) {
    static const char *const cases[][2] = {
        {D6 "if r > 6" BET, ":2: this condition is never true"},
        {D6 "if r == 5 and r == 6" BET, ":2: this condition is never true"},
        {D6 "if 5 < r < 3" BET, ":2: this condition is never true"},
        {"roll r = 3d6\nif most(r) == 6" BET, ":2: this condition is never true"},
        {"die x = 2, 4, 6\nroll r = x\nif r == 3" BET, ":3: this condition is never true"},
        {D6 "if r > 3\npay 1 from B to A\nelif r == 6" BET, ":4: this condition is never true"},
        {D6 "if r >= 1" BET, ":2: this condition is always true"},
        {D6 "if r != 5 or r != 6\npay 1 from B to A\nend", ":2: this condition is always true"},
        {D6 "pay r from A to A\npay 1 from A to B", ":2: 'from' and 'to' are the same"},
        {D6 "if r == 6\npay 5 from B to A\nelse\npay -1 from A to B\nend",
         ":5: this amount is negative"},
        {"pay 1 from A to pot\nwin B\npay 1 from A to B",
         ":3: this is never played, because line 2"},
        {"pay 1 from A to pot\n" D6 "if r > 3" WINNER "\npay 1 from A to B",
         ":8: this is never played"},
        {D6 D6 "if r == 6" BET, ":1: nothing uses this throw of 'r'"},
        {D6 "roll s = d6\nif r + r > 7" BET, ":2: nothing uses this throw of 's'"},
        {"total = 1\n" D6 "totl = total + r\npay total from B to A",
         ":3: nothing uses 'totl'; did you mean 'total'?"},
        {"param stake = 1\n" D6 "if r == 6" BET, ":1: the game never uses the param 'stake'"},
        {"die red = 1, 6\n" D6 "if r == 6" BET, ":1: this die is never thrown"},
        {"die cube = 6\nroll r = cube\npay r from B to A", ":1: this die has one face"},
    };
    assert_noted(cases, COUNT_OF(cases));
    ASSERT_CONTAINS(notes_on("roll a = d6\nroll b = d6\nif A > B" WINNER, NULL),
                    ":3: this condition is never true");
}
END_TEST

START_TEST(a_setting_without_effect_names_its_option) {
    const char *text = "rules \"For {n}.\"\nparam on = 0\nparam n = 1\npay 3 from A to B\nif on\n"
                       "pay n from B to A\nend";
    ck_assert_str_eq(notes_on(text, NULL), "");
    ck_assert_str_eq(notes_on(text, "on=1"), "");
    ASSERT_CONTAINS(notes_on(text, "n=2"), "t.dice:3: --set n has no effect");
    Error error;
    DiceMatchSetup setup = {.source = {"t.dice", text, (const char *[]){"n=2"}, 1, RULES_TODAY, 1}};
    ASSERT_CONTAINS(notes_of(dice_match_create(&setup, &error)), "--vary n has no effect");
}
END_TEST

START_TEST(sound_games_get_no_note) {
    static const char *const games[] = {
        D6 "if 1 < r < 6" BET,
        D6 "if r == 5 or r == 6" BET,
        D6 "pay r - 4 from B to A",
        D6 "if r == 6\npay 5 from B to A\nelse\npay -1 from B to A\nend",
        D6 "if r > 3\npay 1 from B to A\nelif r <= 3\npay 2 from A to B\nend",
        "pay 1 from A to pot\n" D6 "if r > 3\nwin A\nstop\nend\nif r <= 3\nwin B\nend",
        D6 "if r == 6\npay 5 from B to A\nwin A\nelse\npay 1 from A to B\nwin B\nend",
        "pay 2 from A to B\n" D6 "pay r from B to A\nif r > 2" WINNER,
        "roll r = 2d6\nif r == 7" BET,
        "roll r = 2d6\nif sum(r) == 6" BET,
        "roll r = 2d6\nif r == 6 or r == 8" BET,
        "roll r = 1 + 2 of d6\nif r > 7" BET,
        "roll r = (1 + 2) d6\nif r > 7" BET,
        "r = 0\nthrows = 0\nwhile r != 6\n" D6 "throws = throws + 1\npay 1 from A to B\nend",
        "r = 0\nwhile r == 0 or r == 6\n" D6 "pay r from B to A\nend",
        D6 "s = 2 * r\nif r == 6" BET,
        D6 "six = r == 6\nodd = r % 2\nif six or odd" BET,
        "param n = 1\nroll r = n of d6\nif r > 6" BET,
        "param joker = 0\n" D6 "if r == 6 or r == joker" BET,
        "param bonus = 1\n" D6 "if bonus and r == 6" BET,
        "param n = 2\ni = 0\nt = 0\nwhile i < n\n" D6 "t = t + r\ni = i + 1\nend\nif t > 20" BET,
        "param n = 6\ndie x = 1, n\nroll r = x\nif r > 6" BET,
        "param n = 1\nparam m = 2 * n\n" D6 "pay r - m from B to A",
        D6 "pay 6 * r / 3 from B to A",
        D6 "pay 60 / r from B to A",
        D6 "pay r * (r + 1) / 2 from B to A",
        D6 "if r % 2 == 0\npay r / 2 from B to A\nend",
        D6 "pay (r - r % 2) / 2 from B to A",
        D6 "pay r / 2 from B to A\npay r % 2 from A to B",
        D6 "pay r / 2 from B to A\nif r % 2 == 1\npay 1 from B to A\nend",
        D6 "half = r / 2\npay half from B to A\npay r - half from A to B",
        D6 "pay r from A to pot\npay pot / 2 from pot to A\nwin B",
        D6 "pay r from A to pot\npay 2 * pot / 3 from pot to A\npay pot from pot to B",
        "roll r = d100\npay r / 10 + r % 10 from B to A",
        "roll r = d100\nif r / 10 == 3" BET,
        D6 "if r / 2 * 2 == r" BET,
        D6 "if (r + 1) / 2 == 1" BET,
        "roll r = 2d6\nif r / 2 >= 4" BET,
        "param n = 5\nroll r = n / 2 of d6\npay r from B to A",
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *notes = notes_on(games[i], NULL);
        ck_assert_msg(!*notes, "%s\ngave\n%s", games[i], notes);
    }
}
END_TEST

START_TEST(bundled_games_get_no_note) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".dice") == 0) {
            DiceMatch *match = start_match(bundled_files[i].text, NULL, 1, 0, 0);
            play_games(match, 200);
            ck_assert_str_eq(notes_of(match), "");
        }
    }
    ck_assert_str_eq(notes_on(bundled("battle"), "attackers=1"), "");
    ck_assert_str_eq(notes_on(bundled("potluck"), "limit=1"), "");
    ck_assert_str_eq(notes_on(bundled("potluck"), "ante=0"), "");
}
END_TEST

TEST_SUITE("dice notes", a_game_without_stakes_is_judged_by_who_wins,
           so_is_one_that_is_too_large_to_analyze, payments_that_move_nothing_are_no_stakes,
           an_old_recording_counts_only_coins_and_says_so, a_game_with_nothing_to_judge_says_so,
           dropped_remainders, slips_in_expressions, slips_in_statements,
           a_setting_without_effect_names_its_option, sound_games_get_no_note,
           bundled_games_get_no_note)
