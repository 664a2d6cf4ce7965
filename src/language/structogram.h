/* Lays out a program as a Nassi-Shneiderman diagram, for any front end to draw: fill the
 * boxes, then draw the lines, then the texts. Lengths are in the caller's unit, from (0, 0) at the
 * top left. An `if` with `elif`s is one branch with a column for each, and each def is a diagram of
 * its own, below. */
#ifndef LANGUAGE_STRUCTOGRAM_H
#define LANGUAGE_STRUCTOGRAM_H

#include "language/program.h"

typedef struct StructogramStyle {
    /* The width of `length` bytes of UTF-8, which need not end with a NUL. */
    double (*measure)(void *context, const char *text, size_t length);
    void *context;
    double line_height;
    double wrap_width;     /* longer statements break between words */
    double least_height;   /* of a box, for those who click them; may be 0 */
    Translator *translate; /* for the diagram's own words; NULL leaves them English */
} StructogramStyle;

/* Boxes do not overlap. `statement` is an index into Program.written, and may have several. */
typedef struct StructogramBox {
    double x, y, width, height;
    int statement;
} StructogramBox;

typedef struct StructogramLine {
    double x1, y1, x2, y2;
} StructogramLine;

/* One line of text, by its top left corner. It points into the program or the style. */
typedef struct StructogramText {
    double x, y, width;
    const char *text;
    size_t length;
    int statement;
    bool is_label; /* one of the diagram's own words */
} StructogramText;

typedef struct Structogram {
    double width, height;
    ARRAY(StructogramBox) boxes;
    ARRAY(StructogramLine) lines;
    ARRAY(StructogramText) texts;
} Structogram;

/* The diagram borrows from the program. After a failure too, release it with structogram_free. */
bool structogram_lay_out(Structogram *diagram, const Program *program,
                         const StructogramStyle *style, Error *error);
void structogram_free(Structogram *diagram);

#endif
