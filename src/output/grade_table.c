#include "output/grade_table.h"

#include "base/text.h"
#include "platform/files.h"

#include <math.h>

typedef enum Column {
    PATH,
    NAME,
    SCENARIO,
    SCORE,
    STARS,
    VALIDITY,
    NOTE,
    RANK,
    REWOUND,
    COLUMNS
} Column;

static const char *const headings[COLUMNS] = {"file",  "name", "scenario", "score",  "stars",
                                              "valid", "note", "rank",     "rewound"};

/* One printable line. Row 0 has the headings. It lasts to the end of the caller's block. */
#define CELL(...) print_cell((char[PATH_SIZE]){0}, __VA_ARGS__)

static char *print_cell(char text[PATH_SIZE], const Grades *grades, size_t row, Column column,
                        Translator *translate) {
    const Grade *grade = row > 0 ? &grades->items[row - 1] : NULL;
    if (!grade) {
        text_format(text, PATH_SIZE, "%s", headings[column]);
    } else if (column == SCORE && !isnan(grade->score.value)) {
        text_format(text, PATH_SIZE, "%.15g", grade->score.value);
    } else if (column == STARS && grade->score.exists) {
        text_format(text, PATH_SIZE, "%d", grade->score.stars);
    } else if (column == RANK && grade->score.counts) {
        text_format(text, PATH_SIZE, "%d", grades_rank(grades, row - 1));
    } else if (column == REWOUND && grade->score.exists) {
        text_format(text, PATH_SIZE, "%s", grade->score.rewound ? "yes" : "no");
    } else if (column == NOTE) {
        message_print(grades_remark(grades, row - 1, &(Message){0}), translate, text);
    } else if (column == VALIDITY) {
        text_format(text, PATH_SIZE, "%s", validity_words[grade->validity]);
    } else if (column <= SCENARIO) {
        const char *texts[] = {grade->path, grade->name, grade->scenario};
        text_format(text, PATH_SIZE, "%s", texts[column]);
    }
    text_make_one_line(text);
    return text;
}

void grade_table_csv(Writer *out, const Grades *grades, CsvStyle style, Translator *translate) {
    for (size_t row = 0; row <= grades->count; row++) {
        for (Column column = 0; column < COLUMNS; column++) {
            const char *text = CELL(grades, row, column, translate);
            if (column == SCORE) {
                csv_write_number(out, text, style);
            } else {
                csv_write_text(out, text);
            }
            writer_print(out, "%c", column + 1 < COLUMNS ? csv_separator(style) : '\n');
        }
    }
}

void grade_table_json(Writer *out, const Grades *grades, const Notes *notes) {
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "grades", '[');
    for (size_t i = 0; i < grades->count; i++) {
        const Grade *grade = &grades->items[i];
        json_open(&json, NULL, '{');
        json_text(&json, headings[PATH], grade->path);
        json_text(&json, headings[NAME], grade->name);
        json_text(&json, headings[SCENARIO], grade->scenario);
        json_decimal(&json, headings[SCORE], grade->score.value);
        json_decimal(&json, headings[STARS],
                     grade->score.exists ? grade->score.stars : (double)NAN);
        json_text(&json, headings[VALIDITY], validity_words[grade->validity]);
        json_decimal(&json, headings[RANK],
                     grade->score.counts ? grades_rank(grades, i) : (double)NAN);
        json_text(&json, headings[REWOUND], CELL(grades, i + 1, REWOUND, NULL));
        json_text(&json, headings[NOTE], CELL(grades, i + 1, NOTE, NULL));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_notes(&json, notes);
    json_close(&json, '}');
}

void grade_table_lines(Writer *out, const Grades *grades) {
    static const Column shown[] = {RANK, PATH, NAME, SCENARIO, SCORE, STARS, REWOUND, VALIDITY};
    int widths[COUNT_OF(shown)] = {0};
    for (size_t row = 0; row <= grades->count; row++) {
        for (size_t i = 0; i < COUNT_OF(shown); i++) {
            int width = utf8_length(CELL(grades, row, shown[i], NULL));
            widths[i] = MAX(widths[i], width);
        }
    }
    for (size_t row = 0; row <= grades->count; row++) {
        const char *note = CELL(grades, row, NOTE, NULL);
        for (size_t i = 0; i < COUNT_OF(shown); i++) {
            const char *text = CELL(grades, row, shown[i], NULL);
            bool is_last = i + 1 == COUNT_OF(shown) && !*note;
            writer_print(out, "%s%*s", text, is_last ? 0 : widths[i] + 2 - utf8_length(text), "");
        }
        writer_print(out, "%s\n", note);
    }
}
