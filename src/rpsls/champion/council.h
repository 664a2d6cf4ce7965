/* Turns clues into odds for the opponent's next hand. An expert follows one clue and counts how
 * many steps from it the opponent's hand has lain, which covers every depth of second-guessing. A
 * panel averages all experts, trusting each by Bayes' rule as far as it foresaw the hands so far.
 * The panels differ in how soon they expect the opponent to change its ways. */
#ifndef RPSLS_CHAMPION_COUNCIL_H
#define RPSLS_CHAMPION_COUNCIL_H

#include "rpsls/champion/clues.h"

enum { SPANS = 3, PANELS = 3, MAX_EXPERTS = MAX_CLUES * SPANS + MAX_ODDS };

/* Zeroed at the start. */
typedef struct Council {
    double steps_seen[MAX_CLUES][SITUATIONS][SPANS][MAX_SYMBOLS];
    Odds opinions[MAX_EXPERTS];
    double trust[MAX_EXPERTS][PANELS];
    double repute[MAX_EXPERTS]; /* the trust that each has had in the long run */
    int experts;
    Odds forecasts[PANELS]; /* the result */
} Council;

void council_forecast(Council *council, const Clues *clues, int symbols);

/* `clues` are still those of the last forecast. */
void council_learn(Council *council, const Clues *clues, Hand came, int symbols);

#endif
