/* Prints the mean score of the champion against each sparring opponent. */
#include "base/text.h"
#include "rpsls/bot.h"
#include "rpsls/tournament.h"
#include "sparring.h"

#include <stdio.h>

static bool measure(const BotKind *opponents, TournamentPlan plan, Error *error) {
    double total = 0;
    int count = 0;
    for (; opponents[count].name; count++) {
        Entrant pair[] = {{.name = "champion", .kind = ladder_find("champion", error)},
                          {.name = opponents[count].name, .kind = &opponents[count]}};
        Tournament *tournament = tournament_create(plan, pair, COUNT_OF(pair), error);
        bool ok = tournament && tournament_advance(tournament, INT64_MAX, error);
        MatchScore result = ok ? tournament_result(tournament, 0, 1) : (MatchScore){0};
        tournament_destroy(tournament);
        if (!ok) {
            return false;
        }
        printf("%-18s %+5.0f ± %-3.0f %s\n", opponents[count].name, result.mean, result.margin,
               opponents[count].character);
        total += result.mean;
    }
    printf("%-18s %+5.0f\n", "mean", total / MAX(count, 1));
    return true;
}

int main(int argc, char **argv) {
    TournamentPlan plan = {.throws = 1000, .seed = 1};
    int64_t symbols = 0;
    bool understood = argc == 4 &&
                      (text_same(argv[1], "tuning") || text_same(argv[1], "held-out")) &&
                      text_to_integer(argv[2], &symbols) &&
                      (symbols == CLASSIC_SYMBOL_COUNT || symbols == RPSLS_SYMBOL_COUNT) &&
                      text_to_integer(argv[3], &plan.matches) && plan.matches > 1;
    if (!understood) {
        (void)fprintf(stderr, "usage: validate tuning|held-out 3|5 MATCHES\n");
        return 2;
    }
    plan.symbols = (int)symbols;
    printf("%s opponents, %d symbols, 1000 throws a match\n", argv[1], plan.symbols);
    Error error;
    if (!measure(text_same(argv[1], "tuning") ? tuning_opponents : held_out_opponents, plan,
                 &error)) {
        (void)fprintf(stderr, "strength: %s\n", error_text(&error));
        return 1;
    }
    return fflush(stdout) != 0;
}
