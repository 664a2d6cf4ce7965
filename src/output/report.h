/* Prints a list of figures as JSON, as CSV, or as lines for a person. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include "base/figures.h"
#include "base/notes.h"
#include "platform/writer.h"

/* Writes one JSON value on one line. A `key` names a member of an object, and is NULL for an item
 * of an array and for the outermost value. Start from (Json){.out = out}. */
typedef struct Json {
    Writer *out;
    bool short_escapes; /* a quote is \" rather than \u0022, and a backslash likewise */
    bool needs_comma;
    int depth;
} Json;

/* The brackets are { } for an object and [ ] for an array. The outermost ends the line. */
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

/* A NULL text, and a number that is not finite, become null. */
void json_text(Json *json, const char *key, const char *text);
void json_integer(Json *json, const char *key, int64_t value);
void json_decimal(Json *json, const char *key, double value);
void json_rounded(Json *json, const char *key, double value, int decimals);
void json_range(Json *json, const char *key, double low, double high);

/* A member for each. */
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
