/* Editing text, without a screen. */
#include "app/pages/source/source_page.h"
#include "base/random.h"
#include "support/suite.h"

static TextEditor editor;
static TextField field;
static Error error;

static void start(const char *text) {
    text_editor_clear(&editor);
    buffer_free(&field.text);
    editor = (TextEditor){.nesting = program_line_nesting, .page_lines = 2};
    field = (TextField){.editor = &editor};
    ASSERT_OK(text_field_insert(&field, text, &error));
    text_editor_clear(&editor);
}

static void press(int key, unsigned modifiers) {
    ASSERT_OK(text_field_press(&field, key, modifiers, &error));
}

static void type(const char *text) {
    for (; *text; text++) {
        ASSERT_OK(*text == '\n' ? text_field_press(&field, KEY_ENTER, 0, &error)
                                : text_field_type(&field, (char[]){*text, 0}, &error));
    }
}

/* The text, with brackets round the selection or at the caret. */
static const char *shown(void) {
    const char *text = buffer_text(&field.text);
    TextRange range = text_field_selection(&field);
    return formatted("%.*s[%.*s]%s", (int)range.start, text, (int)(range.end - range.start),
                     text + range.start, text + range.end);
}

START_TEST(blocks_indent_themselves) {
    start("");
    type("while 1\nif r == 6\nwin A\nelse\nendless = 1\nend\nend\n");
    ck_assert_str_eq(shown(), "while 1\n    if r == 6\n        win A\n    else\n"
                              "        endless = 1\n    end\nend\n[]");
}
END_TEST

START_TEST(tab_moves_the_selected_lines) {
    start("a\n\n  b\nc");
    text_field_select(&field, 1, 7);
    press(KEY_TAB, 0);
    ck_assert_str_eq(shown(), "[    a\n\n      b]\nc");
    press(KEY_TAB, WITH_SHIFT);
    press(KEY_TAB, WITH_SHIFT);
    ck_assert_str_eq(shown(), "[a\n\nb]\nc");
    press(KEY_RIGHT, 0);
    press(KEY_TAB, 0);
    ck_assert_str_eq(shown(), "a\n\nb   []\nc");
}
END_TEST

START_TEST(keys_move_by_characters_words_and_lines) {
    start("größe = 12\nx\n  würfel + 1");
    press(KEY_HOME, 0);
    press(KEY_RIGHT, WITH_CONTROL | WITH_SHIFT);
    ck_assert_str_eq(shown(), "größe = 12\nx\n  [würfel] + 1");
    press(KEY_UP, 0);
    ck_assert_str_eq(shown(), "größe = 12\nx[]\n  würfel + 1");
    press(KEY_UP, 0);
    ck_assert_str_eq(shown(), "größe = []12\nx\n  würfel + 1");
    press(KEY_BACKSPACE, WITH_CONTROL);
    press(KEY_LEFT, 0);
    press(KEY_LEFT, 0);
    press(KEY_BACKSPACE, 0);
    press(KEY_PAGE_DOWN, WITH_SHIFT);
    ck_assert_str_eq(shown(), "grö[e 12\nx\n  w]ürfel + 1");
}
END_TEST

START_TEST(undo_takes_back_a_word_at_a_time) {
    start("");
    type("pay 12 from");
    press('z', WITH_CONTROL);
    ck_assert_str_eq(shown(), "pay 12 []");
    press('z', WITH_CONTROL);
    ck_assert_str_eq(shown(), "pay []");
    press('y', WITH_CONTROL);
    type("x");
    press('y', WITH_CONTROL);
    ck_assert_str_eq(shown(), "pay 12 x[]");
}
END_TEST

START_TEST(pasted_line_ends_become_one_kind) {
    start("a\r\n\tb\rc\033\n");
    ck_assert_str_eq(shown(), "a\n\tb\nc\n[]");
    ck_assert_int_eq(text_column(field.text.data, 4), 5);
    field.editor = NULL;
    ASSERT_OK(text_field_set(&field, "a\r\n\tb", &error));
    ck_assert_str_eq(shown(), "ab[]");
}
END_TEST

START_TEST(a_text_from_outside_keeps_the_caret) {
    start("a = ä\nb = 2\n");
    text_field_select(&field, 8, 8);
    ASSERT_OK(text_field_set(&field, "a = öö¤\nb = 2\n", &error));
    ck_assert_str_eq(shown(), "a = öö¤\nb[] = 2\n");
    press('z', WITH_CONTROL);
    ck_assert_str_eq(field.text.data, "a = ä\nb = 2\n");
}
END_TEST

/* The model is a plain string, spliced at the selection. */
START_TEST(random_edits_follow_a_model_and_can_all_be_undone) {
    static const char *const pieces[] = {"a", "b", " ", "ä", "€", "\n", "", "if x\n\ty"};
    static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP,  KEY_DOWN,      KEY_HOME,
                               KEY_END,  KEY_ENTER, KEY_TAB, KEY_BACKSPACE, KEY_DELETE};
    for (uint64_t seed = 0; seed < 20; seed++) {
        start("one\n  zwölf");
        for (uint64_t step = 0; step < 200; step++) {
            uint64_t bits = random_key(seed, step);
            const char *old = formatted("%s", buffer_text(&field.text));
            const char *piece = pieces[(bits >> 8) % COUNT_OF(pieces)];
            TextRange range = text_field_selection(&field);
            if (bits % 2) {
                ASSERT_OK(text_field_insert(&field, piece, &error));
                ck_assert_str_eq(shown(), formatted("%.*s%s[]%s", (int)range.start, old, piece,
                                                    old + range.end));
            } else {
                press(keys[(bits >> 8) % COUNT_OF(keys)], (unsigned)(bits >> 32) % 4);
            }
            ck_assert_uint_le(MAX(field.caret, field.anchor), field.text.length);
            ck_assert_int_ne(buffer_text(&field.text)[field.caret] & 0xc0, 0x80);
        }
        const char *last = formatted("%s", buffer_text(&field.text));
        while (editor.done > 0) {
            press('z', WITH_CONTROL);
        }
        ck_assert_str_eq(field.text.data, "one\n  zwölf");
        while (editor.done < editor.changes.count) {
            press('z', WITH_CONTROL | WITH_SHIFT);
        }
        ck_assert_str_eq(buffer_text(&field.text), last);
    }
}
END_TEST

TEST_SUITE("text_field", blocks_indent_themselves, tab_moves_the_selected_lines,
           keys_move_by_characters_words_and_lines, undo_takes_back_a_word_at_a_time,
           pasted_line_ends_become_one_kind, a_text_from_outside_keeps_the_caret,
           random_edits_follow_a_model_and_can_all_be_undone)
