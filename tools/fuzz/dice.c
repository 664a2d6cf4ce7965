/* A rule file, and after a line "@" damage to a saved match (see restore.h). The interpreter, the
 * automaton, the bounds and the solver must agree on whatever is accepted. */
#include "restore.h"

#include "dice/analysis/analysis.h"
#include "dice/exact.h"
#include "dice/match.h"
#include "output/structogram_svg.h"
#include "platform/reader.h"

/* All small, so that a large or endless game costs little time. */
enum { GAMES = 20, THROWS = 300, ROUNDS = 200, SOLVER_STEPS = 20000 };

static void draw(const DiceRules *rules) {
    Error error;
    const char *path = fuzz_file("a.svg", (const uint8_t *)"", 0);
    char *svg = structogram_write_svg(rules, path, &error) ? read_text_file(path, &error) : NULL;
    fuzz_require(svg != NULL, "the structogram is written");
    for (const char *at = svg; at && *at; at++) {
        fuzz_require((unsigned char)*at >= ' ' || *at == '\n', "XML allows each character");
        fuzz_require(*at != '&' || strncmp(at, "&lt;", 4) == 0 || strncmp(at, "&gt;", 4) == 0 ||
                         strncmp(at, "&amp;", 5) == 0,
                     "an ampersand starts an entity");
        fuzz_require(*at != '<' || at[1 + strcspn(at + 1, "<>")] == '>', "tags are whole");
    }
    free(svg);
}

static bool may_show(const DiceDistribution *distribution, int64_t value) {
    bool found = distribution->unlisted > 0;
    for (size_t i = 0; i < distribution->chances.count; i++) {
        found |= distribution->chances.items[i].value == value;
    }
    return found;
}

/* `exact` is NULL without an answer. */
static void play_alone(const DiceRules *rules, const DiceExact *exact) {
    Error error;
    DiceIntervals intervals;
    DiceGame game;
    RandomStream random = {.key = 1};
    fuzz_require(dice_intervals_find(&intervals, rules, &error), "there is memory");
    bool ok = dice_game_init(&game, rules, &error);
    for (int i = 0; ok && i < THROWS; i++) {
        ok = dice_game_throw(&game, &random, &error);
        if (ok && !game.running) {
            const char *chance = exact ? exact->wins[dice_game_winner(&game)].fraction : NULL;
            fuzz_require(!chance || strcmp(chance, "0") != 0, "what happens has a chance");
            for (int player = DICE_A; player <= rules->players; player++) {
                fuzz_require(range_contains(intervals.gains[player], (double)game.coins[player]),
                             "the intervals hold each gain");
            }
            for (int shown = 0; exact && shown < rules->shown_count; shown++) {
                fuzz_require(
                    may_show(&exact->shown[shown], game.variables[rules->shown[shown]].sum),
                    "what is shown has a chance");
            }
        }
    }
    dice_game_free(&game);
    dice_intervals_free(&intervals);
}

static void compare_with_table(DiceMatch *match) {
    DiceBatch batch = {.games = GAMES, .random.key = match->random.key};
    const DiceTally *slow = &match->tally;
    dice_automaton_build(&match->automaton, match->rules);
    if (match->automaton.transitions) {
        dice_automaton_play(&match->automaton, THROWS, &batch);
    }
    if (batch.done) {
        fuzz_require(batch.tally.gain == slow->gain && batch.tally.throws == slow->throws &&
                         memcmp(batch.tally.squares, slow->squares, sizeof slow->squares) == 0,
                     "the automaton plays the same games");
    }
}

static DiceMatch *start(DiceSource source) {
    Error error;
    DiceMatch *match =
        dice_match_create(&(DiceMatchSetup){source, 1, 2 * (int64_t)GAMES, 7}, &error);
    fuzz_require(match != NULL, "good rules make a match");
    if (match) {
        match->rules->max_rounds = MIN(match->rules->max_rounds, ROUNDS);
    }
    return match;
}

static void play_match(DiceSource source, double mean, char *damage) {
    Error error;
    DiceMatch *match = start(source);
    bool ok = true;
    for (int i = 0; ok && i < THROWS && match->tally.games < GAMES; i++) {
        ok = dice_match_throw(match, &error);
    }
    DiceRange bounds = match->bounds.sure;
    double parts = mean * (double)match->rules->scale;
    fuzz_require(fabs(parts - CLAMP(parts, bounds.low, bounds.high)) <= 1e-15 * fabs(parts),
                 "the bounds hold the mean");
    if (match->tally.games == GAMES) {
        fuzz_require(range_contains(bounds, (double)match->tally.histogram.least) &&
                         range_contains(bounds, (double)match->tally.histogram.most),
                     "the bounds hold each gain");
        compare_with_table(match);
    }
    if (ok) {
        fuzz_restore(&dice_model, match, start(source), damage);
    }
    dice_match_destroy(match);
}

static void try_rules(DiceRules *rules, DiceSource source, char *damage) {
    draw(rules);
    rules->max_rounds = MIN(rules->max_rounds, ROUNDS);
    Error error;
    DiceExact exact;
    bool solved = dice_exact_solve(rules, (DiceBudget){.steps = SOLVER_STEPS}, &exact, &error);
    play_alone(rules, solved ? &exact : NULL);
    if (solved) {
        dice_answer_message(&exact.means[DICE_A], &(Message){0});
        /* A match explores its game first, which is quick only for a small one. */
        if (exact.means[DICE_A].fraction || (rules->only_shows && exact.shown[0].mean.fraction)) {
            play_match(source, exact.means[DICE_A].value, damage);
        }
        dice_exact_free(&exact);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = read_text_file(fuzz_file("a.dice", data, size), &error);
    if (text) {
        char *damage = fuzz_cut_damage(text);
        DiceSource source = {.file = "a.dice", .text = text};
        DiceRules *rules = dice_rules_create(&source, &error);
        fuzz_require(rules || error.located, "a mistake names its place");
        if (rules) {
            try_rules(rules, source, damage);
        }
        dice_rules_destroy(rules);
    }
    free(text);
    return 0;
}
