/* The rules of one game: a program in the dialect that has players, payments and a pot. */
#ifndef DICE_RULES_H
#define DICE_RULES_H

#include "language/program.h"

typedef Program DiceRules;
typedef ProgramSource DiceSource;

extern const Dialect dice_dialect;

/* NULL after a mistake. The rules keep no pointer into `source`. */
DiceRules *dice_rules_create(const DiceSource *source, Error *error);
void dice_rules_destroy(DiceRules *rules);

/* The same rules, but they show only rules->shown[index], or nothing for NO_NODE, so that the
 * solver can forget the other variables. The copy borrows all that it points to. */
DiceRules dice_rules_showing(const DiceRules *rules, int index);

#endif
