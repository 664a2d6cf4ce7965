/* gridtown rpsls */
#include "cli/rpsls/command.h"

#include "base/text.h"
#include "cli/console.h"
#include "output/report.h"
#include "platform/process.h"
#include "platform/reader.h"
#include "rpsls/bot.h"
#include "rpsls/hand_line.h"
#include "rpsls/scorer.h"
#include "run/session.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { CHARACTERS_BETWEEN_PROGRESS = 1 << 16 };

static const Option options[] = {
    {"--file", "F", OPTION_TEXT, offsetof(RpslsRequest, file), 0, 0,
     "read the letters from F (- is standard input), skipping white space"},
    {"--quiet", NULL, OPTION_FLAG, offsetof(RpslsRequest, quiet), 0, 0, "print only the result"},
    {"--json", NULL, OPTION_FLAG, offsetof(RpslsRequest, json), 0, 0,
     "print only the totals or the tournament, as JSON"},
    {"--bot", "NAME", OPTION_TEXT, offsetof(RpslsRequest, bot), 0, 0,
     "a bot or .script plays over pipes: it prints a letter, reads one, and so on"},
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
     "the bots or .script files in the tournament (all); may be none"},
    {"--enter", "NAME=COMMAND", OPTION_PAIRS, offsetof(RpslsRequest, programs), 0, 0,
     "enter a .script, or a program that plays as --bot does; repeatable"},
    {"--timeout", "SECONDS", OPTION_DECIMAL, offsetof(RpslsRequest, timeout), 0, 3600,
     "how long a program may take for a throw (5)"},
    {0},
};

typedef struct Scoring {
    Scorer scorer;
    Writer *round_lines; /* NULL if they are not wanted */
} Scoring;

static Scored feed(Scoring *scoring, uint32_t character, Error *error) {
    static const char *const lines[] = {"B wins.\n", "Draw.\n", "A wins.\n"};
    Scored scored = scorer_feed(&scoring->scorer, character, error);
    if (scored == SCORED_ROUND && scoring->round_lines) {
        const char *line = lines[scoring->scorer.last.outcome + 1];
        writer_bytes(scoring->round_lines, line, strlen(line));
    }
    return scored;
}

static bool score_text(Scoring *scoring, const char *text, Error *error) {
    while (*text) {
        if (scored_is_fault(feed(scoring, utf8_next(&text), error))) {
            return false;
        }
    }
    return scorer_finish(&scoring->scorer, error);
}

static bool is_white_space(int32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* Stops early, without an error of its own, at Ctrl+C and when the output fails. */
static bool score_stream(Scoring *scoring, Reader *reader, Progress *progress, Error *error) {
    int line = 1;
    int line_of_a = 0;
    int32_t character;
    for (uint64_t count = 1; (character = reader_next(reader)) != READER_END; count++) {
        if (is_white_space(character)) {
            line += character == '\n' && line < INT_MAX;
        } else {
            Scored scored = feed(scoring, (uint32_t)character, error);
            if (scored_is_fault(scored)) {
                return reader_locate(reader, scored == SCORED_BAD_A ? line_of_a : line, error);
            }
            line_of_a = line;
        }
        if (interrupt_requested() || (scoring->round_lines && scoring->round_lines->failure)) {
            return true;
        }
        if (count % CHARACTERS_BETWEEN_PROGRESS == 0 && !scoring->round_lines) {
            progress_update(progress, scorer_rounds(&scoring->scorer));
        }
    }
    return scorer_finish(&scoring->scorer, error) || reader_locate(reader, line_of_a, error);
}

static bool score_file(Scoring *scoring, const char *path, Error *error) {
    Reader reader;
    if (!reader_open(&reader, path, error)) {
        return false;
    }
    Progress progress = progress_start(N_("rounds"), 0);
    bool ok = score_stream(scoring, &reader, &progress, error);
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
    Scoring scoring = {.round_lines = request->quiet || request->json ? NULL : out};
    bool ok = interrupt_catch(error) &&
              (request->sequence ? score_text(&scoring, request->sequence, error)
                                 : score_file(&scoring, request->file, error));
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    if (!ok && request->sequence && path_exists(request->sequence)) {
        error_prefix(
            error, "to read the file '%s', put --file before it; as letters: ", request->sequence);
    }
    if (!ok || !writer_check(out, error)) {
        return STATUS_FAILED;
    }
    if (request->json) {
        Figures figures = {0};
        scorer_summarize(&scoring.scorer, &figures);
        report_json(out, &figures, NULL);
    } else {
        print_result(&scoring.scorer, out);
    }
    return STATUS_DONE;
}

static ExitStatus list_bots(Writer *out) {
    for (size_t i = 0; i < ladder_count(); i++) {
        writer_print(out, "%-10s %s\n", ladder_bot(i)->name, ladder_bot(i)->character);
    }
    return STATUS_DONE;
}

const BotKind *rpsls_find_bot(const char *name, BotScript **script, Error *error) {
    if (!file_is_script(name)) {
        return ladder_find(name, error);
    }
    char *text = bundle_load(name, ".script", error);
    *script = text ? bot_script_create(name, text, error) : NULL;
    free(text);
    return *script ? &(*script)->kind : NULL;
}

static bool announce(const Bot *bot, Writer *out, Error *error) {
    if (!bot_check(bot, error)) {
        return false;
    }
    writer_print(out, "%c\n", hand_letter(bot_hand(bot)));
    writer_flush(out);
    return writer_check(out, error);
}

/* False at the end of the input. */
static bool read_line(Reader *reader, HandLine *line) {
    int32_t character;
    do {
        character = reader_next(reader);
    } while (character != READER_END && !hand_line_add(line, character));
    return character != READER_END || line->length > 0;
}

static bool answer_lines(Bot *bot, int symbols, Reader *reader, Writer *out, Error *error) {
    HandLine line = {0};
    for (int number = 1; !interrupt_requested() && read_line(reader, &line);
         number += number < INT_MAX) {
        if (strspn(line.text, " ") == line.length) {
            line = (HandLine){0};
            continue;
        }
        Hand their;
        if (!hand_line_take(&line, symbols, &their, error)) {
            return reader_locate(reader, number, error);
        }
        bot_observe(bot, bot_hand(bot), their);
        if (!announce(bot, out, error)) {
            return false;
        }
    }
    return true;
}

static ExitStatus run_bot(const RpslsRequest *request, Writer *out, Error *error) {
    BotScript *script = NULL;
    const BotKind *kind = rpsls_find_bot(request->bot, &script, error);
    int symbols = rpsls_symbols(request);
    Bot *bot = kind ? bot_create(kind, symbols, (uint64_t)request->seed, error) : NULL;
    Reader reader;
    /* The first hand goes out before the reader opens, since that waits for input. */
    bool ok = bot && interrupt_catch(error) && announce(bot, out, error) &&
              reader_open(&reader, "-", error);
    if (ok) {
        ok = answer_lines(bot, symbols, &reader, out, error);
        ok = reader_close(&reader, error) && ok;
    }
    bot_destroy(bot);
    bot_script_destroy(script);
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    return ok ? STATUS_DONE : STATUS_FAILED;
}

static bool check_usage(const RpslsRequest *request, Error *error) {
    bool scoring = request->sequence || request->file;
    int modes = !!request->sequence + !!request->file + !!request->bot + request->tournament +
                request->list;
    if (modes != 1) {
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

static ExitStatus run_request(RpslsRequest *request, Writer *out, Error *error) {
    if (request->seed == SEED_UNSET) {
        request->seed = DEFAULT_SEED;
    } else if (!request->bot && !request->tournament) {
        Notes notes = {0};
        notes_add(&notes, NULL, 0,
                  "--seed has no effect, because only --bot and --tournament play by chance");
        console_print_notes(&notes);
    }
    return request->bot          ? run_bot(request, out, error)
           : request->tournament ? rpsls_run_tournament(request, out, error)
           : request->list       ? list_bots(out)
                                 : score(request, out, error);
}

static ExitStatus run_rpsls(char **arguments, Writer *out, Error *error) {
    RpslsRequest request = {.seed = SEED_UNSET, .timeout = -1};
    bool ok = options_parse(options, arguments, &request, &request.sequence, 1, error) &&
              check_usage(&request, error);
    ExitStatus status = ok ? run_request(&request, out, error) : STATUS_USAGE;
    ARRAY_FREE(&request.programs);
    return status;
}

const CliCommand rpsls_command = {
    "rpsls", "SEQUENCE | --file F | --bot NAME | --tournament",
    "Scores a match: A's letter, then B's, of S scissors, R rock, P paper, W Spock, L lizard.",
    options, run_rpsls};
