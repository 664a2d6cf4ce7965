#include "dice/games.h"

static void throw_up_to(DiceMatch *match, int throws) {
    Error error;
    for (int i = 0; i < throws && !dice_model.finished(match); i++) {
        if (!dice_model.step(match, &error)) {
            ck_abort_msg("%s", error_text(&error));
        }
    }
}

static void assert_payment(const DicePayment *payment, DiceParty payer, DiceParty payee,
                           int64_t amount, bool before_throw) {
    ck_assert(payment->payer == payer && payment->payee == payee);
    ck_assert(payment->amount == amount && payment->before_throw == before_throw);
}

START_TEST(a_frame_is_a_throw_and_what_follows_from_it) {
    DiceMatch *match = start_match("die four = 4\npay 2 from A to pot\nroll r = 2 of four\n"
                                   "pay r from B to pot\nroll r = d1\nwin A",
                                   NULL, 1, 2, 1);
    const DiceGame *game = &match->game;
    ck_assert(!game->running && !dice_game_last_roll(game));
    for (int64_t over = 0; over < 2; over++) {
        throw_up_to(match, 1);
        ck_assert(game->running && match->tally.games == over);
        ck_assert_str_eq(dice_game_last_roll(game)->text, "roll r = 2 of four");
        ck_assert_str_eq(match->rules->dice.items[dice_game_last_roll(game)->die].name.text,
                         "four");
        ck_assert(game->last.roll.count == 2 && game->last.roll.faces[1] == 4);
        ck_assert_int_eq(game->last.payment_count, 2);
        assert_payment(&game->last.payments[0], DICE_A, DICE_POT, 2, true);
        assert_payment(&game->last.payments[1], DICE_B, DICE_POT, 8, false);
        ck_assert(game->coins[DICE_POT] == 10 && game->coins[DICE_A] == -2);

        throw_up_to(match, 1);
        ck_assert(!game->running && dice_game_winner(game) == DICE_A);
        ck_assert_int_eq(game->last.payment_count, 1);
        assert_payment(&game->last.payments[0], DICE_POT, DICE_A, 10, false);
        ck_assert_int_eq(match->tally.gain, 8 * (over + 1));
    }
    ck_assert(dice_match_finished(match) && match->tally.wins[DICE_A] == 2);
    dice_match_destroy(match);
}
END_TEST

START_TEST(a_game_without_a_roll_takes_one_frame) {
    DiceMatch *match =
        start_match("i = 0\nwhile i < 20\ni = i + 1\npay i from B to A\nend", NULL, 1, 0, 0);
    throw_up_to(match, 3);
    ck_assert(match->tally.games == 3 && match->tally.gain == 630);
    ck_assert_ptr_null(dice_game_last_roll(&match->game));
    ck_assert_int_eq(match->game.last.payment_count, DICE_MAX_PAYMENTS);
    ck_assert_int_eq(match->game.last.payments[DICE_MAX_PAYMENTS - 1].amount, 20);
    dice_match_destroy(match);
}
END_TEST

START_TEST(throws_and_whole_games_give_the_same_match) {
    enum { GAMES = 2 * DICE_BLOCK_GAMES + 5 };
    DiceMatch *matches[4];
    for (int i = 0; i < 4; i++) {
        matches[i] = start_match(bundled("potluck"), NULL, i < 3 ? 7 : 8, GAMES, 100);
    }
    throw_up_to(matches[0], INT32_MAX);
    play_fast(matches[1], GAMES, 1);
    while (!dice_match_finished(matches[2])) {
        throw_up_to(matches[2], 2);
        play_fast(matches[2], MIN(matches[2]->tally.games + 1, GAMES), 1);
    }
    play_games(matches[3], GAMES);
    ck_assert(strcmp(model_rows(&dice_model, matches[0]), model_rows(&dice_model, matches[1])) ==
              0);
    ck_assert(strcmp(model_rows(&dice_model, matches[0]), model_rows(&dice_model, matches[2])) ==
              0);
    ck_assert_int_ne(matches[0]->tally.gain, matches[3]->tally.gain);
    for (int i = 0; i < 4; i++) {
        dice_match_destroy(matches[i]);
    }
}
END_TEST

START_TEST(the_automaton_and_threads_give_the_same_match) {
    static const char *const names[] = {"potluck", "ruin", "longshot", "sixtakes"};
    enum { GAMES = 52000 };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        DiceMatch *slow = start_match(bundled(names[i]), NULL, 5, GAMES, 777);
        DiceMatch *fast = start_match(bundled(names[i]), NULL, 5, GAMES, 777);
        play_games(slow, GAMES);
        throw_up_to(fast, 1);
        play_fast(fast, GAMES / 3, 1);
        play_fast(fast, GAMES, 2);
        ck_assert_int_eq(fast->automaton.transitions != NULL,
                         i < 3); /* the last has endless states */
        ck_assert(strcmp(model_rows(&dice_model, slow), model_rows(&dice_model, fast)) == 0);
        dice_match_destroy(slow);
        dice_match_destroy(fast);
    }
    const char *rows[3];
    for (int threads = 1; threads <= 3; threads++) {
        DiceMatch *match = start_match(bundled("chuckaluck"), NULL, 5, 2500001, 0);
        play_fast(match, match->games, threads);
        rows[threads - 1] = model_rows(&dice_model, match);
        dice_match_destroy(match);
    }
    ck_assert(strcmp(rows[0], rows[1]) == 0 && strcmp(rows[0], rows[2]) == 0);
}
END_TEST

START_TEST(threads_meet_a_mistake_in_the_same_game) {
    static const char *const texts[] = {"roll r = d20000\npay 1 / (r - 1) from B to A",
                                        "roll r = d2\npay r * 400000000000000 from B to A"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Error errors[2];
        for (int threads = 1; threads <= 2; threads++) {
            DiceMatch *match = start_match(texts[i], NULL, 1, 1000000, 0);
            while (dice_match_play(match, match->games, threads, &errors[threads - 1])) {
                ck_assert(!dice_match_finished(match));
            }
            dice_match_destroy(match);
        }
        ASSERT_CONTAINS(error_text(&errors[0]), " (in game ");
        ck_assert_str_eq(error_text(&errors[0]), error_text(&errors[1]));
    }
}
END_TEST

START_TEST(a_frame_knows_which_statements_it_ran) {
    DiceMatch *match =
        start_match("x = 1\nroll r = d1\nif r == 2\nx = 2\nend\nroll r = d1", NULL, 1, 2, 1);
    static const char *const ran[] = {"......", "###...", "....##", "###..."};
    for (size_t frame = 0; frame < COUNT_OF(ran); frame++) {
        for (int statement = 0; statement < 6; statement++) {
            ck_assert_int_eq(dice_game_ran(&match->game, statement), ran[frame][statement] == '#');
        }
        throw_up_to(match, 1);
    }
    dice_match_destroy(match);
}
END_TEST

START_TEST(the_histogram_and_the_trend_have_fixed_room) {
    DiceMatch *match = start_match("roll r = d1000\npay r - 301 from B to A", NULL, 1, 100001, 0);
    play_fast(match, match->games, 1);
    const DiceHistogram *histogram = &match->tally.histogram;
    ck_assert(histogram->least == -300 && histogram->most == 699 && histogram->shift == 4);
    ck_assert(histogram->bins == 63 && dice_histogram_start(histogram, 0) == -304);
    int64_t losses = 0;
    for (int bin = 0; dice_histogram_start(histogram, bin) < 0; bin++) {
        losses += histogram->counts[bin];
    }
    ck_assert_int_eq(losses, match->tally.wins[DICE_B]);
    const DiceTrendPoint *last = &match->trend[match->trend_count - 1];
    ck_assert(last->games == 100001 && last->low < 199.5 && 199.5 < last->high);
    dice_match_destroy(match);

    int points = 0;
    for (int64_t games = 0; games < DICE_MAX_GAMES; games = dice_history_next_trend(games)) {
        points++;
    }
    ck_assert_int_le(points, DICE_TREND_CAPACITY);
}
END_TEST

START_TEST(a_block_does_not_depend_on_the_draws_before_it) {
    const char *text =
        "param more = 0\nroll r = d1000000\npay r from B to A\nif more\nroll s = d6\nend";
    int64_t gains[2][2]; /* of the last game of the first block, and of the game after it */
    for (int more = 0; more < 2; more++) {
        DiceMatch *match = start_match(text, formatted("more=%d", more), 1, 5000, 0);
        for (int block = 0; block < 2; block++) {
            play_games(match, block ? 1 : DICE_BLOCK_GAMES);
            gains[more][block] = match->game.coins[DICE_A];
        }
        dice_match_destroy(match);
    }
    ck_assert_int_ne(gains[0][0], gains[1][0]);
    ck_assert_int_eq(gains[0][1], gains[1][1]);
}
END_TEST

START_TEST(the_newest_lines_are_kept_and_the_last_game_has_one) {
    DiceMatch *match = start_match("pay 2 from A to B", NULL, 1, 30004, 3);
    play_games(match, 30004);
    ck_assert(match->line_count == 10002 && dice_match_first_line(match) == 2);
    DiceLine oldest = dice_match_line(match, 2);
    DiceLine newest = dice_match_line(match, 10001);
    ck_assert(oldest.game == 9 && oldest.gains[DICE_A] == -18 && oldest.gains[DICE_B] == 18);
    ck_assert(newest.game == 30004 && newest.gains[DICE_A] == -60008);
    SeriesPoint end = match->gains.points[match->gains.count - 1];
    ck_assert(end.x == 30004 && end.y == -60008);

    DiceMatch *copy = start_match("pay 2 from A to B", NULL, 1, 30004, 3);
    ck_assert(model_decodes(&dice_model, copy, model_rows(&dice_model, match)) &&
              strcmp(model_rows(&dice_model, copy), model_rows(&dice_model, match)) == 0);
    dice_match_destroy(copy);
    dice_match_destroy(match);
}
END_TEST

START_TEST(a_decoded_match_carries_on_alike) {
    static const int pauses[] = {0, 1, 2, 3, 4, 5, 6, 7, 4001, 13001, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(pauses); i++) {
        const char *text = bundled(i % 2 ? "craps" : "potluck");
        DiceMatch *match = start_match(text, NULL, 3, 4500, 70);
        DiceMatch *copy = start_match(text, NULL, 3, 4500, 70);
        throw_up_to(match, pauses[i]);
        ck_assert(model_decodes(&dice_model, copy, model_rows(&dice_model, match)));
        ck_assert_uint_eq(model_hash(&dice_model, copy), model_hash(&dice_model, match));
        throw_up_to(match, 3000);
        throw_up_to(copy, 3000);
        ck_assert(strcmp(model_rows(&dice_model, copy), model_rows(&dice_model, match)) == 0);
        dice_match_destroy(copy);
        dice_match_destroy(match);
    }
}
END_TEST

/* Loads rows, and plays on from them if they are accepted. */
static bool survives(const char *rows) {
    Error error;
    DiceMatch *match = start_match(bundled("potluck"), NULL, 1, 9, 2);
    bool loaded = model_decodes(&dice_model, match, rows);
    for (bool ok = loaded; ok && !dice_match_finished(match);) {
        ok = dice_match_throw(match, &error);
        ck_assert(match->game.coins[DICE_POT] >= 0 && match->tally.games <= 9);
    }
    dice_match_destroy(match);
    return loaded;
}

START_TEST(damaged_rows_are_refused_or_harmless) {
    static const char *const values[] = {
        "-1", "0", "1", "101", "9223372036854775807", "-9223372036854775808"};
    DiceMatch *match = start_match(bundled("potluck"), NULL, 1, 9, 2);
    play_games(match, 3);
    do {
        throw_up_to(match, 1);
    } while (!match->game.running);
    const char *rows = model_rows(&dice_model, match);
    dice_match_destroy(match);
    ck_assert(survives(rows));
    ASSERT_CONTAINS(rows, "\ngame 17 "); /* the line of Pot luck's roll */
    int tried = 0;
    int accepted = 0;
    for (const char *space = rows; (space = strchr(space, ' ')); space++) {
        int before = (int)(space - rows);
        const char *after = space + 1 + strcspn(space + 1, " \n");
        ck_assert(!survives(formatted("%.*s", before, rows)));
        ck_assert(!survives(formatted("%.*s x%s", before, rows, after)));
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            tried++;
            accepted += survives(formatted("%.*s %s%s", before, rows, values[i], after));
        }
    }
    ck_assert_msg(accepted > tried / 10 && accepted < tried * 9 / 10, "%d of %d", accepted, tried);
}
END_TEST

START_TEST(the_model_takes_its_setup_and_defaults) {
    Error error;
    Setup setup = {.seed = SEED_UNSET};
    ASSERT_OK(setup_set_source(&setup, "t", "param n = 1\npay n from B to A", &error));
    ASSERT_OK(setup_add_setting(&setup, "n=3", &error));
    DiceMatch *match = dice_model.create(&setup, &error);
    setup_free(&setup);
    ASSERT_OK(match);
    ck_assert(match->seed == 1 && match->games == 1000 && match->every == 50);
    Figures before = {0};
    Figures after = {0};
    dice_model.summarize(match, &before);
    throw_up_to(match, INT32_MAX);
    dice_model.summarize(match, &after);
    ck_assert_uint_eq(before.count, after.count);
    ck_assert(figures_find(&before, "mean")->missing && figures_find(&before, "interval")->missing);
    ck_assert_int_eq(figures_find(&after, "gain_b")->integer, -3000);
    ck_assert_str_eq(figures_find(&after, "verdict")->text, "favors A");
    dice_model.destroy(match);
}
END_TEST

START_TEST(slow_games_hand_back_control_early) {
    DiceMatch *match = start_match("i = 0\nwhile i < 200000\ni = i + 1\nend", NULL, 1, 40000, 0);
    Error error;
    for (int threads = 1; threads <= 2; threads++) {
        ASSERT_OK(dice_match_play(match, match->games, threads, &error));
    }
    ck_assert(match->tally.games > 0 && match->tally.games < 20);
    dice_match_destroy(match);
}
END_TEST

TEST_SUITE("dice match", a_frame_is_a_throw_and_what_follows_from_it,
           a_game_without_a_roll_takes_one_frame, throws_and_whole_games_give_the_same_match,
           the_automaton_and_threads_give_the_same_match, threads_meet_a_mistake_in_the_same_game,
           a_frame_knows_which_statements_it_ran, the_histogram_and_the_trend_have_fixed_room,
           a_block_does_not_depend_on_the_draws_before_it,
           the_newest_lines_are_kept_and_the_last_game_has_one, a_decoded_match_carries_on_alike,
           damaged_rows_are_refused_or_harmless, the_model_takes_its_setup_and_defaults,
           slow_games_hand_back_control_early)
