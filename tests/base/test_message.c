#include "base/error.h"
#include "support/suite.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char *in_german(const char *id) {
    static const char *const words[][2] = {
        {"unknown key '%s'; %p", "unbekannter Schlüssel „%s“; %p"},
        {"at most %g", "höchstens %g"},
        {"cars", "Autos"},
        {".", ","},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(id, words[i][0]) == 0) {
            return words[i][1];
        }
    }
    return id;
}

START_TEST(in_english_it_reads_as_printf_would_print_it) {
#define EVERY_TYPE                                                                                 \
    "%d%% %c %5s %.2f %zu %.*s %" PRId64 " %02x %.*f %lld", -3, 'x', "ab", 0.125, (size_t)7, 2,    \
        "xyz", INT64_MIN, 10U, 1, 2.5, 9LL
    ck_assert_str_eq(message_text(MESSAGE(EVERY_TYPE)), formatted(EVERY_TYPE));
}
END_TEST

START_TEST(ids_are_translated_and_the_users_text_is_not) {
    char out[MESSAGE_SIZE];
    Message *message = MESSAGE("unknown key '%s'; %p", "cars", MESSAGE("at most %g", 1.5));
    message_append(message, " %p %s", PHRASE("cars"), "1.5 %s");
    ck_assert_str_eq(message_print(message, in_german, out),
                     "unbekannter Schlüssel „cars“; höchstens 1,5 Autos 1.5 %s");
    ck_assert_str_eq(message_text(message), "unknown key 'cars'; at most 1.5 cars 1.5 %s");
}
END_TEST

START_TEST(too_much_is_cut_short_between_characters) {
    Message message = {0};
    for (int i = 0; i < 1000; i++) {
        message_append(&message, "%p", MESSAGE("%s", "ääääääääääääääääääääääääääääääääääääääää"));
    }
    const char *text = message_text(&message);
    ck_assert_uint_eq(strlen(text), MESSAGE_SIZE - 2);
    ck_assert_uint_eq(strspn(text, "ä"), strlen(text));
}
END_TEST

START_TEST(an_error_keeps_its_kind_whatever_it_says) {
    Error error;
    error_set_no_memory(&error);
    error_prefix(&error, "run %d: ", 2);
    error_locate(&error, "a.town", 7);
    message_append(&error.message, " (twice)");
    ck_assert_str_eq(error_text(&error), "a.town:7: run 2: out of memory (twice)");
    ck_assert(error.kind == ERROR_NO_MEMORY && error.located && error_line(&error) == 7);

    error_set(&error, "unknown key %s", "out of memory");
    ck_assert(error.kind == ERROR_INPUT && !error.located);
    error_set_system(&error, ENOSPC, "cannot be written");
    ck_assert_str_eq(error_text(&error), formatted("cannot be written: %s", strerror(ENOSPC)));
    ck_assert(error.kind == ERROR_SYSTEM);
}
END_TEST

START_TEST(a_location_is_a_value_that_can_be_taken_off) {
    Message *message = MESSAGE("%s: %p", "key", MESSAGE("column %d: ", 9));
    message_locate(message, "a.dice", (Location){3, 14});
    message_append(message, "(twice)");
    ck_assert_str_eq(message_text(message), "a.dice:3: column 14: key: column 9: (twice)");
    Location location = message_take_location(message);
    ck_assert(location.line == 3 && location.column == 14);
    ck_assert_int_eq(message_take_location(message).line, 0);
    ck_assert_str_eq(message_text(message), "key: column 9: (twice)");
}
END_TEST

TEST_SUITE("message", a_location_is_a_value_that_can_be_taken_off,
           in_english_it_reads_as_printf_would_print_it,
           ids_are_translated_and_the_users_text_is_not, too_much_is_cut_short_between_characters,
           an_error_keeps_its_kind_whatever_it_says)
