#include "base/suggest.h"
#include "base/text.h"
#include "support/suite.h"

START_TEST(integers_are_read_to_the_limits_of_64_bits) {
    int64_t value;
    ck_assert(text_to_integer("-9223372036854775808", &value) && value == INT64_MIN);
    ck_assert(text_to_integer("+9223372036854775807", &value) && value == INT64_MAX);
    const char *refused[] = {"", "-", "1x", "1.0", " 1", "9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ck_assert_msg(!text_to_integer(refused[i], &value), "took '%s'", refused[i]);
    }
}
END_TEST

START_TEST(decimals_take_a_point_or_a_comma) {
    double value;
    ck_assert(text_to_decimal("0,25", &value) && value == 0.25);
    ck_assert(text_to_decimal("-.1", &value) && value == -0.1);
    const char *refused[] = {"", ".", "nan", "inf", "1e3", "1.2.3", "0x1"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ck_assert_msg(!text_to_decimal(refused[i], &value), "took '%s'", refused[i]);
    }
}
END_TEST

START_TEST(text_is_never_cut_inside_a_character) {
    char text[4];
    ck_assert_str_eq(text_format(text, sizeof text, "%s", "Grün"), "Gr");
    ck_assert_str_eq(text_format(text, sizeof text, "%s", "Tür"), "Tü");
}
END_TEST

START_TEST(terminal_commands_are_made_harmless) {
    char text[] = "a\033[2Jü\xff\n";
    text_make_printable(text);
    ck_assert_str_eq(text, "a?[2Jü?\n");
}
END_TEST

START_TEST(a_near_name_is_suggested_or_else_all_are_listed) {
    Suggestion near = {.typed = "dwadle"};
    Suggestion far = {.typed = "color"};
    const char *names[] = {"count", "dawdle"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggestion_offer(&near, names[i]);
        suggestion_offer(&far, names[i]);
    }
    ck_assert_str_eq(message_text(suggestion_advice(&near)), "did you mean 'dawdle'?");
    ck_assert_str_eq(message_text(suggestion_advice(&far)), "choose from count, dawdle");
    for (int i = 0; i < 100; i++) {
        suggestion_offer(&far, "density");
    }
    ck_assert(text_ends_with(message_text(suggestion_advice(&far)), ", density, ..."));
}
END_TEST

START_TEST(names_are_ordered_by_their_numbers_and_not_by_case) {
    const char *names[] = {"", "a", "a2", "A9x", "a10", "a19", "a21", "ab", "B"};
    for (size_t i = 1; i < sizeof names / sizeof *names; i++) {
        ck_assert_int_lt(text_order(names[i - 1], names[i]), 0);
        ck_assert_int_gt(text_order(names[i], names[i - 1]), 0);
    }
    ck_assert_int_eq(text_order("Town7", "town7"), 0);
}
END_TEST

TEST_SUITE("text", names_are_ordered_by_their_numbers_and_not_by_case,
           integers_are_read_to_the_limits_of_64_bits, decimals_take_a_point_or_a_comma,
           text_is_never_cut_inside_a_character, terminal_commands_are_made_harmless,
           a_near_name_is_suggested_or_else_all_are_listed)
