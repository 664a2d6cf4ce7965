/* The champion's first step: reading the history in many ways. A clue is a hand that may have to
 * do with the opponent's next one, such as "what it threw the last time things went like this" or
 * "what it expects of me". How it has to do with it is for the later steps to learn. */
#ifndef RPSLS_CHAMPION_CLUES_H
#define RPSLS_CHAMPION_CLUES_H

#include "rpsls/history.h"

enum { MAX_CLUES = 700, MAX_ODDS = 128, SITUATIONS = 5, LENSES = 8 };

typedef struct Clue {
    uint8_t hand;
    uint8_t situation; /* each gets a record of its own: a sure clue is not judged by a guess */
} Clue;

/* A chance for each hand. */
typedef struct Odds {
    double of[MAX_SYMBOLS];
} Odds;

/* The same place holds the same kind of clue in every round. */
typedef struct Clues {
    Clue items[MAX_CLUES];
    int count;
    int plain_count;     /* the first so many are those that a plain meta-predictor would use */
    Odds odds[MAX_ODDS]; /* the counts behind some of them, as shares */
    int odds_count;
} Clues;

/* Zeroed at the start. A lens is a way to tell whether two rounds look alike. */
typedef struct Matcher {
    /* By lens and age. */
    uint8_t looks[LENSES][HISTORY_ROUNDS];
    uint8_t runs[LENSES][HISTORY_ROUNDS]; /* how many rounds up to then were like those up to now */
    double totals[SIDES][MAX_SYMBOLS];
} Matcher;

/* Replaces the clues. Call it once before each round. */
void clues_gather(Clues *clues, Matcher *matcher, const HandHistory *history);

void clues_add(Clues *clues, Hand hand, int situation);

#endif
