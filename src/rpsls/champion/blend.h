/* Adds up weak clues. Where the council looks for the one expert that is right, the blend suits an
 * opponent that weighs many things at once: it is a softmax regression, learned as the match goes.
 */
#ifndef RPSLS_CHAMPION_BLEND_H
#define RPSLS_CHAMPION_BLEND_H

#include "rpsls/champion/clues.h"

/* Zeroed at the start. */
typedef struct Blend {
    double weights[MAX_CLUES][SITUATIONS][MAX_SYMBOLS]; /* by the steps from the clue's hand */
    double odds_weights[MAX_ODDS][MAX_SYMBOLS];
    Odds forecast; /* the result */
} Blend;

void blend_forecast(Blend *blend, const Clues *clues, int symbols);

/* `clues` are still those of the last forecast. */
void blend_learn(Blend *blend, const Clues *clues, Hand came, int symbols);

#endif
