/* gridtown sweep */
#include "cli/command.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/sweep/command.h"
#include "output/image.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/watchdog.h"
#include "sweep/results.h"
#include "sweep/resume.h"
#include "view/plots/sweep_plot.h"

#include <string.h>

enum { NAME_SIZE = 160 };

typedef struct Experiment {
    SweepOptions options;
    Sweep sweep;
    const Figure *figure; /* the column that --figure names, or NULL */
    Font *font;
    Bitmap plot;
    Writer *out;
    Writer *console;      /* NULL if something else takes standard output */
    Writer stream;        /* open from the start if --stats names a pipe or a device */
    char stem[NAME_SIZE]; /* "ring-sweep", for the files that the user did not name */
    ResumeFile resume;
    Progress progress;
    int64_t finished;
} Experiment;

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
    return FAIL(error, "--figure: there is no mean of '%s'; %p", suggestion.typed,
                suggestion_advice(&suggestion));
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
    bool ok = experiment->font &&
              (bitmap_resize(&experiment->plot, options->width, options->height, error) ||
               size_option_blame(options->width, options->height, error)) &&
              writer_open(&trial, options->plot, error);
    writer_discard(&trial);
    return ok;
}

static bool check_combinations(Sweep *sweep, Error *error) {
    Progress progress = progress_start(N_("settings checked"), (int64_t)sweep->combinations);
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->combinations && !interrupt_requested(); i++) {
        watchdog_arm(NULL, NULL);
        ok = sweep_check(sweep, i, error);
        watchdog_disarm();
        progress_update(&progress, (int64_t)i + 1);
    }
    progress_clear(&progress);
    return ok;
}

static void choose_stem(Experiment *experiment) {
    const Sweep *sweep = &experiment->sweep;
    const char *name = path_name(experiment->options.scenarios[0]);
    int length = (int)MIN(strcspn(name, "."), NAME_SIZE / 2);
    char shard[48];
    text_format(shard, sizeof shard, "-%zuof%zu", sweep->shard + 1, sweep->shards);
    text_format(experiment->stem, NAME_SIZE, "%.*s-sweep%s", length, name,
                sweep->shards > 1 ? shard : "");
}

static bool names_an_output(const SweepOptions *options) {
    return options->stats || options->plot || options->json;
}

/* The resume file lies beside the results. If it cannot be opened, a sweep that has named its
 * outputs goes on without it. Any other would fail to write its CSV there, and so stops now. */
static bool open_resume_file(Experiment *experiment, Error *error) {
    const SweepOptions *options = &experiment->options;
    bool has_file =
        options->stats && !is_standard_output(options->stats) && !experiment->stream.stream;
    const char *stem = has_file ? options->stats : options->plot ? options->plot : experiment->stem;
    ResumeFile *resume = &experiment->resume;
    if (!resume_file_name(resume, stem, &experiment->sweep, error) ||
        !sweep_options_check_files(options, resume->path, error) ||
        !resume_file_open(resume, &experiment->sweep, error)) {
        resume_file_close(&experiment->resume, true);
        if (!names_an_output(options)) {
            return false;
        }
        notice("%p; this sweep will not be able to resume", &error->message);
    }
    size_t done = sweep_count(&experiment->sweep, true);
    if (done > 0) {
        notice("resuming, with %zu of %zu runs done", done,
               done + sweep_count(&experiment->sweep, false));
    }
    return true;
}

static bool is_interrupted(void *context) {
    (void)context;
    return interrupt_requested();
}

static bool on_run_finished(void *context, size_t run, Error *error) {
    Experiment *experiment = context;
    progress_update(&experiment->progress, ++experiment->finished);
    return resume_file_add(&experiment->resume, &experiment->sweep, run, error);
}

static void tell_of_stop(const Experiment *experiment) {
    size_t done = sweep_count(&experiment->sweep, true);
    notice(experiment->resume.stream ? N_("stopped after %zu of %zu runs; the same command resumes")
                                     : N_("stopped after %zu of %zu runs"),
           done, done + sweep_count(&experiment->sweep, false));
}

/* The finished runs are in the resume file already. */
static void leave_runs(void *context) {
    const Experiment *experiment = context;
    progress_clear(&(Progress){.visible = standard_error_is_terminal()});
    tell_of_stop(experiment);
    if (experiment->resume.stream && sweep_count(&experiment->sweep, true) == 0) {
        (void)remove(experiment->resume.path); /* if it stays, it does no harm */
    }
}

static bool do_runs(Experiment *experiment, Error *error) {
    Sweep *sweep = &experiment->sweep;
    if (experiment->console) {
        sweep_report_plan(sweep, experiment->console);
        writer_flush(experiment->console);
    }
    experiment->progress = progress_start(N_("runs"), (int64_t)sweep_count(sweep, false));
    watchdog_arm(leave_runs, experiment);
    bool ok = sweep_run(sweep, (int)experiment->options.threads,
                        (SweepCallbacks){is_interrupted, on_run_finished, experiment}, error);
    watchdog_disarm();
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
    Bitmap plot = experiment->plot;
    return sweep_plot(plot, experiment->font, sweep, column, error) &&
           png_save(options->plot, (Image){plot.pixels, plot.width, plot.height}, error);
}

static bool write_results(Experiment *experiment, Error *error) {
    const SweepOptions *options = &experiment->options;
    Writer *console = experiment->console;
    const char *stats = options->stats;
    char unused_name[NAME_SIZE + 32];
    if (!names_an_output(options)) {
        stats = text_format(unused_name, sizeof unused_name, "%s.csv", experiment->stem);
        for (int number = 2; path_exists(stats); number++) {
            text_format(unused_name, sizeof unused_name, "%s-%d.csv", experiment->stem, number);
        }
    }
    Notes notes = {0};
    if (!sweep_add_notes(&experiment->sweep, &notes, error) ||
        (stats && !save_stats(experiment, stats, error)) ||
        (options->plot && !save_plot(experiment, error)) ||
        (console && !sweep_report_means(&experiment->sweep, experiment->figure, console, error))) {
        return false;
    }
    if (options->json) {
        export_json(&experiment->sweep, &notes, experiment->out);
    }
    if (console && stats) {
        notice_path(console, "A row for each run is in", stats);
    }
    if (console && options->plot) {
        notice_path(console, "The plot is in", options->plot);
    }
    if (console) {
        /* The results are in their files, even if nobody reads on, as after `| head`. */
        resume_file_close(&experiment->resume, interrupt_requested());
    }
    writer_flush(experiment->out);
    console_print_notes(&notes);
    return writer_check(experiment->out, error);
}

static ExitStatus run_experiment(Experiment *experiment, Error *error) {
    Sweep *sweep = &experiment->sweep;
    choose_stem(experiment);
    if (!sweep_open(sweep, error) ||
        (experiment->options.figure && !find_figure(experiment, error)) ||
        !try_outputs(experiment, error) || !interrupt_catch(error) ||
        !check_combinations(sweep, error)) {
        return STATUS_FAILED;
    }
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    bool ok = open_resume_file(experiment, error) && do_runs(experiment, error);
    size_t done = sweep_count(sweep, true);
    size_t left = sweep_count(sweep, false);
    if (ok && left > 0) {
        tell_of_stop(experiment);
    }
    ok = ok && left == 0 && write_results(experiment, error);
    /* After Ctrl+C the results may have gone into a pipe that nobody reads. */
    resume_file_close(&experiment->resume, (!ok || interrupt_requested()) && done > 0);
    return ok ? STATUS_DONE : interrupt_requested() ? STATUS_INTERRUPTED : STATUS_FAILED;
}

static ExitStatus run_sweep(char **arguments, Writer *out, Error *error) {
    Experiment experiment = {.out = out};
    SweepOptions *options = &experiment.options;
    ExitStatus status = STATUS_USAGE;
    if (sweep_options_parse(options, &experiment.sweep, arguments, error)) {
        experiment.console = options->json || is_standard_output(options->stats) ? NULL : out;
        status = run_experiment(&experiment, error);
    }
    writer_discard(&experiment.stream);
    bitmap_free(&experiment.plot);
    font_close(experiment.font);
    sweep_destroy(&experiment.sweep);
    ARRAY_FREE(&options->fixed);
    ARRAY_FREE(&options->varied);
    return status;
}

const CliCommand sweep_command = {
    "sweep", "[SCENARIO...]",
    "Runs every combination of scenarios and settings with several seeds, and compares them.",
    sweep_options, run_sweep};
