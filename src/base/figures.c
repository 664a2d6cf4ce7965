#include "base/figures.h"

#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static Figure *add(Figures *figures, const char *name, Figure figure) {
    assert(figures->count < MAX_FIGURES);
    text_format(figure.name, sizeof figure.name, "%s", name);
    figure.missing = !isfinite(figure.number) || !isfinite(figure.upper);
    figures->items[figures->count] = figure;
    return &figures->items[figures->count++];
}

Figure *figures_integer(Figures *figures, const char *name, int64_t value) {
    return add(figures, name, (Figure){.kind = FIGURE_INTEGER, .integer = value});
}

Figure *figures_number(Figures *figures, const char *name, double value) {
    return add(figures, name, (Figure){.kind = FIGURE_NUMBER, .number = value});
}

Figure *figures_text(Figures *figures, const char *name, const char *text) {
    Figure *figure = add(figures, name, (Figure){.kind = FIGURE_TEXT});
    text_format(figure->text, sizeof figure->text, "%s", text);
    return figure;
}

Figure *figures_long_text(Figures *figures, const char *name, const char *text) {
    Figure *figure = add(figures, name, (Figure){.kind = FIGURE_TEXT, .long_text = text});
    figure->missing = !text;
    return figure;
}

Figure *figures_range(Figures *figures, const char *name, double lower, double upper) {
    return add(figures, name, (Figure){.kind = FIGURE_RANGE, .number = lower, .upper = upper});
}

const Figure *figures_find(const Figures *figures, const char *name) {
    for (size_t i = 0; i < figures->count; i++) {
        if (strcmp(figures->items[i].name, name) == 0) {
            return &figures->items[i];
        }
    }
    return NULL;
}

double figure_value(const Figure *figure) {
    if (figure->missing) {
        return NAN;
    }
    return figure->kind == FIGURE_INTEGER ? (double)figure->integer : figure->number;
}
