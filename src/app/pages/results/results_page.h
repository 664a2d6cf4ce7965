/* The Results page: the present run's figures, the variants, and their comparison. */
#ifndef APP_PAGES_RESULTS_RESULTS_PAGE_H
#define APP_PAGES_RESULTS_RESULTS_PAGE_H

#include "app/pages/page.h"
#include "app/pages/results/street_counts.h"
#include "sweep/comparison.h"

typedef enum ResultsAction {
    RESULTS_KEEP = FIRST_RESULTS_ACTION,
    RESULTS_EDIT,    /* a field */
    RESULTS_GO_BACK, /* a variant's index */
    RESULTS_REMOVE,  /* the same; it takes two clicks */
    RESULTS_COMPARE,
    RESULTS_CANCEL,
    RESULTS_LESS, /* for this and the next, a Dial */
    RESULTS_MORE,
    RESULTS_LIST,       /* a ResultsList, to show it or to put it away */
    RESULTS_FIGURE,     /* its place in the list */
    RESULTS_GROUP,      /* a section's index, or NONE to compare the variants */
    RESULTS_SETTING,    /* a SettingId */
    RESULTS_PARAM,      /* its index among those of the scripts */
    RESULTS_DIFFERENCE, /* a candidate, whose traffic is shown on the map against the first's */
    RESULTS_EXPORT,     /* 0 for the table, 1 for the report */
} ResultsAction;

/* The fields after those for the variants' names. */
enum { FIELD_FROM = MAX_VARIANTS, FIELD_TO, RESULTS_FIELDS };

typedef enum Dial { DIAL_SEEDS, DIAL_LENGTH, DIAL_WARMUP, DIAL_FROM, DIAL_TO, DIAL_STEPS } Dial;

typedef enum ResultsList { LIST_NONE, LIST_FIGURES, LIST_GROUPS, LIST_SETTINGS } ResultsList;

/* Keeps that town as a variant, unless it is one, and begins to compare the variants. */
bool results_compare_with(Page *page, const char *before, Error *error);

/* For another project: drops the comparison, and all that was chosen for it. */
void results_forget(Page *page);

/* The finished comparison; NULL if there is none, or if it no longer matches the variants. */
const Comparison *results_comparison(const Page *page);

/* Where its variants' vehicles drove. There has to be a comparison. */
const StreetCounts *results_streets(const Page *page);

/* The one of its quantities that the user has chosen. There has to be a comparison. */
const Quantity *results_quantity(const Page *page);

#endif
