/* What `gridtown dice` prints for a person. `exact` is NULL where there is no such answer. */
#ifndef CLI_DICE_REPORT_H
#define CLI_DICE_REPORT_H

#include "dice/exact.h"
#include "dice/match.h"
#include "output/report.h"

/* The rules, and the heading of the lines. */
void dice_print_rules(const DiceRules *rules, Writer *out);

/* Each player's total gain so far. */
void dice_print_line(const DiceMatch *match, Writer *out);

/* The table of each shown variable, and if anyone plays, what the games say and the verdict. */
void dice_print_result(const DiceMatch *match, const DiceExact *exact, double margin, Writer *out);

#endif
