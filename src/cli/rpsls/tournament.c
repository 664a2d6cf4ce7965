/* gridtown rpsls --tournament */
#include "base/text.h"
#include "cli/console.h"
#include "cli/rpsls/command.h"
#include "cli/rpsls/program.h"
#include "platform/process.h"
#include "rpsls/ladder.h"

#include <string.h>

enum { DEFAULT_THROWS = 1000, DEFAULT_MATCHES = 10, DEFAULT_TIMEOUT = 5, LONGEST_NAME = 20 };

typedef struct Field {
    Entrant entrants[MAX_ENTRANTS];
    Program programs[MAX_ENTRANTS];
    char names[MAX_ENTRANTS][2 * LONGEST_NAME + 1]; /* an accented letter takes two bytes */
    size_t count;
} Field;

static bool has_room(const Field *field, Error *error) {
    return field->count < MAX_ENTRANTS ||
           FAIL(error, "a tournament takes at most %d players", MAX_ENTRANTS);
}

static bool enter_bot(Field *field, const BotKind *kind, Error *error) {
    if (!kind || !has_room(field, error)) {
        return false;
    }
    field->entrants[field->count++] = (Entrant){.name = kind->name, .kind = kind};
    return true;
}

static bool enter_bots(Field *field, const char *list, Error *error) {
    bool ok = true;
    if (!list || text_same(list, "all")) {
        for (size_t rung = 0; ok && rung < ladder_count(); rung++) {
            ok = enter_bot(field, ladder_bot(rung), error);
        }
    } else if (!text_same(list, "none")) {
        char *copy = strdup(list);
        char *cursor = copy;
        ok = copy || FAIL_NO_MEMORY(error);
        for (char *name; ok && (name = text_split(&cursor, ','));) {
            ok = enter_bot(field, ladder_find(text_trim(name), error), error);
        }
        free(copy);
    }
    return ok;
}

/* Names are kept plain, so that they line up in the table and need no escaping in JSON. */
static bool fits_in_name(uint32_t character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '-' || character == '_' ||
           character == '.' || (character >= U'À' && character <= U'ž');
}

static bool enter_program(Field *field, const char *entry, double timeout, Error *error) {
    size_t length = 0;
    const char *cursor = entry;
    for (int i = 0; i < LONGEST_NAME && fits_in_name(utf8_next(&cursor)); i++) {
        length = (size_t)(cursor - entry);
    }
    if (length == 0 || entry[length] != '=' || !entry[length + 1]) {
        return FAIL(
            error,
            "--enter takes NAME=COMMAND, not '%s'; a name has up to %d Latin letters, digits, "
            "'-', '_' and '.'",
            entry, LONGEST_NAME);
    }
    if (!has_room(field, error)) {
        return false;
    }
    size_t place = field->count++;
    memcpy(field->names[place], entry, length);
    field->programs[place] = (Program){.command = entry + length + 1, .timeout = timeout};
    field->entrants[place] = (Entrant){
        .name = field->names[place], .calls = &program_calls, .guest = &field->programs[place]};
    return true;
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

ExitStatus rpsls_run_tournament(const RpslsRequest *request, Writer *out, Error *error) {
    TournamentPlan plan = {.symbols = rpsls_symbols(request),
                           .throws = request->throws ? request->throws : DEFAULT_THROWS,
                           .matches = request->matches ? request->matches : DEFAULT_MATCHES,
                           .seed = (uint64_t)request->seed};
    double timeout = request->timeout > 0 ? request->timeout : DEFAULT_TIMEOUT;
    Field field = {0};
    if (!enter_bots(&field, request->bots, error)) {
        return STATUS_FAILED;
    }
    for (size_t i = 0; i < request->programs.count; i++) {
        if (!enter_program(&field, request->programs.items[i], timeout, error)) {
            return STATUS_USAGE;
        }
    }
    Tournament *tournament = tournament_create(plan, field.entrants, field.count, error);
    ExitStatus status = tournament && play(tournament, error) ? STATUS_DONE : STATUS_FAILED;
    if (interrupt_requested()) {
        status = STATUS_INTERRUPTED;
    } else if (status == STATUS_DONE && request->json) {
        rpsls_print_json(tournament, plan, out);
    } else if (status == STATUS_DONE) {
        rpsls_print_table(tournament, plan, request->quiet, out);
    }
    tournament_destroy(tournament);
    return status;
}
