#include "output/report.h"

#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

char csv_separator(CsvStyle style) {
    return style == CSV_GERMAN ? ';' : ',';
}

void csv_write_text(Writer *out, const char *text) {
    const char *quote = strpbrk(text, ",;\"\t\r\n") ? "\"" : "";
    writer_print(out, "%s%s", quote, strspn(text + strspn(text, " "), "=+-@\t") ? "'" : "");
    for (; *text; text++) {
        writer_print(out, "%c%s", *text, *text == '"' ? "\"" : "");
    }
    writer_print(out, "%s", quote);
}

void csv_write_number(Writer *out, const char *number, CsvStyle style) {
    const char *point = style == CSV_GERMAN ? strchr(number, '.') : NULL;
    if (point) {
        writer_print(out, "%.*s,%s", (int)(point - number), number, point + 1);
    } else {
        writer_print(out, "%s", number);
    }
}

static void print_number(Writer *out, double number, int digits, CsvStyle style) {
    char text[40];
    /* A large number keeps all its whole digits, and so needs no exponent. */
    while (digits < DBL_DIG && fabs(number) + 0.5 >= pow(10, digits)) {
        digits++;
    }
    csv_write_number(out, text_format(text, sizeof text, "%.*g", digits, number), style);
}

static const char *text_of(const Figure *figure) {
    return figure->long_text ? figure->long_text : figure->text;
}

static void print_value(Writer *out, const Figure *figure, int digits, CsvStyle style,
                        const char *range_separator) {
    switch (figure->kind) {
    case FIGURE_INTEGER:
        writer_print(out, "%" PRId64, figure->integer);
        break;
    case FIGURE_NUMBER:
        print_number(out, figure->number, digits, style);
        break;
    case FIGURE_TEXT:
        writer_print(out, "%s", text_of(figure));
        break;
    case FIGURE_RANGE:
        print_number(out, figure->number, digits, style);
        writer_print(out, "%s", range_separator);
        print_number(out, figure->upper, digits, style);
        break;
    }
}

void json_notes(Json *json, const Notes *notes) {
    json_open(json, "notes", '[');
    for (size_t i = 0; i < notes->count; i++) {
        json_text(json, NULL, message_text(&notes->items[i]));
    }
    json_close(json, ']');
}

void json_figures(Json *json, const Figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        if (figure->missing || figure->kind == FIGURE_TEXT) {
            json_text(json, figure->name, figure->missing ? NULL : text_of(figure));
        } else if (figure->kind == FIGURE_INTEGER) {
            json_integer(json, figure->name, figure->integer);
        } else if (figure->kind == FIGURE_RANGE) {
            json_range(json, figure->name, figure->number, figure->upper);
        } else {
            json_decimal(json, figure->name, figure->number);
        }
    }
}

void report_json(Writer *out, const Figures *figures, const Notes *notes) {
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_figures(&json, figures);
    if (notes) {
        json_notes(&json, notes);
    }
    json_close(&json, '}');
}

void report_csv_header(Writer *out, const Figures *figures, CsvStyle style) {
    for (size_t i = 0; i < figures->count; i++) {
        const char *name = figures->items[i].name;
        if (figures->items[i].kind == FIGURE_RANGE) {
            writer_print(out, "%s_low%c%s_high", name, csv_separator(style), name);
        } else {
            csv_write_text(out, name);
        }
        writer_print(out, "%c", i + 1 < figures->count ? csv_separator(style) : '\n');
    }
}

void report_csv_row(Writer *out, const Figures *figures, CsvStyle style) {
    const char separator[] = {csv_separator(style), '\0'};
    for (size_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        if (!figure->missing && figure->kind == FIGURE_TEXT) {
            csv_write_text(out, text_of(figure));
        } else if (!figure->missing) {
            print_value(out, figure, DBL_DIG, style, separator);
        } else if (figure->kind == FIGURE_RANGE) {
            writer_print(out, "%s", separator);
        }
        writer_print(out, "%s", i + 1 < figures->count ? separator : "\n");
    }
}

void report_lines(Writer *out, const Figures *figures) {
    int width = 0;
    for (size_t i = 0; i < figures->count; i++) {
        width = MAX(width, (int)strlen(figures->items[i].name));
    }
    for (size_t i = 0; i < figures->count; i++) {
        if (!figures->items[i].missing) {
            writer_print(out, "%-*s  ", width, figures->items[i].name);
            print_value(out, &figures->items[i], 4, CSV_PLAIN, " to ");
            writer_print(out, "\n");
        }
    }
}
