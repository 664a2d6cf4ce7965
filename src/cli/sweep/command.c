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

typedef struct SweepCommand {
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
} SweepCommand;

static bool find_figure(SweepCommand *command, Error *error) {
    const Figures *columns = &command->sweep.columns;
    Suggestion suggestion = {.typed = command->options.figure};
    for (size_t i = 0; i < columns->count; i++) {
        if (means_apply_to(&columns->items[i])) {
            if (text_same(columns->items[i].name, suggestion.typed)) {
                command->figure = &columns->items[i];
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
static bool try_outputs(SweepCommand *command, Error *error) {
    const SweepOptions *options = &command->options;
    if (options->stats && !is_standard_output(options->stats)) {
        if (!writer_open(&command->stream, options->stats, error)) {
            return false;
        }
        if (command->stream.temporary) {
            writer_discard(&command->stream);
        }
    }
    if (!options->plot) {
        return true;
    }
    Writer trial = {0};
    command->font = font_open(options->font, error);
    bool ok = command->font &&
              (bitmap_resize(&command->plot, options->width, options->height, error) ||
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

static void choose_stem(SweepCommand *command) {
    const Sweep *sweep = &command->sweep;
    const char *name = path_name(command->options.scenarios[0]);
    int length = (int)MIN(strcspn(name, "."), NAME_SIZE / 2);
    char shard[48];
    text_format(shard, sizeof shard, "-%zuof%zu", sweep->shard + 1, sweep->shards);
    text_format(command->stem, NAME_SIZE, "%.*s-sweep%s", length, name,
                sweep->shards > 1 ? shard : "");
}

static bool names_an_output(const SweepOptions *options) {
    return options->stats || options->plot || options->json;
}

/* The resume file lies beside the results. If it cannot be opened, a sweep that has named its
 * outputs goes on without it. Any other would fail to write its CSV there, and so stops now. */
static bool open_resume_file(SweepCommand *command, Error *error) {
    const SweepOptions *options = &command->options;
    bool has_file =
        options->stats && !is_standard_output(options->stats) && !command->stream.stream;
    const char *stem = has_file ? options->stats : options->plot ? options->plot : command->stem;
    ResumeFile *resume = &command->resume;
    if (!resume_file_name(resume, stem, &command->sweep, error) ||
        !sweep_options_check_files(options, resume->path, error) ||
        !resume_file_open(resume, &command->sweep, error)) {
        resume_file_close(&command->resume, true);
        if (!names_an_output(options)) {
            return false;
        }
        notice("%p; this sweep will not be able to resume", &error->message);
    }
    size_t done = sweep_count(&command->sweep, true);
    if (done > 0) {
        notice("resuming, with %zu of %zu runs done", done,
               done + sweep_count(&command->sweep, false));
    }
    return true;
}

static bool on_run_finished(void *context, size_t run, Error *error) {
    SweepCommand *command = context;
    progress_update(&command->progress, ++command->finished);
    return resume_file_add(&command->resume, &command->sweep, run, error);
}

static void report_stop(const SweepCommand *command) {
    size_t done = sweep_count(&command->sweep, true);
    notice(command->resume.stream ? N_("stopped after %zu of %zu runs; the same command resumes")
                                  : N_("stopped after %zu of %zu runs"),
           done, done + sweep_count(&command->sweep, false));
}

/* The finished runs are in the resume file already. */
static void report_abandoned_runs(void *context) {
    const SweepCommand *command = context;
    progress_clear(&(Progress){.visible = standard_error_is_terminal()});
    report_stop(command);
    if (command->resume.stream && sweep_count(&command->sweep, true) == 0) {
        (void)remove(command->resume.path); /* if it stays, it does no harm */
    }
}

static bool do_runs(SweepCommand *command, Error *error) {
    Sweep *sweep = &command->sweep;
    if (command->console) {
        sweep_report_plan(sweep, command->console);
        writer_flush(command->console);
    }
    command->progress = progress_start(N_("runs"), (int64_t)sweep_count(sweep, false));
    watchdog_arm(report_abandoned_runs, command);
    bool ok = sweep_run(sweep, (int)command->options.threads,
                        (SweepCallbacks){canceled_by_interrupt, on_run_finished, command}, error);
    watchdog_disarm();
    progress_clear(&command->progress);
    return ok;
}

static bool save_stats(SweepCommand *command, const char *path, Error *error) {
    Writer *out = is_standard_output(path) ? command->out : &command->stream;
    if (!out->stream && !writer_open(out, path, error)) {
        return false;
    }
    export_csv(&command->sweep, (CsvStyle)command->options.csv_style, out);
    return writer_close(&command->stream, error);
}

static bool save_plot(SweepCommand *command, Error *error) {
    const SweepOptions *options = &command->options;
    const Sweep *sweep = &command->sweep;
    size_t column =
        command->figure ? (size_t)(command->figure - sweep->columns.items) : means_headline(sweep);
    Bitmap plot = command->plot;
    return sweep_plot(plot, command->font, sweep, column, error) &&
           png_save(options->plot, (Image){plot.pixels, plot.width, plot.height}, error);
}

static bool write_results(SweepCommand *command, Error *error) {
    const SweepOptions *options = &command->options;
    Writer *console = command->console;
    const char *stats = options->stats;
    char unused_name[NAME_SIZE + 32];
    if (!names_an_output(options)) {
        stats = text_format(unused_name, sizeof unused_name, "%s.csv", command->stem);
        for (int number = 2; path_exists(stats); number++) {
            text_format(unused_name, sizeof unused_name, "%s-%d.csv", command->stem, number);
        }
    }
    Notes notes = {0};
    if (!sweep_add_notes(&command->sweep, &notes, error) ||
        (stats && !save_stats(command, stats, error)) ||
        (options->plot && !save_plot(command, error)) ||
        (console && !sweep_report_means(&command->sweep, command->figure, console, error))) {
        return false;
    }
    if (options->json) {
        export_json(&command->sweep, &notes, command->out);
    }
    if (console && stats) {
        notice_path(console, "A row for each run is in", stats);
    }
    if (console && options->plot) {
        notice_path(console, "The plot is in", options->plot);
    }
    if (console) {
        /* The results are in their files, even if nobody reads on, as after `| head`. */
        resume_file_close(&command->resume, interrupt_requested());
    }
    writer_flush(command->out);
    console_print_notes(&notes);
    return writer_check(command->out, error);
}

static ExitStatus run_and_report(SweepCommand *command, Error *error) {
    Sweep *sweep = &command->sweep;
    choose_stem(command);
    if (!sweep_open(sweep, error) || (command->options.figure && !find_figure(command, error)) ||
        !try_outputs(command, error) || !interrupt_catch(error) ||
        !check_combinations(sweep, error)) {
        return STATUS_FAILED;
    }
    if (interrupt_requested()) {
        return STATUS_INTERRUPTED;
    }
    bool ok = open_resume_file(command, error) && do_runs(command, error);
    size_t done = sweep_count(sweep, true);
    size_t left = sweep_count(sweep, false);
    if (ok && left > 0) {
        report_stop(command);
    }
    ok = ok && left == 0 && write_results(command, error);
    /* After Ctrl+C the results may have gone into a pipe that nobody reads. */
    resume_file_close(&command->resume, (!ok || interrupt_requested()) && done > 0);
    return ok ? STATUS_DONE : interrupt_requested() ? STATUS_INTERRUPTED : STATUS_FAILED;
}

static ExitStatus run_sweep(char **arguments, Writer *out, Error *error) {
    SweepCommand command = {.out = out};
    SweepOptions *options = &command.options;
    ExitStatus status = STATUS_USAGE;
    if (sweep_options_parse(options, &command.sweep, arguments, error)) {
        command.console = options->json || is_standard_output(options->stats) ? NULL : out;
        status = run_and_report(&command, error);
    }
    writer_discard(&command.stream);
    bitmap_free(&command.plot);
    font_close(command.font);
    sweep_destroy(&command.sweep);
    ARRAY_FREE(&options->fixed);
    ARRAY_FREE(&options->varied);
    return status;
}

const CliCommand sweep_command = {
    "sweep", "[SCENARIO...]",
    "Runs every combination of scenarios and settings with several seeds, and compares them.",
    sweep_options, run_sweep};
