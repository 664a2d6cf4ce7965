/* What a sweep's runs have given: the means of each combination, the notes, and all that as files
 * for other programs. */
#ifndef SWEEP_RESULTS_H
#define SWEEP_RESULTS_H

#include "base/statistics.h"
#include "output/report.h"
#include "sweep/sweep.h"

/* Whether a column has a mean: texts, ranges and the seed have none. */
bool means_apply_to(const Figure *column);

/* Fills in each column's mean over the runs that have it, with its 95% interval. Returns how many
 * runs of the combination are done. */
size_t means_of(const Sweep *sweep, size_t combination, Mean means[MAX_FIGURES]);

/* The same for that combination minus the first, seed by seed. Returns how many pairs are done. */
size_t differences_of(const Sweep *sweep, size_t combination, Mean means[MAX_FIGURES]);

/* All below need every run of the shard. This marks the columns that differ between runs. */
void means_find_varying(const Sweep *sweep, bool varying[MAX_FIGURES]);

/* The column most worth drawing: an evacuation's time, or else the first measure that varies. */
size_t means_headline(const Sweep *sweep);

/* Adds each of the runs' notes once, with the runs that have it unless all do, and then the sweep's
 * own. Call it once. The notes last as long as the sweep. */
bool sweep_add_notes(Sweep *sweep, Notes *notes, Error *error);

/* Only the runs' notes, in place of the above. */
bool sweep_add_run_notes(Sweep *sweep, Notes *notes, Error *error);

/* Adds what makes the means of a town's runs, from `first` to before `end`, mislead beside those of
 * another: people left inside, gridlock, or a growing queue. Returns whether there is any. */
bool sweep_add_bias_notes(const Sweep *sweep, size_t first, size_t end, const char *name,
                          Notes *notes);

/* A change that cuts a street map in two does away with the longest trips, and so looks like a
 * gain. Where each town has so many `runs`, this adds a note if the trips of that with the `index`
 * are not those of the first, and returns whether it did. */
bool sweep_add_trip_note(const Sweep *sweep, size_t runs, size_t index, const char *name,
                         const char *first, Notes *notes);

/* A row for each run: its number from 1, its settings, and its summary. */
void export_csv(const Sweep *sweep, CsvStyle style, Writer *out);

/* One object, with the means of each combination. */
void export_json(const Sweep *sweep, const Notes *notes, Writer *out);

#endif
