/* Prints a list of figures as JSON, as CSV, or as lines for a person. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include "base/figures.h"
#include "base/notes.h"
#include "output/json.h"

/* A member of the open object for each. */
void json_figures(Json *json, const Figures *figures);

/* The member `notes`, in English. */
void json_notes(Json *json, const Notes *notes);

/* CSV_GERMAN has semicolons and decimal commas. */
typedef enum CsvStyle { CSV_PLAIN, CSV_GERMAN } CsvStyle;

/* A table for a spreadsheet begins with this, or Excel garbles the accents in names. */
#define CSV_BYTE_ORDER_MARK "\xef\xbb\xbf"

char csv_separator(CsvStyle style);

/* One cell, in quotes if need be. A spreadsheet would run one that begins like a formula, so that
 * gets an apostrophe. */
void csv_write_text(Writer *out, const char *text);

/* One cell, for a number that is written with a decimal point. */
void csv_write_number(Writer *out, const char *number, CsvStyle style);

static inline CsvStyle csv_style_for(char decimal_mark) {
    return decimal_mark == ',' ? CSV_GERMAN : CSV_PLAIN;
}

/* One object on one line. `notes` is NULL for a command that has none. */
void report_json(Writer *out, const Figures *figures, const Notes *notes);

/* A range takes two columns, NAME_low and NAME_high. */
void report_csv_header(Writer *out, const Figures *figures, CsvStyle style);
void report_csv_row(Writer *out, const Figures *figures, CsvStyle style);

/* A line for each figure that is not missing. */
void report_lines(Writer *out, const Figures *figures);

#endif
