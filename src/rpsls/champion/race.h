/* Second-guessing by results. Every clue runs once for each way to turn it around the circle (beat
 * it, beat what beats it, and so on), and scores what it would have won. */
#ifndef RPSLS_CHAMPION_RACE_H
#define RPSLS_CHAMPION_RACE_H

#include "rpsls/champion/clues.h"

/* Zeroed at the start. */
typedef struct Race {
    double scores[MAX_CLUES][MAX_SYMBOLS];
} Race;

/* Scores the first `count` clues against the hand that came; old scores shrink by `keep`. */
void race_score(Race *race, const Clue *clues, int count, Hand came, double keep, int symbols);

/* The hand that the leading runner would throw now. */
Hand race_leader(const Race *race, const Clue *clues, int count, int symbols);

#endif
