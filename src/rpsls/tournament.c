#include "rpsls/tournament.h"

#include "base/student.h"
#include "base/text.h"
#include "rpsls/ladder.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct Seat {
    Entrant entrant;
    Bot *bot;
    bool playing, forfeited;
    Error reason;
} Seat;

typedef struct Sums {
    int64_t matches;
    double scores, squares;
} Sums;

struct Tournament {
    TournamentPlan plan;
    size_t count;
    Seat seats[MAX_ENTRANTS];
    Sums sums[MAX_ENTRANTS][MAX_ENTRANTS];
    int64_t matches_done;

    /* The match under way. */
    size_t pair[2];
    int64_t pass, thrown, score;
};

Tournament *tournament_create(TournamentPlan plan, const Entrant *entrants, size_t count,
                              Error *error) {
    if (count < 2 || count > MAX_ENTRANTS) {
        error_set(error, "a tournament needs 2 to %d players, not %zu", MAX_ENTRANTS, count);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (text_same(entrants[i].name, entrants[earlier].name)) {
                error_set(error, "'%s' is entered twice; each player needs a name of its own",
                          entrants[i].name);
                return NULL;
            }
        }
    }
    Tournament *tournament = calloc(1, sizeof *tournament);
    if (!tournament) {
        error_set_no_memory(error);
        return NULL;
    }
    tournament->plan = plan;
    tournament->count = count;
    tournament->pair[1] = 1;
    for (size_t i = 0; i < count; i++) {
        tournament->seats[i].entrant = entrants[i];
    }
    return tournament;
}

Tournament *tournament_of_ladder(TournamentPlan plan, Error *error) {
    Entrant entrants[MAX_ENTRANTS];
    size_t count = ladder_count();
    for (size_t i = 0; i < count; i++) {
        entrants[i] = (Entrant){.name = ladder_bot(i)->name, .kind = ladder_bot(i)};
    }
    return tournament_create(plan, entrants, count, error);
}

static Seat *seat_at(Tournament *tournament, int side) {
    return &tournament->seats[tournament->pair[side]];
}

static void dismiss_pair(Tournament *tournament) {
    for (int side = 0; side < 2; side++) {
        Seat *seat = seat_at(tournament, side);
        if (seat->playing && !seat->entrant.kind) {
            seat->entrant.calls->stop(seat->entrant.guest);
        }
        bot_destroy(seat->bot);
        seat->bot = NULL;
        seat->playing = false;
    }
}

void tournament_destroy(Tournament *tournament) {
    if (tournament) {
        dismiss_pair(tournament);
        free(tournament);
    }
}

static bool pair_is_fit(Tournament *tournament) {
    return !seat_at(tournament, 0)->forfeited && !seat_at(tournament, 1)->forfeited;
}

static void forfeit(Tournament *tournament, int side) {
    Seat *seat = seat_at(tournament, side);
    seat->forfeited = true;
    error_prefix(&seat->reason, "in round %" PRId64 " against %s: ", tournament->thrown + 1,
                 seat_at(tournament, !side)->entrant.name);
}

static uint64_t key_with_name(uint64_t key, const char *name) {
    for (; *name; name++) {
        key = random_key(key, (unsigned char)*name);
    }
    return random_key(key, 0);
}

static bool seat_pair(Tournament *tournament, Error *error) {
    int symbols = tournament->plan.symbols;
    for (int side = 0; side < 2 && pair_is_fit(tournament); side++) {
        Seat *seat = seat_at(tournament, side);
        const Entrant *entrant = &seat->entrant;
        uint64_t seed = random_key(random_mix(tournament->plan.seed), (uint64_t)tournament->pass);
        seed = key_with_name(seed, entrant->name);
        seed = key_with_name(seed, seat_at(tournament, !side)->entrant.name);
        seat->playing = true;
        if (entrant->kind) {
            seat->bot = bot_create(entrant->kind, symbols, seed, error);
            if (!seat->bot) {
                dismiss_pair(tournament);
                return false;
            }
        } else if (!entrant->calls->start(entrant->guest, symbols, seed, &seat->reason)) {
            forfeit(tournament, side);
        }
    }
    return true;
}

/* Both hands are in before either player hears of the other's. */
static void play_throw(Tournament *tournament) {
    Hand hands[2] = {0};
    for (int side = 0; side < 2; side++) {
        Seat *seat = seat_at(tournament, side);
        if (seat->bot) {
            hands[side] = bot_hand(seat->bot);
        } else if (!seat->entrant.calls->ask(seat->entrant.guest, &hands[side], &seat->reason)) {
            forfeit(tournament, side);
            return;
        }
    }
    for (int side = 0; side < 2; side++) {
        Seat *seat = seat_at(tournament, side);
        if (seat->bot) {
            bot_observe(seat->bot, hands[side], hands[!side]);
        } else if (!seat->entrant.calls->tell(seat->entrant.guest, hands[!side], &seat->reason)) {
            forfeit(tournament, side);
        }
    }
    tournament->score += hand_payoff(hands[0], hands[1], tournament->plan.symbols);
    tournament->thrown++;
}

static void end_match(Tournament *tournament) {
    size_t *pair = tournament->pair;
    double score = (double)tournament->score;
    for (int side = 0; side < 2; side++) {
        Sums *sums = &tournament->sums[pair[side]][pair[!side]];
        sums->matches++;
        sums->scores += side == 0 ? score : -score;
        sums->squares += score * score;
    }
    dismiss_pair(tournament);
    tournament->matches_done++;
    tournament->thrown = tournament->score = 0;
    if (++pair[1] == tournament->count) {
        if (++pair[0] == tournament->count - 1) {
            pair[0] = 0;
            tournament->pass++;
        }
        pair[1] = pair[0] + 1;
    }
}

bool tournament_advance(Tournament *tournament, int64_t throws, Error *error) {
    for (; throws > 0 && !tournament_finished(tournament); throws--) {
        if (tournament->thrown == 0 && !seat_pair(tournament, error)) {
            return false;
        }
        if (pair_is_fit(tournament)) {
            play_throw(tournament);
        }
        if (!pair_is_fit(tournament) || tournament->thrown == tournament->plan.throws) {
            end_match(tournament);
        }
    }
    return true;
}

bool tournament_finished(const Tournament *tournament) {
    return tournament->pass >= tournament->plan.matches;
}

int64_t tournament_matches_done(const Tournament *tournament) {
    return tournament->matches_done;
}

int64_t tournament_matches_planned(const Tournament *tournament) {
    return (int64_t)(tournament->count * (tournament->count - 1) / 2) * tournament->plan.matches;
}

size_t tournament_count(const Tournament *tournament) {
    return tournament->count;
}

const char *tournament_name(const Tournament *tournament, size_t entrant) {
    return tournament->seats[entrant].entrant.name;
}

const Message *tournament_forfeit(const Tournament *tournament, size_t entrant) {
    const Seat *seat = &tournament->seats[entrant];
    return seat->forfeited ? &seat->reason.message : NULL;
}

Standing tournament_result(const Tournament *tournament, size_t entrant, size_t opponent) {
    const Sums *sums = &tournament->sums[entrant][opponent];
    if (sums->matches == 0 || tournament->seats[entrant].forfeited ||
        tournament->seats[opponent].forfeited) {
        return (Standing){.margin = NAN};
    }
    double matches = (double)sums->matches;
    Standing result = {sums->matches, sums->scores / matches, NAN};
    if (sums->matches > 1) {
        double variance = MAX(sums->squares - sums->scores * result.mean, 0) / (matches - 1);
        result.margin = student_t_95((size_t)sums->matches - 1) * sqrt(variance / matches);
    }
    return result;
}

Standing tournament_overall(const Tournament *tournament, size_t entrant) {
    Standing sum = {0};
    int opponents = 0;
    for (size_t opponent = 0; opponent < tournament->count; opponent++) {
        Standing result = tournament_result(tournament, entrant, opponent);
        if (result.matches > 0) {
            opponents++;
            sum.matches += result.matches;
            sum.mean += result.mean;
            sum.margin += result.margin * result.margin;
        }
    }
    return opponents == 0
               ? (Standing){.margin = NAN}
               : (Standing){sum.matches, sum.mean / opponents, sqrt(sum.margin) / opponents};
}

void tournament_rank(const Tournament *tournament, size_t *order) {
    double means[MAX_ENTRANTS];
    for (size_t i = 0; i < tournament->count; i++) {
        means[i] =
            tournament->seats[i].forfeited ? -HUGE_VAL : tournament_overall(tournament, i).mean;
        size_t place = i;
        for (; place > 0 && means[order[place - 1]] < means[i]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}
