/* Lets a sweep that was interrupted or killed resume. The file is named after the sweep's
 * fingerprint and is only ever added to, a line for each run. Every line has a checksum that starts
 * from the fingerprint, so one that is cut short or belongs to another sweep is passed over, and
 * its run is done again. */
#ifndef SWEEP_RESUME_H
#define SWEEP_RESUME_H

#include "sweep/sweep.h"

#include <stdio.h>

/* Zeroed, it keeps nothing. */
typedef struct ResumeFile {
    FILE *stream;
    char *path;
} ResumeFile;

/* Sets `path` to STEM.FINGERPRINT.resume. Call resume_file_close either way. */
bool resume_file_name(ResumeFile *resume, const char *stem, const Sweep *sweep, Error *error);

/* Opens or makes that file, and gives the sweep the rows found there. */
bool resume_file_open(ResumeFile *resume, Sweep *sweep, Error *error);
bool resume_file_add(ResumeFile *resume, const Sweep *sweep, size_t run, Error *error);
void resume_file_close(ResumeFile *resume, bool keep_file);

#endif
