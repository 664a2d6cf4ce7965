/* gridtown sweep */
#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/sweep_options.h"
#include "cli/sweep_report.h"
#include "output/png_file.h"
#include "sweep/crew.h"
#include "sweep/export.h"
#include "sweep/journal.h"
#include "sweep/means.h"
#include "sweep/row.h"
#include "view/sweep_plot.h"

#include <string.h>
#include <unistd.h>

enum { NAME_SIZE = 160 };

typedef struct Experiment {
    SweepOptions options;
    Sweep sweep;
    const Figure *figure; /* the column that --figure names, or NULL */
    Font *font;
    Writer *out;
    Writer *console;      /* NULL if something else takes standard output */
    Writer stream;        /* open from the start if --stats names a pipe or a device */
    char stem[NAME_SIZE]; /* "ring-sweep", for the files that the user did not name */
    Journal journal;
    Progress progress;
    int64_t finished;
} Experiment;

/* A note that cannot be shown is no reason to stop. */
#define TELL(...) ((void)fprintf(stderr, "gridtown: " __VA_ARGS__))

static bool find_figure(Experiment *experiment, Error *error) {
    const Figures *columns = &experiment->sweep.columns;
    Suggestion suggestion = {.typed = experiment->options.figure};
    for (size_t i = 0; i < columns->count; i++) {
        if (means_apply_to(&columns->items[i])) {
            if (text_same(columns->items[i].name, suggestion.typed)) {
                experiment->figure = &columns->items[i];
                return true;
            }
            suggestion_offer(&suggestion, columns->items[i].name);
        }
    }
    return FAIL(error, "--figure: there is no mean of '%s'; %s", suggestion.typed,
                suggestion_text(&suggestion));
}

/* Finds out now whether the results can be written, but leaves no half file lying around while
 * the runs last. */
static bool try_outputs(Experiment *experiment, Error *error) {
    const SweepOptions *options = &experiment->options;
    if (options->stats && !is_standard_output(options->stats)) {
        if (!writer_open(&experiment->stream, options->stats, error)) {
            return false;
        }
        if (experiment->stream.temporary) {
            writer_discard(&experiment->stream);
        }
    }
    if (!options->plot) {
        return true;
    }
    Writer trial = {0};
    experiment->font = font_open(options->font, error);
    bool ok = experiment->font && language_choose((Language)options->language, error) &&
              writer_open(&trial, options->plot, error);
    writer_discard(&trial);
    return ok;
}

static bool check_combinations(Sweep *sweep, Error *error) {
    Progress progress = progress_start("settings checked", (int64_t)sweep->combinations);
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->combinations && !interrupt_requested(); i++) {
        ok = sweep_check(sweep, i, error);
        progress_update(&progress, (int64_t)i + 1);
    }
    progress_clear(&progress);
    return ok;
}

static void choose_stem(Experiment *experiment) {
    const Sweep *sweep = &experiment->sweep;
    const char *name = path_name(experiment->options.scenario);
    int length = (int)MIN(strcspn(name, "."), NAME_SIZE / 2);
    char shard[48];
    text_format(shard, sizeof shard, "-%zuof%zu", sweep->shard + 1, sweep->shards);
    text_format(experiment->stem, NAME_SIZE, "%.*s-sweep%s", length, name,
                sweep->shards > 1 ? shard : "");
}

static bool names_an_output(const SweepOptions *options) {
    return options->stats || options->plot || options->json;
}

/* The journal lies beside the results. Without one, a sweep whose results have a place goes on. */
static bool resume(Experiment *experiment, Error *error) {
    const SweepOptions *options = &experiment->options;
    bool has_file =
        options->stats && !is_standard_output(options->stats) && !experiment->stream.stream;
    const char *stem = has_file ? options->stats : options->plot ? options->plot : experiment->stem;
    Journal *journal = &experiment->journal;
    if (!journal_name(journal, stem, &experiment->sweep, error) ||
        !sweep_options_check_files(options, journal->path, error) ||
        !journal_open(journal, &experiment->sweep, error)) {
        journal_close(&experiment->journal, true);
        if (!names_an_output(options)) {
            return false;
        }
        TELL("%s; this sweep will not be able to resume\n", error->message);
    }
    size_t done = sweep_count(&experiment->sweep, true);
    if (done > 0) {
        TELL("resuming, with %zu of %zu runs done\n", done,
             done + sweep_count(&experiment->sweep, false));
    }
    return true;
}

static bool note_finished(void *context, size_t run, Error *error) {
    Experiment *experiment = context;
    progress_update(&experiment->progress, ++experiment->finished);
    return journal_add(&experiment->journal, &experiment->sweep, run, error);
}

static bool do_runs(Experiment *experiment, Error *error) {
    Sweep *sweep = &experiment->sweep;
    if (experiment->console) {
        sweep_report_plan(sweep, experiment->console);
    }
    experiment->progress = progress_start("runs", (int64_t)sweep_count(sweep, false));
    bool ok = crew_run(sweep, (size_t)experiment->options.threads,
                       (CrewWatch){interrupt_requested, note_finished, experiment}, error);
    progress_clear(&experiment->progress);
    return ok;
}

static bool save_stats(Experiment *experiment, const char *path, Error *error) {
    Writer *out = is_standard_output(path) ? experiment->out : &experiment->stream;
    if (!out->stream && !writer_open(out, path, error)) {
        return false;
    }
    export_csv(&experiment->sweep, (CsvStyle)experiment->options.csv_style, out);
    return writer_close(&experiment->stream, error);
}

static bool save_plot(Experiment *experiment, Error *error) {
    const SweepOptions *options = &experiment->options;
    const Sweep *sweep = &experiment->sweep;
    size_t column = experiment->figure ? (size_t)(experiment->figure - sweep->columns.items)
                                       : means_headline(sweep);
    Bitmap bitmap = {0};
    bool ok = bitmap_resize(&bitmap, options->width, options->height, error) &&
              sweep_plot(bitmap, experiment->font, sweep, column, error) &&
              png_save(options->plot, (Image){bitmap.pixels, bitmap.width, bitmap.height}, error);
    bitmap_free(&bitmap);
    return ok;
}

static bool publish(Experiment *experiment, Error *error) {
    const SweepOptions *options = &experiment->options;
    Writer *console = experiment->console;
    const char *stats = options->stats;
    char unused_name[NAME_SIZE + 32];
    if (!names_an_output(options)) {
        stats = text_format(unused_name, sizeof unused_name, "%s.csv", experiment->stem);
        for (int number = 2; access(stats, F_OK) == 0; number++) {
            text_format(unused_name, sizeof unused_name, "%s-%d.csv", experiment->stem, number);
        }
    }
    if ((stats && !save_stats(experiment, stats, error)) ||
        (options->plot && !save_plot(experiment, error)) ||
        (console && !sweep_report_means(&experiment->sweep, experiment->figure, console, error))) {
        return false;
    }
    if (options->json) {
        export_json(&experiment->sweep, experiment->out);
    }
    if (console && stats) {
        writer_print(console, "A row for each run is in %s\n", stats);
    }
    if (console && options->plot) {
        writer_print(console, "The plot is in %s\n", options->plot);
    }
    if (console) {
        /* The results are in their files, even if nobody reads on, as after `| head`. */
        journal_close(&experiment->journal, false);
    }
    writer_flush(experiment->out);
    return writer_check(experiment->out, error);
}

static void tell_of_unfinished_evacuations(const Sweep *sweep) {
    Figures figures = sweep->columns;
    size_t count = 0;
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        row_unpack(sweep->rows[run], &figures);
        count += figures_find(&figures, "people")->integer > 0;
    }
    if (count > 0) {
        TELL("%zu of the runs ended with people left, trapped or out of frames\n", count);
    }
}

static ExitStatus conduct(Experiment *experiment, Error *error) {
    Sweep *sweep = &experiment->sweep;
    choose_stem(experiment);
    if (!sweep_open(sweep, experiment->options.scenario, error) ||
        (experiment->options.figure && !find_figure(experiment, error)) ||
        !try_outputs(experiment, error) || !interrupt_catch(error) ||
        !check_combinations(sweep, error)) {
        return STATUS_FAILED;
    }
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    bool ok = resume(experiment, error) && do_runs(experiment, error);
    size_t done = sweep_count(sweep, true);
    size_t left = sweep_count(sweep, false);
    if (ok && left > 0) {
        TELL("stopped after %zu of %zu runs%s\n", done, done + left,
             experiment->journal.stream ? "; the same command resumes" : "");
    }
    ok = ok && left == 0 && publish(experiment, error);
    if (ok && sweep->until_empty) {
        tell_of_unfinished_evacuations(sweep);
    }
    journal_close(&experiment->journal, !ok && done > 0);
    return ok ? STATUS_DONE : interrupt_requested() ? STATUS_INTERRUPTED : STATUS_FAILED;
}

static ExitStatus run_sweep(char **arguments, Writer *out, Error *error) {
    Experiment experiment = {.out = out};
    SweepOptions *options = &experiment.options;
    ExitStatus status = STATUS_USAGE;
    if (sweep_options_parse(options, &experiment.sweep, arguments, error)) {
        experiment.console = options->json || is_standard_output(options->stats) ? NULL : out;
        status = conduct(&experiment, error);
    }
    writer_discard(&experiment.stream);
    font_close(experiment.font);
    sweep_destroy(&experiment.sweep);
    ARRAY_FREE(&options->fixed);
    ARRAY_FREE(&options->varied);
    return status;
}

const CliCommand sweep_command = {
    "sweep", "[SCENARIO]",
    "Runs every combination of some settings with several seeds, and compares them.", sweep_options,
    run_sweep};
