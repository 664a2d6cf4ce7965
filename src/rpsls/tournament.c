#include "rpsls/tournament.h"

#include "base/statistics.h"
#include "base/text.h"
#include "rpsls/script.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct Participant {
    Entrant entrant;
    Bot *bot;
    bool playing, forfeited;
    Error reason;
} Participant;

typedef struct ScoreSums {
    int64_t matches;
    double scores, squares;
} ScoreSums;

struct Tournament {
    TournamentPlan plan;
    size_t count;
    Participant players[MAX_ENTRANTS];
    ScoreSums sums[MAX_ENTRANTS][MAX_ENTRANTS];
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
        tournament->players[i].entrant = entrants[i];
    }
    return tournament;
}

Tournament *tournament_of_ladder(TournamentPlan plan, const BotKind *extra, Error *error) {
    Entrant entrants[MAX_ENTRANTS];
    size_t count = ladder_count();
    for (size_t i = 0; i < count; i++) {
        entrants[i] = (Entrant){.name = ladder_bot(i)->name, .kind = ladder_bot(i)};
    }
    if (extra) {
        entrants[count++] = (Entrant){.name = extra->name, .kind = extra};
    }
    return tournament_create(plan, entrants, count, error);
}

static Participant *player_at(Tournament *tournament, int side) {
    return &tournament->players[tournament->pair[side]];
}

static void stop_players(Tournament *tournament) {
    for (int side = 0; side < 2; side++) {
        Participant *player = player_at(tournament, side);
        if (player->playing && !player->entrant.kind) {
            player->entrant.calls->stop(player->entrant.context);
        }
        bot_destroy(player->bot);
        player->bot = NULL;
        player->playing = false;
    }
}

void tournament_destroy(Tournament *tournament) {
    if (tournament) {
        stop_players(tournament);
        free(tournament);
    }
}

static bool can_play(Tournament *tournament) {
    return !player_at(tournament, 0)->forfeited && !player_at(tournament, 1)->forfeited;
}

static void forfeit(Tournament *tournament, int side) {
    Participant *player = player_at(tournament, side);
    player->forfeited = true;
    error_prefix(&player->reason, "in round %" PRId64 " against %s: ", tournament->thrown + 1,
                 player_at(tournament, !side)->entrant.name);
}

static uint64_t key_with_name(uint64_t key, const char *name) {
    for (; *name; name++) {
        key = random_key(key, (unsigned char)*name);
    }
    return random_key(key, 0);
}

static bool start_match(Tournament *tournament, Error *error) {
    int symbols = tournament->plan.symbols;
    for (int side = 0; side < 2 && can_play(tournament); side++) {
        Participant *player = player_at(tournament, side);
        const Entrant *entrant = &player->entrant;
        uint64_t seed = random_key(random_mix(tournament->plan.seed), (uint64_t)tournament->pass);
        seed = key_with_name(seed, entrant->name);
        seed = key_with_name(seed, player_at(tournament, !side)->entrant.name);
        player->playing = true;
        if (entrant->kind) {
            player->bot = bot_create(entrant->kind, symbols, seed, error);
            if (!player->bot) {
                stop_players(tournament);
                return false;
            }
        } else if (!entrant->calls->start(entrant->context, symbols, seed, &player->reason)) {
            forfeit(tournament, side);
        }
    }
    return true;
}

/* Both hands are in before either player hears of the other's. */
static void play_throw(Tournament *tournament) {
    Hand hands[2] = {0};
    for (int side = 0; side < 2; side++) {
        Participant *player = player_at(tournament, side);
        hands[side] = player->bot ? bot_hand(player->bot) : NO_HAND;
        if (player->bot ? !bot_check(player->bot, &player->reason)
                        : !player->entrant.calls->ask(player->entrant.context, &hands[side],
                                                      &player->reason)) {
            forfeit(tournament, side);
            return;
        }
    }
    for (int side = 0; side < 2; side++) {
        Participant *player = player_at(tournament, side);
        if (player->bot) {
            bot_observe(player->bot, hands[side], hands[!side]);
        } else if (!player->entrant.calls->tell(player->entrant.context, hands[!side],
                                                &player->reason)) {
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
        ScoreSums *sums = &tournament->sums[pair[side]][pair[!side]];
        sums->matches++;
        sums->scores += side == 0 ? score : -score;
        sums->squares += score * score;
    }
    stop_players(tournament);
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
        if (tournament->thrown == 0 && !start_match(tournament, error)) {
            return false;
        }
        if (can_play(tournament)) {
            play_throw(tournament);
        }
        if (!can_play(tournament) || tournament->thrown == tournament->plan.throws) {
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
    return tournament->players[entrant].entrant.name;
}

const Message *tournament_forfeit(const Tournament *tournament, size_t entrant) {
    const Participant *player = &tournament->players[entrant];
    return player->forfeited ? &player->reason.message : NULL;
}

MatchScore tournament_result(const Tournament *tournament, size_t entrant, size_t opponent) {
    const ScoreSums *sums = &tournament->sums[entrant][opponent];
    if (sums->matches == 0 || tournament->players[entrant].forfeited ||
        tournament->players[opponent].forfeited) {
        return (MatchScore){.margin = NAN};
    }
    double matches = (double)sums->matches;
    MatchScore result = {sums->matches, sums->scores / matches, NAN};
    if (sums->matches > 1) {
        double variance = MAX(sums->squares - sums->scores * result.mean, 0) / (matches - 1);
        result.margin = student_t((size_t)sums->matches - 1, 0.95) * sqrt(variance / matches);
    }
    return result;
}

MatchScore tournament_overall(const Tournament *tournament, size_t entrant) {
    MatchScore sum = {0};
    int opponents = 0;
    for (size_t opponent = 0; opponent < tournament->count; opponent++) {
        MatchScore result = tournament_result(tournament, entrant, opponent);
        if (result.matches > 0) {
            opponents++;
            sum.matches += result.matches;
            sum.mean += result.mean;
            sum.margin += result.margin * result.margin;
        }
    }
    return opponents == 0
               ? (MatchScore){.margin = NAN}
               : (MatchScore){sum.matches, sum.mean / opponents, sqrt(sum.margin) / opponents};
}

void tournament_rank(const Tournament *tournament, size_t *order) {
    double means[MAX_ENTRANTS];
    for (size_t i = 0; i < tournament->count; i++) {
        means[i] =
            tournament->players[i].forfeited ? -HUGE_VAL : tournament_overall(tournament, i).mean;
        size_t place = i;
        for (; place > 0 && means[order[place - 1]] < means[i]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}
