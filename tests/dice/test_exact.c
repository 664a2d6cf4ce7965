/* The expected values were computed apart from this program, or are worked out beside the test. */
#include "dice/exact.h"
#include "dice/games.h"
#include "dice/summary.h"

#define STAKES "pay 1 from A to pot\npay 1 from B to pot\n"

static const DiceRules two_players = {.players = 2, .scale = 1};

static bool solve(const char *text, const char *settings[2], DiceBudget budget, DiceExact *exact,
                  Error *error) {
    size_t count = settings ? 1 + (settings[1] != NULL) : 0;
    DiceRules *rules =
        dice_rules_create(&(DiceSource){"t.dice", text, settings, count, RULES_TODAY, 0}, error);
    ck_assert_msg(rules, "%s", error_text(error));
    bool ok = dice_exact_solve(rules, budget, exact, error);
    dice_rules_destroy(rules);
    for (int party = 0; party < DICE_PARTIES; party++) {
        if (exact->means[party].fraction) {
            kept(exact->means[party].fraction);
        }
        if (exact->wins[party].fraction) {
            kept(exact->wins[party].fraction);
        }
    }
    return ok;
}

static DiceExact solved(const char *text, const char *first, const char *second, int64_t steps) {
    Error error;
    DiceExact exact;
    ASSERT_OK(solve(text, first ? (const char *[]){first, second} : NULL,
                    (DiceBudget){.steps = steps}, &exact, &error));
    return exact;
}

/* `win_a` may be NULL. */
static void assert_exact(const char *text, const char *mean, const char *win_a) {
    DiceExact exact = solved(text, NULL, NULL, 10 * (int64_t)QUICK_STEPS);
    ck_assert_pstr_eq(exact.means[DICE_A].fraction, mean);
    if (win_a) {
        ck_assert_pstr_eq(exact.wins[DICE_A].fraction, win_a);
    }
}

static void assert_unsolved(const char *text, const char *message) {
    Error error;
    DiceExact exact;
    ck_assert(!solve(text, NULL, (DiceBudget){.steps = QUICK_STEPS}, &exact, &error));
    ASSERT_CONTAINS(error_text(&error), message);
}

START_TEST(the_small_bundled_games) {
    assert_exact(bundled("potluck"), "761/26244", NULL);
    assert_exact(bundled("craps"), "-7/495", "244/495");
    assert_exact(bundled("chuckaluck"), "-17/216", "91/216");
    assert_exact(bundled("demere"), "23/648", "671/1296");
    assert_exact(bundled("efron"), "1/3", "2/3");
    assert_exact(bundled("huygens"), "-1/61", "30/61");
    assert_exact(bundled("ruin"), "0", "3/10");
    assert_exact(bundled("sixtakes"), "-19/121", "6/11");
    assert_exact(bundled("longshot"), "0", "1/1296");
    ck_assert_str_eq(
        solved(bundled("potluck"), "limit=9", NULL, QUICK_STEPS).means[DICE_A].fraction,
        "-93853/472392");
    ck_assert_double_eq_tol(solved(bundled("demere2"), NULL, NULL, QUICK_STEPS).means[DICE_A].value,
                            1 - 2 * pow(35.0 / 36, 24), 1e-14);
}
END_TEST

START_TEST(battles) {
    DiceExact small = solved(bundled("battle"), NULL, NULL, DICE_FULL_STEPS);
    DiceExact large = solved(bundled("battle"), "attackers=30", "defenders=30", DICE_FULL_STEPS);
    ck_assert(small.means[DICE_A].fraction && large.means[DICE_A].fraction);
    ck_assert_double_eq_tol(small.means[DICE_A].value, 0.135185744270, 1e-12);
    ck_assert_double_eq_tol(large.means[DICE_A].value, 0.352227265263, 1e-12);
}
END_TEST

START_TEST(pig) {
    DiceExact exact = solved(bundled("pig"), NULL, NULL, DICE_FULL_STEPS);
    Message answer = {0};
    ck_assert_double_eq_tol(exact.means[DICE_A].value, 0.069396652330, 1e-12);
    ck_assert_uint_eq(strlen(strchr(exact.means[DICE_A].fraction, '/') + 1), 2099);
    dice_answer_message(&exact.means[DICE_A], &answer);
    ASSERT_CONTAINS(message_text(&answer), " (2099 digits) = 0.06939665233");
}
END_TEST

START_TEST(a_pot_without_limit_however_it_is_written) {
    assert_exact(STAKES "n = 0\nwhile 1\nn = n + 1\nroll r = d6\nif r == 6\nwin A\nend\n"
                        "pay 1 from A to pot\nroll r = d6\nif r == 6\nwin B\nend\n"
                        "pay 1 from B to pot\nend",
                 "-19/121", "6/11");
    assert_exact(STAKES "p = A\nwhile pot\nroll r = d6\nif r == 6\npay pot from pot to p\nelse\n"
                        "pay 1 from p to pot\nend\np = other(p)\nend",
                 "-19/121", "6/11");
    /* Twice, B pays for each throw up to a 6, and a coin says who gets that: -6 * 2 / 2 for B. */
    assert_exact("n = 0\nwhile n < 2\nr = 0\nwhile r != 6\npay 1 from B to pot\nroll r = d6\nend\n"
                 "roll p = d2\npay pot from pot to p\nn = n + 1\nend",
                 "6", NULL);
}
END_TEST

START_TEST(rolls_are_told_apart_only_as_far_as_the_rules_look) {
    assert_exact("roll r = 100d6\npay r from B to A", "350", "1");
    assert_exact("roll r = 60d6\npay count(r, 6) from B to A", "10", NULL);
    assert_exact("roll r = 5d6\npay most(r) == 5 from B to A", "1/1296", "1/1296");
    assert_exact("roll r = 4d6\npay r - high(r, 4) from B to A", "15869/1296", NULL);
    assert_exact("roll n = d3\nroll r = n - 1 of d6\npay count(r, n) from B to A", "1/6", NULL);
}
END_TEST

START_TEST(a_winner_that_depends_on_the_way_is_found) {
    /* Four coin flips: 5 of 16 have more heads, and 6 are even. */
    DiceExact exact = solved("n = 0\nwhile n < 4\nroll r = d2\npay 2 * r - 3 from B to A\n"
                             "n = n + 1\nend",
                             NULL, NULL, QUICK_STEPS);
    ck_assert_str_eq(exact.wins[DICE_B].fraction, "5/16");
    ck_assert_str_eq(exact.wins[DICE_POT].fraction, "3/8");
    ck_assert(dice_exact_finding(&exact, &two_players, 0).is_fair);
}
END_TEST

START_TEST(endless_states_give_a_decimal) {
    /* The square of a geometric count with p = 1/2 has the mean (2 - p) / p^2. */
    DiceExact exact = solved("n = 0\nr = 0\nwhile r != 1\nroll r = d2\nn = n + 1\nend\n"
                             "pay n * n from B to A",
                             NULL, NULL, QUICK_STEPS);
    ck_assert(!exact.means[DICE_A].fraction && exact.means[DICE_A].unexplored < 1e-30 &&
              isinf(exact.means[DICE_A].error));
    ck_assert_double_eq_tol(exact.means[DICE_A].value, 6, 1e-12);
    ck_assert(!dice_is_decided(dice_exact_finding(&exact, &two_players, 0.01)));

    /* An odd count has the chance 2/3. These payouts have bounds, and so has the error. */
    exact = solved(STAKES "n = 0\nr = 0\nwhile r != 1\nroll r = d2\nn = n + 1\nend\nwin 2 - n % 2",
                   NULL, NULL, QUICK_STEPS);
    ck_assert(fabs(exact.means[DICE_A].value - 1.0 / 3) <= exact.means[DICE_A].error &&
              exact.means[DICE_A].error < 1e-12);
    ck_assert_int_eq(dice_exact_finding(&exact, &two_players, 0.01).favored, 1 << DICE_A);
}
END_TEST

START_TEST(a_decimal_keeps_to_its_error_on_any_budget) {
    /* A fair walk on a square: x keeps its mean, whichever side the walk reaches first. */
    const char *walk = "x = 4\ny = 5\nwhile 0 < x < 12 and 0 < y < 12\nroll r = d4\n"
                       "x = x + (r == 1) - (r == 2)\ny = y + (r == 3) - (r == 4)\nend\n"
                       "pay x from B to A";
    int decimals = 0;
    for (int64_t steps = 50000; steps < 2000000; steps += steps / 3) {
        Error error;
        DiceExact rough;
        if (solve(walk, NULL, (DiceBudget){.steps = steps}, &rough, &error)) {
            ck_assert(fabs(rough.means[DICE_A].value - 4) <= rough.means[DICE_A].error &&
                      rough.means[DICE_A].error < 0.02);
            decimals += !rough.means[DICE_A].fraction;
        }
    }
    ck_assert_int_gt(decimals, 2);
    assert_exact(walk, "4", NULL);
}
END_TEST

START_TEST(what_cannot_be_solved_says_why) {
    assert_unsolved("roll r = 9d6\nwhile r == 54\nn = 0\nwhile n < 2\nroll s = d6\nn = n + 1\nend\n"
                    "end",
                    "t.dice:2: column 1: the game may never end");
    assert_unsolved("roll r = 9d6\npay 1 / (r - 9) from B to A", "t.dice:2: column 7: division");
    assert_unsolved(STAKES "roll r = d6\nif r > 1\nwin A\nend", "ends with 2 left in the pot");
    assert_unsolved("roll r = d6\npay r * 4000000000000000000 from B to A", "overflow");
    assert_unsolved("roll r = d1000000000\npay r from B to A", "too large to solve");
    assert_unsolved("n = 1\nwhile n > 0\nroll r = d6\nn = n + r\nend", "or does not end");
    assert_unsolved("x = 1\nr = 1\nwhile r == 1\nroll r = d2\nx = 2 * x\nend\npay x from B to A",
                    "may be infinite");
}
END_TEST

static bool count_polls(void *context) {
    return ++*(int *)context >= 2;
}

START_TEST(solving_can_be_canceled) {
    Error error;
    DiceExact exact;
    int polls = 0;
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = count_polls, .context = &polls};
    ck_assert(!solve(bundled("pig"), NULL, budget, &exact, &error));
    ASSERT_CONTAINS(error_text(&error), "canceled");
    ck_assert_int_lt(polls, 8);
}
END_TEST

TEST_SUITE("dice exact", the_small_bundled_games, battles, pig,
           a_pot_without_limit_however_it_is_written,
           rolls_are_told_apart_only_as_far_as_the_rules_look,
           a_winner_that_depends_on_the_way_is_found, endless_states_give_a_decimal,
           a_decimal_keeps_to_its_error_on_any_budget, what_cannot_be_solved_says_why,
           solving_can_be_canceled)
