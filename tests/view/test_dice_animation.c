#include "support/suite.h"
#include "view/dice/panels.h"

#include "dice/match.h"

enum { STAKE_OF_B = 1, ROLL = 2, PAYMENT = 3, WIN = 4, STEPS = 200 };

static DiceMatch *after_one_throw(void) {
    const char *text = "pay 2 from A to pot\npay 3 from B to pot\nroll r = 2d6\n"
                       "pay 4 from A to pot\nwin B\n";
    Error error;
    DiceMatch *match =
        dice_match_create(&(DiceMatchSetup){.source = {.file = "t.dice", .text = text}}, &error);
    ASSERT_OK(match && dice_match_throw(match, &error));
    return match;
}

START_TEST(a_frame_is_told_in_the_order_of_the_rules) {
    DiceMatch *match = after_one_throw();
    int told[STEPS + 1];
    int count = 0;
    for (int step = 0; step <= STEPS; step++) {
        ThrowAnimation moment = dice_animation(&match->game, (double)step / STEPS);
        if (count == 0 || told[count - 1] != moment.statement) {
            told[count++] = moment.statement;
        }
        ck_assert(moment.roll == 0 || moment.payments[STAKE_OF_B] == 1);
        ck_assert(moment.roll == 1 || (moment.payments[2] == 0 && !moment.shows_result));
    }
    ck_assert_int_eq(count, 4);
    ck_assert_mem_eq(told, ((int[]){STAKE_OF_B, ROLL, PAYMENT, WIN}), 4 * sizeof(int));
    dice_match_destroy(match);
}
END_TEST

START_TEST(every_coin_is_with_someone_or_on_its_way) {
    DiceMatch *match = after_one_throw();
    const DiceThrow *last = &match->game.last;
    double fullest = 0;
    for (int step = 0; step <= STEPS; step++) {
        ThrowAnimation moment = dice_animation(&match->game, (double)step / STEPS);
        double sum = moment.coins[DICE_POT] + moment.coins[DICE_A] + moment.coins[DICE_B];
        for (int i = 0; i < last->payment_count; i++) {
            bool flying = moment.payments[i] > 0 && moment.payments[i] < 1;
            sum += flying ? (double)last->payments[i].amount : 0;
        }
        ck_assert_double_eq(sum, 0);
        ck_assert_double_ge(moment.coins[DICE_POT], 0);
        fullest = moment.roll < 1 ? MAX(fullest, moment.coins[DICE_POT]) : fullest;
    }
    ck_assert_double_eq(fullest, 2 + 3);
    ck_assert_double_eq(dice_animation(&match->game, 0).coins[DICE_B], 0);
    ck_assert_double_eq(dice_animation(&match->game, 1).coins[DICE_B], 2 + 4);
    ck_assert(dice_animation(&match->game, 1).shows_result);
    dice_match_destroy(match);
}
END_TEST

TEST_SUITE("dice animation", a_frame_is_told_in_the_order_of_the_rules,
           every_coin_is_with_someone_or_on_its_way)
