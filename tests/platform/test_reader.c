#include "platform/reader.h"
#include "support/suite.h"

#include <stdlib.h>
#include <unistd.h>

static Error error;

/* A string literal may hold NULs. */
#define READ(literal) read_saved(literal, sizeof(literal) - 1)

static const char *read_saved(const char *bytes, size_t length) {
    write_bytes("file", bytes, length);
    char *text = read_text_file("file", &error);
    return text ? kept(text) : NULL;
}

START_TEST(every_encoding_gives_the_same_text) {
    ck_assert_str_eq(READ("Tür €"), "Tür €");
    ck_assert_str_eq(READ("\xef\xbb\xbfTür €"), "Tür €");
    ck_assert_str_eq(READ("T\xfcr \x80"), "Tür €");
    ck_assert_str_eq(READ("\xff\xfeT\0\xfc\0r\0 \0\xac\x20"), "Tür €");
    ck_assert_str_eq(READ("\xfe\xff\0T\0\xfc\0r\0 \x20\xac"), "Tür €");
}
END_TEST

START_TEST(utf16_pairs_join_and_broken_ones_are_marked) {
    ck_assert_str_eq(READ("\xfe\xff\xd8\x3d\xdd\x96"), "\U0001f596");
    ck_assert_str_eq(READ("\xfe\xff\xd8\x3d\0x\xdd\x96\0"), "\ufffdx\ufffd\ufffd");
}
END_TEST

START_TEST(windows_1252_may_stand_amid_utf8) {
    ck_assert_str_eq(READ("ä\xe4€\x80\xe2\x82"), "ää€€â‚");
    ck_assert_str_eq(READ("\x81\x8d\x8f\x90\x9d\x9f"), "\ufffd\ufffd\ufffd\ufffd\ufffdŸ");
}
END_TEST

/* The pipe stays open, so a reader that wanted more bytes would run into the test's time limit. */
START_TEST(a_whole_character_is_read_without_waiting_for_more) {
    static const char *const inputs[] = {"€", "\xff\xfe\xac\x20", "\xfe\xff\x20\xac", "\x80\n"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        int ends[2];
        Reader reader;
        ck_assert(pipe(ends) == 0 && write(ends[1], inputs[i], strlen(inputs[i])) > 0);
        ASSERT_OK(reader_open(&reader, formatted("/dev/fd/%d", ends[0]), &error));
        ck_assert_int_eq(reader_next(&reader), U'€');
        ASSERT_OK(reader_close(&reader, &error));
        ck_assert(close(ends[0]) == 0 && close(ends[1]) == 0);
    }
}
END_TEST

START_TEST(line_ends_and_spaces_are_made_plain) {
    ck_assert_str_eq(READ("a\r\n\r\nb\r\rc\n\nd"), "a\n\nb\n\nc\n\nd");
    ck_assert_str_eq(READ("a\u00a0b\u202fc\xa0"), "a b c ");
    ck_assert_str_eq(READ("a\u2009b\u3000c\u2028d"), "a b c\nd");
    ck_assert_str_eq(READ("\ufeff\ufeffco\u00adunt\u200b\n\ufeff[map]"), "count\n[map]");
}
END_TEST

START_TEST(files_shorter_than_a_mark_are_read) {
    ck_assert_str_eq(READ(""), "");
    ck_assert_str_eq(READ("\xff"), "ÿ");
    ck_assert_str_eq(READ("\xef\xbb"), "ï»");
    ck_assert_str_eq(READ("\xef\xbb\xbf"), "");
}
END_TEST

START_TEST(a_character_or_line_end_may_straddle_two_reads) {
    enum { SIZE = sizeof((Reader *)NULL)->bytes };
    static const char ending[] = "€\r\nz";
    char *bytes = kept(malloc(SIZE + sizeof ending));
    for (size_t start = SIZE - sizeof ending; start <= SIZE; start++) {
        memset(bytes, 'x', start);
        memcpy(bytes + start, ending, sizeof ending);
        ck_assert_str_eq(read_saved(bytes, strlen(bytes)) + start, "€\nz");
    }
}
END_TEST

START_TEST(what_is_no_text_file_is_refused_by_name) {
    ck_assert_ptr_null(READ("a\0b"));
    ASSERT_CONTAINS(error_text(&error), "file: is not a text file");
    ck_assert_ptr_null(READ("{\\rtf1\\ansi [world]}"));
    ASSERT_CONTAINS(error_text(&error), "save it as plain text");
    ck_assert_ptr_null(read_text_file("missing", &error));
    ASSERT_CONTAINS(error_text(&error), "missing: cannot be opened");
    ck_assert_ptr_null(read_text_file(".", &error));
    ASSERT_CONTAINS(error_text(&error), ".: cannot be read");
}
END_TEST

TEST_SUITE("reader", windows_1252_may_stand_amid_utf8,
           a_whole_character_is_read_without_waiting_for_more, every_encoding_gives_the_same_text,
           utf16_pairs_join_and_broken_ones_are_marked, line_ends_and_spaces_are_made_plain,
           files_shorter_than_a_mark_are_read, a_character_or_line_end_may_straddle_two_reads,
           what_is_no_text_file_is_refused_by_name)
