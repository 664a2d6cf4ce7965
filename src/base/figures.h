/* Named results. A simulation lists them once; JSON, CSV and the console all print that list. */
#ifndef BASE_FIGURES_H
#define BASE_FIGURES_H

#include "base/common.h"

typedef enum FigureKind { FIGURE_INTEGER, FIGURE_NUMBER, FIGURE_TEXT, FIGURE_RANGE } FigureKind;

typedef struct Figure {
    char name[72];
    FigureKind kind;
    bool missing; /* null in JSON, empty in CSV */
    int64_t integer;
    double number, upper; /* a range runs from `number` to `upper` */
    char text[40];
    const char *long_text; /* borrowed; if not NULL, it stands in place of `text` */
} Figure;

enum { MAX_FIGURES = 432 };

/* Zeroed, it is empty. Adding more than MAX_FIGURES is a programming error. */
typedef struct Figures {
    Figure items[MAX_FIGURES];
    size_t count;
} Figures;

/* Each returns the new figure, so that a caller can mark it as missing. A number that is not
 * finite, such as a mean of nothing, is missing by itself. */
Figure *figures_integer(Figures *figures, const char *name, int64_t value);
Figure *figures_number(Figures *figures, const char *name, double value);
Figure *figures_text(Figures *figures, const char *name, const char *text);
/* For text of any length, which must outlive the figures. NULL is missing. */
Figure *figures_long_text(Figures *figures, const char *name, const char *text);
Figure *figures_range(Figures *figures, const char *name, double lower, double upper);

/* A number or an integer as a number; NAN if it is missing. */
double figure_value(const Figure *figure);

/* NULL if there is none of that name. */
const Figure *figures_find(const Figures *figures, const char *name);

#endif
