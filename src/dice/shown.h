/* The table of a shown variable: how often the games had each value, and how likely it is. */
#ifndef DICE_SHOWN_H
#define DICE_SHOWN_H

#include "dice/exact.h"
#include "dice/match.h"

typedef enum DiceChances { DICE_EXACTLY, DICE_AT_LEAST, DICE_AT_MOST, DICE_CHANCES } DiceChances;

typedef struct DiceRow {
    int64_t first, last; /* the values that it stands for, at the variable's scale */
    int64_t times;
    double shares[DICE_CHANCES];         /* of the games; NAN before the first */
    double chances[DICE_CHANCES];        /* NAN if they are not known */
    const char *fractions[DICE_CHANCES]; /* borrowed; NULL if there is none */
} DiceRow;

/* Goes through the rows from the lowest value up. It owns nothing, and a copy goes on by itself. */
typedef struct DiceRows {
    const char *name;
    int64_t scale;
    const DiceCounts *counts;
    const DiceDistribution *exact; /* or NULL */
    int64_t width;                 /* the values in a row */
    bool omits_rare;               /* some that never came are left out at the ends */

    int bar;
    size_t chance, end_chance;
    int64_t times_below;
} DiceRows;

enum { DICE_ALL_ROWS = 0 };

/* For rules->shown[index]; `exact` may be NULL. Unless `max_rows` is DICE_ALL_ROWS, a long table
 * leaves out its unlikeliest ends, and joins neighbors until it has about so many rows at most. */
DiceRows dice_rows_begin(const DiceMatch *match, int index, const DiceExact *exact, int max_rows);

/* False after the last row. */
bool dice_rows_next(DiceRows *rows, DiceRow *row);

/* The exact chance if it is known, and else the share of the games. */
static inline double dice_row_best(const DiceRow *row, DiceChances which) {
    return isnan(row->chances[which]) ? row->shares[which] : row->chances[which];
}

/* For a column of the fractions that have up to `longest` characters. Its width is 0 if they cover
 * too few games to be worth it, and a row without such a fraction has "". */
int dice_rows_fraction_width(DiceRows rows, DiceChances which, int longest);
const char *dice_row_fraction(const DiceRow *row, DiceChances which, int longest);

enum { DICE_ROW_NAME_SIZE = 2 * AMOUNT_SIZE + 8 };

/* "7", or "10…19". Returns `out`. */
char *dice_row_print(const DiceRows *rows, const DiceRow *row, char out[DICE_ROW_NAME_SIZE]);

#endif
