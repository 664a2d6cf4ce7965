#include "support/suite.h"
#include "view/phrasebook.h"
#include "view/translate.h"

#include <inttypes.h>
#include <stdlib.h>

START_TEST(a_po_file_is_read_as_editors_save_it) {
    const char *text = "\xef\xbb\xbf# comment\r\nmsgid \"\"\r\nmsgstr \"Language: de\\n\"\r\n\r\n"
                       "msgid \"\"\n\"two \"\n  \"pieces\"\nmsgstr \"\\\"a\\\"\\n\\\\\"\n"
                       "msgctxt \"data\"\nmsgid \"two pieces\"\nmsgstr \"anders\"\n"
                       "#, fuzzy\n#| msgid \"old\"\nmsgid \"guess\"\nmsgstr \"%s\"\n"
                       "msgid \"open\"\nmsgstr \"\"\n"
                       "#, fuzzy\n#~ msgid \"gone\"\n#~ msgstr \"weg\"\n"
                       "msgid \"Frame %<PRId64>\"\nmsgstr \"Schritt %<PRId64>\"";
    Phrasebook book = {0};
    Error error;
    ASSERT_OK(phrasebook_read(&book, "x.po", text, &error));
    ck_assert_uint_eq(book.entries.count, 3);
    ck_assert_str_eq(phrasebook_find(&book, "", "two pieces"), "\"a\"\n\\");
    ck_assert_str_eq(phrasebook_find(&book, "data", "two pieces"), "anders");
    ck_assert_str_eq(phrasebook_find(&book, "", "Frame %" PRId64), "Schritt %" PRId64);
    ck_assert_ptr_null(phrasebook_find(&book, "", ""));
    phrasebook_free(&book);

    for (size_t length = 0; length < strlen(text); length++) {
        bool ok = phrasebook_read(&book, "x.po", kept(strndup(text, length)), &error);
        ck_assert(ok || (error.located && book.entries.count == 0));
        phrasebook_free(&book);
    }
}
END_TEST

START_TEST(mistakes_in_a_po_file_name_their_line) {
    static const char *const cases[][2] = {
        {"\nmsgid \"a\nmsgstr \"b\"", "x.po:2: the text is not closed"},
        {"msgid \"a\"\nmsgstr \"\\q\"", "x.po:2: unknown escape"},
        {"# a\r# b\r\nmsgid \"a\rmsgstr \"b\"", "x.po:3: the text is not closed"},
        {"msgid \"a\"\nmsgid_plural \"b\"", "x.po:2: expected msgstr"},
        {"#\nmsgid \"%d\"\nmsgstr \"%s\"\n\n", "x.po:2: the translation's blanks differ"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Phrasebook book = {0};
        Error error;
        ck_assert(!phrasebook_read(&book, "x.po", cases[i][0], &error));
        ASSERT_CONTAINS(error_text(&error), cases[i][1]);
    }
}
END_TEST

START_TEST(blanks_must_agree) {
    ck_assert(blanks_agree("%s wins %.4g%%", "%s siegt: %.4g%%!"));
    ck_assert(blanks_agree("{a} {b}% of", "zu {b}% {a}"));
    static const char *const wrong[][2] = {
        {"%s %d", "%d %s"}, {"%d", "%ld"},  {"%d", ""},    {"a", "%n"},  {"95%%", "95% S"},
        {"a", "5 % der"},   {"{a}", "{b}"}, {"{a}", "{a"}, {"a", "{a}"}, {"%s", "%1$s"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_msg(!blanks_agree(wrong[i][0], wrong[i][1]), "%s", wrong[i][1]);
    }
}
END_TEST

START_TEST(german_comes_and_goes) {
    char text[64];
    Error error;
    ASSERT_OK(language_choose(LANGUAGE_GERMAN, &error));
    ck_assert_str_eq(tr("Lights"), "Ampeln");
    ck_assert_str_eq(tr_data("The first to score {goal} takes the pot."),
                     "Wer zuerst {goal} erreicht, bekommt den Topf.");
    ck_assert_str_eq(tr_data("Lights"), "Lights"); /* somebody's own title */
    ck_assert_str_eq(tr_format(text, sizeof text, "%.1f. %g.", 1.5, 2.0), "1,5. 2.");
    ck_assert_str_eq(tr_format(text, sizeof text, "%s", "v1.2.town"), "v1.2.town");
    ASSERT_OK(language_choose(LANGUAGE_ENGLISH, &error));
    ck_assert_str_eq(tr("Lights"), "Lights");
    ck_assert_str_eq(tr_format(text, sizeof text, "%.1f", 1.5), "1.5");
}
END_TEST

START_TEST(a_finger_taps_in_our_words_but_not_in_the_users) {
    Error error;
    language_say_tap(true);
    const char *hint = tr("Click a lane.");
    ck_assert_str_eq(hint, "Tap a lane.");
    ck_assert_ptr_eq(tr("Click a lane."), hint);
    ck_assert_str_eq(tr_message(MESSAGE("click %s", "clicker.run")), "tap clicker.run");
    ck_assert_str_eq(tr_data("Click town"), "Click town");
    ASSERT_OK(language_choose(LANGUAGE_GERMAN, &error));
    ck_assert_str_eq(tr("Click a lane."), "Tippe auf eine Spur.");
    language_say_tap(false);
    ck_assert_str_eq(tr("Click a lane."), "Klicke auf eine Spur.");
    ASSERT_OK(language_choose(LANGUAGE_ENGLISH, &error));
}
END_TEST

START_TEST(the_environment_chooses_the_language) {
    static const char *const names[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    static const struct {
        const char *values[4];
        Language language;
    } cases[] = {
        {{"", "", "", ""}, LANGUAGE_ENGLISH},
        {{"", "", "", "de_AT.UTF-8"}, LANGUAGE_GERMAN},
        {{"", "", "", "dev"}, LANGUAGE_ENGLISH},
        {{"", "", "fr_FR", "de_DE"}, LANGUAGE_ENGLISH},
        {{"", "de", "en_US", "en_US"}, LANGUAGE_GERMAN},
        {{"fr::de_CH:en", "", "", "en_US"}, LANGUAGE_GERMAN},
        {{"en:de", "", "", "de_DE"}, LANGUAGE_ENGLISH},
        {{"fr", "", "", "de_DE"}, LANGUAGE_GERMAN},
        {{"de", "C", "", "de_DE"}, LANGUAGE_ENGLISH},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            ck_assert_int_eq(setenv(names[j], cases[i].values[j], 1), 0);
        }
        ck_assert_msg(language_of_environment() == cases[i].language, "case %zu", i);
    }
}
END_TEST

TEST_SUITE("translate", a_po_file_is_read_as_editors_save_it, mistakes_in_a_po_file_name_their_line,
           blanks_must_agree, german_comes_and_goes,
           a_finger_taps_in_our_words_but_not_in_the_users, the_environment_chooses_the_language)
