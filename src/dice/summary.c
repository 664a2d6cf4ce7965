#include "dice/summary.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_FRACTION = 21 };

/* With two players, what holds for A says it all. */
static int count_judged(const DiceRules *rules) {
    return rules->only_shows ? 0 : rules->players > 2 ? rules->players : 1;
}

DiceVerdict dice_player_verdict(const DiceMatch *match, DiceParty player, double margin) {
    DiceTally tally = dice_match_tally(match, player);
    DiceBounds bounds = dice_match_bounds(match, player);
    double scale = (double)match->rules->scale;
    DiceVerdict verdict =
        dice_verdict(&tally, &bounds, margin * scale, MAX(count_judged(match->rules), 1));
    verdict.margin = margin;
    verdict.mean /= scale;
    verdict.low /= scale;
    verdict.high /= scale;
    return verdict;
}

static DiceFinding find(const DiceRules *rules, const DiceRuling rulings[DICE_PARTIES]) {
    int judged = count_judged(rules);
    DiceFinding finding = {.is_fair = judged > 0};
    for (int player = DICE_A; player <= judged; player++) {
        finding.favored |= (unsigned)(rulings[player] == DICE_FAVORS_A) << player;
        finding.harmed |= (unsigned)(rulings[player] == DICE_FAVORS_B) << player;
        finding.is_fair &= rulings[player] == DICE_FAIR;
    }
    finding.favored |= judged == 1 && finding.harmed ? 1U << DICE_B : 0;
    return finding;
}

DiceFinding dice_match_finding(const DiceMatch *match, double margin) {
    DiceRuling rulings[DICE_PARTIES] = {0};
    for (DiceParty player = DICE_A; (int)player <= count_judged(match->rules); player++) {
        rulings[player] = dice_player_verdict(match, player, margin).ruling;
    }
    return find(match->rules, rulings);
}

DiceFinding dice_exact_finding(const DiceExact *exact, const DiceRules *rules, double margin) {
    DiceRuling rulings[DICE_PARTIES] = {0};
    for (int player = DICE_A; exact && player <= count_judged(rules); player++) {
        const DiceAnswer *mean = &exact->means[player];
        double low = mean->value - mean->error;
        double high = mean->value + mean->error;
        if (mean->fraction) {
            low = high = mean->fraction[0] == '0' ? 0 : mean->fraction[0] == '-' ? -1 : 1;
        }
        rulings[player] = dice_ruling(low, high, margin);
    }
    return find(rules, rulings);
}

char *dice_players_print(unsigned players, const char *glue, char out[DICE_FINDING_SIZE]) {
    *out = '\0';
    for (DiceParty player = DICE_A; player < DICE_PARTIES; player++) {
        size_t length = strlen(out);
        if (players >> player & 1) {
            text_format(out + length, DICE_FINDING_SIZE - length, "%s%s", length ? glue : "",
                        dice_party_name(player));
        }
    }
    return out;
}

char *dice_finding_print(DiceFinding finding, char out[DICE_FINDING_SIZE]) {
    char players[DICE_FINDING_SIZE];
    return text_format(
        out, DICE_FINDING_SIZE, "%s%s",
        finding.favored   ? "favors "
        : finding.harmed  ? "unfair to "
        : finding.is_fair ? "fair"
                          : "undecided",
        dice_players_print(finding.favored ? finding.favored : finding.harmed, " and ", players));
}

Figure *dice_figures_amount(Figures *figures, const char *name, int64_t amount, int64_t scale) {
    return scale == 1 ? figures_integer(figures, name, amount)
                      : figures_number(figures, name, (double)amount / (double)scale);
}

/* Such as "gain_c". It lasts to the end of the caller's block. */
#define NAME_FOR(stem, player)                                                                     \
    text_format((char[32]){0}, 32, "%s_%c", stem, text_lower(*dice_party_name(player)))

static void add_totals(const DiceMatch *match, Figures *figures) {
    const DiceRules *rules = match->rules;
    const DiceTally *tally = &match->tally;
    double games = tally->games ? (double)tally->games : NAN;
    figures_integer(figures, "seed", match->seed);
    figures_integer(figures, "games", tally->games);
    FOR_EACH_PLAYER(player, rules) {
        dice_figures_amount(figures, NAME_FOR("gain", player), dice_match_tally(match, player).gain,
                            rules->scale);
    }
    FOR_EACH_PLAYER(player, rules) {
        figures_integer(figures, NAME_FOR("wins", player), dice_match_wins(match, player));
    }
    FOR_EACH_PLAYER(player, rules) {
        figures_number(figures, NAME_FOR("win_share", player),
                       (double)dice_match_wins(match, player) / games);
    }
    figures_number(figures, "mean_throws", (double)tally->throws / games);
    figures_integer(figures, "most_throws", tally->most_throws)->missing = !tally->games;
}

static void add_verdict(const DiceMatch *match, const DiceExact *exact, double margin,
                        Figures *figures) {
    const DiceRules *rules = match->rules;
    const DiceTally *tally = &match->tally;
    figures_number(figures, "deviation", dice_tally_deviation(tally) / (double)rules->scale);
    dice_figures_amount(figures, "least_gain", tally->histogram.least, rules->scale)->missing =
        !tally->games;
    dice_figures_amount(figures, "most_gain", tally->histogram.most, rules->scale)->missing =
        !tally->games;
    bool approximate = false;
    for (DiceParty player = DICE_A; (int)player <= DICE_A + match->rival_count; player++) {
        DiceVerdict verdict = dice_player_verdict(match, player, margin);
        figures_number(figures, player == DICE_A ? "mean" : NAME_FOR("mean", player), verdict.mean);
        figures_range(figures, player == DICE_A ? "interval" : NAME_FOR("interval", player),
                      verdict.low, verdict.high);
        approximate |= verdict.approximate;
    }
    DiceFinding finding = dice_exact_finding(exact, rules, margin);
    const char *basis = approximate ? "approximate" : "bounds";
    if (exact && dice_is_decided(finding)) {
        basis = exact->means[DICE_A].fraction ? "exact" : "computed";
    } else {
        finding = dice_match_finding(match, margin);
    }
    figures_text(figures, "verdict", dice_finding_print(finding, (char[DICE_FINDING_SIZE]){0}));
    figures_text(figures, "verdict_basis", basis);
}

static void add_exact(const DiceExact *exact, Figures *figures) {
    const DiceAnswer *mean = &exact->means[DICE_A];
    figures_number(figures, "computed_mean", mean->value);
    figures_number(figures, "computed_mean_error", mean->error);
    figures_number(figures, "unexplored", mean->unexplored);
    figures_number(figures, "computed_win_a", exact->wins[DICE_A].value);
    figures_number(figures, "computed_win_b", exact->wins[DICE_B].value);
    figures_number(figures, "computed_win_error", exact->wins[DICE_A].error);
    figures_long_text(figures, "exact_mean", mean->fraction);
    figures_long_text(figures, "exact_win_a", exact->wins[DICE_A].fraction);
    figures_long_text(figures, "exact_win_b", exact->wins[DICE_B].fraction);
}

void dice_match_summarize(const DiceMatch *match, const DiceExact *exact, double margin,
                          Figures *figures) {
    const DiceRules *rules = match->rules;
    add_totals(match, figures);
    if (!rules->only_shows) {
        add_verdict(match, exact, margin, figures);
    }
    for (int i = 0; i < rules->shown_count; i++) {
        const Variable *variable = &rules->variables.items[rules->shown[i]];
        const DiceTally *tally = &match->shown[i].tally;
        char name[sizeof figures->items->name];
        figures_number(figures, text_format(name, sizeof name, "shown_%s", variable->name.text),
                       dice_tally_mean(tally) / (double)variable->scale);
        figures_number(figures, text_format(name, sizeof name, "spread_%s", variable->name.text),
                       dice_tally_deviation(tally) / (double)variable->scale);
    }
    if (exact) {
        figures_integer(figures, "states", exact->states);
    }
    if (exact && !rules->only_shows) {
        add_exact(exact, figures);
    }
}

const Message *dice_answer_briefly(const DiceAnswer *answer, Message *message) {
    const char *fraction = answer->fraction;
    if (fraction && strlen(fraction) > LONGEST_FRACTION) {
        return message_append(message, "about %.9g", answer->value);
    }
    if (!fraction || !strchr(fraction, '/')) {
        return dice_answer_message(answer, message);
    }
    int64_t denominator = 0;
    bool ends =
        text_to_integer(strchr(fraction, '/') + 1, &denominator) && 10000 % denominator == 0;
    if (ends || fabs(answer->value) >= 0.01) {
        return message_append(message, "%s %s %.*f", fraction, ends ? "=" : "≈",
                              ends && 100 % denominator == 0    ? 2
                              : ends && 1000 % denominator == 0 ? 3
                                                                : 4,
                              answer->value);
    }
    return message_append(message, "%s ≈ %.3g", fraction, answer->value);
}
