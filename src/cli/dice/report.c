#include "cli/dice/report.h"

#include "base/text.h"
#include "output/report.h"

#include <inttypes.h>
#include <string.h>

void dice_report_rules(const DiceRules *rules, Writer *out) {
    writer_print(out, "%s\n", rules->title.text);
    for (size_t i = 0; i < rules->texts.count; i++) {
        writer_print(out, "  %s\n", rules->texts.items[i].text);
    }
    writer_print(out, "\n%12s %12s %12s\n", "Game", "Gain of A", "Gain of B");
}

void dice_report_line(DiceLine line, Writer *out) {
    writer_print(out, "%12" PRId64 " %12" PRId64 " %12" PRId64 "\n", line.game, line.gain_a,
                 line.gain_b);
}

static void print_games(const DiceTally *tally, Writer *out) {
    static const char *const names[] = {"neither", "A", "B"};
    double games = (double)tally->games;
    writer_print(out, "Games won:");
    for (int i = DICE_A; i <= DICE_PARTIES; i++) {
        int64_t wins = tally->wins[i % DICE_PARTIES];
        writer_print(out, " %s %" PRId64 " (%.1f%%)%s", names[i % DICE_PARTIES], wins,
                     100 * (double)wins / games, i < DICE_PARTIES ? "," : ".\n");
    }
    writer_print(out, "Throws in a game: %.4g on average, %" PRId64 " at most.\n",
                 (double)tally->throws / games, tally->most_throws);
    writer_print(out, "A's gain in a game: from %" PRId64 " to %" PRId64, tally->histogram.least,
                 tally->histogram.most);
    if (tally->games > 1) {
        writer_print(out, ", with a standard deviation of %.4g", dice_tally_deviation(tally));
    }
    writer_print(out, ".\nA's mean gain was %+.4g coins a game.\n", dice_tally_mean(tally));
}

static void print_interval(const DiceVerdict *verdict, DiceRange bounds, Writer *out) {
    if (!verdict->has_interval) {
        writer_print(out, "No interval yet: too few games for payouts of this size.\n");
    } else {
        writer_print(out, "In the long run it lies between %+.4g and %+.4g (%d%% confidence).\n",
                     verdict->low, verdict->high, DICE_CONFIDENCE_PERCENT);
    }
    if (verdict->approximate) {
        writer_print(out, "This is approximate: no bounds on the payouts were found in the rules, "
                          "so a rare large one may be missing.\n");
    } else {
        writer_print(out, "That allows for any gain from %.0f to %.0f, which the rules imply.\n",
                     bounds.low + 0, bounds.high + 0);
    }
}

static void print_doubt(const DiceAnswer *answer, Writer *out) {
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

static void print_exact(const DiceExact *exact, Writer *out) {
    static const char *const events[] = {"neither wins", "A wins", "B wins"};
    char text[DICE_ANSWER_SIZE];
    writer_print(out, "\n%s, from %" PRId64 " state%s:\n",
                 exact->mean.fraction ? "The exact answer" : "The computed answer", exact->states,
                 exact->states == 1 ? "" : "s");
    writer_print(out, "  A's mean gain: %s\n", dice_answer_text(&exact->mean, text));
    print_doubt(&exact->mean, out);
    for (int i = DICE_A; i <= DICE_PARTIES; i++) {
        writer_print(out, "  Chance that %s: %s\n", events[i % DICE_PARTIES],
                     dice_answer_text(&exact->wins[i % DICE_PARTIES], text));
    }
    print_doubt(&exact->wins[DICE_A], out);
    writer_print(out, "\n");
}

static DiceRuling overruling(const DiceExact *exact, double margin) {
    return exact ? dice_exact_ruling(exact, margin) : DICE_UNDECIDED;
}

void dice_report_verdict(const DiceMatch *match, const DiceExact *exact, double margin,
                         Writer *out) {
    DiceVerdict verdict = dice_match_verdict(match, margin);
    writer_print(out, "\n");
    if (match->tally.games > 0) {
        print_games(&match->tally, out);
    }
    print_interval(&verdict, match->bounds.sure, out);
    if (exact) {
        print_exact(exact, out);
    }
    bool overruled = overruling(exact, margin) != DICE_UNDECIDED;
    DiceRuling ruling = overruled ? overruling(exact, margin) : verdict.ruling;
    writer_print(out, "Verdict: %s", dice_ruling_name(ruling));
    if (ruling == DICE_FAIR && !(overruled && exact->mean.fraction)) {
        writer_print(out, ", to within %g coins a game", margin);
    }
    if (overruled) {
        writer_print(out, ", by the %s answer", exact->mean.fraction ? "exact" : "computed");
    }
    writer_print(out, ".%s\n", ruling == DICE_UNDECIDED ? " Play more games to tell." : "");
}

static void add_exact(Figures *figures, const DiceExact *exact, double margin) {
    DiceRuling ruling = dice_exact_ruling(exact, margin);
    for (size_t i = 0; ruling != DICE_UNDECIDED && i < figures->count; i++) {
        Figure *figure = &figures->items[i];
        if (strcmp(figure->name, "verdict") == 0) {
            text_format(figure->text, sizeof figure->text, "%s", dice_ruling_name(ruling));
        } else if (strcmp(figure->name, "verdict_basis") == 0) {
            text_format(figure->text, sizeof figure->text, "%s",
                        exact->mean.fraction ? "exact" : "computed");
        }
    }
    figures_integer(figures, "states", exact->states);
    figures_number(figures, "computed_mean", exact->mean.value);
    figures_number(figures, "computed_mean_error", exact->mean.error);
    figures_number(figures, "unexplored", exact->mean.unexplored);
    figures_number(figures, "computed_win_a", exact->wins[DICE_A].value);
    figures_number(figures, "computed_win_b", exact->wins[DICE_B].value);
    figures_number(figures, "computed_win_error", exact->wins[DICE_A].error);
    figures_long_text(figures, "exact_mean", exact->mean.fraction);
    figures_long_text(figures, "exact_win_a", exact->wins[DICE_A].fraction);
    figures_long_text(figures, "exact_win_b", exact->wins[DICE_B].fraction);
}

void dice_report_json(const DiceMatch *match, const DiceExact *exact, double margin, Writer *out) {
    Figures figures = {0};
    dice_match_summarize(match, margin, &figures);
    if (exact) {
        add_exact(&figures, exact, margin);
    }
    report_json(out, &figures);
}
