/* Is the game fair? An answer from the games so far that may be looked at after every one of them:
 * the chance that its interval ever misses the true mean is 5% at most. */
#ifndef DICE_VERDICT_H
#define DICE_VERDICT_H

#include "dice/analysis/range.h"
#include "dice/tally.h"

#define DICE_DEFAULT_MARGIN 0.01

enum {
    DICE_CONFIDENCE_PERCENT = 95,
    DICE_GAMES_WITHOUT_BOUNDS = 100, /* before an approximate interval is given */
};

/* The least and the most that A can gain in one game, as far as the rules show it. */
typedef struct DiceBounds {
    DiceRange sure;   /* no game ends outside it; open at an end for which no bound was found */
    DiceRange likely; /* if it is open: the gains of the likelier games, as a stand-in */
} DiceBounds;

/* A is the player in question, and B all the others (see DICE_CAMPS). */
typedef enum DiceRuling { DICE_UNDECIDED, DICE_FAVORS_A, DICE_FAVORS_B, DICE_FAIR } DiceRuling;

typedef struct DiceVerdict {
    double margin;
    double mean;      /* A's gain per game; NAN before the first game */
    double low, high; /* NAN without an interval */
    DiceRuling ruling;
    bool has_interval; /* false while the games tell no more than the bounds do */
    bool approximate;  /* the rules gave no bounds, so the 5% are not guaranteed */
} DiceVerdict;

/* `margin` is a gain per game, in the tally's unit. The 5% are shared evenly among so many
 * `intervals` (Bonferroni's correction). Takes some microseconds. */
DiceVerdict dice_verdict(const DiceTally *tally, const DiceBounds *bounds, double margin,
                         int intervals);

/* For a mean that is known to lie from `low` to `high`. */
DiceRuling dice_ruling(double low, double high, double margin);

#endif
