/* A run's summary and notes as one line of text, which loses no bit of any number. It is far
 * smaller than Figures and Notes, and can be kept in a file to resume from. Notes stay ids with
 * arguments, so that they can still be translated. */
#ifndef SWEEP_ROW_H
#define SWEEP_ROW_H

#include "base/buffer.h"
#include "base/figures.h"
#include "base/notes.h"

/* Columns that the summary lacks are missing. The caller frees it. */
char *row_pack(const Figures *columns, const Figures *figures, const Notes *notes, Error *error);

/* Whether a row from a file could be a summary: its texts are plain words, and its numbers are
 * small enough to take means of. */
bool row_is_valid(const char *row, const Figures *columns);

/* Puts the values back into figures that have the same names and kinds. */
void row_unpack(const char *row, Figures *figures);

/* One number by its name. NAN if it is missing, or if there is no such column or no row. */
double row_figure(const char *row, const Figures *columns, const char *name);

/* The hash does not count, since it also covers the settings. False if either row is NULL. */
bool rows_have_same_figures(const char *a, const char *b, const Figures *columns);

/* A note within a row. Its first `kind_length` bytes are the same for all notes about one place
 * that differ only in their numbers. */
typedef struct PackedNote {
    const char *text;
    size_t length, kind_length;
} PackedNote;

/* Moves on to the row's next note, or is false. Start from {row}. */
bool row_next_note(PackedNote *note);

/* Cuts up a copy of a note's text, which the ids of the zeroed `note` then point into. Unless
 * `varied` is NULL, it takes the place of each argument that names a --vary option. */
void row_unpack_note(char *text, const char *varied, Message *note);

#endif
