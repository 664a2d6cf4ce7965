/* Keeps each finished run on disk, so that a sweep that was interrupted or killed can resume.
 *
 * The file is named after the sweep's fingerprint and is only ever added to, a line for each run.
 * Every line has a checksum that starts from the fingerprint, so one that is torn or belongs to
 * another sweep is passed over, and its run is done again. */
#ifndef SWEEP_JOURNAL_H
#define SWEEP_JOURNAL_H

#include "sweep/sweep.h"

#include <stdio.h>

/* Zeroed, it keeps nothing. */
typedef struct Journal {
    FILE *stream;
    char *path;
} Journal;

/* Sets `path` to STEM.FINGERPRINT.resume. Call journal_close either way. */
bool journal_name(Journal *journal, const char *stem, const Sweep *sweep, Error *error);

/* Opens or makes that file, and gives the sweep the rows found there. */
bool journal_open(Journal *journal, Sweep *sweep, Error *error);
bool journal_add(Journal *journal, const Sweep *sweep, size_t run, Error *error);
void journal_close(Journal *journal, bool keep_file);

#endif
