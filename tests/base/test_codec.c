#include "base/codec.h"
#include "support/suite.h"

static void encode_sample(Encoder *encoder) {
    ENCODE(encoder, "car", 7, INT64_MIN, INT64_MAX);
    encode_text(encoder, "title", "Two words, cut", 9);
    encode_text(encoder, "empty", "", 0);
}

START_TEST(rows_come_back_as_they_were_written) {
    Buffer text = {0};
    encode_sample(&(Encoder){.text = &text});
    ck_assert_str_eq(buffer_text(&text),
                     "car 7 -9223372036854775808 9223372036854775807\ntitle Two words\nempty \n");
    Decoder decoder = {.cursor = buffer_text(&text)};
    ck_assert(!decode_row(&decoder, "ca") && !decode_row(&decoder, "cars"));
    ck_assert(decode_row(&decoder, "car"));
    ck_assert_int_eq(decode_value(&decoder, 7, 7), 7);
    ck_assert_int_eq(decode_value(&decoder, INT64_MIN, 0), INT64_MIN);
    ck_assert_int_eq(decode_value(&decoder, 0, INT64_MAX), INT64_MAX);
    size_t length;
    decode_expect(&decoder, "title");
    const char *title = decode_text(&decoder, &length);
    ck_assert(length == 9 && memcmp(title, "Two words", length) == 0);
    decode_expect(&decoder, "empty");
    decode_text(&decoder, &length);
    ck_assert(length == 0 && decode_finished(&decoder));
    buffer_free(&text);
}
END_TEST

START_TEST(the_hash_is_the_same_with_and_without_text) {
    Buffer text = {0};
    Encoder writing = {.text = &text};
    Encoder hashing = {0};
    encode_sample(&writing);
    encode_sample(&hashing);
    ck_assert_uint_eq(writing.hash, hashing.hash);
    buffer_free(&text);
}
END_TEST

START_TEST(the_hash_notices_names_values_order_and_length) {
    Encoder encoders[8] = {0};
    ENCODE(&encoders[0], "a", 1, 2);
    ENCODE(&encoders[1], "b", 1, 2);
    ENCODE(&encoders[2], "a", 2, 1);
    ENCODE(&encoders[3], "a", 1, 2, 0);
    ENCODE(&encoders[4], "a", 1);
    ENCODE(&encoders[4], "a", 2);
    encode_text(&encoders[5], "a", "bc", 2);
    encode_text(&encoders[6], "ab", "c", 1);
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        for (size_t other = 0; other < i; other++) {
            ck_assert_uint_ne(encoders[i].hash, encoders[other].hash);
        }
    }
}
END_TEST

START_TEST(an_optional_row_at_its_default_changes_nothing) {
    Buffer text = {0};
    Encoder old = {0};
    Encoder grown = {.text = &text};
    ENCODE(&old, "a", 1);
    ENCODE(&grown, "a", 1);
    encode_optional(&grown, "b", 0);
    ck_assert_uint_eq(grown.hash, old.hash);
    encode_optional(&grown, "c", -4);
    ck_assert_uint_ne(grown.hash, old.hash);
    ck_assert_str_eq(buffer_text(&text), "a 1\nc -4\n");

    Decoder decoder = {.cursor = buffer_text(&text)};
    decode_expect(&decoder, "a");
    decode_value(&decoder, 1, 1);
    ck_assert_int_eq(decode_optional(&decoder, "b", -9, 9), 0);
    ck_assert_int_eq(decode_optional(&decoder, "c", -9, 9), -4);
    ck_assert_int_eq(decode_optional(&decoder, "d", -9, 9), 0);
    ck_assert(decode_finished(&decoder));

    Decoder beyond = {.cursor = "c 10\n"};
    decode_optional(&beyond, "c", -9, 9);
    ck_assert(!decode_finished(&beyond));
    buffer_free(&text);
}
END_TEST

START_TEST(faults_are_remembered_and_values_stay_in_range) {
    const char *texts[] = {"",
                           "b 5\n",
                           "a\n",
                           "a 0\n",
                           "a 10\n",
                           "a 5x\n",
                           "a 5",
                           "a 5 6\n",
                           "a 5\na 5\n",
                           "a  5\n",
                           "a 1000000000000000000000000000005\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Decoder decoder = {.cursor = texts[i]};
        decode_expect(&decoder, "a");
        int64_t value = decode_value(&decoder, 1, 9);
        ck_assert(value >= 1 && value <= 9);
        ck_assert_msg(!decode_finished(&decoder), "took '%s'", texts[i]);
    }
}
END_TEST

TEST_SUITE("codec", rows_come_back_as_they_were_written, the_hash_is_the_same_with_and_without_text,
           the_hash_notices_names_values_order_and_length,
           an_optional_row_at_its_default_changes_nothing,
           faults_are_remembered_and_values_stay_in_range)
