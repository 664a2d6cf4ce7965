/* The notes of a sweep. A run's notes are kept in its row, so that neither threads nor a resume can
 * change them. */
#include "sweep/results.h"

#include "sweep/row.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The runs that have a note of one kind. */
typedef struct NoteTally {
    PackedNote packed; /* in the row of the first of them */
    size_t first_run;
    size_t runs, same_runs; /* all of them, and those with the very same words */
} NoteTally;

/* Returns how many kinds there are. Those beyond MAX_NOTES are left out. */
static size_t count_notes(const Sweep *sweep, NoteTally tallies[MAX_NOTES]) {
    size_t count = 0;
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        for (PackedNote note = {.text = sweep->rows[run]}; row_next_note(&note);) {
            size_t i = 0;
            while (i < count && strncmp(tallies[i].packed.text, note.text, note.kind_length) != 0) {
                i++;
            }
            if (i == count && count < MAX_NOTES) {
                tallies[count++] = (NoteTally){note, run, 0, 0};
            }
            if (i < count) {
                tallies[i].runs++;
                tallies[i].same_runs += tallies[i].packed.length == note.length &&
                                        memcmp(tallies[i].packed.text, note.text, note.length) == 0;
            }
        }
    }
    return count;
}

static void add_tally(const Sweep *sweep, NoteTally tally, const Message *note, Notes *notes) {
    size_t runs = sweep_count(sweep, true);
    if (tally.same_runs == runs) {
        notes_add_message(notes, note);
        return;
    }
    if (sweep->in_window) {
        notes_add(notes, NULL, 0, "in %zu of the runs: %p", tally.runs, note);
        return;
    }
    Message values = {0};
    for (size_t i = sweep->fixed_factors; i < sweep->factors.count; i++) {
        message_append(&values, "%s=%s, ", sweep->factors.items[i].key,
                       sweep_value(sweep, tally.first_run / sweep->seeds, i));
    }
    notes_add(notes, NULL, 0, "in %zu of %zu runs, first in run %zu (%pseed %" PRId64 "): %p",
              tally.runs, runs, tally.first_run + 1, &values, sweep_seed(sweep, tally.first_run),
              note);
}

static double figure_of(const Sweep *sweep, size_t run, const char *name) {
    return row_figure(sweep->rows[run], &sweep->columns, name);
}

static bool have_same_figures(const Sweep *sweep, size_t run, size_t other) {
    return rows_have_same_figures(sweep->rows[run], sweep->rows[other], &sweep->columns);
}

/* Runs that differ only in this factor are `stride` apart. False if the shard lacks some. */
static bool changes_nothing(const Sweep *sweep, const Factor *factor, size_t stride) {
    bool same = factor->values.count > 1 && sweep->shard < sweep->runs;
    for (size_t run = sweep->shard; same && run < sweep->runs; run += sweep->shards) {
        size_t value = run / stride % factor->values.count;
        same = have_same_figures(sweep, run, value > 0 ? run - stride : run + stride);
    }
    return same;
}

/* Their times are missing from the means, which are then too good. */
static void add_unfinished_evacuations(const Sweep *sweep, Notes *notes) {

    size_t count = 0;
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        count += figure_of(sweep, run, "people") > 0;
    }
    if (count > 0) {
        notes_add(notes, NULL, 0,
                  "%zu of the runs ended with people left, trapped or out of frames; "
                  "the mean evacuation time leaves those runs out",
                  count);
    }
}

/* A queue outside the map is long if it has more than this, and a tenth of the trips. */
enum { SHORT_QUEUE = 10 };

bool sweep_add_bias_notes(const Sweep *sweep, size_t first, size_t end, const char *name,
                          Notes *notes) {

    size_t runs = 0;
    size_t unfinished = 0;
    size_t locked = 0;
    size_t overloaded = 0;
    size_t short_runs = 0;
    for (size_t run = first; run < end; run++) {
        double queue = figure_of(sweep, run, "waiting");
        runs += sweep->rows[run] != NULL;
        unfinished += sweep->until_empty && figure_of(sweep, run, "people") > 0;
        locked += figure_of(sweep, run, "gridlock") >= 0; /* its frame */
        overloaded += queue > SHORT_QUEUE && queue > figure_of(sweep, run, "trips") / 10;
        short_runs += figure_of(sweep, run, "travel_time") > figure_of(sweep, run, "frames");
    }
    if (unfinished > 0) {
        notes_add(notes, name, 0,
                  "not everyone got out in %zu of %zu runs, which therefore have no time; look for "
                  "people who are shut in, or who do not head for an exit",
                  unfinished, runs);
    }
    if (locked > 0) {
        notes_add(notes, name, 0,
                  "%zu of %zu runs had a gridlock, and count in the means; try fewer vehicles",
                  locked, runs);
    }
    if (overloaded > 0) {
        notes_add(notes, name, 0,
                  "%zu of %zu runs ended with a long queue outside the map; its wait counts, so "
                  "the longer the runs, the longer the travel time; try a smaller inflow",
                  overloaded, runs);
    }
    if (short_runs > 0 && locked + overloaded == 0) {
        notes_add(notes, name, 0,
                  "in %zu of %zu runs so few vehicles got through that the travel time is longer "
                  "than the run; try longer runs",
                  short_runs, runs);
    }
    return unfinished + locked + overloaded + short_runs > 0;
}

/* By what share of the first town's `whole` a figure differs from the first's; 0 if that may be
 * chance. */
static double significant_change(const Sweep *sweep, size_t runs, size_t index, const char *name,
                                 const char *whole) {
    Sample changes = {0};
    for (size_t run = 0; run < runs; run++) {
        sample_add(&changes,
                   (figure_of(sweep, index * runs + run, name) - figure_of(sweep, run, name)) /
                       MAX(figure_of(sweep, run, whole), 1));
    }
    Mean change = sample_mean(changes, 0.99);
    return fabs(change.value) > change.margin ? change.value : 0;
}

bool sweep_add_trip_note(const Sweep *sweep, size_t runs, size_t index, const char *name,
                         const char *first, Notes *notes) {
    const double many_trips = 0.03;
    const double much_further = 0.01;
    if (index == 0 || !figures_find(&sweep->columns, "beeline_meters")) {
        return false;
    }
    double lost = significant_change(sweep, runs, index, "trips_no_route", "trips_started");
    if (fabs(lost) > many_trips) {
        notes_add(notes, NULL, 0,
                  "more trips find no route in “%s” than in “%s”, and are missing from its times; "
                  "their way round may lie beyond the map",
                  lost > 0 ? name : first, lost > 0 ? first : name);
        return true;
    }
    double further = significant_change(sweep, runs, index, "beeline_meters", "beeline_meters");
    if (fabs(further) > much_further) {
        notes_add(notes, NULL, 0,
                  "trips have nearer goals in “%s” than in “%s”, so its times look too good; if a "
                  "part of the map is cut off, export a larger area that holds the way round",
                  further < 0 ? name : first, further < 0 ? first : name);
    }
    return fabs(further) > much_further;
}

static void add_scenario_notes(const Sweep *sweep, Notes *notes) {
    const TextArray *names = &sweep->factors.items[sweep->fixed_factors].values;
    size_t runs = sweep->runs / names->count;
    if (sweep->scales_differ) {
        notes_add(notes, NULL, 0,
                  "the scenarios differ in cell_meters or frame_seconds; compare only counts and "
                  "figures in real units, such as evacuation_seconds and vehicle_km_per_hour");
    }
    if (sweep->exits_differ) {
        notes_add(notes, NULL, 0,
                  "exit_1, exit_2 and so on are not the same doors in all scenarios; to compare "
                  "them, name each in an [exit] section");
    }
    for (size_t i = 0; i < names->count; i++) {
        if (sweep->model == &world_model) {
            sweep_add_bias_notes(sweep, i * runs, (i + 1) * runs, names->items[i], notes);
            sweep_add_trip_note(sweep, runs, i, names->items[i], names->items[0], notes);
        }
        bool same = i > 0 && sweep->shard < runs;
        for (size_t run = sweep->shard; same && run < runs; run += sweep->shards) {
            same = have_same_figures(sweep, run, i * runs + run);
        }
        if (same) {
            notes_add(notes, NULL, 0, "%s gave the very same figures as %s, seed by seed",
                      names->items[i], names->items[0]);
        }
    }
}

static bool is_an_argument(const Notes *notes, const char *key) {
    char with_option[MESSAGE_SIZE];
    text_format(with_option, sizeof with_option, "--vary %s", key);
    bool found = false;
    for (size_t i = 0; i < notes->count; i++) {
        for (size_t part = 0; part < notes->items[i].count; part++) {
            const char *text = message_part_text(&notes->items[i], part);
            found |= text_same(text, key) || text_same(text, with_option);
        }
    }
    return found;
}

static bool add_run_notes(Sweep *sweep, Notes *of_runs, Notes *notes, Error *error) {
    NoteTally tallies[MAX_NOTES];
    for (size_t i = 0, count = count_notes(sweep, tallies); i < count; i++) {
        sweep->note_ids[i] = strndup(tallies[i].packed.text, tallies[i].packed.length);
        if (!sweep->note_ids[i]) {
            return FAIL_NO_MEMORY(error);
        }
        row_unpack_note(sweep->note_ids[i], sweep->varied_words, &of_runs->items[of_runs->count++]);
        add_tally(sweep, tallies[i], &of_runs->items[i], notes);
    }
    return true;
}

bool sweep_add_run_notes(Sweep *sweep, Notes *notes, Error *error) {
    return add_run_notes(sweep, &(Notes){0}, notes, error);
}

bool sweep_add_notes(Sweep *sweep, Notes *notes, Error *error) {
    Notes of_runs = {0};
    if (sweep->scenarios.count > 1) {
        add_scenario_notes(sweep, notes);
    }
    if (!add_run_notes(sweep, &of_runs, notes, error)) {
        return false;
    }
    if (sweep->until_empty) {
        add_unfinished_evacuations(sweep, notes);
    }
    size_t stride = sweep->runs;
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const Factor *factor = &sweep->factors.items[i];
        stride /= factor->values.count;
        /* A note of the runs about the key also says why, which is better. */
        if (!sweep_is_scenario_factor(sweep, i) && !is_an_argument(&of_runs, factor->key) &&
            changes_nothing(sweep, factor, stride)) {
            notes_add(notes, NULL, 0,
                      "every value of --vary %s gave the very same figures; try values further "
                      "apart, longer runs or another key",
                      factor->key);
        }
    }
    return true;
}
