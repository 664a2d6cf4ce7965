/* Scores a match from its letters, A's then B's, a character at a time and in constant memory. */
#ifndef RPSLS_SCORER_H
#define RPSLS_SCORER_H

#include "base/error.h"
#include "base/figures.h"

typedef struct Round {
    char a, b;
    int outcome; /* as from rpsls_winner */
} Round;

/* Zeroed, it is at the start of a match. */
typedef struct Scorer {
    int64_t wins_a, wins_b, draws;
    Round last;
    bool half_round;  /* A's character has come, and B's has not */
    uint32_t waiting; /* A's character of the newest round */
} Scorer;

typedef enum Scored { SCORED_HALF, SCORED_ROUND, SCORED_BAD_A, SCORED_BAD_B } Scored;

static inline bool scored_is_fault(Scored scored) {
    return scored == SCORED_BAD_A || scored == SCORED_BAD_B;
}

/* After SCORED_ROUND the round is in `last`. The two bad results say whose character is no symbol;
 * they fill in `error` and end the match. A's character is judged only when B's comes, because a
 * lone last one is an odd count whatever it is. */
Scored scorer_feed(Scorer *scorer, uint32_t character, Error *error);

/* At the end of the input: false if it was empty or ended with half a round. */
bool scorer_finish(const Scorer *scorer, Error *error);

int64_t scorer_rounds(const Scorer *scorer);

/* A's score: rounds won minus rounds lost. B's is the opposite. */
int64_t scorer_lead(const Scorer *scorer);

/* Adds rounds, wins_a, wins_b, draws, winner (missing when even) and the winner's score. */
void scorer_summarize(const Scorer *scorer, Figures *figures);

#endif
