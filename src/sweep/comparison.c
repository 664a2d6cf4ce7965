#include "sweep/comparison.h"

#include "run/models/world.h"
#include "sweep/row.h"
#include "world/notes/notes.h"

#include <math.h>
#include <string.h>

/* How often chance alone may pass for a difference, in a whole comparison. */
static const double FALSE_ALARMS = 0.05;

static bool has_wanderers(const World *world) {
    bool found = false;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        found |= section->kind == SECTION_PEOPLE && section_behavior(section)->roams &&
                 section_may_have_actors(world, section);
    }
    return found;
}

/* Starts each candidate once, to learn its units and which figures matter in it. */
static bool survey(Comparison *comparison, SweepCallbacks callbacks, Error *error) {
    Sweep *sweep = &comparison->sweep;
    comparison->quantities.only_named_exits = sweep->exits_differ;
    bool ok = true;
    for (size_t i = 0; ok && i < comparison->count && !sweep_is_canceled(callbacks); i++) {
        Simulation simulation = {0};
        ok = sweep_start(sweep, i * sweep->seeds, &simulation, error);
        if (ok) {
            const WorldState *state = simulation.state;
            comparison->candidates[i].scale = scale_of(&state->world);
            quantities_add(&comparison->quantities, &state->world);
            if (sweep->until_empty && has_wanderers(&state->world)) {
                notes_add(&comparison->notes, simulation.setup.name, 0,
                          "people who wander leave only by chance; for a drill, let them head for "
                          "an exit");
            }
        }
        simulation_destroy(&simulation);
    }
    return ok && (comparison->quantities.count > 0 ||
                  FAIL(error, "there is nothing to measure yet; add cars or people"));
}

static double *value_at(const Comparison *comparison, const Quantity *quantity, size_t run) {
    size_t index = (size_t)(quantity - comparison->quantities.items);
    return &comparison->values[index * comparison->sweep.runs + run];
}

static bool collect_values(Comparison *comparison, Error *error) {
    const Sweep *sweep = &comparison->sweep;
    comparison->values = calloc(comparison->quantities.count * sweep->runs, sizeof(double));
    Figures figures = sweep->columns;
    for (size_t run = 0; comparison->values && run < sweep->runs; run++) {
        row_unpack(sweep->rows[run], &figures);
        for (size_t i = 0; i < comparison->quantities.count; i++) {
            const Quantity *quantity = &comparison->quantities.items[i];
            *value_at(comparison, quantity, run) = quantity_value(
                quantity, &figures, comparison->candidates[run / sweep->seeds].scale);
        }
    }
    return comparison->values || FAIL_NO_MEMORY(error);
}

/* Everyone who took part in a candidate's first run. */
static int head_count(const Sweep *sweep, size_t candidate) {
    const char *row = sweep->rows[candidate * sweep->seeds];
    return (int)(row_figure(row, &sweep->columns, "people") +
                 row_figure(row, &sweep->columns, "exited"));
}

/* On what makes a variant unlike the first, other than what was meant. */
static void note_unlike(Comparison *comparison, size_t index) {
    const Sweep *sweep = &comparison->sweep;
    const Candidate *first = &comparison->candidates[0];
    const Candidate *candidate = &comparison->candidates[index];
    if (sweep->until_empty && head_count(sweep, index) != head_count(sweep, 0)) {
        notes_add(&comparison->notes, NULL, 0,
                  "“%s” has %d people and “%s” has %d; for a fair test give both the same number",
                  candidate->name, head_count(sweep, index), first->name, head_count(sweep, 0));
    }
    if (!sweep->until_empty && candidate->scale.frame_seconds != first->scale.frame_seconds) {
        notes_add(&comparison->notes, NULL, 0,
                  "a frame takes another time in “%s” than in “%s”, so their runs differ in "
                  "length; compare no totals",
                  candidate->name, first->name);
    }
}

static bool add_notes(Comparison *comparison, Error *error) {
    Sweep *sweep = &comparison->sweep;
    for (size_t i = 0; i < comparison->count; i++) {
        Candidate *candidate = &comparison->candidates[i];
        candidate->is_doubtful = sweep_add_bias_notes(
            sweep, i * sweep->seeds, (i + 1) * sweep->seeds, candidate->name, &comparison->notes);
        if (!comparison->setting[0]) {
            note_unlike(comparison, i);
        }
        candidate->has_other_trips =
            sweep_add_trip_note(sweep, sweep->seeds, i, candidate->name,
                                comparison->candidates[0].name, &comparison->notes);
    }
    return sweep_add_run_notes(sweep, &comparison->notes, error);
}

bool comparison_run(Comparison *comparison, int threads, SweepCallbacks callbacks, Error *error) {
    Sweep *sweep = &comparison->sweep;
    sweep->in_window = true;
    sweep->varied_words = comparison->setting;
    sweep->shards = 1;
    return sweep_open(sweep, error) && survey(comparison, callbacks, error) &&
           sweep_run(sweep, threads, callbacks, error) &&
           (sweep_count(sweep, false) > 0 ||
            (collect_values(comparison, error) && add_notes(comparison, error)));
}

void comparison_destroy(Comparison *comparison) {
    sweep_destroy(&comparison->sweep);
    free(comparison->values);
}

/* The .town text that a candidate ran, without the varied setting. */
static const char *town_of(const Comparison *comparison, size_t candidate) {
    return sweep_scenario(&comparison->sweep, candidate)->text;
}

double comparison_value(const Comparison *comparison, const Quantity *quantity, size_t candidate,
                        size_t seed) {
    return *value_at(comparison, quantity, candidate * comparison->sweep.seeds + seed);
}

Mean comparison_mean(const Comparison *comparison, const Quantity *quantity, size_t candidate) {
    Sample sample = {0};
    for (size_t seed = 0; seed < comparison->sweep.seeds; seed++) {
        sample_add(&sample, comparison_value(comparison, quantity, candidate, seed));
    }
    return sample_mean(sample, 1 - FALSE_ALARMS);
}

/* Each of so many `tests` gets its share of the false alarms. */
static Mean subtract(const Comparison *comparison, const Quantity *quantity, size_t candidate,
                     size_t other, size_t tests) {
    Sample sample = {0};
    for (size_t seed = 0; seed < comparison->sweep.seeds; seed++) {
        sample_add(&sample, comparison_value(comparison, quantity, candidate, seed) -
                                comparison_value(comparison, quantity, other, seed));
    }
    return sample_mean(sample, 1 - FALSE_ALARMS / (double)MAX(tests, 1));
}

Mean comparison_difference(const Comparison *comparison, const Quantity *quantity,
                           size_t candidate) {
    return subtract(comparison, quantity, candidate, 0, comparison->count - 1);
}

size_t comparison_sentence_count(const Comparison *comparison) {
    return comparison->setting[0] || comparison->count == 1 ? 1 : comparison->count - 1;
}

/* If some of a candidate's runs lack the figure, a mean of the others would flatter it. */
static bool tell_gaps(const Comparison *comparison, const Quantity *quantity, size_t candidate,
                      Message *out) {
    size_t seeds = comparison->sweep.seeds;
    size_t lacking = seeds - comparison_mean(comparison, quantity, candidate).count;
    if (lacking > 0) {
        message_append(out,
                       strcmp(quantity->name, "evacuation_seconds") == 0 &&
                               head_count(&comparison->sweep, candidate) > 0
                           ? N_("There is no fair answer: with “%s”, not everyone got out in %zu "
                                "of %zu runs.")
                           : N_("There is no fair answer: with “%s”, this figure is missing in "
                                "%zu of %zu runs."),
                       comparison->candidates[candidate].name, lacking, seeds);
    }
    return lacking > 0;
}

static Finding judge(Mean difference) {
    return fabs(difference.value) > difference.margin        ? FINDING_REAL
           : difference.value == 0 && difference.margin == 0 ? FINDING_SAME
                                                             : FINDING_CHANCE;
}

static Finding tell_mean(const Comparison *comparison, const Quantity *quantity, Message *out) {
    Mean mean = comparison_mean(comparison, quantity, 0);
    message_append(out, "%p: %p, over %zu runs.", quantity_caption(quantity, &(Message){0}),
                   quantity_amount(quantity, mean.value, mean.margin, &(Message){0}), mean.count);
    return FINDING_MEAN;
}

static Finding tell_difference(const Comparison *comparison, const Quantity *quantity,
                               size_t candidate, Message *out) {
    static const char *const real[2][2] = {
        {N_("With “%s” it is %p lower than with “%s”, over %zu runs."),
         N_("With “%s” it is %p higher than with “%s”, over %zu runs.")},
        {N_("With “%s” it is %p quicker than with “%s”, over %zu runs."),
         N_("With “%s” it is %p slower than with “%s”, over %zu runs.")}};
    const char *name = comparison->candidates[candidate].name;
    const char *first = comparison->candidates[0].name;
    Mean difference = comparison_difference(comparison, quantity, candidate);
    Finding finding = judge(difference);
    if (finding == FINDING_SAME) {
        message_append(out,
                       strcmp(town_of(comparison, candidate), town_of(comparison, 0)) == 0
                           ? N_("“%s” is the very same town as “%s”.")
                           : N_("“%s” gives the very same as “%s”, in every run."),
                       name, first);
        return finding;
    }
    message_append(
        out,
        finding == FINDING_REAL
            ? real[quantity->is_duration][difference.value > 0]
            : N_("“%s” differs by %p from “%s”, over %zu runs. That may well be chance."),
        name, quantity_amount(quantity, fabs(difference.value), difference.margin, &(Message){0}),
        first, difference.count);
    return finding;
}

/* To pick the lowest and the highest afterwards is to test every pair. */
static Finding tell_extremes(const Comparison *comparison, const Quantity *quantity, Message *out) {
    size_t count = comparison->count;
    size_t low = 0;
    size_t high = 0;
    double means[MAX_CANDIDATES];
    for (size_t i = 0; i < count; i++) {
        means[i] = comparison_mean(comparison, quantity, i).value;
        low = means[i] < means[low] ? i : low;
        high = means[i] >= means[high] ? i : high;
    }
    Mean span = subtract(comparison, quantity, high, low, count * (count - 1) / 2);
    Finding finding = judge(span);
    if (finding == FINDING_SAME) {
        message_append(out, "Every value gives the very same. Here the setting has no effect.");
        return finding;
    }
    message_append(out,
                   finding == FINDING_REAL
                       ? N_("It is lowest with “%s”, and %p higher with “%s”, over %zu runs.")
                       : N_("It is lowest with “%s”, and %p higher with “%s”, over %zu runs. That "
                            "may well be chance."),
                   comparison->candidates[low].name,
                   quantity_amount(quantity, span.value, span.margin, &(Message){0}),
                   comparison->candidates[high].name, span.count);
    return finding;
}

Finding comparison_sentence(const Comparison *comparison, const Quantity *quantity, size_t index,
                            Message *out) {
    bool is_doubtful = false;
    bool has_other_trips = false;
    for (size_t i = 0; i < comparison->count; i++) {
        if (comparison->setting[0] || i == 0 || i == index + 1) {
            if (tell_gaps(comparison, quantity, i, out)) {
                return FINDING_DOUBTFUL;
            }
            is_doubtful |= comparison->candidates[i].is_doubtful;
            has_other_trips |= comparison->candidates[i].has_other_trips;
        }
    }
    if (has_other_trips) {
        message_append(
            out, "%p ",
            MESSAGE("This is doubtful, since the trips are not the same: read the notes."));
    }
    Finding finding = comparison->count == 1 ? tell_mean(comparison, quantity, out)
                      : comparison->setting[0]
                          ? tell_extremes(comparison, quantity, out)
                          : tell_difference(comparison, quantity, index + 1, out);
    if (is_doubtful) {
        message_append(out, " %p", MESSAGE("But some runs went wrong: read the notes."));
    }
    return is_doubtful || has_other_trips ? FINDING_DOUBTFUL : finding;
}

Message *comparison_method(const Comparison *comparison, Message *out) {
    const Sweep *sweep = &comparison->sweep;
    double seconds = comparison->candidates[0].scale.frame_seconds;
    if (sweep->until_empty) {
        message_append(out, "Each run goes on until everyone is out, for %.0f s at most.",
                       (double)sweep->frames * seconds);
    } else {
        message_append(out, "Each run is measured for %.0f s, after a warm-up of %.0f s.",
                       (double)(sweep->frames - sweep->warmup) * seconds,
                       (double)sweep->warmup * seconds);
    }
    message_append(out, " %p",
                   MESSAGE("The runs differ by chance alone (seeds %lld to %lld). ± is the 95%% "
                           "interval: more runs make it narrower.",
                           (long long)sweep->first_seed,
                           (long long)sweep_seed(sweep, sweep->seeds - 1)));
    if (sweep->exits_differ) {
        message_append(out, " %p",
                       MESSAGE("Exits without a name are not compared, since their numbers differ "
                               "between the variants. You can name them under Groups."));
    }
    if (comparison->count > 2) {
        message_append(out, " %p",
                       MESSAGE("It is widened for differences, since with more of them chance has "
                               "more tries."));
    }
    return out;
}
