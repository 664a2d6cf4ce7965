#include "dice/games.h"
#include "language/structogram.h"

static double measure(void *context, const char *text, size_t length) {
    (void)context;
    (void)text;
    return 8 * (double)length;
}

static Structogram lay_out(const DiceMatch *match) {
    Error error;
    Structogram diagram;
    const StructogramStyle style = {.measure = measure, .line_height = 16, .wrap_width = 160};
    ASSERT_OK(structogram_lay_out(&diagram, match->rules, &style, &error));
    return diagram;
}

static bool overlap(StructogramBox a, StructogramBox b) {
    return MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x) > 0.01 &&
           MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y) > 0.01;
}

/* Tries points along the line. A letter leaves the top and bottom eighth of its line free. */
static bool is_struck(const Structogram *diagram, const StructogramText *text) {
    for (size_t i = 0; i < diagram->lines.count; i++) {
        const StructogramLine *line = &diagram->lines.items[i];
        for (int step = 0; step <= 200; step++) {
            double x = line->x1 + (line->x2 - line->x1) * step / 200 - text->x;
            double y = line->y1 + (line->y2 - line->y1) * step / 200 - text->y;
            if (x > 0 && x < text->width && y > 2 && y < 14) {
                return true;
            }
        }
    }
    return false;
}

static void assert_tidy(const char *rules) {
    DiceMatch *match = start_match(rules, NULL, 1, 1, 0);
    Structogram diagram = lay_out(match);
    for (int statement = 0; (size_t)statement + 1 < match->rules->statements.count; statement++) {
        bool drawn = match->rules->statements.items[statement].kind == STATEMENT_ELSE;
        for (size_t i = 0; i < diagram.boxes.count; i++) {
            drawn = drawn || diagram.boxes.items[i].statement == statement;
        }
        ck_assert(drawn);
    }
    ck_assert(diagram.texts.count > 0 && diagram.lines.count > 0);
    for (size_t i = 0; i < diagram.boxes.count; i++) {
        const StructogramBox *box = &diagram.boxes.items[i];
        ck_assert(box->x >= 0 && box->y >= 0 && box->width > 0 && box->height > 0); /* and no NAN */
        for (size_t j = 0; j < i; j++) {
            ck_assert(!overlap(diagram.boxes.items[i], diagram.boxes.items[j]));
        }
    }
    for (size_t i = 0; i < diagram.texts.count; i++) {
        const StructogramText *text = &diagram.texts.items[i];
        ck_assert(text->x > 0 && text->x + text->width < diagram.width && text->y > 0);
        ck_assert_msg(!is_struck(&diagram, text), "a line runs through '%s'", text->text);
    }
    structogram_free(&diagram);
    dice_match_destroy(match);
}

START_TEST(every_statement_is_drawn_and_nothing_collides) {
    int games = 0;
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".dice") == 0) {
            assert_tidy(bundled_files[i].text);
            games++;
        }
    }
    ck_assert_int_ge(games, 10);
    assert_tidy(
        "x = 1\nif x\nend\nif x\nelif x\nend\nwhile not x\nend\nif x + x + x + x + x + x + x"
        " + x + x + x + x + x + x + x + x + x + x + x > 0\nelse\nstop\nend");
}
END_TEST

START_TEST(an_elif_chain_is_one_row_of_columns) {
    DiceMatch *match = start_match("x = 1\nif x == 1\nx = 5\nelif x == 2\nx = 6\nelif x == 3\n"
                                   "x = 7\nelse\nx = 8\nend",
                                   NULL, 1, 1, 0);
    Structogram diagram = lay_out(match);
    double right = 0;
    int columns = 0;
    for (size_t i = 0; i < diagram.boxes.count; i++) {
        const StructogramBox *box = &diagram.boxes.items[i];
        if (box->statement > 0 && box->statement % 2 == 0) {
            ck_assert_double_eq_tol(box->x, right, 0.01);
            ck_assert_double_eq_tol(box->y + box->height, diagram.height, 0.01);
            right += box->width;
            columns++;
        }
    }
    ck_assert_int_eq(columns, 4);
    ck_assert_double_eq_tol(right, diagram.width, 0.01);
    structogram_free(&diagram);
    dice_match_destroy(match);
}
END_TEST

TEST_SUITE("dice structogram", every_statement_is_drawn_and_nothing_collides,
           an_elif_chain_is_one_row_of_columns)
