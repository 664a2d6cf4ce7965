#include "dice/histogram.h"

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
static void pour_into(DiceHistogram *histogram, const DiceHistogram *more) {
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
    pour_into(&wider, histogram);
    *histogram = wider;
}

void dice_histogram_add(DiceHistogram *histogram, int64_t gain, int64_t times) {
    dice_histogram_cover(histogram, gain, gain);
    histogram->counts[bin_of(histogram, gain)] += times;
}

void dice_histogram_merge(DiceHistogram *histogram, const DiceHistogram *more) {
    if (more->bins) {
        dice_histogram_cover(histogram, more->least, more->most);
        pour_into(histogram, more);
    }
}
