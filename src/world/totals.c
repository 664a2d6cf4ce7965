#include "world/totals.h"

#include <string.h>

enum { FROZEN_TOTALS = TOTAL_LAST_FROZEN + 1 };
_Static_assert(FROZEN_TOTALS == 81, "recordings hold a row of this many totals");

/* The rows of the totals after the frozen ones, in the enum's order. NULL ends the list. */
static const char *const newer_names[] = {
    "outside_frames",  "entries",     "open_halts",    "zebra_wait_frames",
    "zebra_crossings", "drawn_goals", "beeline_cells", NULL};
_Static_assert(FROZEN_TOTALS + COUNT_OF(newer_names) - 1 == TOTAL_TALLY, "each total needs a name");

void totals_encode(const Totals *totals, const char *name, Encoder *encoder) {
    encode_row(encoder, name, totals->of, FROZEN_TOTALS);
    /* Saved but not hashed: totals never decide the future, and pinned hashes must stay. */
    Encoder unhashed = {.text = encoder->text};
    for (int i = 0; newer_names[i]; i++) {
        encode_optional(&unhashed, newer_names[i], totals->of[FROZEN_TOTALS + i]);
    }
    for (int i = 0; encoder->text && i < MAX_TALLIES; i++) {
        if (totals->of[TOTAL_TALLY + i] != 0) {
            ENCODE(&unhashed, "tally", i, totals->of[TOTAL_TALLY + i]);
        }
    }
    for (int i = TOTAL_OF_TRIPS; encoder->text && i < TOTAL_IDS; i++) {
        if (totals->of[i] != 0) {
            ENCODE(&unhashed, "trip_total", i - TOTAL_OF_TRIPS, totals->of[i]);
        }
    }
}

void totals_decode(Totals *totals, const char *name, Decoder *decoder) {
    decode_expect(decoder, name);
    for (int i = 0; i < TOTAL_TALLY; i++) {
        totals->of[i] = i < FROZEN_TOTALS ? decode_value(decoder, -LARGEST_COUNT, LARGEST_COUNT)
                                          : decode_optional(decoder, newer_names[i - FROZEN_TOTALS],
                                                            -LARGEST_COUNT, LARGEST_COUNT);
    }
    memset(&totals->of[TOTAL_TALLY], 0, (TOTAL_IDS - TOTAL_TALLY) * sizeof *totals->of);
    while (decode_row(decoder, "tally")) {
        int64_t place = decode_value(decoder, 0, MAX_TALLIES - 1);
        totals->of[TOTAL_TALLY + place] = decode_value(decoder, 1, LARGEST_COUNT / MAX_TALLIES);
    }
    while (decode_row(decoder, "trip_total")) {
        int64_t place = decode_value(decoder, 0, TOTAL_IDS - TOTAL_OF_TRIPS - 1);
        totals->of[TOTAL_OF_TRIPS + place] = decode_value(decoder, -LARGEST_COUNT, LARGEST_COUNT);
    }
}
