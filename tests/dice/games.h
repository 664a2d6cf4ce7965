/* What the dice suites share. */
#ifndef DICE_GAMES_H
#define DICE_GAMES_H

#include "base/bundle.h"
#include "dice/match.h"
#include "support/models.h"

/* A budget for the solver that is enough for small games. */
enum { QUICK_STEPS = 1000000 };

static inline const char *bundled(const char *name) {
    const BundledFile *file = bundle_find(name, ".dice");
    ck_assert_ptr_nonnull(file);
    return file->text;
}

static inline DiceRules *read_rules(const char *text) {
    Error error;
    DiceRules *rules = dice_rules_create(&(DiceSource){.file = "t.dice", .text = text}, &error);
    ck_assert_msg(rules, "%s", error_text(&error));
    return rules;
}

/* `setting` may be NULL. */
static inline DiceMatch *start_match(const char *text, const char *setting, int64_t seed,
                                     int64_t games, int64_t every) {
    Error error;
    DiceMatchSetup setup = {
        {"t.dice", text, &setting, setting != NULL, RULES_TODAY, 0}, seed, games, every};
    DiceMatch *match = dice_match_create(&setup, &error);
    ck_assert_msg(match, "%s", error_text(&error));
    return match;
}

/* So many more, throw by throw. A passed assertion costs Check a write, so it asserts only on
 * failure. */
static inline void play_games(DiceMatch *match, int64_t games) {
    Error error;
    for (int64_t until = match->tally.games + games; match->tally.games < until;) {
        if (!dice_match_throw(match, &error)) {
            ck_abort_msg("%s", error_text(&error));
        }
    }
}

/* Until `games` are over. */
static inline void play_fast(DiceMatch *match, int64_t games, int threads) {
    Error error;
    while (match->tally.games < games) {
        ASSERT_OK(dice_match_play(match, games, threads, &error));
    }
}

#endif
