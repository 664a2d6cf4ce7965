/* gridtown rpsls --tournament: enters the players, and lets them play. */
#include "base/text.h"
#include "cli/console.h"
#include "cli/rpsls/command.h"
#include "platform/process.h"
#include "platform/reader.h"
#include "run/file_kind.h"

#include <string.h>

enum { DEFAULT_THROWS = 1000, DEFAULT_MATCHES = 10, DEFAULT_TIMEOUT = 5, MAX_NAME_LENGTH = 20 };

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
        tournament_print_json(tournament, plan, out);
    } else if (status == STATUS_DONE) {
        tournament_print_table(tournament, plan, request->quiet, out);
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
