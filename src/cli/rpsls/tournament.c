/* gridtown rpsls --tournament: the players, and the results for a person or as JSON. */
#include "base/text.h"
#include "cli/console.h"
#include "cli/rpsls/command.h"
#include "output/report.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/reader.h"
#include "rpsls/bot.h"
#include "rpsls/hand_line.h"
#include "run/file_kind.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_THROWS = 1000, DEFAULT_MATCHES = 10, DEFAULT_TIMEOUT = 5, MAX_NAME_LENGTH = 20 };

/* Someone's own program as a player. The shell starts it anew for each match. */
typedef struct BotProgram {
    const char *command;
    double timeout; /* seconds for a throw */
    Child child;
    int symbols;
} BotProgram;

/* How long a program has to end by itself after a match, perhaps to save what it learned. */
static const double SECONDS_TO_EXIT = 0.2;

static bool start_program(void *context, int symbols, uint64_t seed, Error *error) {
    BotProgram *program = context;
    program->symbols = symbols;
    char letters[40];
    char number[40];
    text_format(letters, sizeof letters, "GRIDTOWN_SYMBOLS=%.*s", symbols, RPSLS_SYMBOLS);
    /* 31 bits fit the integers of any language. */
    text_format(number, sizeof number, "GRIDTOWN_SEED=%" PRIu64, seed >> 33);
    char *arguments[] = {"env", letters, number, "sh", "-c", (char *)program->command, NULL};
    return child_start(&program->child, arguments, CHILD_INTERACTIVE, error);
}

static void wait_for_exit(BotProgram *program) {
    child_end_input(&program->child);
    double deadline = monotonic_seconds() + SECONDS_TO_EXIT;
    while (child_read_byte(&program->child, deadline) >= 0 && monotonic_seconds() < deadline) {
        /* Skips its hand for the round after the last. */
    }
}

static bool ask_program(void *context, Hand *hand, Error *error) {
    BotProgram *program = context;
    double deadline = monotonic_seconds() + program->timeout;
    HandLine line = {0};
    int byte;
    do {
        byte = child_read_byte(&program->child, deadline);
    } while (byte >= 0 && !hand_line_add(&line, byte));
    if (byte == CHILD_TIMED_OUT) {
        return FAIL(error,
                    "no line came within %g s; it must print its hand and a line end, and flush "
                    "them, before it reads",
                    program->timeout);
    }
    if (byte == CHILD_OUTPUT_ENDED && line.length == 0) {
        return FAIL(error, "it ended; it must play on until its input ends");
    }
    return hand_line_take(&line, program->symbols, hand, error);
}

static bool tell_program(void *context, Hand their, Error *error) {
    const BotProgram *program = context;
    const char line[] = {hand_letter(their), '\n'};
    /* It may have exited after its last hand. If it exited too early, ask_program finds out. */
    return child_try_write(&program->child, line, sizeof line) ||
           FAIL(error, "it does not read its input (%p); it must read a line after each throw",
                MESSAGE("the pipe is full"));
}

static void stop_program(void *context) {
    BotProgram *program = context;
    if (program->child.id > 0) {
        wait_for_exit(program);
        child_stop(&program->child);
    }
}

static const ExternalBot program_calls = {start_program, ask_program, tell_program, stop_program};

typedef struct PlayerList {
    Entrant entrants[MAX_ENTRANTS];
    BotProgram programs[MAX_ENTRANTS];
    BotScript *scripts[MAX_ENTRANTS];
    char names[MAX_ENTRANTS][2 * MAX_NAME_LENGTH + 1]; /* an accented letter takes two bytes */
    size_t count;
} PlayerList;

static bool has_room(const PlayerList *players, Error *error) {
    return players->count < MAX_ENTRANTS ||
           FAIL(error, "a tournament takes at most %d players", MAX_ENTRANTS);
}

static bool enter_bot(PlayerList *players, const char *name, Error *error) {
    const BotKind *kind = has_room(players, error)
                              ? rpsls_find_bot(name, &players->scripts[players->count], error)
                              : NULL;
    if (!kind) {
        return false;
    }
    players->entrants[players->count++] = (Entrant){.name = kind->name, .kind = kind};
    return true;
}

static bool enter_ladder(PlayerList *players, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < ladder_count(); i++) {
        ok = enter_bot(players, ladder_bot(i)->name, error);
    }
    return ok;
}

static bool enter_bots(PlayerList *players, const char *list, Error *error) {
    bool ok = true;
    if (!text_same(list, "none")) {
        char *copy = strdup(list);
        char *cursor = copy;
        ok = copy || FAIL_NO_MEMORY(error);
        for (char *name; ok && (name = text_split(&cursor, ','));) {
            name = text_trim(name);
            ok = text_same(name, "all") ? enter_ladder(players, error)
                                        : enter_bot(players, name, error);
        }
        free(copy);
    }
    return ok;
}

/* Names are kept plain, so that they line up in the table. */
static bool fits_in_name(uint32_t character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '-' || character == '_' ||
           character == '.' || (character >= U'À' && character <= U'ž');
}

/* A command may happen to end in .script too, and so may the name of a program. */
static bool names_script(const char *command) {
    char *text = file_kind(command) == FILE_KIND_SCRIPT && path_is_plain_file(command)
                     ? read_text_file(command, &(Error){0})
                     : NULL;
    bool is_script =
        text ? strncmp(text, "#!", 2) != 0 : file_is_script(command) && !strchr(command, ' ');
    free(text);
    return is_script;
}

static ExitStatus enter_named(PlayerList *players, const char *entry, double timeout,
                              Error *error) {
    size_t length = 0;
    const char *cursor = entry;
    for (int i = 0; i < MAX_NAME_LENGTH && fits_in_name(utf8_next(&cursor)); i++) {
        length = (size_t)(cursor - entry);
    }
    if (length == 0 || entry[length] != '=' || !entry[length + 1]) {
        error_set(
            error,
            "--enter takes NAME=COMMAND, not '%s'; a name has up to %d Latin letters, digits, "
            "'-', '_' and '.'",
            entry, MAX_NAME_LENGTH);
        return STATUS_USAGE;
    }
    if (!has_room(players, error)) {
        return STATUS_USAGE;
    }
    size_t index = players->count;
    const char *command = entry + length + 1;
    memcpy(players->names[index], entry, length);
    if (names_script(command)) {
        bool ok = enter_bot(players, command, error);
        players->entrants[index].name = players->names[index];
        return ok ? STATUS_DONE : STATUS_FAILED;
    }
    players->count++;
    players->programs[index] = (BotProgram){.command = command, .timeout = timeout};
    players->entrants[index] = (Entrant){.name = players->names[index],
                                         .calls = &program_calls,
                                         .context = &players->programs[index]};
    return STATUS_DONE;
}

typedef struct TablePrinter {
    const Tournament *tournament;
    size_t order[MAX_ENTRANTS];
    size_t count, ranked; /* the rest have forfeited */
    int name_width, number_width;
    Writer *out;
} TablePrinter;

static TablePrinter lay_out(const Tournament *tournament, TournamentPlan plan, Writer *out) {
    char widest[24];
    text_format(widest, sizeof widest, "+%" PRId64, MAX(plan.throws, 100));
    TablePrinter table = {.tournament = tournament,
                          .count = tournament_count(tournament),
                          .number_width = (int)strlen(widest),
                          .out = out};
    tournament_rank(tournament, table.order);
    for (size_t i = 0; i < table.count; i++) {
        int width = utf8_length(tournament_name(tournament, i));
        table.name_width = MAX(table.name_width, width);
        table.ranked += !tournament_forfeit(tournament, i);
    }
    return table;
}

static void print_name(const TablePrinter *table, size_t rank) {
    const char *name = tournament_name(table->tournament, table->order[rank]);
    writer_print(table->out, "%2zu %s%*s", rank + 1, name, table->name_width - utf8_length(name),
                 "");
}

static void print_cell(const TablePrinter *table, MatchScore standing, bool margin) {
    char text[24] = ".";
    long long mean = llround(standing.mean);
    if (margin && isfinite(standing.margin)) {
        text_format(text, sizeof text, "%.0f", ceil(standing.margin));
    } else if (!margin && standing.matches > 0) {
        text_format(text, sizeof text, "%s%lld", mean > 0 ? "+" : "", mean);
    }
    writer_print(table->out, " %*s", table->number_width, text);
}

static void print_ranking(const TablePrinter *table) {
    for (size_t rank = 0; rank < table->ranked; rank++) {
        MatchScore overall = tournament_overall(table->tournament, table->order[rank]);
        print_name(table, rank);
        print_cell(table, overall, false);
        if (isfinite(overall.margin)) {
            writer_print(table->out, " ± %.0f", ceil(overall.margin));
        }
        writer_print(table->out, "\n");
    }
    for (size_t rank = table->ranked; rank < table->count; rank++) {
        writer_print(table->out, "%s forfeits %s.\n",
                     tournament_name(table->tournament, table->order[rank]),
                     message_text(tournament_forfeit(table->tournament, table->order[rank])));
    }
}

static void print_cross(const TablePrinter *table, const char *heading, bool margins) {
    writer_print(table->out, "\n%s\n   %*s", heading, table->name_width, "");
    for (size_t column = 0; column < table->ranked; column++) {
        writer_print(table->out, " %*zu", table->number_width, column + 1);
    }
    writer_print(table->out, "\n");
    for (size_t row = 0; row < table->ranked; row++) {
        print_name(table, row);
        for (size_t column = 0; column < table->ranked; column++) {
            print_cell(
                table,
                tournament_result(table->tournament, table->order[row], table->order[column]),
                margins);
        }
        writer_print(table->out, "\n");
    }
}

/* With `quiet` only the ranking. */
static void print_table(const Tournament *tournament, TournamentPlan plan, bool quiet,
                        Writer *out) {
    TablePrinter table = lay_out(tournament, plan, out);
    if (!quiet) {
        writer_print(out,
                     "Symbols: %d. Throws in a match: %" PRId64 ". Matches for each pair: %" PRId64
                     ". Seed: %" PRIu64 ".\n\n"
                     "Rounds won minus rounds lost in a match, on average:\n",
                     plan.symbols, plan.throws, plan.matches, plan.seed);
    }
    print_ranking(&table);
    if (!quiet && table.ranked > 1) {
        print_cross(&table, "Row against column:", false);
        if (plan.matches > 1) {
            print_cross(&table, "Error margins (±, 95%):", true);
        }
    }
}

static void print_json_standing(Json *json, MatchScore standing) {
    json_rounded(json, "mean", standing.matches > 0 ? standing.mean : NAN, 3);
    json_rounded(json, "margin", standing.margin, 3);
}

static void print_json_player(Json *json, const TablePrinter *table, size_t player) {
    const Tournament *tournament = table->tournament;
    const Message *forfeit = tournament_forfeit(tournament, player);
    json_open(json, NULL, '{');
    json_text(json, "name", tournament_name(tournament, player));
    print_json_standing(json, tournament_overall(tournament, player));
    json_text(json, "forfeit", forfeit ? message_text(forfeit) : NULL);
    json_open(json, "against", '{');
    for (size_t rank = 0; rank < table->count; rank++) {
        size_t other = table->order[rank];
        if (other != player) {
            json_open(json, tournament_name(tournament, other), '{');
            print_json_standing(json, tournament_result(tournament, player, other));
            json_close(json, '}');
        }
    }
    json_close(json, '}');
    json_close(json, '}');
}

static void print_json(const Tournament *tournament, TournamentPlan plan, Writer *out) {
    TablePrinter table = lay_out(tournament, plan, out);
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_integer(&json, "symbols", plan.symbols);
    json_integer(&json, "throws", plan.throws);
    json_integer(&json, "matches", plan.matches);
    json_integer(&json, "seed", (int64_t)plan.seed);
    json_open(&json, "players", '[');
    for (size_t rank = 0; rank < table.count; rank++) {
        print_json_player(&json, &table, table.order[rank]);
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

static bool play(Tournament *tournament, Error *error) {
    Progress progress = progress_start(N_("matches"), tournament_matches_planned(tournament));
    bool ok = interrupt_catch(error);
    while (ok && !tournament_finished(tournament) && !interrupt_requested()) {
        ok = tournament_advance(tournament, 1, error);
        progress_update(&progress, tournament_matches_done(tournament));
    }
    progress_clear(&progress);
    return ok;
}

static ExitStatus enter_and_play(const RpslsRequest *request, PlayerList *players, Writer *out,
                                 Error *error) {
    TournamentPlan plan = {.symbols = rpsls_symbols(request),
                           .throws = request->throws ? request->throws : DEFAULT_THROWS,
                           .matches = request->matches ? request->matches : DEFAULT_MATCHES,
                           .seed = (uint64_t)request->seed};
    double timeout = request->timeout > 0 ? request->timeout : DEFAULT_TIMEOUT;
    if (!enter_bots(players, request->bots ? request->bots : "all", error)) {
        return STATUS_FAILED;
    }
    for (size_t i = 0; i < request->programs.count; i++) {
        ExitStatus status = enter_named(players, request->programs.items[i], timeout, error);
        if (status != STATUS_DONE) {
            return status;
        }
    }
    Tournament *tournament = tournament_create(plan, players->entrants, players->count, error);
    ExitStatus status = tournament && play(tournament, error) ? STATUS_DONE : STATUS_FAILED;
    if (interrupt_requested()) {
        status = STATUS_INTERRUPTED;
    } else if (status == STATUS_DONE && request->json) {
        print_json(tournament, plan, out);
    } else if (status == STATUS_DONE) {
        print_table(tournament, plan, request->quiet, out);
    }
    tournament_destroy(tournament);
    return status;
}

ExitStatus rpsls_run_tournament(const RpslsRequest *request, Writer *out, Error *error) {
    PlayerList players = {0};
    ExitStatus status = enter_and_play(request, &players, out, error);
    for (size_t i = 0; i < players.count; i++) {
        bot_script_destroy(players.scripts[i]);
    }
    return status;
}
