#include "cli/sweep/command.h"

#include "base/text.h"
#include "cli/named_files.h"
#include "cli/options.h"
#include "platform/threads.h"
#include "run/session.h"

enum { DEFAULT_SEEDS = 5 };

#define FIELD(name) offsetof(SweepOptions, name)

const Option sweep_options[] = {
    {"--vary", "KEY=VALUES", OPTION_PAIRS, FIELD(varied), 0, 0,
     "like cars.count=1,2,5, or KEY=FROM:TO:STEP; repeatable"},
    {"--seeds", "N", OPTION_INTEGER, FIELD(seeds), 1, SWEEP_MAX_RUNS,
     "repeat each combination with N seeds (5)"},
    {"--seed", "S", OPTION_INTEGER, FIELD(seed), 0, INT64_MAX,
     "the first of them (the first scenario's, or 1)"},
    {"--set", "KEY=VALUE", OPTION_PAIRS, FIELD(fixed), 0, 0, "the same in all runs; repeatable"},
    {"--frames", "N", OPTION_INTEGER, FIELD(frames), 0, MAX_FRAMES, "the frame to end each run at"},
    {"--until-empty", NULL, OPTION_FLAG, FIELD(until_empty), 0, 0,
     "end each run when the last person is out"},
    {"--warmup", "W", OPTION_INTEGER, FIELD(warmup), 0, MAX_FRAMES,
     "leave the first W frames out of the averages"},
    {"--stats", "F.csv", OPTION_TEXT, FIELD(stats), 0, 0,
     "a table with a row for each run; - prints it"},
    {"--csv-style", "en|de", OPTION_CHOICE, FIELD(csv_style), 0, 0,
     "de: semicolons and decimal commas, for German spreadsheets"},
    {"--json", NULL, OPTION_FLAG, FIELD(json), 0, 0, "print the means as one JSON object"},
    {"--plot", "F.png", OPTION_TEXT, FIELD(plot), 0, 0, "draw the means over the first --vary"},
    {"--figure", "NAME", OPTION_TEXT, FIELD(figure), 0, 0,
     "the one figure to draw and print, such as flow"},
    {"--size", "WxH", OPTION_TEXT, FIELD(size), 0, 0, "of the plot (1280x720)"},
    {"--font", "F", OPTION_TEXT, FIELD(font), 0, 0, "a font file, or an installed family"},
    {"--threads", "N", OPTION_INTEGER, FIELD(threads), 1, MAX_THREADS,
     "runs at a time; the results stay the same (all cores)"},
    {"--shard", "I/N", OPTION_TEXT, FIELD(shard), 0, 0, "do only part I of N, counted from 1"},
    {0},
};

static bool read_shard(const char *text, Sweep *sweep, Error *error) {
    char copy[64];
    char *rest = text_format(copy, sizeof copy, "%s", text);
    const char *first = text_split(&rest, '/');
    int64_t part;
    int64_t parts;
    if (!first || !text_to_integer(first, &part) || !text_to_integer(rest, &parts) || part < 1 ||
        part > parts || parts > SWEEP_MAX_RUNS) {
        return FAIL(error, "--shard takes I/N with I from 1 to N, like 2/8, not '%s'", text);
    }
    sweep->shard = (size_t)part - 1;
    sweep->shards = (size_t)parts;
    return true;
}

bool sweep_options_check_files(const SweepOptions *options, const char *resume, Error *error) {
    const NamedFile files[] = {
        {FILE_READ, N_("the font"), options->font},
        {FILE_WRITTEN, "--json", options->json ? "-" : NULL},
        {FILE_WRITTEN, "--stats", options->stats},
        {FILE_WRITTEN, "--plot", options->plot},
        {FILE_WRITTEN, N_("the list of finished runs"), resume},
    };
    bool ok = true;
    for (const char *const *scenario = options->scenarios; ok && *scenario; scenario++) {
        ok = named_files_check(files, COUNT_OF(files), *scenario, &options->fixed, error);
    }
    return ok;
}

static bool check_outputs(const SweepOptions *options, Error *error) {
    if (options->plot && !text_ends_with(options->plot, ".png")) {
        return FAIL(error, "--plot writes PNG; end '%s' with .png", options->plot);
    }
    return sweep_options_check_files(options, NULL, error);
}

static bool describe_runs(const SweepOptions *options, Sweep *sweep, Error *error) {
    for (const char *const *scenario = options->scenarios; *scenario; scenario++) {
        if (session_is_recording(*scenario)) {
            return FAIL(error, "a recording has its own seed and settings; sweep its scenario");
        }
    }
    if (options->frames == FRAMES_UNSET && !options->until_empty) {
        return FAIL(error,
                    "a sweep needs to know when a run ends; add --frames N or --until-empty");
    }
    sweep->frames = options->frames == FRAMES_UNSET ? LONGEST_EVACUATION : options->frames;
    sweep->warmup = options->warmup;
    sweep->until_empty = options->until_empty;
    sweep->first_seed = options->seed;
    sweep->seeds = (size_t)options->seeds;
    bool ok = sweep->warmup <= sweep->frames ||
              FAIL(error, "--warmup is part of --frames, so it cannot be larger");
    for (size_t i = 0; ok && i < options->fixed.count; i++) {
        ok = sweep_add(sweep, options->fixed.items[i], false, error);
    }
    for (size_t i = 0; ok && options->scenarios[i]; i++) {
        ok = sweep_add_scenario(sweep, options->scenarios[i], NULL, error);
    }
    for (size_t i = 0; ok && i < options->varied.count; i++) {
        ok = sweep_add(sweep, options->varied.items[i], true, error);
    }
    return ok;
}

bool sweep_options_parse(SweepOptions *options, Sweep *sweep, char **arguments, Error *error) {
    *options = (SweepOptions){.scenarios = {"town"},
                              .frames = FRAMES_UNSET,
                              .seed = SEED_UNSET,
                              .seeds = DEFAULT_SEEDS,
                              .threads = processor_count(),
                              .shard = "1/1",
                              .size = "1280x720"};
    return options_parse(sweep_options, arguments, options, options->scenarios, MAX_SCENARIOS,
                         error) &&
           size_option_parse(options->size, &options->width, &options->height, error) &&
           read_shard(options->shard, sweep, error) && check_outputs(options, error) &&
           describe_runs(options, sweep, error);
}
