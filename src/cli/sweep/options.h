/* The command line of `gridtown sweep`. */
#ifndef CLI_SWEEP_OPTIONS_H
#define CLI_SWEEP_OPTIONS_H

#include "cli/options.h"
#include "sweep/sweep.h"

/* Its strings belong to argv, and are NULL if they were not given. */
typedef struct SweepOptions {
    const char *scenario;
    Arguments fixed, varied;
    int64_t frames, warmup, seed, seeds, threads;
    bool until_empty, json;
    const char *stats, *plot, *figure, *shard, *size, *font;
    int csv_style;
    int width, height;
} SweepOptions;

extern const Option sweep_options[];

/* Also fills in what a zeroed sweep is asked for. Fails on wrong usage. Free `fixed` and `varied`,
 * and destroy the sweep, either way. */
bool sweep_options_parse(SweepOptions *options, Sweep *sweep, char **arguments, Error *error);

/* Checks that no files clash. Parsing does so too, but cannot know the `resume` file's name. */
bool sweep_options_check_files(const SweepOptions *options, const char *resume, Error *error);

#endif
