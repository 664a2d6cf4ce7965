/* One try at a challenge: what the player has changed, and what the run has earned. In a scenario
 * without a challenge these calls allow everything and add nothing. */
#ifndef WORLD_CHALLENGE_ATTEMPT_H
#define WORLD_CHALLENGE_ATTEMPT_H

#include "world/challenge/challenge.h"

/* It owns no memory. */
typedef struct Attempt {
    Challenge challenge;
    char foul[96]; /* the first --set that the challenge does not allow; empty if there is none */
    int64_t last_change; /* the frame of the newest command; only those of frame 0 are fair */
    Stroke originals[MAX_PAINTED]; /* the cells that are painted, with the letters they had */
    int painted;
    Totals after_warmup;
} Attempt;

/* Why a run earns nothing, whatever its score. */
typedef enum Hitch { HITCH_NONE, HITCH_FOUL, HITCH_LATE, HITCH_NO_SCORE, HITCH_CONDITION } Hitch;

/* Where a run stands, as if it ended now. */
typedef struct ChallengeStanding {
    double score;    /* rounded as it is shown; NAN in the warm-up, or while the figure is null */
    double required; /* the figure of the condition, or NAN */
    Hitch hitch;
    int stars;
} ChallengeStanding;

/* For a world at frame 0, which must outlast the attempt. `overrides` are its --set assignments. */
bool attempt_begin(Attempt *attempt, const World *world, char *const *overrides, size_t count,
                   Error *error);

/* Like world_apply, but refuses what the challenge does not allow. */
bool attempt_apply(Attempt *attempt, World *world, const Command *command, Error *error);

/* Call it after each step. */
void attempt_follow(Attempt *attempt, const World *world);

bool attempt_is_over(const Attempt *attempt, const World *world);
ChallengeStanding attempt_standing(const Attempt *attempt, const World *world);

/* The letter that a cell had before the player painted it. */
char attempt_original(const Attempt *attempt, const World *world, int cell);

/* Adds `score` and `stars`. */
void attempt_summarize(const Attempt *attempt, const World *world, Figures *figures);

void attempt_encode(const Attempt *attempt, Encoder *encoder);
void attempt_decode(Attempt *attempt, const World *world, Decoder *decoder);

#endif
