/* The command line of `gridtown [SCENARIO]`. */
#ifndef CLI_PLAY_OPTIONS_H
#define CLI_PLAY_OPTIONS_H

#include "cli/options.h"
#include "run/session.h"
#include "view/translate.h"

enum { FRAMES_UNSET = -1 };
#define MAX_FRAMES INT64_C(1000000000000000)

/* Where --until-empty gives up, if --frames does not say. */
enum { LONGEST_EVACUATION = 100000 };

/* Its strings belong to argv. A path is NULL if it was not given. */
typedef struct PlayOptions {
    SessionRequest request;
    Arguments settings;
    bool headless, until_empty, json;
    int64_t frames;
    const char *stats, *trace, *record, *screenshot, *save, *out;
    int64_t smooth; /* pictures for each frame of a movie */
    int64_t threads;
    int csv_style, language;
    const char *font, *size;
    int width, height;
} PlayOptions;

extern const Option play_options[];

/* Fails on wrong usage. Free `settings` either way. */
bool play_options_parse(PlayOptions *options, char **arguments, Error *error);

/* Reads the value of --size. */
bool picture_size_parse(const char *text, int *width, int *height, Error *error);

/* For a picture that has failed: if memory ran out, the message names --size. Always false. */
bool picture_size_blame(int width, int height, Error *error);

/* Whether anything from --json to --save was asked for. */
bool play_options_name_an_output(const PlayOptions *options);

#endif
