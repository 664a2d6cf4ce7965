/* A tournament's results, for a person or as JSON. */
#include "base/text.h"
#include "cli/rpsls/command.h"
#include "output/json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

void tournament_print_table(const Tournament *tournament, TournamentPlan plan, bool quiet,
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

void tournament_print_json(const Tournament *tournament, TournamentPlan plan, Writer *out) {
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
