/* The state behind rpsls_model, for the view to read. A frame is a round.
 *
 * The rounds of Setup.text come first, and the bots watch them. When they are used up without
 * fault, the command "throw R" queues a hand for the player whose turn it is (rpsls_turn), and a
 * round can be stepped once every person has one queued. The settings, of which the last counts:
 *
 *     a=NAME, b=NAME  a bot of the ladder, or "human"; A is human and B is "random" unless set.
 *                     Two bots play on by themselves, and a throw then stands in for A's.
 *     best_of=N       over when a player has won more than half of N rounds, or they have half
 *                     each; draws do not count. 0, the default, never ends. */
#ifndef RUN_MODELS_RPSLS_H
#define RUN_MODELS_RPSLS_H

#include "base/series.h"
#include "rpsls/bot.h"
#include "rpsls/scorer.h"
#include "run/model.h"

enum { RPSLS_RECENT_ROUNDS = 64, RPSLS_MAX_BEST_OF = 1000000 };

/* A bot is restored by showing it the stored letters again. So that this takes bounded time and
 * memory, the letters and the bots start afresh after every so many rounds. */
enum { RPSLS_STORED_ROUNDS = 10000 };

typedef enum RpslsPlayer { RPSLS_A, RPSLS_B, RPSLS_NOBODY } RpslsPlayer;

typedef struct RpslsState {
    Scorer scorer;                     /* the totals, and the last round once there is one */
    Series lead;                       /* A's score over the round's number, from (0, 0) */
    Round recent[RPSLS_RECENT_ROUNDS]; /* a ring: read it with rpsls_recent */
    char queued;                       /* A's next hand, or 0 */
    char queued_b;                     /* B's, if B is a person; a view shows neither */
    Bot *bots[2];                      /* by RpslsPlayer; NULL for a person */

    /* The rounds since the last fresh start, as a sequence: for copying, and for habits_find. */
    char letters[2 * RPSLS_STORED_ROUNDS + 1];

    /* Fixed by the setup. */
    int64_t seed;
    const BotKind *kinds[2]; /* by RpslsPlayer; NULL for a person */
    int64_t best_of;
    char *sequence;
    int64_t sequence_rounds; /* those before the fault, if there is one */
    bool faulty;
    Error fault;
} RpslsState;

/* The round `age` rounds before the last one. NULL if it was not played or is no longer kept. */
const Round *rpsls_recent(const RpslsState *state, int64_t age);

/* Whether `letters` hold the whole match, as they do up to RPSLS_STORED_ROUNDS. */
bool rpsls_letters_complete(const RpslsState *state);

/* Whether best_of has ended the match. The sign of scorer_lead tells who won. */
bool rpsls_decided(const RpslsState *state);

/* Whose hand the command "throw" would queue now. Of two people A throws first. */
RpslsPlayer rpsls_turn(const RpslsState *state);

/* Whether the command "throw" would be accepted now. */
bool rpsls_can_throw(const RpslsState *state);

#endif
