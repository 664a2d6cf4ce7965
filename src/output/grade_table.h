/* A class's grades as CSV, as JSON, or as a table for a person. */
#ifndef OUTPUT_GRADE_TABLE_H
#define OUTPUT_GRADE_TABLE_H

#include "output/report.h"
#include "run/grading.h"

/* The notes are in the translator's language, which may be NULL; all else is English. */
void grade_table_csv(Writer *out, const Grades *grades, CsvStyle style, Translator *translate);

void grade_table_json(Writer *out, const Grades *grades, const Notes *notes);
void grade_table_lines(Writer *out, const Grades *grades);

#endif
