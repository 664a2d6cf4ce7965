/* Money with cents, more players, shown variables, pools and fair values. The expected values were
 * computed apart from this program, or are worked out beside the test. */
#include "base/buffer.h"
#include "dice/fair.h"
#include "dice/games.h"

#define FIRST_SIX                                                                                  \
    "players 3\np = A\nwhile 1\nroll r = d6\nif r == 6\nwin p\nend\np = next(p)\nend\n"
#define UP_TO_A_SIX "n = 0\nr = 0\nwhile r != 6\nroll r = d6\nn = n + 1\nend\n"

static const DiceBudget budget = {.steps = DICE_FULL_STEPS / 10};

static DiceRules *rules_of(const char *text, const char *setting, Error *error) {
    return dice_rules_create(&(DiceSource){"t", text, &setting, setting != NULL, RULES_TODAY, 0},
                             error);
}

static DiceExact solved(const char *text, const char *setting) {
    Error error;
    DiceExact exact;
    DiceRules *rules = rules_of(text, setting, &error);
    ck_assert_msg(rules && dice_exact_solve(rules, budget, &exact, &error), "%s in\n%s",
                  error_text(&error), text);
    dice_rules_destroy(rules);
    return exact;
}

static void assert_mean(const char *text, const char *setting, const char *mean) {
    DiceExact exact = solved(text, setting);
    ck_assert_msg(exact.means[DICE_A].fraction && strcmp(exact.means[DICE_A].fraction, mean) == 0,
                  "%g in\n%s", exact.means[DICE_A].value, text);
    dice_exact_free(&exact);
}

START_TEST(amounts_are_exact) {
    static const char *const cases[][2] = {{"0.1 + 0.2", "3/10"},
                                           {"0,80", "4/5"},
                                           {"1 - 0,125", "7/8"},
                                           {"3 * 0.5 * 1.5", "9/4"},
                                           {"1.00 / 3", "33/100"},
                                           {"0.5 / 4", "3/25"},
                                           {"-0.125 / 2", "-63/1000"},
                                           {"7 / 2 + 0.5", "7/2"},
                                           {"2.75 % 1", "3/4"},
                                           {"min(0,80)", "0"},
                                           {"min((0,80), 1)", "4/5"},
                                           {"max(0.5, 2, 1.25)", "2"},
                                           {"0.5 == 0.50", "1"},
                                           {"2 in (1.5, 2.0)", "1"},
                                           {"1 < 1.01 < 2", "1"},
                                           {"5 in (4,5)", "1"},
                                           {"-2 ** 2", "-4"},
                                           {"2 ** 3 ** 2", "512"},
                                           {"0 ** 0", "1"},
                                           {"(-2) ** 63 / 2 ** 62", "-2"},
                                           {"0.5 * 2 ** 3", "4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_mean(formatted("pay %s from B to A", cases[i][0]), NULL, cases[i][1]);
    }
    const char *wheel = "param stake = 0.8\nparam twice = 2 * stake\ndie wheel = 1,2,2,0,0,0,0,0\n"
                        "pay twice - stake from A to B\nroll r = wheel\npay r from B to A";
    assert_mean(wheel, NULL, "-7/40");
    assert_mean(wheel, "stake=0,5", "1/8");
    assert_mean(wheel, "stake=1", "-3/8");
    assert_mean(wheel, "stake=1/3", "7/24");
    assert_mean("x = 1\nx = x + 0.5\npay 2 from B to pot\npay x from pot to A\nwin B", NULL, "3/2");
    ck_assert_str_eq(amount_text(-5, 10), "-0.50");
    ck_assert_str_eq(amount_text(1250, 10000), "0.125");
    ck_assert_str_eq(amount_text(-50, 70), "-5/7");
}
END_TEST

START_TEST(doubtful_lines_are_refused_with_advice) {
    static const char *const cases[][2] = {
        {"pay 1,000 from A to B", "could be meant as thousands; write 1000"},
        {"pay 2.500 from A to B", "could be meant as thousands; write 2500"},
        {"roll r = d6\nif r == 5,6\nend", "a choice is written r in (5, 6)"},
        {"roll r = d6\nif r == (5,6)\nend", "a choice is written r in (5, 6)"},
        {"roll r = 1.5 of d6", "t:1: column 10: this must be a whole number"},
        {"q = [0.5]", "must be a whole number"},
        {"win 1.0", "must be a whole number"},
        {"x = 2 ** 0.5", "must be a whole number"},
        {"x = 3 / 0.5", "only a whole number can divide"},
        {"die w = 0.5, 1", "faces are whole"},
        {"r = 0.5\nroll r = d6", "'r' gets a decimal elsewhere"},
        {"x = 1\nwhile x < 9\nx = x * 1.05\nend",
         "t:3: column 7: this may need more than 9 decimal"},
        {"players 7\nwin A", "2 to 6 players"},
        {"x = 1\nplayers 3", "above all lines that are played"},
        {"players 3\nwin D", "write 'players 4'"},
        {"players 3\nC = 1", "'C' has a meaning of its own"},
        {"players 3\nwin other(A)", "write next(p)"},
        {"die red = 1, 2\nroll r = d6 - red", "give it negative faces"},
        {"roll r = d(2.5)", "must be a whole number"},
        {"x = count(1 > 0)", "must name a roll"},
        {"x = 1\ny = min(x)", "'x' is never rolled"},
        {"roll total = 2d6\nshow totl", "t:2: column 6: unknown name 'totl'; did you mean 'total'"},
        {"def f()\nreturn 1\nend\nshow f()", "give the value a name"},
        {"show max(2d6)", "dice are thrown on a line of their own"},
        {"roll r = d6\nshow r\nshow r", "shown already"},
        {"roll r = d6\nif r\nshow r\nend", "move it out of the block"},
        {"q = [1]\nshow q", "'q' is a list"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_msg(!rules_of(cases[i][0], NULL, &error), "%s", cases[i][0]);
        ASSERT_CONTAINS(error_text(&error), cases[i][1]);
    }
}
END_TEST

START_TEST(the_words_are_free_as_names) {
    assert_mean("players = 1\nshow = 2\nnext = 3\nlow = 4\nC = 5\nparam F = 6\n"
                "pay players + show + next + low + C + F from B to A",
                NULL, "21");
    assert_mean("def low(x)\nreturn x + 1\nend\ndef next(x)\nreturn 2 * x\nend\n"
                "def show(x)\npay x from B to A\nend\nshow(next(low(3)))",
                NULL, "8");
    /* All that stands before the only die is the number of dice. */
    assert_mean("roll r = 1 + 2d6\npay r from B to A", NULL, "21/2");
    assert_mean("d4 = 1\nroll r = d4 + d6\npay r from B to A", NULL, "6");
    assert_mean("d4 = 1\nroll r = d4 + 2d6\npay r from B to A", NULL, "21/2");
}
END_TEST

START_TEST(dice_are_mixed_counted_and_dropped) {
    static const char *const cases[][3] = {
        {"d4 + 2d6 + 1", "r", "21/2"},
        {"2d6 - 2 * 3", "r", "1"},
        {"d1 + 5", "max(r) + length(r)", "2"}, /* what is added is no die */
        {"d4 + d6", "count(r, 4)", "5/12"},
        {"d6 - d6", "abs(r)", "35/18"},
        {"d20 + 5 - d4", "min(r)", "-5/2"},
        {"2d(1 + 3) - W(2)", "r", "7/2"},
        {"4d6", "r - min(r)", "15869/1296"},
        {"3d6", "low(r, 2)", "7/2"},
        {"13d10", "count(r >= 5)", "39/5"},
        {"6d6", "count(2 <= r <= 3 or r == 6)", "3"},
        {"5d365", "most(r) > 1", "481626601/17748900625"}, /* 1 - 364 * 363 * 362 * 361 / 365^4 */
        {"2d6", "count(r == max(r))", "7/6"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_mean(formatted("roll r = %s\npay %s from B to A", cases[i][0], cases[i][1]), NULL,
                    cases[i][2]);
    }
    /* Each of the two dice reaches the single one 21 times in 36. */
    assert_mean("roll t = d6\nroll r = 2d6\npay count(t <= r) from B to A", NULL, "7/6");
    assert_mean("roll t = d6 + 0\nroll r = 2d6\npay count(t <= r) from B to A", NULL, "7/6");
}
END_TEST

START_TEST(an_urn_is_a_die_that_shrinks) {
    /* Three of 5 red and 3 blue balls are all red in 5/8 * 4/7 * 3/6 of the draws. */
    DiceExact exact = solved("red = 5\nfor drawn = 0 to 2\nroll ball = d(8 - drawn)\n"
                             "red = red - (ball <= red)\nend\nshow 5 - red",
                             NULL);
    ck_assert_pstr_eq(exact.shown[0].chances.items[3].exactly.fraction, "5/28");
    ck_assert_pstr_eq(exact.shown[0].mean.fraction, "15/8");
    dice_exact_free(&exact);

    Error error;
    DiceRules *rules = rules_of("roll n = d2\nroll r = d(n - 1)\nshow r", NULL, &error);
    ck_assert(rules && !dice_exact_solve(rules, budget, &exact, &error));
    ASSERT_CONTAINS(error_text(&error), "t:2: column 1: a die has 1 to 1000000000 faces, not 0");
    dice_rules_destroy(rules);
}
END_TEST

START_TEST(formulas_are_shown_as_a_game_ends) {
    const char *text = "show 2 * n\nshow 3d6\n" UP_TO_A_SIX "roll r = d3\nif r == 1\nwin A\nend";
    DiceExact exact = solved(text, NULL);
    ck_assert(exact.shown[0].chances.items[1].value == 4);
    ck_assert_pstr_eq(exact.shown[0].chances.items[1].exactly.fraction, "5/36");
    ck_assert_pstr_eq(exact.shown[1].chances.items[7].exactly.fraction, "1/8");
    dice_exact_free(&exact);
    exact = solved("roll r = 23d365\nshow most(r), count(r, 1)", NULL);
    ck_assert_double_eq_tol(exact.shown[0].chances.items[1].at_least.value, 0.507297, 1e-6);
    dice_exact_free(&exact);
    /* The counter has no end, but only the formula reads it. */
    assert_mean("show 2 * n\n" UP_TO_A_SIX "win A", NULL, "1");
    DiceMatch *match =
        start_match("roll r = 2d6\nshow max(r)\npay r from B to pot\nwin 1 + r % 2", NULL, 1, 1, 0);
    ck_assert_uint_eq(match->notes.count, 0);
    dice_match_destroy(match);
}
END_TEST

START_TEST(pools_take_a_tenth_of_the_budget) {
    assert_mean("roll r = 30d12\npay count(r >= 8) - count(r, 1) from B to A", NULL, "10");
    assert_mean("roll r = 30d12\ngood = count(r, 8) + count(r, 9) + count(r, 10) + count(r, 11) + "
                "2 * count(r, 12)\nbad = count(r, 1)\npay good - bad from B to A",
                NULL, "25/2");
    assert_mean("roll r = 30d12\nnet = 0\nfor face in r\nif face >= 8\nnet = net + 1\n"
                "elif face == 1\nnet = net - 1\nend\nend\npay net from B to A",
                NULL, "10");
    DiceExact exact = solved("roll a = 4d20\nroll b = 4d20\nx = 0\ny = 0\nfor k = 1 to 4\n"
                             "if low(a, k) <= 14\nx = low(a, k)\nend\n"
                             "if low(b, k) <= 12\ny = low(b, k)\nend\nend\n"
                             "pay (x > y) - (x < y) from B to A",
                             NULL);
    ck_assert_pstr_eq(exact.wins[DICE_A].fraction, "1669385809/2560000000");
    dice_exact_free(&exact);
}
END_TEST

START_TEST(three_players_throw_for_the_first_six) {
    /* The winner gets a coin from each of the others, so a mean is 3 * chance - 1. */
    static const char *const wins[] = {"36/91", "30/91", "25/91"};
    static const char *const means[] = {"17/91", "-1/91", "-16/91"};
    DiceExact exact = solved(FIRST_SIX, NULL);
    DiceMatch *match = start_match(FIRST_SIX, NULL, 1, 10000, 0);
    play_fast(match, 10000, 2);
    int64_t total = 0;
    for (int player = DICE_A; player <= DICE_C; player++) {
        ck_assert_pstr_eq(exact.wins[player].fraction, wins[player - DICE_A]);
        ck_assert_pstr_eq(exact.means[player].fraction, means[player - DICE_A]);
        int64_t won = dice_match_wins(match, (DiceParty)player);
        DiceRange bounds = dice_match_bounds(match, (DiceParty)player).sure;
        ck_assert_double_eq_tol((double)won / 10000, exact.wins[player].value, 0.02);
        ck_assert_int_eq(dice_match_line(match, 19).gains[player], 3 * won - 10000);
        ck_assert(bounds.low == -1 && bounds.high == 2);
        total += won;
    }
    ck_assert(total == 10000 && dice_match_wins(match, DICE_POT) == 0);
    dice_match_destroy(match);
    dice_exact_free(&exact);
}
END_TEST

START_TEST(a_shown_variable_has_a_distribution) {
    DiceExact exact = solved("roll r = 4d6\nbest = r - min(r)\nshow best", NULL);
    const DiceDistribution *shown = &exact.shown[0];
    ck_assert(shown->chances.count == 16 && shown->chances.items[15].value == 18);
    ck_assert_pstr_eq(shown->chances.items[15].exactly.fraction, "7/432");
    ck_assert_pstr_eq(shown->mean.fraction, "15869/1296");
    dice_exact_free(&exact);

    /* The geometric distribution has the mean 6 and the variance 30. */
    exact = solved(
        UP_TO_A_SIX "back = n % 3 + 10 / n\nprize = 2 ** min(n, 60)\nshow n, back, prize", NULL);
    const DiceOdds *third = &shown->chances.items[2];
    ck_assert(third->value == 3 && shown->unlisted > 0 && shown->unlisted < 1e-11);
    ck_assert_pstr_eq(third->exactly.fraction, "25/216");
    ck_assert_pstr_eq(third->at_least.fraction, "25/36");
    ck_assert_pstr_eq(third->at_most.fraction, "91/216");
    ck_assert_double_eq_tol(shown->mean.value, 6, 1e-9);
    ck_assert_double_eq_tol(shown->deviation, sqrt(30), 1e-9);
    ck_assert_pstr_eq(exact.shown[2].chances.items[1].exactly.fraction, "5/36");
    /* However long a game takes, it may still end with a 1, so no part of the states tells that. */
    ck_assert(exact.shown[1].chances.items[1].value == 1 &&
              !exact.shown[1].chances.items[1].exactly.fraction);
    dice_exact_free(&exact);
}
END_TEST

START_TEST(a_saved_match_carries_on_alike) {
    const char *text = "players 4\npay 0.25 from D to pot\nroll a = d4 + d6 - 3\nroll b = d9999\n"
                       "pay a from C to B\nwin 1 + b % 4\nshow a, b";
    Error error;
    DiceMatch *match = start_match(text, NULL, 1, 3000, 0);
    DiceMatch *copy = start_match(text, NULL, 1, 3000, 0);
    play_games(match, 700);
    ASSERT_OK(dice_match_throw(match, &error));
    Decoder decoder = {.cursor = model_rows(&dice_model, match)};
    dice_match_decode(copy, &decoder);
    ck_assert(decode_finished(&decoder));
    play_games(match, 2300);
    play_games(copy, 2300);
    ck_assert(strcmp(model_rows(&dice_model, copy), model_rows(&dice_model, match)) == 0);
    /* a goes from -1 to 7. Bars of 8 values would be too many for b. */
    ck_assert(match->shown[0].bar_count == 9 && match->shown[0].bars[0].value == -1);
    ck_assert_int_eq(match->shown[1].shift, 4);
    dice_match_destroy(match);
    dice_match_destroy(copy);
}
END_TEST

START_TEST(a_fair_value_is_exact_only_if_it_is) {
    static const struct {
        const char *rules;
        DiceFairKind kind;
        const char *fraction;
        double near;
    } cases[] = {{"pay r - 3 * s from B to A", FAIR_EXACTLY, "7/6", 0},
                 {"param t = 2 * s\npay r - 1000 * t from B to A", FAIR_EXACTLY, "7/4000", 0},
                 /* 1 / 6^14 has more digits than a param can. */
                 {"roll m = 14d6\npay (m == 84) - s from B to A", FAIR_EXACTLY, "1/78364164096", 0},
                 {"pay 9 * s * s - 49 from B to A", FAIR_EXACTLY, "7/3", 0},
                 {"pay s * s - 2 from B to A", FAIR_ABOUT, NULL, 1.41421},
                 {"pay s * (s - 5) * r from B to A", FAIR_EXACTLY, "5", 0},
                 {"pay 2 * (r <= s) - 1 from B to A", FAIR_EXACTLY, "3", 0},
                 {"pay 3 * (r > s) - 1 from B to A", FAIR_EXACTLY, "4", 0},
                 {"pay 4 * (r > s) - 1 from B to A", FAIR_BETWEEN, NULL, 4},
                 /* De Méré: a six takes between 3 and 4 throws. */
                 {"roll m = s of d6\npay 2 * (max(m) == 6) - 1 from B to A", FAIR_BETWEEN, NULL, 3},
                 /* On a line at each cent, and 0 only on that line. */
                 {"pay 3 * s - 7 + (2.331 < s < 2.339) from B to A", FAIR_ABOUT, NULL, 2.33333},
                 {"pay r + abs(s) from B to A", FAIR_NOWHERE, NULL, 0},
                 /* The line is 0 at -7/2, which overdraws the pot. */
                 {"pay s from B to pot\npay r from B to A\nwin A", FAIR_NOWHERE, NULL, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        DiceFair fair;
        DiceSource source = {.file = "t",
                             .text = formatted("param s = 1\nroll r = d6\n%s", cases[i].rules)};
        ASSERT_OK(dice_fair_find(&source, "s", budget, &fair, &error));
        double found = fair.kind == FAIR_BETWEEN ? fair.low : fair.answer.value;
        ck_assert_msg(fair.kind == cases[i].kind &&
                          (cases[i].near == 0 || fabs(found - cases[i].near) < 1e-4),
                      "%s: %s", cases[i].rules,
                      message_text(dice_fair_message(&fair, "s", &(Message){0})));
        ck_assert_pstr_eq(fair.answer.fraction, cases[i].fraction);
        dice_fair_free(&fair);
    }
}
END_TEST

TEST_SUITE("dice school books", amounts_are_exact, doubtful_lines_are_refused_with_advice,
           the_words_are_free_as_names, dice_are_mixed_counted_and_dropped,
           an_urn_is_a_die_that_shrinks, formulas_are_shown_as_a_game_ends,
           pools_take_a_tenth_of_the_budget, three_players_throw_for_the_first_six,
           a_shown_variable_has_a_distribution, a_saved_match_carries_on_alike,
           a_fair_value_is_exact_only_if_it_is)
