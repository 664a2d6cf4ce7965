/* A match between people or bots, played a round at a time. Front ends read its fields freely, and
 * change it only through the functions here.
 *
 * The rounds of the setup's sequence come first, and the bots watch them. When they are used up
 * without fault, the command "throw R" queues a hand for the player whose turn it is (rpsls_turn),
 * and a round can be stepped once every person has one queued. The settings, of which the last
 * counts:
 *
 *     a=NAME, b=NAME  a bot of the ladder, or "human"; A is human and B is "random" unless set.
 *                     Two bots play on by themselves, and a throw then replaces A's hand.
 *                     "script" is the setup's own, which plays B unless that is set. Any other
 *                     script is given as its file's name, a line end, and its text.
 *     sequence=SRWL   stands in for the setup's sequence.
 *     best_of=N       over when a player has won more than half of N rounds, or they have half
 *                     each; draws do not count. 0, the default, never ends. */
#ifndef RPSLS_MATCH_H
#define RPSLS_MATCH_H

#include "base/codec.h"
#include "base/notes.h"
#include "base/rules_version.h"
#include "base/statistics.h"
#include "rpsls/scorer.h"
#include "rpsls/script.h"

enum { RPSLS_RECENT_ROUNDS = 64, RPSLS_MAX_BEST_OF = 1000000 };

/* A bot is restored by showing it the stored letters again. So that this takes bounded time and
 * memory, the letters and the bots start afresh after every so many rounds. */
enum { RPSLS_STORED_ROUNDS = 10000 };

/* The numbers go into the bots' seeds, so they must stay. */
typedef enum RpslsPlayer { RPSLS_A = 0, RPSLS_B = 1, RPSLS_NOBODY } RpslsPlayer;

typedef struct RpslsSetup {
    const char *sequence;        /* letters, two for each round; may be empty */
    const char *const *settings; /* "KEY=VALUE" */
    size_t setting_count;
    int64_t seed;
    RulesVersion rules_version;
    const char *script_file, *script_text; /* NULL if it has no script of its own */
} RpslsSetup;

typedef struct RpslsMatch {
    Scorer scorer;                     /* the totals, and the last round once there is one */
    Series lead;                       /* A's score over the round's number, from (0, 0) */
    Round recent[RPSLS_RECENT_ROUNDS]; /* a ring: read it with rpsls_recent */
    char queued[2];                    /* by RpslsPlayer: the next hand or 0; no view shows it */
    Bot *bots[2];                      /* by RpslsPlayer; NULL for a person */

    /* The rounds since the last fresh start, as a sequence: for copying, and for habits_find. */
    char letters[2 * RPSLS_STORED_ROUNDS + 1];

    /* Fixed by the setup. */
    int64_t seed;
    RulesVersion rules_version;
    const BotKind *kinds[2];       /* by RpslsPlayer; NULL for a person */
    BotScript *script;             /* the setup's own, whether it plays or not; or NULL */
    BotScript *setting_scripts[2]; /* by RpslsPlayer: one that came with a setting, or NULL */
    int64_t best_of;
    int64_t decided_after; /* the round of the sequence that decides best_of, or 0 */
    char *sequence;
    int64_t sequence_rounds; /* those before the fault, if there is one */
    bool faulty;
    Error fault;
} RpslsMatch;

/* NULL after a mistake. The match keeps no pointer into `setup`. */
RpslsMatch *rpsls_match_create(const RpslsSetup *setup, Error *error);
void rpsls_match_destroy(RpslsMatch *match);

/* Carries out a command such as "throw R". A refused one changes nothing. */
bool rpsls_match_apply(RpslsMatch *match, const char *command, Error *error);

/* Plays one round, if rpsls_match_can_step says that both hands are there. It fails if a script
 * has gone wrong. */
bool rpsls_match_step(RpslsMatch *match, Error *error);
bool rpsls_match_can_step(const RpslsMatch *match);

/* False once the match has come to the fault in its sequence. */
bool rpsls_match_check(const RpslsMatch *match, Error *error);

/* Adds a note if the sequence goes on after best_of is decided. */
void rpsls_match_add_notes(const RpslsMatch *match, Notes *notes);

/* For a match that was given settings and has no window: adds a note if they cannot take effect. */
void rpsls_match_add_unattended_notes(const RpslsMatch *match, Notes *notes);

/* The rows are frozen, and with them RPSLS_RECENT_ROUNDS and RPSLS_STORED_ROUNDS. Decode into a
 * match fresh from the same setup; if the decoder fails, the match can only be destroyed. */
void rpsls_match_encode(const RpslsMatch *match, Encoder *encoder);
void rpsls_match_decode(RpslsMatch *match, Decoder *decoder);

/* The round `age` rounds before the last one. NULL if it was not played or is no longer kept. */
const Round *rpsls_recent(const RpslsMatch *match, int64_t age);

/* Whether `letters` hold the whole match, as they do up to RPSLS_STORED_ROUNDS. */
bool rpsls_letters_complete(const RpslsMatch *match);

/* Whether best_of has ended the match. The sign of scorer_lead tells who won. */
bool rpsls_decided(const RpslsMatch *match);

/* Whose hand the command "throw" would queue now, if anyone's. Of two people A throws first. */
RpslsPlayer rpsls_turn(const RpslsMatch *match);

#endif
