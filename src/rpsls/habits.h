/* Finds a player's habits in a match with five symbols. A habit is reported only if its count
 * passes an exact binomial test at 5% divided by the number of habits looked at (the Bonferroni
 * correction), so a player who throws at random is told of one in at most about 5% of matches. That
 * holds for one look, at the end. */
#ifndef RPSLS_HABITS_H
#define RPSLS_HABITS_H

#include "base/message.h"
#include "rpsls/rules.h"

enum { HABIT_KINDS = 14 };

typedef struct Habit {
    const char *sentence;   /* of its kind, with {cue}, {symbol} and {percent} to fill in */
    char cue, symbol;       /* the earlier hand and the one thrown; 0 where the kind has none */
    int64_t times, chances; /* it happened `times` out of `chances` */
    double p_value;         /* the chance that a random player gets a count as extreme */
} Habit;

/* The surest first, and at most one of each kind. */
typedef struct Habits {
    Habit items[HABIT_KINDS];
    size_t count;
} Habits;

/* `letters` are whole rounds of valid symbols. `player` is 0 for A and 1 for B. */
Habits habits_find(const char *letters, int player);

/* "After losing you switch to Rock 48% of the time." `translate` is given the sentence and the
 * symbols' names. Returns `out`. */
char *habit_describe(const Habit *habit, Translator *translate, char *out, size_t size);

#endif
