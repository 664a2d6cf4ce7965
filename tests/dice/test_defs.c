/* Loops, defs and lists in games. The answers are worked out by hand. */
#include "dice/exact.h"
#include "dice/games.h"

#define THROW "def throw(n)\nroll r = n of d6\nreturn high(r, 1)\nend\n"
#define BIRTHDAYS                                                                                  \
    THROW "seen = []\nfor i = 1 to 3\nx = throw(1)\nif x in seen\nwin B\nend\nappend x to "        \
          "seen\nend\nwin A"

START_TEST(the_solver_knows_them) {
    static const char *const cases[][2] = {
        {BIRTHDAYS, "1/9"}, /* three dice differ in 5 of 9 cases */
        {"for i = 1 to 4\nroll r = d6\nif r == 6\nwin A\nend\nend\nwin B", "23/648"},
        {THROW "pay throw(2) - throw(1) from B to A", "35/36"}, /* 161/36 - 7/2 */
        {THROW "while throw(1) < 6\npay 1 from B to A\nend", "5"},
        {THROW "q = [throw(1), throw(1)]\npay q[1] + high(q, 1) from B to A", "287/36"},
        {"roll r = 2d6\nfor x in r\npay x from B to A\nbreak\nend", "161/36"},
        {"for = 1\ndef = 2\nreturn = 3\nbreak = 4\nappend = 5\nlength = 6\nremove = 7\n"
         "pay for + def + return + break + append + length + remove from B to A",
         "28"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DiceMatch *match = start_match(cases[i][0], NULL, 1, 1, 0);
        DiceExact exact;
        Error error;
        ASSERT_OK(
            dice_exact_solve(match->rules, (DiceBudget){.steps = QUICK_STEPS}, &exact, &error));
        ck_assert_pstr_eq(exact.means[DICE_A].fraction, cases[i][1]);
        dice_exact_free(&exact);
        dice_match_destroy(match);
    }
}
END_TEST

START_TEST(a_match_is_restored_inside_any_call) {
    const char *text = THROW "q = [throw(1), throw(2)]\npay q[1] - q[2] + throw(3) from B to A";
    DiceMatch *match = start_match(text, NULL, 1, 100, 0);
    Error error;
    for (int frame = 0; frame < 7; frame++) {
        Buffer rows = {0};
        dice_match_encode(match, &(Encoder){.text = &rows});
        DiceMatch *copy = start_match(text, NULL, 1, 100, 0);
        Decoder decoder = {.cursor = buffer_text(&rows)};
        dice_match_decode(copy, &decoder);
        ck_assert(decode_finished(&decoder));
        ASSERT_OK(dice_match_throw(match, &error) && dice_match_throw(copy, &error));
        Encoder hashes[2] = {0};
        dice_match_encode(match, &hashes[0]);
        dice_match_encode(copy, &hashes[1]);
        ck_assert_uint_eq(hashes[0].hash, hashes[1].hash);
        dice_match_destroy(copy);
        buffer_free(&rows);
    }
    dice_match_destroy(match);
}
END_TEST

TEST_SUITE("dice defs", the_solver_knows_them, a_match_is_restored_inside_any_call)
