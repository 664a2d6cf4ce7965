/* What `gridtown dice` prints. `exact` is NULL without --exact. */
#ifndef CLI_DICE_REPORT_H
#define CLI_DICE_REPORT_H

#include "dice/exact.h"
#include "dice/match.h"
#include "platform/writer.h"

/* The rules, and the heading of the lines. */
void dice_report_rules(const DiceRules *rules, Writer *out);
void dice_report_line(DiceLine line, Writer *out);
void dice_report_verdict(const DiceMatch *match, const DiceExact *exact, double margin,
                         Writer *out);

void dice_report_json(const DiceMatch *match, const DiceExact *exact, double margin, Writer *out);

#endif
