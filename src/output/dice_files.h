/* A dice match for other programs. `exact` and `fair` are NULL where there is none. */
#ifndef OUTPUT_DICE_FILES_H
#define OUTPUT_DICE_FILES_H

#include "dice/fair.h"
#include "dice/match.h"
#include "output/report.h"

/* One object on one line. */
void dice_write_json(Writer *out, const DiceMatch *match, const DiceExact *exact,
                     const DiceFair *fair, double margin);

/* A row for each value of each shown variable. */
void dice_write_shown_csv(Writer *out, const DiceMatch *match, const DiceExact *exact,
                          CsvStyle style);

#endif
