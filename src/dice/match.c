#include "dice/match.h"

#include "dice/review/review.h"
#include "dice/summary.h"

#include <inttypes.h>

enum { DEFAULT_LINES = 20, DRAWS_FOR_A_NOTE = 100 };

/* Finds the player's bounds, and if it `reviews`, the notes too. */
static bool analyze_player(DiceMatch *match, const DiceRules *rules, DiceParty player, bool reviews,
                           Error *error) {
    DiceBounds *bounds = player == DICE_A ? &match->bounds : &match->rivals[player - DICE_B].bounds;
    DiceChain chain;
    bool ok = dice_chain_init(&chain, rules, CHAIN_SMALLEST, error);
    chain.player = player;
    ok = ok && dice_bounds_find(bounds, &chain, error) &&
         (!reviews || dice_review(&chain, &match->notes, error));
    match->known_to_pay |= dice_chain_has_paid(&chain);
    dice_chain_free(&chain);
    return ok;
}

/* The notes must know what is shown. The bounds are tighter without the states that this adds. */
static bool analyze_rules(DiceMatch *match, Error *error) {
    const DiceRules *rules = match->rules;
    DiceRules plain = dice_rules_showing(rules, NO_NODE);
    bool ok = analyze_player(match, rules, DICE_A, true, error);
    for (int player = rules->shown_count && !rules->only_shows ? DICE_A : DICE_B;
         ok && player <= DICE_A + match->rival_count; player++) {
        ok = analyze_player(match, &plain, (DiceParty)player, false, error);
    }
    return ok;
}

static bool make_room(DiceMatch *match, Error *error) {
    const DiceRules *rules = match->rules;
    match->rival_count = rules->players > 2 ? rules->players - 1 : 0;
    if ((match->rival_count &&
         !(match->rivals = calloc((size_t)match->rival_count, sizeof *match->rivals))) ||
        (rules->shown_count &&
         !(match->shown = calloc((size_t)rules->shown_count, sizeof *match->shown)))) {
        return FAIL_NO_MEMORY(error);
    }
    for (int i = 0; i < match->rival_count; i++) {
        series_add(&match->rivals[i].gains, 0, 0);
    }
    return true;
}

static bool set_up(DiceMatch *match, const DiceMatchSetup *setup, Error *error) {
    if (setup->games < 0 || setup->games > DICE_MAX_GAMES || setup->every < 0) {
        return FAIL(error, "a match has 1 to %" PRId64 " games, and a line after 1 or more of them",
                    DICE_MAX_GAMES);
    }
    match->seed = setup->seed;
    match->games = setup->games ? setup->games : DICE_DEFAULT_GAMES;
    match->every = setup->every ? setup->every : MAX(match->games / DEFAULT_LINES, 1);
    series_add(&match->gains, 0, 0);
    match->rules = dice_rules_create(&setup->source, error);
    return match->rules && make_room(match, error) && analyze_rules(match, error) &&
           dice_game_init(&match->game, match->rules, error);
}

DiceMatch *dice_match_create(const DiceMatchSetup *setup, Error *error) {
    DiceMatch *match = calloc(1, sizeof *match);
    if (match ? set_up(match, setup, error) : FAIL_NO_MEMORY(error)) {
        return match;
    }
    dice_match_destroy(match);
    return NULL;
}

void dice_match_destroy(DiceMatch *match) {
    if (match) {
        dice_automaton_free(&match->automaton);
        dice_game_free(&match->game);
        dice_rules_destroy(match->rules);
        free(match->rivals);
        free(match->shown);
        free(match);
    }
}

bool dice_match_finished(const DiceMatch *match) {
    return match->tally.games == match->games;
}

static int64_t next_multiple(int64_t games, int64_t step) {
    return games - games % step + step;
}

int64_t dice_history_next_trend(int64_t games) {
    int doublings = 63 - __builtin_clzll((uint64_t)(games / DICE_TREND_STEPS) | 1);
    return (games | ((INT64_C(1) << doublings) - 1)) + 1;
}

int64_t dice_history_next(const DiceMatch *match, int64_t games) {
    int64_t spacing = INT64_C(1) << match->gains.halvings;
    while (games > (SERIES_CAPACITY - 1) * spacing) {
        spacing *= 2;
    }
    int64_t curves = MIN(next_multiple(games, spacing), dice_history_next_trend(games));
    return MIN(MIN(curves, next_multiple(games, match->every)), match->games);
}

static void record_gain(const DiceTally *tally, Series *gains, int64_t *line) {
    /* The series would not have kept the samples of the games that were skipped. */
    gains->samples = (uint64_t)tally->games;
    series_add(gains, (double)tally->games, (double)tally->gain);
    if (line) {
        *line = tally->gain;
    }
}

void dice_history_record(DiceMatch *match) {
    const DiceTally *tally = &match->tally;
    bool is_last = dice_match_finished(match);
    bool has_line = tally->games % match->every == 0 || is_last;
    int64_t line = has_line ? match->line_count++ % DICE_KEPT_LINES : NO_NODE;
    record_gain(tally, &match->gains, has_line ? &match->line_gains[line] : NULL);
    for (int i = 0; i < match->rival_count; i++) {
        DiceRival *rival = &match->rivals[i];
        record_gain(&rival->tally, &rival->gains, has_line ? &rival->line_gains[line] : NULL);
    }
    if (tally->games == dice_history_next_trend(tally->games - 1) || is_last) {
        DiceVerdict verdict = dice_match_verdict(match, 0);
        match->trend[match->trend_count++] =
            (DiceTrendPoint){tally->games, verdict.mean, verdict.low, verdict.high};
    }
}

static bool count_game(DiceMatch *match, Error *error) {
    const DiceRules *rules = match->rules;
    const DiceGame *game = &match->game;
    Location place = rules->statements.items[game->at].place;
    for (int i = 0; i < rules->shown_count; i++) {
        if (!dice_counts_add(&match->shown[i], game->variables[rules->shown[i]].sum)) {
            return PROGRAM_FAIL(error, rules, place,
                                "overflow; the total of '%s' over all games must fit in 64 bits",
                                rules->variables.items[rules->shown[i]].name.text);
        }
    }
    bool fits = true;
    for (int i = 0; fits && i < match->rival_count; i++) {
        fits = dice_tally_add(&match->rivals[i].tally, game->coins[DICE_B + i], game->throws);
    }
    if (!fits || !dice_tally_add(&match->tally, game->coins[DICE_A], game->throws)) {
        return PROGRAM_FAIL(error, rules, place,
                            "overflow; the total gains must fit in 64 bits, so lower the stakes");
    }
    match->draws += match->rivals && dice_game_winner(game) == DICE_POT;
    dice_history_record(match);
    return true;
}

bool dice_match_throw(DiceMatch *match, Error *error) {
    int64_t over = match->tally.games;
    if (!match->game.running && over % DICE_BLOCK_GAMES == 0) {
        match->random = dice_block_stream(match->seed, over / DICE_BLOCK_GAMES);
    }
    if (dice_game_throw(&match->game, &match->random, error) &&
        (match->game.running || count_game(match, error))) {
        return true;
    }
    message_append(&error->message, " (in game %" PRId64 ")", over + 1);
    return false;
}

int64_t dice_match_first_line(const DiceMatch *match) {
    return MAX(match->line_count - DICE_KEPT_LINES, 0);
}

DiceLine dice_match_line(const DiceMatch *match, int64_t index) {
    int64_t gain = match->line_gains[index % DICE_KEPT_LINES];
    DiceLine line = {MIN((index + 1) * match->every, match->games), {0, gain, -gain}};
    for (int i = 0; i < match->rival_count; i++) {
        line.gains[DICE_B + i] = match->rivals[i].line_gains[index % DICE_KEPT_LINES];
    }
    return line;
}

DiceTally dice_match_tally(const DiceMatch *match, DiceParty player) {
    const DiceTally *of_a = &match->tally;
    if (player == DICE_A || match->rivals) {
        return player == DICE_A ? *of_a : match->rivals[player - DICE_B].tally;
    }
    DiceTally mirrored = *of_a;
    mirrored.gain = -of_a->gain;
    mirrored.wins[DICE_A] = of_a->wins[DICE_B];
    mirrored.wins[DICE_B] = of_a->wins[DICE_A];
    mirrored.histogram =
        (DiceHistogram){.least = -of_a->histogram.most, .most = -of_a->histogram.least};
    return mirrored;
}

DiceBounds dice_match_bounds(const DiceMatch *match, DiceParty player) {
    const DiceBounds *of_a = &match->bounds;
    return player == DICE_A ? *of_a
           : match->rivals  ? match->rivals[player - DICE_B].bounds
                            : (DiceBounds){range_negate(of_a->sure), range_negate(of_a->likely)};
}

const Series *dice_match_gains(const DiceMatch *match, DiceParty player) {
    return player == DICE_A ? &match->gains
           : match->rivals  ? &match->rivals[player - DICE_B].gains
                            : NULL;
}

int64_t dice_match_wins(const DiceMatch *match, DiceParty party) {
    return !match->rivals || party == DICE_A ? match->tally.wins[party]
           : party == DICE_POT               ? match->draws
                                             : match->rivals[party - DICE_B].tally.wins[DICE_A];
}

bool dice_match_never_gains(const DiceMatch *match) {
    bool never = true;
    for (int player = DICE_A; player <= match->rules->players; player++) {
        never &= range_magnitude(dice_match_bounds(match, (DiceParty)player).sure) == 0;
    }
    return never;
}

DiceVerdict dice_match_verdict(const DiceMatch *match, double margin) {
    return dice_player_verdict(match, DICE_A, margin);
}

void dice_match_add_notes(const DiceMatch *match, Notes *notes) {
    const DiceRules *rules = match->rules;
    const DiceTally *tally = &match->tally;
    for (size_t i = 0; i < match->notes.count; i++) {
        notes_add_message(notes, &match->notes.items[i]);
    }
    int end = rules->statements.items[rules->statements.count - 1].place.line;
    if (rules->only_shows) {
        return;
    }
    if (dice_match_never_gains(match) && rules->no_stakes == rules->win_pays_one) {
        notes_add(notes, rules->file, end,
                  "every game ends with no gain for either player, so there is nothing to judge; "
                  "let it get to a line like 'win A' or 'pay 1 from B to A'");
    } else if (!match->known_to_pay && !rules->no_stakes && tally->games >= DRAWS_FOR_A_NOTE &&
               dice_match_wins(match, DICE_POT) == tally->games) {
        notes_add(notes, rules->file, end,
                  "every game so far has ended with no gain for either player; check that a game "
                  "can get to a 'pay'");
    }
}
