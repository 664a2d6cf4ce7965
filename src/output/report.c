#include "output/report.h"

#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

char csv_separator(CsvStyle style) {
    return style == CSV_GERMAN ? ';' : ',';
}

static void print_number(Writer *out, double number, int digits, CsvStyle style) {
    char text[40];
    /* A large number keeps all its whole digits, and so needs no exponent. */
    while (digits < DBL_DIG && fabs(number) + 0.5 >= pow(10, digits)) {
        digits++;
    }
    char *point = strchr(text_format(text, sizeof text, "%.*g", digits, number), '.');
    if (point && style == CSV_GERMAN) {
        *point = ',';
    }
    writer_print(out, "%s", text);
}

/* How one format spells the values. */
typedef struct Spelling {
    int digits;
    CsvStyle style;
    const char *quote, *range_start, *range_middle, *range_end;
} Spelling;

static void print_value(Writer *out, const Figure *figure, const Spelling *spelling) {
    switch (figure->kind) {
    case FIGURE_INTEGER:
        writer_print(out, "%" PRId64, figure->integer);
        break;
    case FIGURE_NUMBER:
        print_number(out, figure->number, spelling->digits, spelling->style);
        break;
    case FIGURE_TEXT:
        writer_print(out, "%s%s%s", spelling->quote,
                     figure->long_text ? figure->long_text : figure->text, spelling->quote);
        break;
    case FIGURE_RANGE:
        writer_print(out, "%s", spelling->range_start);
        print_number(out, figure->number, spelling->digits, spelling->style);
        writer_print(out, "%s", spelling->range_middle);
        print_number(out, figure->upper, spelling->digits, spelling->style);
        writer_print(out, "%s", spelling->range_end);
        break;
    }
}

void report_json(Writer *out, const Figures *figures) {
    static const Spelling json = {15, CSV_PLAIN, "\"", "[", ", ", "]"};
    writer_print(out, "{");
    for (size_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        writer_print(out, "%s\"%s\": ", i ? ", " : "", figure->name);
        if (figure->missing) {
            writer_print(out, "null");
        } else {
            print_value(out, figure, &json);
        }
    }
    writer_print(out, "}\n");
}

void report_csv_header(Writer *out, const Figures *figures, CsvStyle style) {
    for (size_t i = 0; i < figures->count; i++) {
        const char *name = figures->items[i].name;
        if (figures->items[i].kind == FIGURE_RANGE) {
            writer_print(out, "%s_low%c%s_high", name, csv_separator(style), name);
        } else {
            writer_print(out, "%s", name);
        }
        writer_print(out, "%c", i + 1 < figures->count ? csv_separator(style) : '\n');
    }
}

void report_csv_row(Writer *out, const Figures *figures, CsvStyle style) {
    const char separator[] = {csv_separator(style), '\0'};
    const Spelling csv = {15, style, "", "", separator, ""};
    for (size_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        if (!figure->missing) {
            print_value(out, figure, &csv);
        } else if (figure->kind == FIGURE_RANGE) {
            writer_print(out, "%s", separator);
        }
        writer_print(out, "%s", i + 1 < figures->count ? separator : "\n");
    }
}

void report_lines(Writer *out, const Figures *figures) {
    static const Spelling plain = {4, CSV_PLAIN, "", "", " to ", ""};
    int width = 0;
    for (size_t i = 0; i < figures->count; i++) {
        width = MAX(width, (int)strlen(figures->items[i].name));
    }
    for (size_t i = 0; i < figures->count; i++) {
        if (!figures->items[i].missing) {
            writer_print(out, "%-*s  ", width, figures->items[i].name);
            print_value(out, &figures->items[i], &plain);
            writer_print(out, "\n");
        }
    }
}
