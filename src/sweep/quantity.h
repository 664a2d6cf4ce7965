/* The summary's figures as a person reads them: in plain words and real units. */
#ifndef SWEEP_QUANTITY_H
#define SWEEP_QUANTITY_H

#include "base/figures.h"
#include "world/world.h"

/* What a cell and a frame stand for in some town. */
typedef struct Scale {
    double cell_meters, frame_seconds;
} Scale;

Scale scale_of(const World *world);

/* What the summary counts a figure in. */
typedef enum Dimension { AS_IT_IS, IN_FRAMES, PER_FRAME, CELLS_PER_FRAME, SHARE } Dimension;

/* It owns no memory. */
typedef struct Quantity {
    char name[sizeof(Figure){0}.name]; /* the figure's, in the summary */
    const char *caption, *unit;        /* ids for tr(); the unit of a plain count is "" */
    char label[LABEL_SIZE];            /* of its exit or detector; or empty */
    Dimension dimension;
    bool is_duration; /* less of it is "quicker" */
} Quantity;

typedef struct Quantities {
    Quantity items[MAX_FIGURES];
    size_t count;

    /* Set these before adding. */
    bool only_named_exits;  /* leaves out those with only a number */
    Translator *word_label; /* gives a label as the window shows it; or NULL */
} Quantities;

/* Adds those that matter in this town and are not there yet, the most telling first. */
void quantities_add(Quantities *quantities, const World *world);

/* NULL if there is none of that name. */
const Quantity *quantities_find(const Quantities *quantities, const char *name);

/* Its value among a summary's figures, in its unit; NAN if the summary has none. */
double quantity_value(const Quantity *quantity, const Figures *summary, Scale scale);

/* Both append to `out`, and return it. The caption includes the label. The amount is like
 * "26 ± 2 s", rounded as the margin warrants; with a margin of NAN like "26.4 s"; and a dash for a
 * value of NAN. */
Message *quantity_caption(const Quantity *quantity, Message *out);
Message *quantity_amount(const Quantity *quantity, double value, double margin, Message *out);

/* The amount in a single run's summary, or why it would mislead. */
Message *quantity_amount_so_far(const Quantity *quantity, const Figures *summary, Scale scale,
                                Message *out);

/* Whether the town is about people getting out, so that a run has an end of its own. */
bool town_is_drill(const World *world);

#endif
