/* gridtown rpsls */
#include "cli/rpsls/command.h"

#include "base/text.h"
#include "cli/console.h"
#include "output/report.h"
#include "platform/process.h"
#include "platform/reader.h"
#include "rpsls/scorer.h"
#include "run/setup.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { CHARACTERS_BETWEEN_PROGRESS = 1 << 16 };

static const Option options[] = {
    {"--file", "F", OPTION_TEXT, offsetof(RpslsRequest, file), 0, 0,
     "read the letters from F (- is standard input), skipping white space"},
    {"--quiet", NULL, OPTION_FLAG, offsetof(RpslsRequest, quiet), 0, 0, "print only the result"},
    {"--json", NULL, OPTION_FLAG, offsetof(RpslsRequest, json), 0, 0,
     "print only the totals or the tournament, as JSON"},
    {"--bot", "NAME", OPTION_TEXT, offsetof(RpslsRequest, bot), 0, 0,
     "play over pipes: print a letter on a line, read the opponent's, and so on"},
    {"--list", NULL, OPTION_FLAG, offsetof(RpslsRequest, list), 0, 0, "list the bots"},
    {"--tournament", NULL, OPTION_FLAG, offsetof(RpslsRequest, tournament), 0, 0,
     "let all bots play all, and print the cross table"},
    {"--classic", NULL, OPTION_FLAG, offsetof(RpslsRequest, classic), 0, 0,
     "keep bots and tournaments to R, P and S"},
    {"--seed", "S", OPTION_INTEGER, offsetof(RpslsRequest, seed), 0, INT64_MAX,
     "the seed of a bot or tournament (1)"},
    {"--throws", "N", OPTION_INTEGER, offsetof(RpslsRequest, throws), 1, 1000000000,
     "throws in a tournament's match (1000)"},
    {"--matches", "N", OPTION_INTEGER, offsetof(RpslsRequest, matches), 1, 1000000,
     "matches for each pair (10)"},
    {"--bots", "A,B", OPTION_TEXT, offsetof(RpslsRequest, bots), 0, 0,
     "the bots in the tournament (all); may be none"},
    {"--enter", "NAME=COMMAND", OPTION_PAIRS, offsetof(RpslsRequest, programs), 0, 0,
     "enter a program that plays as --bot does; repeatable"},
    {"--timeout", "SECONDS", OPTION_DECIMAL, offsetof(RpslsRequest, timeout), 0, 3600,
     "how long a program may take for a throw (5)"},
    {0},
};

typedef struct Match {
    Scorer scorer;
    Writer *round_lines; /* NULL if they are not wanted */
} Match;

static Scored feed(Match *match, uint32_t character, Error *error) {
    static const char *const lines[] = {"B wins.\n", "Draw.\n", "A wins.\n"};
    Scored scored = scorer_feed(&match->scorer, character, error);
    if (scored == SCORED_ROUND && match->round_lines) {
        const char *line = lines[match->scorer.last.outcome + 1];
        writer_bytes(match->round_lines, line, strlen(line));
    }
    return scored;
}

static bool score_text(Match *match, const char *text, Error *error) {
    while (*text) {
        if (scored_is_fault(feed(match, utf8_next(&text), error))) {
            return false;
        }
    }
    return scorer_finish(&match->scorer, error);
}

static bool is_white_space(int32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* Stops early, without an error of its own, at Ctrl+C and when the output fails. */
static bool score_stream(Match *match, Reader *reader, Progress *progress, Error *error) {
    const char *name = strcmp(reader->path, "-") == 0 ? "standard input" : reader->path;
    int line = 1;
    int line_of_a = 0;
    int32_t character;
    for (uint64_t count = 1; (character = reader_next(reader)) != READER_END; count++) {
        if (is_white_space(character)) {
            line += character == '\n' && line < INT_MAX;
        } else {
            Scored scored = feed(match, (uint32_t)character, error);
            if (scored_is_fault(scored)) {
                return LOCATE(error, name, scored == SCORED_BAD_A ? line_of_a : line);
            }
            line_of_a = line;
        }
        if (interrupt_requested() || (match->round_lines && match->round_lines->failure)) {
            return true;
        }
        if (count % CHARACTERS_BETWEEN_PROGRESS == 0 && !match->round_lines) {
            progress_update(progress, scorer_rounds(&match->scorer));
        }
    }
    return scorer_finish(&match->scorer, error) || LOCATE(error, name, line_of_a);
}

static bool score_file(Match *match, const char *path, Error *error) {
    Reader reader;
    if (!interrupt_catch(error) || !reader_open(&reader, path, error)) {
        return false;
    }
    Progress progress = progress_start(N_("rounds"), 0);
    bool ok = score_stream(match, &reader, &progress, error);
    progress_clear(&progress);
    /* A failed read looks like an early end, so its message replaces the scorer's. */
    return reader_close(&reader, error) && ok;
}

static void print_result(const Scorer *scorer, Writer *out) {
    int64_t lead = scorer_lead(scorer);
    int64_t rounds = scorer_rounds(scorer);
    if (lead == 0) {
        writer_print(out, "The match is a draw");
    } else {
        writer_print(out, "Player %s wins with a score of %" PRId64, lead > 0 ? "A" : "B",
                     MAX(lead, -lead));
    }
    writer_print(out, " after %" PRId64 " %s.\n", rounds, rounds == 1 ? "round" : "rounds");
}

static ExitStatus score(const RpslsRequest *request, Writer *out, Error *error) {
    Match match = {.round_lines = request->quiet || request->json ? NULL : out};
    bool ok = request->sequence ? score_text(&match, request->sequence, error)
                                : score_file(&match, request->file, error);
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    if (!ok && request->sequence && access(request->sequence, F_OK) == 0) {
        error_prefix(
            error, "to read the file '%s', put --file before it; as letters: ", request->sequence);
    }
    if (!ok || !writer_check(out, error)) {
        return STATUS_FAILED;
    }
    if (request->json) {
        Figures figures = {0};
        scorer_summarize(&match.scorer, &figures);
        report_json(out, &figures);
    } else {
        print_result(&match.scorer, out);
    }
    return STATUS_DONE;
}

static bool check_usage(const RpslsRequest *request, Error *error) {
    bool scoring = request->sequence || request->file;
    int jobs = !!request->sequence + !!request->file + !!request->bot + request->tournament +
               request->list;
    if (jobs != 1) {
        return FAIL(error, "rpsls needs either a sequence of letters, such as SRWL, or one of "
                           "--file F, --bot NAME, --tournament and --list");
    }
    if (!request->tournament && (request->throws || request->matches || request->bots ||
                                 request->programs.count || request->timeout >= 0)) {
        return FAIL(error, "--throws, --matches, --bots, --enter and --timeout need --tournament");
    }
    if (scoring && request->classic) {
        return FAIL(error, "--classic is for --bot and --tournament; scoring takes any symbols");
    }
    if ((request->bot || request->list) && (request->json || request->quiet)) {
        return FAIL(error, "--json and --quiet are for scoring and for --tournament");
    }
    return request->timeout != 0 || FAIL(error, "--timeout must be more than 0");
}

static ExitStatus run_rpsls(char **arguments, Writer *out, Error *error) {
    RpslsRequest request = {.seed = DEFAULT_SEED, .timeout = -1};
    ExitStatus status;
    if (!options_parse(options, arguments, &request, &request.sequence, 1, error) ||
        !check_usage(&request, error)) {
        status = STATUS_USAGE;
    } else if (request.bot) {
        status = rpsls_run_bot(&request, out, error);
    } else if (request.tournament) {
        status = rpsls_run_tournament(&request, out, error);
    } else if (request.list) {
        status = rpsls_list_bots(out);
    } else {
        status = score(&request, out, error);
    }
    ARRAY_FREE(&request.programs);
    return status;
}

const CliCommand rpsls_command = {
    "rpsls", "SEQUENCE | --file F | --bot NAME | --tournament",
    "Scores a match: A's letter, then B's, of S scissors, R rock, P paper, W Spock, L lizard.",
    options, run_rpsls};
