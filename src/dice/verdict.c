/* A confidence sequence by betting (Waudby-Smith and Ramdas, 2024). To test whether the true mean
 * is as low as m, bettors stake a share of their wealth on each gain x being higher: a game
 * multiplies it by 1 + stake * (x - m). If m is the mean these bets are fair, and the chance that
 * the bettors together ever own 40 times their start is at most 1 in 40 (Ville's inequality). If
 * they do, m is ruled out, and all below it.
 *
 * The bounds keep the wealth from going below 0, and give a floor for it from sums alone: if x - m
 * is at least -c, then ln(1 + s (x - m)) >= s (x - m) - (x - m)^2 (-ln(1 - s c) - s c) / c^2. */
#include "dice/verdict.h"

/* Each bettor stakes half as much as the one before. The bold ones decide matches of up to some
 * hundred million games, and start with most of the wealth. */
enum { BETTORS = 44, BOLD_BETTORS = 12, REFINEMENTS = 3 };
#define BOLDEST_STAKE 0.75
#define BOLD_WEALTH 0.84

#define WEALTH_TO_RULE_OUT (2 * 100.0 / (100 - DICE_CONFIDENCE_PERCENT))

/* Against a mean that is `gap` below that of the games, a bettor's wealth, as a share of what rules
 * that mean out, is at least exp(slope * gap - curve * gap^2 - debt). */
typedef struct Bettor {
    double slope, curve, debt;
} Bettor;

typedef struct SampleMoments {
    double games, mean;
    double squares; /* around the mean */
} SampleMoments;

/* (-ln(1 - x) - x) / x^2. For small x, a slightly larger series avoids cancellation. */
static double penalty(double x) {
    return x < 1e-3 ? 0.5 + x / 2 : (-log1p(-x) - x) / (x * x);
}

/* Starts from a gap that rules a mean out, and looks for the least such gap by Newton's method. */
static double refine(const Bettor *bettors, int count, double enough) {
    double gap = enough;
    for (int round = 0; round <= REFINEMENTS && gap > 0; round++) {
        double wealth = 0;
        double growth = 0;
        for (const Bettor *bettor = bettors; bettor < bettors + count; bettor++) {
            double share =
                exp(MAX((bettor->slope - bettor->curve * gap) * gap - bettor->debt, -99));
            wealth += share;
            growth += share * (bettor->slope - 2 * bettor->curve * gap);
        }
        enough = wealth >= 1 ? MIN(gap, enough) : enough;
        /* It aims a little high, so that it ends on the safe side. */
        gap -= growth > 0 ? (log(wealth) - 0.01) * wealth / growth : 0;
    }
    return enough;
}

/* The lowest mean that is not ruled out, if all gains are in `range`. */
static double lower_end(SampleMoments moments, DiceRange range, int intervals) {
    double room = moments.mean - range.low;
    double stake =
        2 * BOLDEST_STAKE / (range.low < 0 ? -range.low : MAX(range.high - range.low, 1));
    double gap = room;
    Bettor bettors[BETTORS];
    int count = 0;
    for (int i = 0; i < BETTORS; i++) {
        stake /= 2;
        if (stake * room >= 1) {
            continue;
        }
        double start = i < BOLD_BETTORS ? BOLD_WEALTH / BOLD_BETTORS
                                        : (1 - BOLD_WEALTH) / (BETTORS - BOLD_BETTORS);
        double cost = stake * stake * penalty(stake * room);
        Bettor bettor = {stake * moments.games, cost * moments.games,
                         cost * moments.squares + log(WEALTH_TO_RULE_OUT * intervals / start)};
        bettors[count++] = bettor;
        /* The gap at which this bettor alone has enough. */
        double discriminant = bettor.slope * bettor.slope - 4 * bettor.curve * bettor.debt;
        if (discriminant >= 0) {
            gap = MIN(gap, 2 * bettor.debt / (bettor.slope + sqrt(discriminant)));
        }
    }
    gap = refine(bettors, count, gap);
    return gap < room ? moments.mean - gap : range.low;
}

/* In place of an open end: twice the largest gain so far, or a likely gain if that is larger. */
static DiceRange range_to_bet_on(const DiceTally *tally, const DiceBounds *bounds) {
    DiceRange seen = {2 * (double)tally->histogram.least, 2 * (double)tally->histogram.most};
    DiceRange guess = range_join(bounds->likely, seen);
    return (DiceRange){isfinite(bounds->sure.low) ? bounds->sure.low : guess.low,
                       isfinite(bounds->sure.high) ? bounds->sure.high : guess.high};
}

DiceVerdict dice_verdict(const DiceTally *tally, const DiceBounds *bounds, double margin,
                         int intervals) {
    DiceVerdict verdict = {.margin = margin,
                           .mean = dice_tally_mean(tally),
                           .low = NAN,
                           .high = NAN,
                           .approximate = !range_is_bounded(bounds->sure)};
    if (tally->games < (verdict.approximate ? DICE_GAMES_WITHOUT_BOUNDS : 1)) {
        return verdict;
    }
    double games = (double)tally->games;
    double deviation = tally->games > 1 ? dice_tally_deviation(tally) : 0;
    /* The second term covers what rounding may have taken from the deviation. */
    double squares = deviation * deviation * (games - 1) + 0x1p-48 * games * pow(verdict.mean, 2);
    DiceRange range = range_to_bet_on(tally, bounds);
    double low = lower_end((SampleMoments){games, verdict.mean, squares}, range, intervals);
    double high = 0 - lower_end((SampleMoments){games, -verdict.mean, squares}, range_negate(range),
                                intervals);
    if (low > range.low || high < range.high || dice_ruling(low, high, margin) != DICE_UNDECIDED) {
        verdict.has_interval = true;
        verdict.low = low + 0.0; /* which turns -0 into 0 */
        verdict.high = high;
        verdict.ruling = dice_ruling(low, high, margin);
    }
    return verdict;
}

DiceRuling dice_ruling(double low, double high, double margin) {
    if (low > 0 || high < 0) {
        return low > 0 ? DICE_FAVORS_A : DICE_FAVORS_B;
    }
    return low >= -margin && high <= margin ? DICE_FAIR : DICE_UNDECIDED;
}
