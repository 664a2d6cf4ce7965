/* The notes of a sweep. A run's notes are kept in its row, so that neither threads nor a resume can
 * change them, and as ids with arguments, so that they can still be translated. */
#include "sweep/results.h"

#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A packed note is its kind, and then each part: a digit for its PartKind, and its text. These are
 * ASCII's separators for records and their units. */
#define BEFORE_NOTE "\x1e"
#define BEFORE_PART "\x1f"

static const char *text_of(const Message *note, size_t part) {
    return note->parts[part].kind == PART_ID    ? note->parts[part].id
           : note->parts[part].kind == PART_END ? ""
                                                : note->texts + note->parts[part].text;
}

/* Notes about one place that differ only in their numbers are of one kind. */
static uint64_t kind_of(const Message *note) {
    uint64_t kind = hash_integer(0, note->location.line);
    for (size_t i = 0; i < note->count; i++) {
        const char *text = text_of(note, i);
        if (!text_to_decimal(text, &(double){0})) {
            kind = hash_text(kind, text);
        }
    }
    return kind;
}

void row_pack_notes(Buffer *row, const Notes *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        const Message *note = &notes->items[i];
        int earlier = 0; /* two of a kind in one run stay two */
        for (size_t other = 0; other < i; other++) {
            earlier += kind_of(&notes->items[other]) == kind_of(note);
        }
        buffer_print(row, BEFORE_NOTE "%016" PRIx64, hash_integer(kind_of(note), earlier));
        for (size_t part = 0; part < note->count; part++) {
            buffer_print(row, BEFORE_PART "%d", (int)note->parts[part].kind);
            for (const char *at = text_of(note, part); *at; at++) {
                buffer_append(row, (unsigned char)*at < ' ' ? "?" : at, 1);
            }
        }
    }
}

/* Cuts `packed` up in place, and the ids point into it. */
static void unpack(const Sweep *sweep, char *packed, Message *note) {
    text_split(&packed, *BEFORE_PART);
    for (const char *part; note->count < MAX_MESSAGE_PARTS - 1 &&
                           (part = text_split(&packed, *BEFORE_PART)) && *part;) {
        PartKind kind = (PartKind)CLAMP(part[0] - '0', PART_END, PART_DECIMAL);
        note->parts[note->count++] = (MessagePart){kind, (uint32_t)note->used, part + 1};
        size_t room = sizeof note->texts - note->used;
        bool is_varied = sweep->in_window && strncmp(part + 1, "--vary ", strlen("--vary ")) == 0;
        const char *text = is_varied ? sweep->varied_words : part + 1;
        text_format(note->texts + note->used, room, "%s", kind == PART_ID ? "" : text);
        note->used += MIN(strlen(note->texts + note->used) + 1, room - 1);
    }
}

/* The runs that have a note of one kind. */
typedef struct NoteTally {
    const char *packed; /* in the row of the first of them */
    size_t length, first_run;
    size_t runs, same_runs; /* all of them, and those with the very same words */
} NoteTally;

/* Returns how many kinds there are. Those beyond MAX_NOTES are left out. */
static size_t count_notes(const Sweep *sweep, NoteTally tallies[MAX_NOTES]) {
    size_t count = 0;
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        for (const char *at = sweep->rows[run]; (at = strchr(at, *BEFORE_NOTE));) {
            size_t length = strcspn(++at, BEFORE_NOTE);
            size_t i = 0;
            while (i < count && strncmp(tallies[i].packed, at, strcspn(at, BEFORE_PART)) != 0) {
                i++;
            }
            if (i == count && count < MAX_NOTES) {
                tallies[count++] = (NoteTally){at, length, run, 0, 0};
            }
            if (i < count) {
                tallies[i].runs++;
                tallies[i].same_runs +=
                    tallies[i].length == length && memcmp(tallies[i].packed, at, length) == 0;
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

/* The hash does not count, since it also covers the settings. */
static bool have_same_figures(const Sweep *sweep, size_t run, size_t other) {
    const char *a = sweep->rows[run];
    const char *b = sweep->rows[other];
    bool same = a && b;
    for (size_t i = 0; same && i < sweep->columns.count; i++) {
        size_t length = strcspn(a, "\t");
        same = strcmp(sweep->columns.items[i].name, "hash") == 0 || strncmp(a, b, length + 1) == 0;
        a += length + (a[length] != '\0');
        b += strcspn(b, "\t");
        b += *b != '\0';
    }
    return same;
}

/* Runs that differ only in this factor are `stride` apart. A shard may lack some, and cannot tell.
 */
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
    Figures figures = sweep->columns;
    size_t count = 0;
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        row_unpack(sweep->rows[run], &figures);
        count += figures_find(&figures, "people")->integer > 0;
    }
    if (count > 0) {
        notes_add(notes, NULL, 0,
                  "%zu of the runs ended with people left, trapped or out of frames; "
                  "the mean evacuation time leaves those runs out",
                  count);
    }
}

/* A queue outside the map of more than this, and more than a tenth of the trips, is no passing one.
 */
enum { SHORT_QUEUE = 10 };

bool sweep_add_mishaps(const Sweep *sweep, size_t first, size_t end, const char *name,
                       Notes *notes) {
    Figures figures = sweep->columns;
    size_t runs = 0;
    size_t unfinished = 0;
    size_t locked = 0;
    size_t overloaded = 0;
    for (size_t run = first; run < end; run++) {
        if (sweep->rows[run]) {
            row_unpack(sweep->rows[run], &figures);
            int64_t queue = figures_find(&figures, "waiting")->integer;
            runs++;
            unfinished += sweep->until_empty && figures_find(&figures, "people")->integer > 0;
            locked += !figures_find(&figures, "gridlock")->missing;
            overloaded += queue > MAX(SHORT_QUEUE, figures_find(&figures, "trips")->integer / 10);
        }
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
    return unfinished + locked + overloaded > 0;
}

/* NAN if the run lacks it. */
static double figure_of(const Sweep *sweep, size_t run, const char *name) {
    Figures figures = sweep->columns;
    const Figure *figure = sweep->rows[run] ? figures_find(&figures, name) : NULL;
    if (figure) {
        row_unpack(sweep->rows[run], &figures);
    }
    return figure ? figure_value(figure) : NAN;
}

/* By what share of the first town's `whole` a figure differs from the first's; 0 if that may be
 * chance. */
static double sure_change(const Sweep *sweep, size_t runs, size_t index, const char *name,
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

bool sweep_add_other_trips(const Sweep *sweep, size_t runs, size_t index, const char *name,
                           const char *first, Notes *notes) {
    const double many_trips = 0.03;
    const double much_further = 0.01;
    if (index == 0 || !figures_find(&sweep->columns, "beeline_meters")) {
        return false;
    }
    double lost = sure_change(sweep, runs, index, "trips_no_route", "trips_started");
    if (fabs(lost) > many_trips) {
        notes_add(notes, NULL, 0,
                  "more trips find no route in “%s” than in “%s”, and are missing from its times; "
                  "their way round may lie beyond the map",
                  lost > 0 ? name : first, lost > 0 ? first : name);
        return true;
    }
    double further = sure_change(sweep, runs, index, "beeline_meters", "beeline_meters");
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
            sweep_add_mishaps(sweep, i * runs, (i + 1) * runs, names->items[i], notes);
            sweep_add_other_trips(sweep, runs, i, names->items[i], names->items[0], notes);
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
            const char *text = text_of(&notes->items[i], part);
            found |= text_same(text, key) || text_same(text, with_option);
        }
    }
    return found;
}

static bool gather(Sweep *sweep, Notes *of_runs, Notes *notes, Error *error) {
    NoteTally tallies[MAX_NOTES];
    for (size_t i = 0, count = count_notes(sweep, tallies); i < count; i++) {
        sweep->note_ids[i] = strndup(tallies[i].packed, tallies[i].length);
        if (!sweep->note_ids[i]) {
            return FAIL_NO_MEMORY(error);
        }
        unpack(sweep, sweep->note_ids[i], &of_runs->items[of_runs->count++]);
        add_tally(sweep, tallies[i], &of_runs->items[i], notes);
    }
    return true;
}

bool sweep_add_run_notes(Sweep *sweep, Notes *notes, Error *error) {
    return gather(sweep, &(Notes){0}, notes, error);
}

bool sweep_add_notes(Sweep *sweep, Notes *notes, Error *error) {
    Notes of_runs = {0};
    if (sweep->scenarios.count > 1) {
        add_scenario_notes(sweep, notes);
    }
    if (!gather(sweep, &of_runs, notes, error)) {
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
