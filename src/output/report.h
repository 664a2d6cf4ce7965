/* Prints a list of figures as JSON, as CSV, or as lines for a person. Text figures are the
 * program's own words, and names hold at most a section's label, so CSV needs no quotes. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include "base/figures.h"
#include "platform/writer.h"

/* CSV_GERMAN has semicolons and decimal commas. */
typedef enum CsvStyle { CSV_PLAIN, CSV_GERMAN } CsvStyle;

char csv_separator(CsvStyle style);

/* One object on one line. */
void report_json(Writer *out, const Figures *figures);

/* A range takes two columns, NAME_low and NAME_high. */
void report_csv_header(Writer *out, const Figures *figures, CsvStyle style);
void report_csv_row(Writer *out, const Figures *figures, CsvStyle style);

/* A line for each figure that is not missing. */
void report_lines(Writer *out, const Figures *figures);

#endif
