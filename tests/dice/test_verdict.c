#include "dice/games.h"
#include "dice/summary.h"

#include <math.h>

static const char coin[] = "roll r = d2\npay 2 * r - 3 from B to A";

/* Both are fair and often won by either player, but have a rare jackpot for A: from one throw, and
 * from a run of ten. */
static const char jackpot[] =
    "roll r = d1296\npay 1292 * (r == 1) + 5 * (r <= 260) - 2 from B to A";
static const char streak[] = "n = 0\nr = 2\nwhile r == 2 and n < 10\nroll r = d2\nn = n + r - 1\n"
                             "end\npay 1024 * (n == 10) + 4 * (n > 0) - 3 from B to A";

static DiceVerdict verdict_after(const char *text, int64_t games, double margin) {
    DiceMatch *match = start_match(text, NULL, 1, games, 0);
    play_fast(match, games, 1);
    DiceVerdict verdict = dice_match_verdict(match, margin);
    dice_match_destroy(match);
    return verdict;
}

static void assert_bounds(const char *text, double low, double high) {
    DiceMatch *match = start_match(text, NULL, 1, 1, 0);
    DiceRange found = match->bounds.sure;
    ck_assert_msg(found.low == low && found.high == high, "%g to %g for %s", found.low, found.high,
                  text);
    dice_match_destroy(match);
}

START_TEST(bounds_follow_from_the_rules) {
    assert_bounds(bundled("craps"), -1, 1);
    assert_bounds(bundled("longshot"), -1, 1295);
    assert_bounds(bundled("ruin"), -3, 7);
    assert_bounds(streak, -3, 1025);
    /* Too many states to list. */
    assert_bounds(bundled("pig"), -1, 1);
    assert_bounds("roll r = 100d1000\npay r - 50000 from B to A", -49900, 50000);
    assert_bounds("a = 0\nwhile a < 9000\nroll r = d100\na = a + r\nend\npay a from A to B", -9099,
                  -9000);
    /* A payment that no game reaches. */
    assert_bounds("roll r = 2d6\npay 1 + 99 * (r % 2 == 1 and r == 12) from B to A", 1, 1);
}
END_TEST

START_TEST(without_bounds_the_verdict_says_that_it_is_approximate) {
    assert_bounds(bundled("sixtakes"), -INFINITY, INFINITY);
    assert_bounds("r = 0\nwhile r != 6\nroll r = d6\npay 1 from B to A\nend", 1, INFINITY);
    ck_assert(!verdict_after(bundled("sixtakes"), 99, 0.01).has_interval);
    DiceVerdict verdict = verdict_after(bundled("sixtakes"), 30000, 0.01);
    ck_assert(verdict.approximate && verdict.ruling == DICE_FAVORS_B);
    ck_assert(verdict.low < -19.0 / 121 && -19.0 / 121 < verdict.high);
    ck_assert(!verdict_after(coin, 1000, 0.01).approximate);
}
END_TEST

START_TEST(the_interval_adapts_to_the_spread) {
    /* An interval for a single look has 1.96 standard errors on each side. */
    static const char *const games[] = {coin, "roll r = 10d6\npay r - 35 from B to A"};
    const double deviations[] = {1, sqrt(350.0 / 12)};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        DiceVerdict verdict = verdict_after(games[i], 40000, 0.01);
        double errors = (verdict.high - verdict.low) / 2 / (deviations[i] / sqrt(40000));
        ck_assert_msg(errors > 3 && errors < 3.8, "%g", errors);
    }
}
END_TEST

START_TEST(the_interval_allows_for_a_payout_that_has_not_occurred) {
    DiceVerdict verdict = verdict_after(
        "roll r = d1000000000\npay 1000000000 * (r == 1) - 1 from B to A", 20000, 0.01);
    ck_assert(verdict.mean == -1 && verdict.ruling == DICE_UNDECIDED);
}
END_TEST

START_TEST(huge_gains_keep_their_deviation) {
    DiceTally tally = {0};
    ck_assert(dice_tally_add(&tally, INT64_MAX, 0));
    ck_assert(dice_tally_add(&tally, -INT64_MAX, 0));
    ck_assert_double_eq_tol(dice_tally_deviation(&tally) / 0x1p63, sqrt(2), 1e-12);
    ck_assert(tally.histogram.counts[0] == 1 && tally.histogram.counts[DICE_MAX_BINS - 1] == 1);
}
END_TEST

START_TEST(fair_needs_the_whole_interval_within_the_margin) {
    ck_assert_int_eq(verdict_after(coin, 10000, 0.01).ruling, DICE_UNDECIDED);
    ck_assert_int_eq(verdict_after(coin, 10000, 0.1).ruling, DICE_FAIR);
    ck_assert_int_eq(verdict_after("stop", 20, 0).ruling, DICE_FAIR);
}
END_TEST

START_TEST(an_edge_is_named_even_within_the_margin) {
    ck_assert_int_eq(verdict_after("roll r = d6\npay r - 3 from B to A", 1000, 9).ruling,
                     DICE_FAVORS_A);
    ck_assert_int_eq(verdict_after("roll r = d6\npay r - 4 from B to A", 1000, 9).ruling,
                     DICE_FAVORS_B);
}
END_TEST

static int count_alarms(const char *text, int runs, int64_t games) {
    int alarms = 0;
    for (int seed = 1; seed <= runs; seed++) {
        DiceMatch *match = start_match(text, NULL, seed, games, 0);
        bool alarm = false;
        while (!alarm && !dice_match_finished(match)) {
            play_games(match, 20);
            DiceFinding finding = dice_match_finding(match, 0.01);
            alarm = finding.favored || finding.harmed;
        }
        alarms += alarm;
        dice_match_destroy(match);
    }
    return alarms;
}

START_TEST(constant_looking_rarely_calls_a_fair_game_unfair) {
    ck_assert_int_le(count_alarms(coin, 100, 3000), 5);
    ck_assert_int_le(count_alarms(bundled("longshot"), 40, 10000), 2);
    ck_assert_int_le(count_alarms(jackpot, 40, 10000), 2);
    ck_assert_int_le(count_alarms(streak, 40, 5000), 2);
    ck_assert_int_le(count_alarms("players 6\nroll r = d6\nwin r", 40, 1000), 2);
    /* The same count does notice a game that is unfair. */
    ck_assert_int_eq(count_alarms("roll r = d6\npay r - 3 from B to A", 10, 3000), 10);
}
END_TEST

START_TEST(more_players_share_the_chance_of_a_miss) {
    /* A has the same games in both, and the others only stand by. */
    DiceVerdict two = verdict_after(coin, 10000, 0.01);
    DiceVerdict six = verdict_after(formatted("players 6\n%s", coin), 10000, 0.01);
    ck_assert(two.mean == six.mean && six.low < two.low && six.high > two.high);

    DiceMatch *match = start_match("players 4\nroll r = d6\npay r from B to A\npay r from B to C",
                                   NULL, 1, 300, 0);
    play_games(match, 300);
    ck_assert_str_eq(
        dice_finding_print(dice_match_finding(match, 0.01), (char[DICE_FINDING_SIZE]){0}),
        "favors A and C");
    dice_match_destroy(match);
}
END_TEST

TEST_SUITE("dice verdict", more_players_share_the_chance_of_a_miss, bounds_follow_from_the_rules,
           without_bounds_the_verdict_says_that_it_is_approximate,
           the_interval_adapts_to_the_spread,
           the_interval_allows_for_a_payout_that_has_not_occurred, huge_gains_keep_their_deviation,
           fair_needs_the_whole_interval_within_the_margin, an_edge_is_named_even_within_the_margin,
           constant_looking_rarely_calls_a_fair_game_unfair)
