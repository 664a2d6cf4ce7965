/* A tournament's results, for a person or as JSON. */
#include "base/text.h"
#include "cli/rpsls/command.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct Table {
    const Tournament *tournament;
    size_t order[MAX_ENTRANTS];
    size_t count, ranked; /* the rest have forfeited */
    int name_width, number_width;
    Writer *out;
} Table;

static int width_of(const char *name) {
    int width = 0;
    while (utf8_next(&name)) {
        width++;
    }
    return width;
}

static Table lay_out(const Tournament *tournament, TournamentPlan plan, Writer *out) {
    char widest[24];
    text_format(widest, sizeof widest, "+%" PRId64, MAX(plan.throws, 100));
    Table table = {.tournament = tournament,
                   .count = tournament_count(tournament),
                   .number_width = (int)strlen(widest),
                   .out = out};
    tournament_rank(tournament, table.order);
    for (size_t i = 0; i < table.count; i++) {
        int width = width_of(tournament_name(tournament, i));
        table.name_width = MAX(table.name_width, width);
        table.ranked += !tournament_forfeit(tournament, i);
    }
    return table;
}

static void print_name(const Table *table, size_t place) {
    const char *name = tournament_name(table->tournament, table->order[place]);
    writer_print(table->out, "%2zu %s%*s", place + 1, name, table->name_width - width_of(name), "");
}

static void print_cell(const Table *table, Standing standing, bool margin) {
    char text[24] = ".";
    long long mean = llround(standing.mean);
    if (margin && isfinite(standing.margin)) {
        text_format(text, sizeof text, "%.0f", ceil(standing.margin));
    } else if (!margin && standing.matches > 0) {
        text_format(text, sizeof text, "%s%lld", mean > 0 ? "+" : "", mean);
    }
    writer_print(table->out, " %*s", table->number_width, text);
}

static void print_ranking(const Table *table) {
    for (size_t place = 0; place < table->ranked; place++) {
        Standing overall = tournament_overall(table->tournament, table->order[place]);
        print_name(table, place);
        print_cell(table, overall, false);
        if (isfinite(overall.margin)) {
            writer_print(table->out, " ± %.0f", ceil(overall.margin));
        }
        writer_print(table->out, "\n");
    }
    for (size_t place = table->ranked; place < table->count; place++) {
        writer_print(table->out, "%s forfeits %s.\n",
                     tournament_name(table->tournament, table->order[place]),
                     message_text(tournament_forfeit(table->tournament, table->order[place])));
    }
}

static void print_cross(const Table *table, const char *heading, bool margins) {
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

void rpsls_print_table(const Tournament *tournament, TournamentPlan plan, bool quiet, Writer *out) {
    Table table = lay_out(tournament, plan, out);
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

static void print_json_standing(Writer *out, Standing standing) {
    writer_print(out, standing.matches > 0 ? "\"mean\": %.3f" : "\"mean\": null", standing.mean);
    writer_print(out, isfinite(standing.margin) ? ", \"margin\": %.3f" : ", \"margin\": null",
                 standing.margin);
}

/* The reasons for a forfeit hold no control characters. */
static void print_json_text(Writer *out, const char *text) {
    writer_print(out, text ? "\"" : "null");
    for (const char *at = text; at && *at; at++) {
        writer_print(out, "%s%c%s", *at == '"' || *at == '\\' ? "\\" : "", *at, at[1] ? "" : "\"");
    }
}

void rpsls_print_json(const Tournament *tournament, TournamentPlan plan, Writer *out) {
    Table table = lay_out(tournament, plan, out);
    writer_print(out,
                 "{\"symbols\": %d, \"throws\": %" PRId64 ", \"matches\": %" PRId64
                 ", \"seed\": %" PRIu64 ", \"players\": [",
                 plan.symbols, plan.throws, plan.matches, plan.seed);
    for (size_t place = 0; place < table.count; place++) {
        size_t player = table.order[place];
        writer_print(out, "%s{\"name\": \"%s\", ", place ? ", " : "",
                     tournament_name(tournament, player));
        print_json_standing(out, tournament_overall(tournament, player));
        writer_print(out, ", \"forfeit\": ");
        const Message *forfeit = tournament_forfeit(tournament, player);
        print_json_text(out, forfeit ? message_text(forfeit) : NULL);
        writer_print(out, ", \"against\": {");
        const char *separator = "";
        for (size_t other = 0; other < table.count; other++) {
            if (other != place) {
                writer_print(out, "%s\"%s\": {", separator,
                             tournament_name(tournament, table.order[other]));
                print_json_standing(out, tournament_result(tournament, player, table.order[other]));
                writer_print(out, "}");
                separator = ", ";
            }
        }
        writer_print(out, "}}");
    }
    writer_print(out, "]}\n");
}
