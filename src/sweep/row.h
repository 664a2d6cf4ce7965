/* A run's summary as one short line of text, which loses no bit of any number. */
#ifndef SWEEP_ROW_H
#define SWEEP_ROW_H

#include "base/error.h"
#include "base/figures.h"

/* The caller frees it. */
char *row_pack(const Figures *figures, Error *error);

/* Whether a row from a file could be a summary: its texts are plain words, and its numbers are
 * small enough to take means of. */
bool row_is_sound(const char *row, const Figures *columns);

/* Puts the values back into figures that have the same names and kinds. */
void row_unpack(const char *row, Figures *figures);

#endif
