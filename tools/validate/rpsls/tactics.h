/* The parts that the sparring opponents are built from. */
#ifndef RPSLS_TACTICS_H
#define RPSLS_TACTICS_H

#include "rpsls/bot.h"

/* One of the hands that beat this one. */
static inline Hand hand_beating(Hand hand, int symbols) {
    return hand_rotate(hand, symbols - 1, symbols);
}

/* Whose hands must agree for two rounds to be alike. */
typedef enum Watch { WATCH_OWN = 1, WATCH_THEIR = 2, WATCH_BOTH = 3 } Watch;

bool tactic_chance(Bot *bot, int percent);

/* The hand with the highest score; ties are drawn. */
Hand tactic_top(Bot *bot, const double *scores);

/* Adds what `side` threw after the last `order` rounds whenever they came before. A round counts
 * `keep` times as much as the next. */
void tactic_count(const Bot *bot, Side side, Watch watch, int order, double keep, double *counts);

/* What `side` threw after the longest earlier match of the last rounds. */
Hand tactic_recall(Bot *bot, Side side, Watch watch, int longest);

/* The score over the last `rounds` rounds. */
int tactic_lead(const Bot *bot, int rounds);

enum { MAX_TIPS = 24, MAX_KEEPS = 4 };

typedef struct Chooser {
    Hand tips[MAX_TIPS];
    double scores[MAX_KEEPS][MAX_TIPS][MAX_SYMBOLS];
    Hand picks[MAX_KEEPS];
    double pick_scores[MAX_KEEPS];
} Chooser;

/* Follows the tip, turned by the steps, that has won most. Several `keeps` compete in turn. */
Hand tactic_choose(Bot *bot, Chooser *chooser, const Hand *tips, int tip_count, const double *keeps,
                   int keep_count);

#endif
