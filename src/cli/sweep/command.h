/* The parts of `gridtown sweep`: its command line, and what it prints for a person. */
#ifndef CLI_SWEEP_COMMAND_H
#define CLI_SWEEP_COMMAND_H

#include "cli/options.h"
#include "platform/writer.h"
#include "sweep/sweep.h"

enum { MAX_SCENARIOS = 100 };

/* Its strings belong to argv, and are NULL if they were not given. */
typedef struct SweepOptions {
    const char *scenarios[MAX_SCENARIOS + 1]; /* NULL ends them */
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

/* The values as they were read, the seeds, and how many runs that makes. */
void sweep_report_plan(const Sweep *sweep, Writer *out);

/* Tables with a line for each combination. They show `only`, which is one of the sweep's columns,
 * or if that is NULL the figures that are not the same in every run. Several scenarios
 * also get tables of their differences. */
bool sweep_report_means(const Sweep *sweep, const Figure *only, Writer *out, Error *error);

#endif
