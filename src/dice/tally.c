#include "dice/tally.h"

#include <math.h>
#include <string.h>

/* Numbers the bins from the lowest possible gain on, so that no negative number is shifted. */
static uint64_t slot_of(int64_t gain, int shift) {
    return ((uint64_t)gain ^ UINT64_C(1) << 63) >> shift;
}

static uint64_t bin_of(const DiceHistogram *histogram, int64_t gain) {
    return slot_of(gain, histogram->shift) - slot_of(histogram->least, histogram->shift);
}

int64_t dice_histogram_start(const DiceHistogram *histogram, int bin) {
    uint64_t slot = slot_of(histogram->least, histogram->shift) + (uint64_t)bin;
    return (int64_t)(slot << histogram->shift ^ UINT64_C(1) << 63);
}

/* The bins of `histogram` cover those of `more`, and are no narrower. */
static void add_counts(DiceHistogram *histogram, const DiceHistogram *more) {
    for (int bin = 0; bin < more->bins; bin++) {
        histogram->counts[bin_of(histogram, dice_histogram_start(more, bin))] += more->counts[bin];
    }
}

void dice_histogram_cover(DiceHistogram *histogram, int64_t least, int64_t most) {
    if (histogram->bins && least >= histogram->least && most <= histogram->most) {
        return;
    }
    DiceHistogram wider = {.least = histogram->bins ? MIN(least, histogram->least) : least,
                           .most = histogram->bins ? MAX(most, histogram->most) : most};
    while (bin_of(&wider, wider.most) >= DICE_MAX_BINS) {
        wider.shift++;
    }
    wider.bins = (int)bin_of(&wider, wider.most) + 1;
    add_counts(&wider, histogram);
    *histogram = wider;
}

/* Long addition, starting at a digit. */
static void add_digits(uint32_t *digits, int place, uint64_t value) {
    for (; value && place < DICE_SQUARE_DIGITS; place++) {
        uint64_t sum = digits[place] + (value & UINT32_MAX);
        digits[place] = (uint32_t)sum;
        value = (value >> 32) + (sum >> 32);
    }
}

void dice_tally_add_gains(DiceTally *tally, int64_t gain, int64_t times) {
    tally->games += times;
    tally->gain += gain * times;
    tally->wins[gain > 0 ? DICE_A : gain < 0 ? DICE_B : DICE_POT] += times;
    dice_histogram_cover(&tally->histogram, gain, gain);
    tally->histogram.counts[bin_of(&tally->histogram, gain)] += times;

    uint64_t size = (uint64_t)(gain < 0 ? -gain : gain);
    uint64_t low = size & UINT32_MAX;
    uint64_t high = size >> 32;
    add_digits(tally->squares, 0, low * low * (uint64_t)times);
    add_digits(tally->squares, 1, 2 * low * high);
    add_digits(tally->squares, 2, high * high);
}

static bool fits(const DiceTally *tally, int64_t gain) {
    int64_t total;
    return !__builtin_add_overflow(tally->gain, gain, &total) && total != INT64_MIN;
}

bool dice_tally_add(DiceTally *tally, int64_t gain, int64_t throws) {
    if (gain == INT64_MIN || !fits(tally, gain)) {
        return false;
    }
    dice_tally_add_gains(tally, gain, 1);
    tally->throws += throws;
    tally->most_throws = MAX(tally->most_throws, throws);
    return true;
}

bool dice_tally_merge(DiceTally *tally, const DiceTally *more) {
    if (!fits(tally, more->gain)) {
        return false;
    }
    tally->games += more->games;
    tally->gain += more->gain;
    tally->throws += more->throws;
    tally->most_throws = MAX(tally->most_throws, more->most_throws);
    for (int party = 0; party < DICE_CAMPS; party++) {
        tally->wins[party] += more->wins[party];
    }
    for (int place = 0; place < DICE_SQUARE_DIGITS; place++) {
        add_digits(tally->squares, place, more->squares[place]);
    }
    if (more->histogram.bins) {
        dice_histogram_cover(&tally->histogram, more->histogram.least, more->histogram.most);
        add_counts(&tally->histogram, &more->histogram);
    }
    return true;
}

double dice_tally_mean(const DiceTally *tally) {
    return tally->games > 0 ? (double)tally->gain / (double)tally->games : NAN;
}

double dice_tally_deviation(const DiceTally *tally) {
    if (tally->games < 2) {
        return NAN;
    }
    double squares = 0;
    for (int place = DICE_SQUARE_DIGITS - 1; place >= 0; place--) {
        squares = squares * 0x1p32 + tally->squares[place];
    }
    double around_mean = squares - (double)tally->gain * dice_tally_mean(tally);
    return sqrt(MAX(around_mean, 0) / (double)(tally->games - 1));
}

int64_t dice_counts_round(const DiceCounts *counts, int64_t value) {
    return (int64_t)((uint64_t)value >> counts->shift << counts->shift);
}

/* A binary search for the first bar that is not below the value. */
static int find_bar(const DiceCounts *counts, int64_t value) {
    int low = 0;
    for (int high = counts->bar_count; low < high;) {
        int middle = (low + high) / 2;
        if (counts->bars[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void widen_bars(DiceCounts *counts) {
    int kept = 0;
    counts->shift++;
    for (int i = 0; i < counts->bar_count; i++) {
        DiceBar bar = {dice_counts_round(counts, counts->bars[i].value), counts->bars[i].times};
        if (kept > 0 && counts->bars[kept - 1].value == bar.value) {
            counts->bars[kept - 1].times += bar.times;
        } else {
            counts->bars[kept++] = bar;
        }
    }
    counts->bar_count = kept;
}

bool dice_counts_add(DiceCounts *counts, int64_t value) {
    if (!dice_tally_add(&counts->tally, value, 1)) {
        return false;
    }
    for (;; widen_bars(counts)) {
        value = dice_counts_round(counts, value);
        int at = find_bar(counts, value);
        DiceBar *bar = &counts->bars[at];
        if (at < counts->bar_count && bar->value == value) {
            bar->times++;
            return true;
        }
        if (counts->bar_count < DICE_MAX_BARS) {
            memmove(bar + 1, bar, (size_t)(counts->bar_count++ - at) * sizeof *bar);
            *bar = (DiceBar){value, 1};
            return true;
        }
    }
}
