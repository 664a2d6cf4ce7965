/* A match of many games: the one module behind the console and the window. Front ends read its
 * fields freely, and change it only through the functions here. Gains and bounds are at the rules'
 * scale. */
#ifndef DICE_MATCH_H
#define DICE_MATCH_H

#include "base/codec.h"
#include "base/figures.h"
#include "base/notes.h"
#include "base/statistics.h"
#include "dice/automaton.h"
#include "dice/verdict.h"

#define DICE_MAX_GAMES INT64_C(1000000000000000)

enum {
    DICE_DEFAULT_GAMES = 1000,
    DICE_BLOCK_GAMES = 4096,
    DICE_KEPT_LINES = 10000,
    DICE_TREND_STEPS = 32,                       /* points each time the games double */
    DICE_TREND_CAPACITY = 46 * DICE_TREND_STEPS, /* enough for DICE_MAX_GAMES */
    DICE_MAX_THREADS = 256,
};

typedef struct DiceMatchSetup {
    DiceSource source;
    int64_t seed;
    int64_t games; /* 0 for DICE_DEFAULT_GAMES */
    int64_t every; /* a line after each so many games; 0 for a twentieth of them */
} DiceMatchSetup;

/* The total gains after a game. */
typedef struct DiceLine {
    int64_t game;
    int64_t gains[DICE_PARTIES]; /* of each player */
} DiceLine;

/* A's mean gain and its interval (NAN without one) after some games. */
typedef struct DiceTrendPoint {
    int64_t games;
    double mean, low, high;
} DiceTrendPoint;

/* What a match of three or more keeps for each player after A, as it does for A. */
typedef struct DiceRival {
    DiceBounds bounds;
    DiceTally tally;
    Series gains;
    int64_t line_gains[DICE_KEPT_LINES];
} DiceRival;

typedef struct DiceMatch {
    DiceRules *rules; /* its `params` have the values in force */
    DiceBounds bounds;
    Notes notes;       /* on the rules; read them with dice_match_add_notes */
    bool known_to_pay; /* before the first game, some way for a coin to move was found */
    int64_t seed, games, every;

    DiceGame game;   /* the one in play, or the one that just ended */
    DiceTally tally; /* of the games that are over */
    RandomStream random;

    Series gains;       /* A's total by game, from (0, 0) */
    int64_t line_count; /* all so far; read them with dice_match_line */
    int64_t line_gains[DICE_KEPT_LINES];

    /* After each of the first 64 games, then ever more rarely, and after the last. For the games
     * since the newest point, ask dice_match_verdict. */
    DiceTrendPoint trend[DICE_TREND_CAPACITY];
    int trend_count;

    DiceRival *rivals; /* from B on; read them with the functions that take a player */
    int rival_count;   /* 0 for two players, since B loses what A gains */
    int64_t draws;     /* with rivals: the games in which nobody gained */
    DiceCounts *shown; /* one for each of rules->shown */

    /* Empty until many games are played at once, or if the game has none. */
    DiceAutomaton automaton;
    bool automaton_tried;
} DiceMatch;

/* NULL after a mistake. The match keeps no pointer into `setup`. */
DiceMatch *dice_match_create(const DiceMatchSetup *setup, Error *error);
void dice_match_destroy(DiceMatch *match);

bool dice_match_finished(const DiceMatch *match);

/* Advances by one throw (see dice_game_throw). Not for a finished match, nor after a failure. */
bool dice_match_throw(DiceMatch *match, Error *error);

/* The fast way to the same games: plays on until `games` of them are over, on up to `threads`
 * threads. It returns sooner, perhaps within a game, after some tens of milliseconds of work, so
 * call it in a loop. After a failure the match is as if it had been played throw by throw. */
bool dice_match_play(DiceMatch *match, int64_t games, int threads, Error *error);

/* Lines count from 0. Those from dice_match_first_line to line_count - 1 are still kept. */
int64_t dice_match_first_line(const DiceMatch *match);
DiceLine dice_match_line(const DiceMatch *match, int64_t index);

/* For any player. In a match of two, B's histogram has its `least` and `most`, but no bins. */
DiceTally dice_match_tally(const DiceMatch *match, DiceParty player);
DiceBounds dice_match_bounds(const DiceMatch *match, DiceParty player);

/* The player's total by game. NULL for B in a match of two. */
const Series *dice_match_gains(const DiceMatch *match, DiceParty player);

/* The games that the player ended with a gain, which several may; for DICE_POT, that nobody did. */
int64_t dice_match_wins(const DiceMatch *match, DiceParty party);

/* Whether the rules show that every game ends without a gain for anyone. */
bool dice_match_never_gains(const DiceMatch *match);

/* On A's gain, in coins; dice/summary.h has more. */
DiceVerdict dice_match_verdict(const DiceMatch *match, double margin);

/* Adds what is doubtful about the rules, and about the games so far. */
void dice_match_add_notes(const DiceMatch *match, Notes *notes);

/* The rows are frozen. They name a statement by its line, or by its index in the file's order
 * (`elif` and `else` count, and the end of the file is last), and a variable by its order of first
 * appearance. DICE_MAX_PAYMENTS, DICE_MAX_BINS, DICE_SQUARE_DIGITS, DICE_BLOCK_GAMES,
 * DICE_KEPT_LINES and DICE_TREND_STEPS must stay too. Lines and curves are written but not hashed:
 * they cannot affect a later game, and without them a hash is cheap enough for every frame. */
void dice_match_encode(const DiceMatch *match, Encoder *encoder);

/* `match` is fresh from the same setup. If the decoder fails, it can only be destroyed. */
void dice_match_decode(DiceMatch *match, Decoder *decoder);

/* For the match's own files. Its history is the lines and the curves, and is recorded after each
 * game, or after many that did not go past dice_history_next. Both `next` functions give a count of
 * games. */
void dice_history_record(DiceMatch *match);
int64_t dice_history_next(const DiceMatch *match, int64_t games);
int64_t dice_history_next_trend(int64_t games);

/* Each block of games has a stream of its own, so blocks can be played in any order. */
static inline RandomStream dice_block_stream(int64_t seed, int64_t block) {
    return (RandomStream){.key = random_key(random_mix((uint64_t)seed), (uint64_t)block)};
}

#endif
