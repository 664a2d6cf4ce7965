/* What a match comes to, for the console, the window and the files alike. All is in coins here, not
 * at the rules' scale. `exact` is NULL where there is no such answer. */
#ifndef DICE_SUMMARY_H
#define DICE_SUMMARY_H

#include "dice/exact.h"
#include "dice/match.h"

/* The players of the rules; none if those only show. */
// NOLINTBEGIN(bugprone-macro-parentheses): `player` is the name being declared
#define FOR_EACH_PLAYER(player, rules)                                                             \
    for (DiceParty player = DICE_A; (int)player <= (rules)->players && !(rules)->only_shows;       \
         player++)
// NOLINTEND(bugprone-macro-parentheses)

/* On one player's gain. The chance that any player's interval ever misses is 5% at most. */
DiceVerdict dice_player_verdict(const DiceMatch *match, DiceParty player, double margin);

/* The verdict on the whole game. Zeroed, it is undecided. */
typedef struct DiceFinding {
    unsigned favored, harmed; /* a bit for each player who is known to gain, or to lose */
    bool is_fair;             /* to all of them */
} DiceFinding;

DiceFinding dice_match_finding(const DiceMatch *match, double margin);

/* Undecided if the answer is too rough to overrule the games. */
DiceFinding dice_exact_finding(const DiceExact *exact, const DiceRules *rules, double margin);

static inline bool dice_is_decided(DiceFinding finding) {
    return finding.favored || finding.harmed || finding.is_fair;
}

enum { DICE_FINDING_SIZE = 48 };

/* The players in a set of bits, with `glue` between them. Returns `out`. */
char *dice_players_print(unsigned players, const char *glue, char out[DICE_FINDING_SIZE]);

/* "undecided", "fair", "favors A", "favors A and C", or while only losers are known "unfair to B".
 * Returns `out`. */
char *dice_finding_print(DiceFinding finding, char out[DICE_FINDING_SIZE]);

/* Adds the figures that docs/programmers/dice-command.md lists; those of the exact answer borrow
 * its fractions. */
void dice_match_summarize(const DiceMatch *match, const DiceExact *exact, double margin,
                          Figures *figures);

/* An integer at a scale of 1, and else a number. */
Figure *dice_figures_amount(Figures *figures, const char *name, int64_t amount, int64_t scale);

/* For a sentence: "3", "5/8 = 0.625", "2/3 ≈ 0.6667", or "about 0.25" if the fraction is long or
 * unknown. Appends it to `message`, and returns that. */
const Message *dice_answer_briefly(const DiceAnswer *answer, Message *message);

#endif
