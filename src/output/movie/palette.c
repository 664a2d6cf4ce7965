#include "output/movie/palette.h"

#include <limits.h>
#include <stdlib.h>

/* Leaves room for blends, and for the rarer flat colors of a picture that has very many. */
enum { MAX_EXACT_COLORS = 192 };

/* The slot that holds `color`, or the free one where it belongs. */
static uint16_t find_slot(const Palette *palette, uint32_t color) {
    uint16_t slot = (uint16_t)((color * 0x9e3779b1U) >> 16);
    while (palette->slots[slot] && palette->tallies[palette->slots[slot] - 1].color != color) {
        slot++;
    }
    return slot;
}

static const ColorTally *find_tally(const Palette *palette, uint32_t color) {
    uint16_t number = palette->slots[find_slot(palette, color)];
    return number ? &palette->tallies[number - 1] : NULL;
}

void palette_clear(Palette *palette) {
    for (size_t i = 0; i < palette->tally_count; i++) {
        palette->slots[palette->tallies[i].slot] = 0;
    }
    palette->tally_count = 0;
}

void palette_count(Palette *palette, uint32_t color, int limit) {
    uint16_t slot = find_slot(palette, color);
    if (!palette->slots[slot]) {
        /* The last tallies are kept for flat colors, however many blends come before them. */
        if (palette->tally_count >= PALETTE_MAX_TALLIES - (limit == 0 ? 0 : 1024)) {
            return;
        }
        palette->tallies[palette->tally_count++] =
            (ColorTally){.color = color, .limit = limit, .slot = slot};
        palette->slots[slot] = (uint16_t)palette->tally_count;
    }
    ColorTally *tally = &palette->tallies[palette->slots[slot] - 1];
    tally->count++;
    tally->limit = MIN(tally->limit, limit);
}

static int most_important_first(const void *first, const void *second) {
    const ColorTally *a = first;
    const ColorTally *b = second;
    if ((a->limit == 0) != (b->limit == 0)) {
        return a->limit == 0 ? -1 : 1;
    }
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return (a->color > b->color) - (a->color < b->color);
}

static uint8_t nearest(const Palette *palette, uint32_t color, int *least_difference) {
    int best = 0;
    int least = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        int difference = color_difference(color, palette->colors[i]);
        if (difference < least) {
            least = difference;
            best = i;
        }
    }
    *least_difference = least;
    return (uint8_t)best;
}

static bool try_choosing(Palette *palette, int lowest_limit) {
    palette->count = 0;
    for (size_t i = 0; i < palette->tally_count; i++) {
        ColorTally *tally = &palette->tallies[i];
        int difference;
        tally->index = nearest(palette, tally->color, &difference);
        bool exact = tally->limit == 0 && i < MAX_EXACT_COLORS;
        if (exact || difference > MAX(tally->limit, lowest_limit)) {
            if (palette->count == PALETTE_MAX_COLORS) {
                return false;
            }
            tally->index = (uint8_t)palette->count;
            palette->colors[palette->count++] = tally->color;
        }
    }
    return true;
}

void palette_choose(Palette *palette) {
    qsort(palette->tallies, palette->tally_count, sizeof(ColorTally), most_important_first);
    for (size_t i = 0; i < palette->tally_count; i++) {
        palette->slots[palette->tallies[i].slot] = (uint16_t)(i + 1);
    }
    int lowest_limit = 1;
    while (!try_choosing(palette, lowest_limit)) {
        lowest_limit += 2 + lowest_limit / 4;
    }
    /* Where limits were raised, make the best of it: a color chosen later may be nearer. */
    for (size_t i = 0; lowest_limit > 1 && i < palette->tally_count; i++) {
        int difference;
        palette->tallies[i].index = nearest(palette, palette->tallies[i].color, &difference);
    }
}

uint8_t palette_index(const Palette *palette, uint32_t color) {
    const ColorTally *tally = find_tally(palette, color);
    int difference;
    return tally ? tally->index : nearest(palette, color, &difference);
}

bool palette_is_flat(const Palette *palette, uint32_t color) {
    const ColorTally *tally = find_tally(palette, color);
    return tally && tally->limit == 0;
}
