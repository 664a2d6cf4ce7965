#include "dice/shown.h"

#include "base/text.h"

#include <string.h>

enum { SHORT_TABLE = 40, JOINED_ROWS = 80 };
#define RARE 0.00005 /* which is 0.00% with two decimals */

static void omit_rare(DiceRows *rows) {
    const DiceOdds *chances = rows->exact->chances.items;
    const DiceTally *seen = &rows->counts->tally;
    while (chances[rows->chance].at_most.value < RARE && rows->chance + 1 < rows->end_chance &&
           (!seen->games || chances[rows->chance].value < seen->histogram.least)) {
        rows->chance++;
    }
    while (chances[rows->end_chance - 1].at_least.value < RARE &&
           rows->chance + 1 < rows->end_chance &&
           (!seen->games || chances[rows->end_chance - 1].value > seen->histogram.most)) {
        rows->end_chance--;
    }
    rows->omits_rare = rows->end_chance - rows->chance < rows->exact->chances.count;
}

/* 1, 2, 5, 10 and so on, or powers of two if the games' own bars are that wide. */
static void widen(DiceRows *rows, int max_rows) {
    const DiceCounts *counts = rows->counts;
    double low = counts->bar_count ? (double)counts->tally.histogram.least : INFINITY;
    double high = counts->bar_count ? (double)counts->tally.histogram.most : -INFINITY;
    if (rows->exact) {
        low = MIN(low, (double)rows->exact->chances.items[rows->chance].value);
        high = MAX(high, (double)rows->exact->chances.items[rows->end_chance - 1].value);
    }
    for (int step = 0; (high - low) / (double)rows->width >= max_rows; step++) {
        rows->width = step % 3 == 1 && !counts->shift ? rows->width / 2 * 5 : rows->width * 2;
    }
}

DiceRows dice_rows_begin(const DiceMatch *match, int index, const DiceExact *exact, int max_rows) {
    const Variable *variable = &match->rules->variables.items[match->rules->shown[index]];
    DiceRows rows = {.name = variable->name.text,
                     .scale = variable->scale,
                     .counts = &match->shown[index],
                     .width = INT64_C(1) << match->shown[index].shift};
    if (exact && exact->shown[index].chances.count > 0) {
        rows.exact = &exact->shown[index];
        rows.end_chance = rows.exact->chances.count;
    }
    if (max_rows != DICE_ALL_ROWS && rows.end_chance > SHORT_TABLE) {
        omit_rare(&rows);
    }
    size_t values = MAX(rows.end_chance - rows.chance, (size_t)rows.counts->bar_count);
    /* Values that came once or twice each would show no shape. */
    bool is_sparse =
        !rows.exact && values > SHORT_TABLE && (int64_t)values > rows.counts->tally.games / 4;
    if (max_rows != DICE_ALL_ROWS && (values > (size_t)max_rows || is_sparse)) {
        widen(&rows, is_sparse ? SHORT_TABLE : CLAMP(max_rows, SHORT_TABLE, JOINED_ROWS));
    }
    return rows;
}

static void take_chances(DiceRows *rows, DiceRow *row) {
    const DiceOdds *chances = rows->exact->chances.items;
    size_t first = rows->chance;
    for (; rows->chance < rows->end_chance && chances[rows->chance].value <= row->last;
         rows->chance++) {
        const DiceOdds *chance = &chances[rows->chance];
        bool is_first = rows->chance == first;
        row->chances[DICE_EXACTLY] =
            chance->exactly.value + (is_first ? 0 : row->chances[DICE_EXACTLY]);
        row->fractions[DICE_EXACTLY] = is_first ? chance->exactly.fraction : NULL;
        row->chances[DICE_AT_LEAST] = chances[first].at_least.value;
        row->fractions[DICE_AT_LEAST] = chances[first].at_least.fraction;
        row->chances[DICE_AT_MOST] = chance->at_most.value;
        row->fractions[DICE_AT_MOST] = chance->at_most.fraction;
    }
}

bool dice_rows_next(DiceRows *rows, DiceRow *row) {
    const DiceCounts *counts = rows->counts;
    bool has_chance = rows->exact && rows->chance < rows->end_chance;
    if (!has_chance && rows->bar == counts->bar_count) {
        return false;
    }
    int64_t value = MIN(has_chance ? rows->exact->chances.items[rows->chance].value : INT64_MAX,
                        rows->bar < counts->bar_count ? counts->bars[rows->bar].value : INT64_MAX);
    int64_t into = (value % rows->width + rows->width) % rows->width;
    *row = (DiceRow){.chances = {NAN, NAN, NAN}};
    if (__builtin_sub_overflow(value, into, &row->first)) {
        row->first = INT64_MIN;
    }
    if (__builtin_add_overflow(value, rows->width - 1 - into, &row->last)) {
        row->last = INT64_MAX;
    }
    for (; rows->bar < counts->bar_count && counts->bars[rows->bar].value <= row->last;
         rows->bar++) {
        row->times += counts->bars[rows->bar].times;
    }
    double games = counts->tally.games ? (double)counts->tally.games : NAN;
    row->shares[DICE_EXACTLY] = (double)row->times / games;
    row->shares[DICE_AT_LEAST] = (double)(counts->tally.games - rows->times_below) / games;
    rows->times_below += row->times;
    row->shares[DICE_AT_MOST] = (double)rows->times_below / games;
    if (has_chance) {
        take_chances(rows, row);
    }
    return true;
}

int dice_rows_fraction_width(DiceRows rows, DiceChances which, int longest) {
    int width = 0;
    double covered = 0;
    for (DiceRow row; rows.width == 1 && dice_rows_next(&rows, &row);) {
        if (*dice_row_fraction(&row, which, longest)) {
            width = MAX(width, (int)strlen(row.fractions[which]));
            covered += row.chances[DICE_EXACTLY];
        }
    }
    return covered > 0.5 ? width : 0;
}

const char *dice_row_fraction(const DiceRow *row, DiceChances which, int longest) {
    const char *fraction = row->fractions[which];
    return fraction && (int)strlen(fraction) <= longest ? fraction : "";
}

char *dice_row_print(const DiceRows *rows, const DiceRow *row, char out[DICE_ROW_NAME_SIZE]) {
    return text_format(out, DICE_ROW_NAME_SIZE, rows->width == 1 ? "%s" : "%s…%s",
                       amount_text(row->first, rows->scale), amount_text(row->last, rows->scale));
}
