#include "base/text.h"
#include "rpsls/match.h"
#include "rpsls/rules.h"
#include "support/models.h"

static Error error;

static RpslsMatch *start(const char *sequence, int64_t seed, const char *settings) {
    Setup setup = setup_of("rpsls", sequence, settings);
    setup.seed = seed;
    RpslsMatch *state = rpsls_model.create(&setup, &error);
    setup_free(&setup);
    return state;
}

static void play(RpslsMatch *state, int rounds) {
    bool ok = true;
    for (int i = 0; ok && i < rounds; i++) {
        ok = !rpsls_model.finished(state) && rpsls_model.step(state, &error);
    }
    ck_assert(ok);
}

START_TEST(a_sequence_is_played_a_round_a_frame) {
    RpslsMatch *state = start("SRWLPP", SEED_UNSET, NULL);
    ck_assert_ptr_null(rpsls_recent(state, 0));
    play(state, 2);
    const Round *last = &state->scorer.last;
    ck_assert(last->a == 'W' && last->b == 'L' && last->outcome == -1);
    ck_assert(rpsls_recent(state, 1)->a == 'S' && !rpsls_recent(state, 2));
    ck_assert(state->lead.count == 3 && state->lead.points[2].y == -2);
    ck_assert(!rpsls_model.apply(state, "throw R", &error));
    play(state, 1);
    ck_assert(rpsls_model.finished(state) && rpsls_model.check(state, &error));
    Figures figures = {0};
    rpsls_model.summarize(state, &figures);
    ck_assert_int_eq(figures_find(&figures, "seed")->integer, 1);
    ck_assert_int_eq(figures_find(&figures, "wins_b")->integer, 2);
    ck_assert_int_eq(figures_find(&figures, "draws")->integer, 1);
    rpsls_model.destroy(state);
}
END_TEST

START_TEST(a_fault_shows_after_the_good_rounds) {
    static const char *const cases[][2] = {{"SRxLRR", "'x' at position 3"}, {"SRÜ", "odd number"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RpslsMatch *state = start(cases[i][0], 1, "a=random");
        ASSERT_OK(rpsls_model.check(state, &error));
        play(state, 1);
        ck_assert(rpsls_model.finished(state) && !rpsls_model.check(state, &error));
        ASSERT_CONTAINS(error_text(&error), cases[i][1]);
        ck_assert(!rpsls_model.apply(state, "throw R", &error));
        rpsls_model.destroy(state);
    }
}
END_TEST

START_TEST(a_throw_brings_one_round) {
    RpslsMatch *state = start("", 1, NULL);
    ck_assert(rpsls_model.finished(state) && rpsls_model.check(state, &error));
    const char *refused[] = {"", "throw", "throw ", "throw r", "throw RR", "toss R"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ck_assert_msg(!rpsls_model.apply(state, refused[i], &error), "took '%s'", refused[i]);
    }
    ASSERT_OK(rpsls_model.apply(state, "throw L", &error));
    ck_assert(!rpsls_model.apply(state, "throw R", &error));
    play(state, 1);
    ck_assert(state->scorer.last.a == 'L' && rpsls_model.finished(state));
    rpsls_model.destroy(state);
}
END_TEST

START_TEST(bad_settings_are_refused) {
    static const char *const cases[][2] = {{"c=random", "unknown setting 'c=random'"},
                                           {"b=champio", "did you mean 'champion'"},
                                           {"a=", "unknown bot ''"},
                                           {"best_of=\t-1\t", "not '-1'"},
                                           {"best_of=-1", "best_of takes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_ptr_null(start("", 1, cases[i][0]));
        ASSERT_CONTAINS(error_text(&error), cases[i][1]);
    }
}
END_TEST

START_TEST(two_people_throw_in_turn_until_best_of_decides) {
    RpslsMatch *state = start("", 1, "b=human best_of=3");
    const char *match = "RSWWRPLW";
    for (int i = 0; match[i]; i++) {
        ck_assert(rpsls_model.finished(state) && !rpsls_decided(state));
        ck_assert_int_eq(rpsls_turn(state), i % 2 ? RPSLS_B : RPSLS_A);
        ASSERT_OK(rpsls_model.apply(state, formatted("throw %c", match[i]), &error));
        RpslsMatch *copy = start("", 1, "b=human best_of=3");
        ck_assert(model_decodes(&rpsls_model, copy, model_rows(&rpsls_model, state)) &&
                  memcmp(copy->queued, state->queued, sizeof copy->queued) == 0);
        rpsls_model.destroy(copy);
        play(state, i % 2);
    }
    ck_assert_str_eq(state->letters, match);
    ck_assert(rpsls_decided(state) && !rpsls_model.apply(state, "throw R", &error));
    ASSERT_CONTAINS(error_text(&error), "the match is over");
    rpsls_model.destroy(state);

    state = start("", 1, "a=sheldon b=human");
    ASSERT_OK(rpsls_model.apply(state, "throw L", &error));
    play(state, 1);
    ck_assert_str_eq(state->letters, "WL");
    rpsls_model.destroy(state);
}
END_TEST

START_TEST(a_bot_is_rebuilt_from_the_letters) {
    static const struct {
        const char *settings;
        int rounds;
    } cases[] = {{"a=gambler b=champion", 100},
                 {"a=gambler b=avenger", RPSLS_STORED_ROUNDS},
                 {"a=gambler b=avenger", RPSLS_STORED_ROUNDS + 5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RpslsMatch *original = start("SRWL", 3, cases[i].settings);
        RpslsMatch *copy = start("SRWL", 3, cases[i].settings);
        play(original, cases[i].rounds);
        ck_assert_int_eq(rpsls_letters_complete(original), i < 2);
        ck_assert(model_decodes(&rpsls_model, copy, model_rows(&rpsls_model, original)));
        play(original, 40);
        play(copy, 40);
        ck_assert_str_eq(model_rows(&rpsls_model, copy), model_rows(&rpsls_model, original));
        rpsls_model.destroy(original);
        rpsls_model.destroy(copy);
    }
}
END_TEST

START_TEST(the_opponent_depends_on_seed_and_round_alone) {
    RpslsMatch *thrown = start("", 7, NULL);
    RpslsMatch *drawn = start("", 7, "a=random");
    RpslsMatch *other_seed = start("", 8, "a=random");
    int differences = 0;
    for (int round = 0; round < 100; round++) {
        ASSERT_OK(rpsls_model.apply(thrown, "throw W", &error));
        play(thrown, 1);
        play(drawn, 1);
        play(other_seed, 1);
        ck_assert_int_eq(thrown->scorer.last.b, drawn->scorer.last.b);
        differences += drawn->scorer.last.b != other_seed->scorer.last.b;
    }
    ck_assert_int_gt(differences, 60); /* 80 expected, with a standard deviation of 4 */
    rpsls_model.destroy(thrown);
    rpsls_model.destroy(drawn);
    rpsls_model.destroy(other_seed);
}
END_TEST

START_TEST(random_players_throw_all_25_pairs_alike) {
    RpslsMatch *state = start("", 1, "a=random");
    int counts[5][5] = {0};
    for (int round = 0; round < 10000; round++) {
        play(state, 1);
        const char *symbols = RPSLS_SYMBOLS;
        counts[strchr(symbols, state->scorer.last.a) - symbols]
              [strchr(symbols, state->scorer.last.b) - symbols]++;
    }
    for (int pair = 0; pair < 25; pair++) {
        ck_assert_int_lt(abs(counts[pair / 5][pair % 5] - 400), 80); /* 4 standard deviations */
    }
    rpsls_model.destroy(state);
}
END_TEST

static void assert_same_curve(const Series *a, const Series *b) {
    bool same = a->count == b->count && a->samples == b->samples && a->halvings == b->halvings;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->points[i].x == b->points[i].x && a->points[i].y == b->points[i].y;
    }
    ck_assert(same);
}

START_TEST(a_decoded_state_carries_on_like_the_original) {
    const int stops[] = {0, 1, 2, 64, 65, 511, 512, 513, 1022, 1023, 3001};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        RpslsMatch *original = start("SRWL", 3, "a=random");
        RpslsMatch *copy = start("SRWL", 3, "a=random");
        play(original, stops[i]);
        ck_assert_int_eq(rpsls_model.apply(original, "throw P", &error), stops[i] >= 2);
        ck_assert(model_decodes(&rpsls_model, copy, model_rows(&rpsls_model, original)));
        ck_assert_int_eq(copy->scorer.last.b, original->scorer.last.b);
        assert_same_curve(&copy->lead, &original->lead);
        play(original, 30);
        play(copy, 30);
        ck_assert_str_eq(model_rows(&rpsls_model, copy), model_rows(&rpsls_model, original));
        rpsls_model.destroy(original);
        rpsls_model.destroy(copy);
    }
}
END_TEST

START_TEST(impossible_states_are_refused) {
    const char *texts[] = {
        "match 1 0 1 0\nqueued R\nqueued_b \nletters SR\nrecent SR\nlead 0 -1\n", /* the only good
                                                                                     one */
        "match 2 0 1 0\nqueued R\nqueued_b \nletters SR\nrecent SR\nlead 0 -1\n",
        "match 1 0 -1 0\nqueued R\nqueued_b \nletters SR\nrecent SR\nlead 0 -1\n",
        "match 1 0 1 0\nqueued X\nqueued_b \nletters SR\nrecent SR\nlead 0 -1\n",
        "match 1 0 1 0\nqueued R\nqueued_b \nletters SR\nrecent SX\nlead 0 -1\n",
        "match 1 0 1 0\nqueued R\nqueued_b \nletters SR\nrecent S\nlead 0 -1\n",
        "match 1 0 1 0\nqueued R\nqueued_b \nletters SR\nrecent SR\nlead 0\n",
        "match 1 0 1 0\nqueued R\nqueued_b R\nletters SR\nrecent SR\nlead 0 -1\n",
        "match 1 0 1 0\nqueued R\nqueued_b \nletters SX\nrecent SR\nlead 0 -1\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        RpslsMatch *state = start("SR", 1, NULL);
        ck_assert_msg(model_decodes(&rpsls_model, state, texts[i]) == (i == 0), "%s", texts[i]);
        rpsls_model.destroy(state);
    }
}
END_TEST

static const char *note_after(const char *sequence, const char *settings, int rounds) {
    Notes notes = {0};
    RpslsMatch *state = start(sequence, 1, settings);
    play(state, rounds);
    rpsls_model.add_notes(state, &notes);
    rpsls_match_add_unattended_notes(state, &notes);
    rpsls_model.destroy(state);
    ck_assert_uint_le(notes.count, 1);
    return formatted("%s", message_text(&notes.items[0]));
}

START_TEST(settings_that_cannot_take_effect_get_a_note) {
    /* Rock beats Scissors: A takes the first two rounds, and B the other three. */
    ASSERT_CONTAINS(note_after("RSRSSRSRSR", "best_of=3", 5), "best of 3 is decided after round 2");
    ck_assert_str_eq(note_after("RSRSSRSRSR", "best_of=5", 5), "");
    ASSERT_CONTAINS(note_after("RS", "b=champion", 1), "--set a=random");
    ASSERT_CONTAINS(note_after("", "a=cycler b=human", 0), "--set b=random");
    ASSERT_CONTAINS(note_after("RSRS", "a=champion best_of=3", 2), "no bot gets to play");
    ck_assert_str_eq(note_after("RS", "a=champion", 5), "");
}
END_TEST

TEST_SUITE("rpsls model", a_sequence_is_played_a_round_a_frame, a_fault_shows_after_the_good_rounds,
           a_throw_brings_one_round, the_opponent_depends_on_seed_and_round_alone,
           random_players_throw_all_25_pairs_alike, a_decoded_state_carries_on_like_the_original,
           impossible_states_are_refused, bad_settings_are_refused,
           two_people_throw_in_turn_until_best_of_decides, a_bot_is_rebuilt_from_the_letters,
           settings_that_cannot_take_effect_get_a_note)
