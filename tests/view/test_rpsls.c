#include "run/model.h"
#include "support/shell.h"
#include "view/rpsls/parts.h"

#include <stdlib.h>

static Error error;

static Bitmap blank_bitmap(int width, int height) {
    return (Bitmap){kept(calloc((size_t)width * (size_t)height, sizeof(uint32_t))), width, height};
}

static bool same_pixels(Bitmap a, Bitmap b) {
    return memcmp(a.pixels, b.pixels, (size_t)a.width * (size_t)a.height * sizeof *a.pixels) == 0;
}

/* Plays the sequence and then the throws. Destroy it with rpsls_model.destroy. */
static RpslsMatch *play(const char *sequence, const char *setting, const char *throws) {
    Setup setup = {.seed = SEED_UNSET};
    ASSERT_OK(setup_set_source(&setup, "sequence", sequence, &error));
    ASSERT_OK(setup_add_setting(&setup, setting, &error));
    RpslsMatch *state = rpsls_model.create(&setup, &error);
    setup_free(&setup);
    ck_assert_ptr_nonnull(state);
    for (;;) {
        if (!rpsls_model.finished(state)) {
            ASSERT_OK(rpsls_model.step(state, &error));
        } else if (*throws) {
            ASSERT_OK(rpsls_model.apply(state, formatted("throw %c", *throws++), &error));
        } else {
            return state;
        }
    }
}

static Bitmap picture_after(const char *setting, const char *throws, float phase) {
    RpslsMatch *state = play("", setting, throws);
    Ui ui = {.font = font_open(NULL, &error), .pointer = {-1, -1}};
    ck_assert_ptr_nonnull(ui.font);
    Bitmap bitmap = blank_bitmap(640, 480);
    rpsls_card_draw(&ui, ui_begin(&ui, bitmap),
                    &(RpslsCard){.state = state, .phase = phase, .over = rpsls_decided(state)});
    font_close(ui.font);
    rpsls_model.destroy(state);
    return bitmap;
}

START_TEST(the_symbols_differ_and_stay_in_their_circle) {
    enum { RADIUS = 50, SIZE = 3 * RADIUS };
    const Vec center = {SIZE / 2.0F, SIZE / 2.0F};
    Bitmap pictures[RPSLS_SYMBOL_COUNT];
    for (int i = 0; i < RPSLS_SYMBOL_COUNT; i++) {
        pictures[i] = blank_bitmap(SIZE, SIZE);
        Canvas canvas = canvas_of(pictures[i], 1);
        symbol_draw(&canvas, center, RADIUS, RPSLS_SYMBOLS[i]);
        float farthest = 0;
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                float distance = vec_length(vec_sub((Vec){(float)x, (float)y}, center));
                farthest = canvas_row(&canvas, y)[x] ? MAX(farthest, distance) : farthest;
            }
        }
        ck_assert_msg(farthest > 0.8F * RADIUS && farthest < RADIUS + 2, "%c reaches %f",
                      RPSLS_SYMBOLS[i], farthest);
        for (int other = 0; other < i; other++) {
            ck_assert(!same_pixels(pictures[i], pictures[other]));
        }
    }
}
END_TEST

START_TEST(the_first_of_two_peoples_throws_stays_hidden) {
    Bitmap after_rock = picture_after("b=human", "SPR", 1);
    ck_assert(same_pixels(after_rock, picture_after("b=human", "SPL", 1)));
    ck_assert(!same_pixels(after_rock, picture_after("b=human", "SP", 1)));
}
END_TEST

START_TEST(nothing_gives_a_round_away_before_the_reveal) {
    Bitmap win = picture_after("b=sheldon", "P", 0.3F);
    ck_assert(same_pixels(win, picture_after("b=sheldon", "R", 0.3F)));
    ck_assert(same_pixels(win, picture_after("b=sheldon", "W", 0.3F)));
    ck_assert(!same_pixels(picture_after("b=sheldon", "P", 1), picture_after("b=sheldon", "R", 1)));
}
END_TEST

START_TEST(a_sequence_ends_with_the_commands_own_lines) {
    static const char *const sequences[] = {"SRWL", "RS", "PP", "RSSR", "LWPPSL"};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        RpslsMatch *state = play(sequences[i], "b=champion", "");
        Words round;
        Words match;
        ck_assert_str_eq(formatted("%s\n%s\n",
                                   words_for_round(state, state->scorer.last.outcome, round),
                                   words_for_match(state, match)),
                         shell_output(formatted("gridtown rpsls %s | tail -n 2", sequences[i])));
        rpsls_model.destroy(state);
    }
}
END_TEST

START_TEST(against_a_bot_the_players_have_names) {
    Words words;
    RpslsMatch *state = play("", "b=sheldon", "PL");
    ck_assert_str_eq(words_for_match(state, words), "You win with a score of 2 after 2 rounds.");
    ck_assert_str_eq(words_for_round(state, -1, words), "Sheldon wins.");
    rpsls_model.destroy(state);
}
END_TEST

TEST_SUITE("rpsls view", the_symbols_differ_and_stay_in_their_circle,
           the_first_of_two_peoples_throws_stays_hidden,
           nothing_gives_a_round_away_before_the_reveal,
           a_sequence_ends_with_the_commands_own_lines, against_a_bot_the_players_have_names)
