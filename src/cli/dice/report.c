#include "cli/dice/report.h"

#include "base/text.h"
#include "dice/shown.h"
#include "dice/summary.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_ROWS = 200, LONGEST_BAR = 24, LONGEST_FRACTION = 21 };

#define answer_text(answer) message_text(dice_answer_message(answer, &(Message){0}))

void dice_print_rules(const DiceRules *rules, Writer *out) {
    writer_print(out, "%s\n", rules->title.text);
    for (size_t i = 0; i < rules->texts.count; i++) {
        writer_print(out, "  %s\n", rules->texts.items[i].text);
    }
    if (!rules->only_shows) {
        writer_print(out, "\n%12s", "Game");
        FOR_EACH_PLAYER(player, rules) {
            writer_print(out, " %11s%s", "Gain of ", dice_party_name(player));
        }
        writer_print(out, "\n");
    }
}

void dice_print_line(const DiceMatch *match, Writer *out) {
    if (!match->rules->only_shows) {
        writer_print(out, "%12" PRId64, match->tally.games);
        FOR_EACH_PLAYER(player, match->rules) {
            writer_print(out, " %12s",
                         amount_text(dice_match_tally(match, player).gain, match->rules->scale));
        }
        writer_print(out, "\n");
    }
}

static void print_percent(double share, Writer *out) {
    if (isnan(share) || (share > 0 && share < 0.00005)) {
        writer_print(out, " %9s", isnan(share) ? "-" : "<0.01%");
    } else {
        writer_print(out, " %8.2f%%", 100 * share);
    }
}

static void print_table(DiceRows rows, Writer *out) {
    char name[DICE_ROW_NAME_SIZE];
    int name_width = (int)strlen("Value");
    double tallest = 0;
    DiceRow row;
    for (DiceRows all = rows; dice_rows_next(&all, &row);) {
        name_width = MAX(name_width, utf8_length(dice_row_print(&rows, &row, name)));
        tallest = MAX(tallest, dice_row_best(&row, DICE_EXACTLY));
    }
    int fraction_width = dice_rows_fraction_width(rows, DICE_EXACTLY, LONGEST_FRACTION);
    bool has_fractions = fraction_width > 0;
    fraction_width = MAX(fraction_width, (int)strlen("Fraction"));
    writer_print(out, "\n  %*s %9s%s %9s %9s%*s\n", name_width, "Value", "Games",
                 rows.exact ? "    Chance" : "", "At least", "At most",
                 has_fractions ? fraction_width + 2 : 0, has_fractions ? "Fraction" : "");
    while (dice_rows_next(&rows, &row)) {
        dice_row_print(&rows, &row, name);
        writer_print(out, "  %*s%s", name_width - utf8_length(name), "", name);
        print_percent(row.shares[DICE_EXACTLY], out);
        if (rows.exact) {
            print_percent(row.chances[DICE_EXACTLY], out);
        }
        print_percent(dice_row_best(&row, DICE_AT_LEAST), out);
        print_percent(dice_row_best(&row, DICE_AT_MOST), out);
        if (has_fractions) {
            const char *fraction = dice_row_fraction(&row, DICE_EXACTLY, LONGEST_FRACTION);
            writer_print(out, "  %*s", fraction_width, *fraction ? fraction : "-");
        }
        int length = (int)lround(LONGEST_BAR * dice_row_best(&row, DICE_EXACTLY) / tallest);
        writer_print(out, "%s%.*s\n", length ? "  " : "", length, "########################");
    }
    if (rows.omits_rare || (rows.exact && rows.exact->unlisted > 0)) {
        writer_print(out, "  Rarer values are left out.\n");
    }
}

static void print_shown(DiceRows rows, Writer *out) {
    const DiceTally *tally = &rows.counts->tally;
    writer_print(out, "\nDistribution of %s\n", rows.name);
    if (tally->games > 1) {
        writer_print(out,
                     "  In %" PRId64 " games: mean %.6g, standard deviation %.4g, from %s to %s.\n",
                     tally->games, dice_tally_mean(tally) / (double)rows.scale,
                     dice_tally_deviation(tally) / (double)rows.scale,
                     amount_text(tally->histogram.least, rows.scale),
                     amount_text(tally->histogram.most, rows.scale));
    }
    if (rows.exact && isnan(rows.exact->mean.value)) {
        writer_print(out, "  Computed: the mean does not settle, and may be infinite.\n");
    } else if (rows.exact) {
        writer_print(out, "  %s: mean %s", rows.exact->mean.fraction ? "Exactly" : "Computed",
                     message_text(dice_answer_briefly(&rows.exact->mean, &(Message){0})));
        writer_print(out, isnan(rows.exact->deviation) ? ".\n" : ", standard deviation %.4g.\n",
                     rows.exact->deviation);
    }
    print_table(rows, out);
}

static void print_wins(const DiceMatch *match, Writer *out) {
    const DiceTally *tally = &match->tally;
    double games = (double)tally->games;
    writer_print(out, "Games won:");
    FOR_EACH_PLAYER(player, match->rules) {
        int64_t wins = dice_match_wins(match, player);
        writer_print(out, " %s %" PRId64 " (%.1f%%),", dice_party_name(player), wins,
                     100 * (double)wins / games);
    }
    int64_t draws = dice_match_wins(match, DICE_POT);
    writer_print(out, " %s %" PRId64 " (%.1f%%).\n", match->rivals ? "nobody" : "neither", draws,
                 100 * (double)draws / games);
    writer_print(out, "Throws in a game: %.4g on average, %" PRId64 " at most.\n",
                 (double)tally->throws / games, tally->most_throws);
}

static void print_gain_of_a(const DiceMatch *match, Writer *out) {
    const DiceTally *tally = &match->tally;
    int64_t scale = match->rules->scale;
    writer_print(out, "A's gain in a game: from %s to %s",
                 amount_text(tally->histogram.least, scale),
                 amount_text(tally->histogram.most, scale));
    if (tally->games > 1) {
        writer_print(out, ", with a standard deviation of %.4g",
                     dice_tally_deviation(tally) / (double)scale);
    }
    writer_print(out, ".\nA's mean gain was %+.4g coins a game.\n",
                 dice_tally_mean(tally) / (double)scale);
}

static void print_approximate(Writer *out) {
    writer_print(out, "This is approximate: no bounds on the payouts were found in the rules, "
                      "so a rare large one may be missing.\n");
}

static void print_interval_of_a(const DiceMatch *match, double margin, Writer *out) {
    DiceVerdict verdict = dice_player_verdict(match, DICE_A, margin);
    DiceRange bounds = match->bounds.sure;
    double scale = (double)match->rules->scale;
    if (!verdict.has_interval) {
        writer_print(out, "No interval yet: too few games for payouts of this size.\n");
    } else {
        writer_print(out, "In the long run it lies between %+.4g and %+.4g (%d%% confidence).\n",
                     verdict.low, verdict.high, DICE_CONFIDENCE_PERCENT);
    }
    if (verdict.approximate) {
        print_approximate(out);
    } else {
        writer_print(out,
                     scale == 1
                         ? "That allows for any gain from %.0f to %.0f, which the rules imply.\n"
                         : "That allows for any gain from %.10g to %.10g, which the rules imply.\n",
                     bounds.low / scale + 0, bounds.high / scale + 0);
    }
}

static void print_intervals(const DiceMatch *match, double margin, Writer *out) {
    bool approximate = false;
    FOR_EACH_PLAYER(player, match->rules) {
        DiceVerdict verdict = dice_player_verdict(match, player, margin);
        writer_print(out, "%s's mean gain was %+.4g coins a game; ", dice_party_name(player),
                     verdict.mean);
        writer_print(out,
                     verdict.has_interval ? "in the long run it lies between %+.4g and %+.4g.\n"
                                          : "there is no interval yet.\n",
                     verdict.low, verdict.high);
        approximate |= verdict.approximate;
    }
    writer_print(out, "The intervals hold all together, with %d%% confidence.\n",
                 DICE_CONFIDENCE_PERCENT);
    if (approximate) {
        print_approximate(out);
    }
}

static void print_uncertainty(const DiceAnswer *answer, Writer *out) {
    if (!answer->fraction && !isnan(answer->value)) {
        writer_print(out, "    approximate: a probability of %.2g was left unexplored",
                     answer->unexplored);
        if (isfinite(answer->error)) {
            /* A little more, so that rounding it to two digits cannot make it smaller. */
            writer_print(out, "; the error is below %.2g\n", answer->error * 1.06);
        } else {
            writer_print(out, ", with payouts of any size\n");
        }
    }
}

static void print_exact(const DiceMatch *match, const DiceExact *exact, Writer *out) {
    writer_print(out, "\n%s, from %" PRId64 " state%s:\n",
                 exact->means[DICE_A].fraction ? "The exact answer" : "The computed answer",
                 exact->states, exact->states == 1 ? "" : "s");
    for (DiceParty player = DICE_A; (int)player <= DICE_A + match->rival_count; player++) {
        writer_print(out, "  %s's mean gain: %s\n", dice_party_name(player),
                     answer_text(&exact->means[player]));
        print_uncertainty(&exact->means[player], out);
    }
    FOR_EACH_PLAYER(player, match->rules) {
        writer_print(out, "  Chance that %s wins: %s\n", dice_party_name(player),
                     answer_text(&exact->wins[player]));
    }
    if (!match->rivals) {
        writer_print(out, "  Chance that neither wins: %s\n", answer_text(&exact->wins[DICE_POT]));
    }
    print_uncertainty(&exact->wins[DICE_A], out);
    writer_print(out, "\n");
}

static void print_verdict(const DiceMatch *match, const DiceExact *exact, double margin,
                          Writer *out) {
    if (match->tally.games > 0 && dice_match_never_gains(match)) {
        writer_print(out, "Verdict: fair, but only because nobody ever gains anything.\n");
        return;
    }
    DiceFinding finding = dice_exact_finding(exact, match->rules, margin);
    bool overruled = exact && dice_is_decided(finding);
    bool is_exact = overruled && exact->means[DICE_A].fraction;
    finding = overruled ? finding : dice_match_finding(match, margin);
    writer_print(out, "Verdict: %s", dice_finding_print(finding, (char[DICE_FINDING_SIZE]){0}));
    if (finding.is_fair && !is_exact) {
        writer_print(out, ", to within %g coins a game", margin);
    }
    if (overruled) {
        writer_print(out, ", by the %s answer", is_exact ? "exact" : "computed");
    }
    writer_print(out, ".%s\n", dice_is_decided(finding) ? "" : " Play more games to tell.");
}

void dice_print_result(const DiceMatch *match, const DiceExact *exact, double margin, Writer *out) {
    const DiceRules *rules = match->rules;
    for (int i = 0; i < rules->shown_count; i++) {
        print_shown(dice_rows_begin(match, i, exact, MAX_ROWS), out);
    }
    if (rules->only_shows) {
        return;
    }
    writer_print(out, "\n");
    if (match->tally.games > 0) {
        print_wins(match, out);
    }
    if (match->tally.games > 0 && !match->rivals) {
        print_gain_of_a(match, out);
    }
    if (rules->win_pays_one) {
        writer_print(out, "No coin moves in this game, so a win counts as 1 coin%s.\n",
                     match->rivals ? " from each of the others" : "");
    }
    if (!match->rivals) {
        print_interval_of_a(match, margin, out);
    } else if (match->tally.games > 0) {
        print_intervals(match, margin, out);
    }
    if (exact) {
        print_exact(match, exact, out);
    }
    print_verdict(match, exact, margin, out);
}
