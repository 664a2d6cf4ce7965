#include "base/random.h"
#include "rpsls/habits.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

static const char switches[] = "After losing you switch to {symbol} {percent}% of the time.";

static char *random_match(uint64_t seed, size_t rounds) {
    char *letters = calloc(2 * rounds + 1, 1);
    for (size_t i = 0; i < 2 * rounds; i++) {
        letters[i] = RPSLS_SYMBOLS[random_pick(random_key(random_mix(seed), i), 5)];
    }
    return letters;
}

START_TEST(a_random_player_is_rarely_told_of_a_habit) {
    static const size_t lengths[] = {10, 40, 300};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        int told = 0;
        for (uint64_t seed = 0; seed < 600; seed++) {
            char *letters = random_match(seed, lengths[i]);
            told += habits_find(letters, 0).count > 0;
            free(letters);
        }
        ck_assert_int_le(told, 30);
    }
}
END_TEST

START_TEST(a_planted_habit_is_found_with_its_counts) {
    char *letters = kept(random_match(1, 300));
    int chances = 0;
    int times = 0;
    for (size_t b = 3; b < 600; b += 2) {
        if (rpsls_winner(letters[b - 2], letters[b - 3]) < 0 && letters[b - 2] != ROCK) {
            if (chances++ % 2) {
                letters[b] = ROCK;
            }
            times += letters[b] == ROCK;
        }
    }
    Habits habits = habits_find(letters, 1);
    ck_assert_uint_gt(habits.count, 0);
    ck_assert_str_eq(habits.items[0].sentence, switches);
    ck_assert_int_eq(habits.items[0].symbol, ROCK);
    ck_assert(habits.items[0].times == times && habits.items[0].chances == chances);
}
END_TEST

START_TEST(the_count_must_support_it) {
    ck_assert_uint_eq(habits_find("", 0).count, 0);
    ck_assert_uint_eq(habits_find("RSRPRLRW", 0).count, 0); /* 1 in 625, but of 82 looks */
    Habits habits = habits_find("RSRPRLRWRR", 0);
    ck_assert_uint_eq(habits.count, 1);
    ASSERT_CONTAINS(habits.items[0].sentence, "You throw {symbol} {percent}");
    ck_assert_double_eq_tol(habits.items[0].p_value, pow(0.2, 5), 1e-12);
    habits = habits_find("RSRPRLRWRRRSRPLL", 0);
    ck_assert_double_eq_tol(habits.items[0].p_value, 8 * pow(0.2, 7) * 0.8 + pow(0.2, 8), 1e-12);
}
END_TEST

START_TEST(a_missing_hand_is_a_habit_too) {
    char *letters = kept(random_match(2, 10000));
    for (char *lizard = letters; (lizard = strchr(lizard, LIZARD));) {
        *lizard = RPSLS_SYMBOLS[(lizard - letters) / 2 % 3];
    }
    Habit surest = habits_find(letters, 0).items[0];
    ck_assert(surest.symbol == LIZARD && surest.times == 0);
    ASSERT_CONTAINS(surest.sentence, "You throw {symbol} only");
}
END_TEST

static const char *english(const char *text) {
    return text;
}

static const char *reordered(const char *text) {
    return strchr(text, '{') ? "{percent}: {symbol} < {cue}" : "x";
}

START_TEST(a_habit_is_told_in_a_sentence) {
    char text[100];
    Habit habit = {switches, .symbol = ROCK, .times = 10, .chances = 21};
    ck_assert_str_eq(habit_describe(&habit, english, text, sizeof text),
                     "After losing you switch to Rock 48% of the time.");
    habit = (Habit){switches, SPOCK, LIZARD, 9, 9, 0};
    ck_assert_str_eq(habit_describe(&habit, reordered, text, sizeof text), "100: x < x");
}
END_TEST

TEST_SUITE("rpsls habits", a_random_player_is_rarely_told_of_a_habit,
           a_planted_habit_is_found_with_its_counts, the_count_must_support_it,
           a_missing_hand_is_a_habit_too, a_habit_is_told_in_a_sentence)
