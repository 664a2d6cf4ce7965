/* A round-robin tournament. Every pair plays its first match before any plays a second, so a table
 * fills early and then sharpens. A match's seed comes from the plan's seed, the two names and the
 * match's number, so no result depends on who else has entered. */
#ifndef RPSLS_TOURNAMENT_H
#define RPSLS_TOURNAMENT_H

#include "rpsls/bot.h"

enum { MAX_ENTRANTS = 64 };

typedef struct TournamentPlan {
    int symbols;
    int64_t throws, matches; /* in a match, and for each pair; both at least 1 */
    uint64_t seed;
} TournamentPlan;

/* How to reach a player outside the core, such as another program. A call that fails
 * makes it forfeit. `stop` follows every `start`, even a failed one. */
typedef struct ExternalBot {
    bool (*start)(void *context, int symbols, uint64_t seed, Error *error);
    bool (*ask)(void *context, Hand *hand, Error *error);
    bool (*tell)(void *context, Hand their, Error *error);
    void (*stop)(void *context);
} ExternalBot;

/* A bot's `kind`, or else `calls` and `context`. All must outlive the tournament. */
typedef struct Entrant {
    const char *name;
    const BotKind *kind;
    const ExternalBot *calls;
    void *context;
} Entrant;

/* Rounds won minus rounds lost in a match. */
typedef struct MatchScore {
    int64_t matches; /* 0 while there is no result */
    double mean;
    double margin; /* half of a 95% interval; NAN while a pair has played only once */
} MatchScore;

typedef struct Tournament Tournament;

/* Copies the entrants, who must be 2 to MAX_ENTRANTS with different names. */
Tournament *tournament_create(TournamentPlan plan, const Entrant *entrants, size_t count,
                              Error *error);
/* The same for all the bots of the ladder, in its order, and then `extra` unless that is NULL. */
Tournament *tournament_of_ladder(TournamentPlan plan, const BotKind *extra, Error *error);
void tournament_destroy(Tournament *tournament);

/* Plays up to `throws` more throws; how the work is cut up changes no result. It fails only when
 * memory runs out. */
bool tournament_advance(Tournament *tournament, int64_t throws, Error *error);

bool tournament_finished(const Tournament *tournament);
int64_t tournament_matches_done(const Tournament *tournament);
int64_t tournament_matches_planned(const Tournament *tournament);

size_t tournament_count(const Tournament *tournament);
const char *tournament_name(const Tournament *tournament, size_t entrant);

/* Why the entrant is out, or NULL. None of its matches count, so the others stay comparable. */
const Message *tournament_forfeit(const Tournament *tournament, size_t entrant);

MatchScore tournament_result(const Tournament *tournament, size_t entrant, size_t opponent);

/* The mean of its results against each opponent. */
MatchScore tournament_overall(const Tournament *tournament, size_t entrant);

/* Fills `order` with all entrants: the best first, those who forfeited last. */
void tournament_rank(const Tournament *tournament, size_t *order);

#endif
