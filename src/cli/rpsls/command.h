/* What the files of `gridtown rpsls` share. */
#ifndef CLI_RPSLS_COMMAND_H
#define CLI_RPSLS_COMMAND_H

#include "cli/command.h"
#include "rpsls/script.h"
#include "rpsls/tournament.h"

typedef struct RpslsRequest {
    const char *sequence, *file, *bot;
    bool tournament, list;
    bool quiet, json, classic;
    int64_t seed;

    /* For a tournament. Where not given they are 0, and the timeout is negative. */
    int64_t throws, matches;
    const char *bots;
    Arguments programs;
    double timeout;
} RpslsRequest;

static inline int rpsls_symbols(const RpslsRequest *request) {
    return request->classic ? CLASSIC_SYMBOL_COUNT : RPSLS_SYMBOL_COUNT;
}

/* A bot of the ladder, or a script; then the caller destroys *script. NULL on failure. */
const BotKind *rpsls_find_bot(const char *name, BotScript **script, Error *error);

ExitStatus rpsls_run_tournament(const RpslsRequest *request, Writer *out, Error *error);

/* program.c: the calls for an Entrant whose context is a BotProgram. */
typedef struct BotProgram {
    const char *command;
    double timeout; /* seconds for a throw */
    Child child;
    int symbols;
} BotProgram;

extern const ExternalBot program_calls;

/* report.c. With `quiet` the table has only the ranking. */
void tournament_print_table(const Tournament *tournament, TournamentPlan plan, bool quiet,
                            Writer *out);
void tournament_print_json(const Tournament *tournament, TournamentPlan plan, Writer *out);

#endif
