/* The command line of `gridtown [SCENARIO]`. */
#ifndef CLI_PLAY_OPTIONS_H
#define CLI_PLAY_OPTIONS_H

#include "cli/options.h"
#include "run/session.h"

/* Its strings belong to argv. A path is NULL if it was not given. */
typedef struct PlayOptions {
    SessionRequest request;
    Arguments settings;
    bool headless, until_empty, json;
    int64_t frames;
    const char *stats, *trace, *record, *screenshot, *save, *out;
    int64_t smooth; /* pictures for each frame of a movie */
    int64_t threads;
    int csv_style;
    const char *font, *size;
    int width, height;
} PlayOptions;

extern const Option play_options[];

/* Fails on wrong usage. Free `settings` either way. */
bool play_options_parse(PlayOptions *options, char **arguments, Error *error);

/* Whether anything from --json to --save was asked for. */
bool play_options_name_an_output(const PlayOptions *options);

#endif
