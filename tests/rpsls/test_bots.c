#include "rpsls/bot.h"
#include "rpsls/champion/champion.h"
#include "support/suite.h"

#include <stdlib.h>

static Error error;

static Bot *make(const char *name, int symbols, uint64_t seed) {
    const BotKind *kind = ladder_find(name, &error);
    ASSERT_OK(kind);
    return bot_create(kind, symbols, seed, &error);
}

/* The bot's hands before, between and after the opponent's. */
static const char *answers(const char *name, int symbols, uint64_t seed, const char *letters) {
    Bot *bot = make(name, symbols, seed);
    char *hands = kept(calloc(strlen(letters) + 2, 1));
    hands[0] = hand_letter(bot_hand(bot));
    for (size_t i = 0; letters[i]; i++) {
        bot_observe(bot, bot_hand(bot), hand_from_letter(letters[i], symbols));
        hands[i + 1] = hand_letter(bot_hand(bot));
    }
    bot_destroy(bot);
    return hands;
}

static const char *noise(int symbols, size_t length) {
    char *letters = kept(calloc(length + 1, 1));
    for (size_t i = 0; i < length; i++) {
        letters[i] = hand_letter((Hand)random_pick(random_key(5, i), (uint32_t)symbols));
    }
    return letters;
}

static int lead(const char *name, const char *other_name, int symbols, int throws) {
    Bot *bot = make(name, symbols, 1);
    Bot *other = make(other_name, symbols, 2);
    int score = 0;
    for (int i = 0; i < throws; i++) {
        Hand own = bot_hand(bot);
        Hand their = bot_hand(other);
        score += rpsls_winner(hand_letter(own), hand_letter(their));
        bot_observe(bot, own, their);
        bot_observe(other, their, own);
    }
    bot_destroy(bot);
    bot_destroy(other);
    return score;
}

START_TEST(the_circle_agrees_with_the_rules) {
    for (int symbols = 3; symbols <= 5; symbols += 2) {
        for (Hand a = 0; a < symbols; a++) {
            for (Hand b = 0; b < symbols; b++) {
                ck_assert_int_eq(hand_payoff(a, b, symbols),
                                 rpsls_winner(hand_letter(a), hand_letter(b)));
            }
        }
    }
}
END_TEST

START_TEST(the_best_reply_weighs_the_whole_distribution) {
    /* Rock is likeliest, and of the two hands that beat it only Spock also beats Scissors. */
    double weights[MAX_SYMBOLS] = {0};
    weights[hand_from_letter(ROCK, 5)] = 0.6;
    weights[hand_from_letter(SCISSORS, 5)] = 0.4;
    ck_assert_int_eq(hand_letter(hand_best_reply(weights, 5)), SPOCK);
}
END_TEST

START_TEST(every_bot_follows_its_seed_and_keeps_to_the_symbols) {
    for (size_t rung = 0; rung < ladder_count(); rung++) {
        const char *name = ladder_bot(rung)->name;
        const char *hands = answers(name, 3, 7, noise(3, 60));
        ck_assert_uint_eq(strspn(hands, "RPS"), 61);
        ck_assert_str_eq(answers(name, 3, 7, noise(3, 60)), hands);
    }
    ck_assert_str_ne(answers("champion", 5, 1, noise(5, 60)),
                     answers("champion", 5, 2, noise(5, 60)));
    ck_assert(!ladder_find("champ1on", &error));
    ASSERT_CONTAINS(error_text(&error), "did you mean 'champion'");
}
END_TEST

START_TEST(simple_bots_keep_their_character) {
    ck_assert_str_eq(answers("sheldon", 5, 1, "PLP"), "WWWW");
    ck_assert_str_eq(answers("sheldon", 3, 1, "P"), "RR");
    ck_assert_str_eq(answers("copycat", 5, 1, "PLWR") + 1, "PLWR");
    ck_assert_str_eq(answers("counter", 3, 1, "RRRRS") + 1, "PPPPP");
    ASSERT_CONTAINS("SPRLWSPRLWS", answers("cycler", 5, 1, "RRRRRR"));
    const char *theirs = noise(5, 200);
    const char *avenger = answers("avenger", 5, 1, theirs);
    const char *gambler = answers("gambler", 5, 1, theirs);
    const char *restless = answers("restless", 5, 1, theirs);
    for (size_t i = 0; theirs[i]; i++) {
        ck_assert_int_eq(rpsls_winner(avenger[i + 1], theirs[i]), 1);
        ck_assert_int_eq(gambler[i + 1] == gambler[i], rpsls_winner(gambler[i], theirs[i]) > 0);
        ck_assert_int_ne(restless[i + 1], restless[i]);
    }
    ck_assert_int_gt(lead("markov", "copycat", 5, 300), 200);
    ck_assert_int_gt(lead("historian", "cycler", 5, 300), 280);
}
END_TEST

/* Luck over 300 throws has a standard deviation of at most 16. */
START_TEST(the_champion_beats_whoever_can_be_beaten) {
    static const char *const names[] = {"cycler",  "avenger", "gambler",
                                        "counter", "markov",  "historian"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int score = lead("champion", names[i], i % 2 ? 5 : 3, 300);
        ck_assert_msg(score > 64, "only %d against %s", score, names[i]);
    }
}
END_TEST

/* The worst opponents know the reply before each throw, and lack only the random draws. One
 * always beats it; the other lets it win while it is not followed, to lure the champion back. */
START_TEST(the_champion_hides_when_it_is_read) {
    for (int lures = 0; lures <= 1; lures++) {
        Champion *champion = kept(calloc(1, sizeof *champion));
        Bot bot = {.history.symbols = 3, .memory = champion};
        int followed = 0;
        for (int i = 0; i < 1100; i++) { /* past the end of the history's ring */
            Hand own = champion_choose(&bot);
            int steps = lures && !champion->threw_reply ? 1 : 2;
            history_add(&bot.history, own, hand_rotate(champion->reply, steps, 3));
            followed += champion->threw_reply;
        }
        ck_assert_int_le(followed, 30 + 1100 / 50 + 1); /* each of these rounds was lost */
        ck_assert_int_ge(followed, 20);                 /* it gives up only after so many */
    }
}
END_TEST

/* Pinned, to notice a compiler that rounds differently; a change of play needs a new rules_version.
 */
START_TEST(the_champion_plays_alike_everywhere) {
    ck_assert_str_eq(answers("champion", 5, 1, noise(5, 300)) + 270,
                     "LLPWRLLPRSPSSPRLWPLPRSWRLWRPLLW");
}
END_TEST

TEST_SUITE("rpsls bots", the_circle_agrees_with_the_rules,
           the_best_reply_weighs_the_whole_distribution,
           every_bot_follows_its_seed_and_keeps_to_the_symbols, simple_bots_keep_their_character,
           the_champion_beats_whoever_can_be_beaten, the_champion_hides_when_it_is_read,
           the_champion_plays_alike_everywhere)
