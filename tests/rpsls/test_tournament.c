#include "rpsls/bot.h"
#include "rpsls/tournament.h"
#include "support/suite.h"

#include <math.h>

static Error error;

static Entrant bot(const char *name) {
    return (Entrant){.name = name, .kind = ladder_find(name, &error)};
}

static Tournament *played(TournamentPlan plan, const Entrant *entrants, size_t count,
                          int64_t slice) {
    Tournament *tournament = tournament_create(plan, entrants, count, &error);
    bool ok = tournament != NULL;
    while (ok && !tournament_finished(tournament)) {
        ok = tournament_advance(tournament, slice, &error);
    }
    ASSERT_OK(ok);
    ck_assert_int_eq(tournament_matches_done(tournament), tournament_matches_planned(tournament));
    return tournament;
}

START_TEST(a_result_depends_on_neither_slices_nor_field) {
    TournamentPlan plan = {5, 50, 4, 9};
    Tournament *whole = played(plan, (Entrant[]){bot("random"), bot("gambler")}, 2, INT64_MAX);
    Tournament *sliced =
        played(plan, (Entrant[]){bot("gambler"), bot("cycler"), bot("random")}, 3, 7);
    MatchScore result = tournament_result(whole, 0, 1);
    ck_assert(result.matches == 4 && result.margin > 0);
    ck_assert(tournament_result(sliced, 2, 0).mean == result.mean);
    ck_assert(tournament_result(sliced, 0, 2).mean == -result.mean);
    ck_assert(tournament_result(sliced, 0, 2).margin == result.margin);
    tournament_destroy(whole);
    tournament_destroy(sliced);
}
END_TEST

START_TEST(the_margin_covers_the_truth_95_times_in_100) {
    int covered = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        Tournament *tournament = played((TournamentPlan){3, 50, 4, seed},
                                        (Entrant[]){bot("random"), bot("cycler")}, 2, 1000);
        MatchScore result = tournament_result(tournament, 0, 1);
        covered += fabs(result.mean) <= result.margin;
        tournament_destroy(tournament);
    }
    ck_assert_msg(covered >= 367 && covered <= 393, "%d", covered); /* 380, give or take 3 × 4.4 */
}
END_TEST

START_TEST(the_ladder_fills_its_table_a_pass_at_a_time) {
    Tournament *tournament = tournament_of_ladder((TournamentPlan){5, 20, 2, 1}, NULL, &error);
    size_t last = ladder_count() - 1;
    ck_assert_int_eq(tournament_result(tournament, 0, 1).matches, 0);
    ASSERT_OK(tournament_advance(tournament, 20 * tournament_matches_planned(tournament) / 2 + 5,
                                 &error));
    MatchScore result = tournament_result(tournament, last, last - 1);
    ck_assert(result.matches == 1 && isnan(result.margin) && !tournament_finished(tournament));
    size_t order[MAX_ENTRANTS];
    tournament_rank(tournament, order);
    for (size_t place = 0; place < last; place++) {
        ck_assert(tournament_overall(tournament, order[place]).mean >=
                  tournament_overall(tournament, order[place + 1]).mean);
    }
    tournament_destroy(tournament);
}
END_TEST

TEST_SUITE("rpsls tournament", a_result_depends_on_neither_slices_nor_field,
           the_margin_covers_the_truth_95_times_in_100, the_ladder_fills_its_table_a_pass_at_a_time)
