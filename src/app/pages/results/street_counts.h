/* Where the vehicles of each variant drive, for a map of the difference. */
#ifndef APP_PAGES_RESULTS_STREET_COUNTS_H
#define APP_PAGES_RESULTS_STREET_COUNTS_H

#include "sweep/comparison.h"
#include "view/world/map_view.h"
#include "world/query/cells.h"

/* Zeroed, it has none. */
typedef struct StreetCounts {
    CellUse *by_cell[MAX_CANDIDATES]; /* NULL for one that cannot be laid over the first */
    size_t cells[MAX_CANDIDATES];
    uint64_t numberings[MAX_CANDIDATES]; /* see cell_numbering */

    /* Only on street maps, whose cells get other numbers when a street is changed. */
    Pose *poses[MAX_CANDIDATES];
    Point size;
    size_t runs;
    int64_t frames; /* in those runs together */
} StreetCounts;

/* Repeats the first few runs of each variant of a finished comparison, and counts. It leaves out
 * towns without vehicles and huge ones. Being canceled is no failure. Destroy them either way. */
bool street_counts_take(StreetCounts *counts, const Comparison *comparison,
                        SweepCallbacks callbacks, Error *error);
void street_counts_destroy(StreetCounts *counts);

/* That candidate, which must have counts, minus the first. The caller frees its `by_cell`. */
bool street_counts_subtract(const StreetCounts *counts, const Comparison *comparison,
                            size_t candidate, Difference *difference, Error *error);

#endif
