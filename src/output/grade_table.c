#include "output/grade_table.h"

#include "base/text.h"
#include "platform/files.h"

#include <math.h>
#include <string.h>

typedef enum Column { PATH, NAME, SCENARIO, SCORE, STARS, VALIDITY, NOTE, COLUMNS } Column;

static const char *const headings[COLUMNS] = {"file",  "name",  "scenario", "score",
                                              "stars", "valid", "note"};

/* One printable line. Row 0 has the headings. It lasts to the end of the caller's block. */
#define CELL(...) print_cell((char[PATH_SIZE]){0}, __VA_ARGS__)

static char *print_cell(char text[PATH_SIZE], const Grades *grades, size_t row, Column column,
                        Translator *translate) {
    const Grade *grade = row > 0 ? &grades->items[row - 1] : NULL;
    if (!grade) {
        text_format(text, PATH_SIZE, "%s", headings[column]);
    } else if (column == SCORE && !isnan(grade->score)) {
        text_format(text, PATH_SIZE, "%.15g", grade->score);
    } else if (column == STARS && grade->stars != NO_STARS) {
        text_format(text, PATH_SIZE, "%d", grade->stars);
    } else if (column == NOTE) {
        message_print(grades_remark(grades, row - 1, &(Message){0}), translate, text);
    } else {
        const char *texts[] = {grade->path, grade->name, grade->scenario,
                               "",          "",          validity_words[grade->validity]};
        text_format(text, PATH_SIZE, "%s", texts[column]);
    }
    text_make_printable(text);
    for (char *at = text; (at = strpbrk(at, "\t\n"));) {
        *at = ' ';
    }
    return text;
}

void grade_table_csv(Writer *out, const Grades *grades, CsvStyle style, Translator *translate) {
    for (size_t row = 0; row <= grades->count; row++) {
        for (Column column = 0; column < COLUMNS; column++) {
            char *text = CELL(grades, row, column, translate);
            char *point = strchr(text, '.');
            if (column == SCORE && point && style == CSV_GERMAN) {
                *point = ',';
            }
            if (column == SCORE) {
                writer_print(out, "%s", text);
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
        json_decimal(&json, headings[SCORE], grade->score);
        json_decimal(&json, headings[STARS], grade->stars == NO_STARS ? (double)NAN : grade->stars);
        json_text(&json, headings[VALIDITY], validity_words[grade->validity]);
        json_text(&json, headings[NOTE], CELL(grades, i + 1, NOTE, NULL));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_notes(&json, notes);
    json_close(&json, '}');
}

void grade_table_lines(Writer *out, const Grades *grades) {
    int widths[NOTE] = {0};
    for (size_t row = 0; row <= grades->count; row++) {
        for (Column column = 0; column < NOTE; column++) {
            int width = utf8_length(CELL(grades, row, column, NULL));
            widths[column] = MAX(widths[column], width);
        }
    }
    for (size_t row = 0; row <= grades->count; row++) {
        const char *note = CELL(grades, row, NOTE, NULL);
        for (Column column = 0; column < NOTE; column++) {
            const char *text = CELL(grades, row, column, NULL);
            bool is_last = column + 1 == NOTE && !*note;
            writer_print(out, "%s%*s", text, is_last ? 0 : widths[column] + 2 - utf8_length(text),
                         "");
        }
        writer_print(out, "%s\n", note);
    }
}
