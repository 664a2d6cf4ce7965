#include "sweep/row.h"

#include "base/buffer.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each value ends with a tab, and a missing one is empty. */
char *row_pack(const Figures *figures, Error *error) {
    Buffer row = {0};
    for (size_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        if (figure->missing) {
            buffer_print(&row, "\t");
        } else if (figure->kind == FIGURE_TEXT) {
            buffer_print(&row, "%s\t", figure->text);
        } else if (figure->kind == FIGURE_INTEGER) {
            buffer_print(&row, "%" PRId64 "\t", figure->integer);
        } else if (figure->kind == FIGURE_NUMBER) {
            buffer_print(&row, "%a\t", figure->number);
        } else {
            buffer_print(&row, "%a %a\t", figure->number, figure->upper);
        }
    }
    return buffer_take(&row, error);
}

void row_unpack(const char *row, Figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        Figure *figure = &figures->items[i];
        size_t length = strcspn(row, "\t");
        char value[64];
        text_format(value, sizeof value, "%.*s", (int)length, row);
        row += length + (row[length] != '\0');
        figure->missing = length == 0;
        if (figure->kind == FIGURE_TEXT) {
            text_format(figure->text, sizeof figure->text, "%s", value);
        } else if (figure->kind == FIGURE_INTEGER) {
            figure->integer = strtoll(value, NULL, 10);
        } else {
            char *rest;
            figure->number = strtod(value, &rest);
            figure->upper = strtod(rest, NULL);
        }
    }
}

bool row_is_sound(const char *row, const Figures *columns) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
    static const double largest = 1e100;
    Figures figures = *columns;
    row_unpack(row, &figures);
    bool sound = true;
    for (size_t i = 0; sound && i < figures.count; i++) {
        const Figure *figure = &figures.items[i];
        sound = !figure->text[strspn(figure->text, plain)] && fabs(figure->number) < largest &&
                fabs(figure->upper) < largest;
    }
    return sound;
}
