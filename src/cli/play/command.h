/* The parts of the command that plays: its command line, and the files that it writes. */
#ifndef CLI_PLAY_COMMAND_H
#define CLI_PLAY_COMMAND_H

#include "app/app.h"
#include "cli/options.h"
#include "output/movie/movie.h"
#include "output/report.h"
#include "run/session.h"

/* Its strings belong to argv. A path is NULL if it was not given. */
typedef struct PlayOptions {
    SessionRequest request;
    Arguments settings;
    bool headless, control, until_empty, json, show_errors;
    int64_t frames;
    const char *stats, *trace, *record, *screenshot, *save, *out;
    const char *author;
    int64_t smooth; /* pictures for each frame of a movie */
    int csv_style;
    const char *font, *size;
    int width, height;
} PlayOptions;

extern const Option play_options[];

/* Fails on wrong usage. Free `settings` either way. */
bool play_options_parse(PlayOptions *options, char **arguments, Error *error);

/* Whether anything from --json to --save was asked for. */
bool play_options_name_an_output(const PlayOptions *options);

/* All the files that one run writes. They are opened before the first frame, so that a bad path
 * costs no time, and each takes its name only once it is complete. Stats, run and screenshot can
 * each be written twice: under a given name, and in the folder. */
enum { BY_NAME, IN_FOLDER, COPIES };

enum { FOLDER_RUN, FOLDER_STATS, FOLDER_PICTURE, FOLDER_FILES };

typedef struct Recorder {
    const PlayOptions *options;
    Session *session;
    App *app;     /* NULL if no picture is wanted */
    char *folder; /* NULL if there is no recording folder */
    bool folder_is_new;
    char *folder_files[FOLDER_FILES];
    const char *screenshots[COPIES];
    Writer stats[COPIES], runs[COPIES], trace;
    Movie *movie;
    int64_t frames_added, last_row;
} Recorder;

bool recorder_wants_pictures(const PlayOptions *options);

/* Whether any output needs to see each frame go by. */
bool recorder_wants_every_frame(const Recorder *recorder);

/* Touches no file yet, and fails if two of them clash. Call recorder_destroy either way. */
bool recorder_plan(Recorder *recorder, const PlayOptions *options, Session *session, Error *error);
bool recorder_open(Recorder *recorder, App *app, Error *error);

/* For each frame, the first included. */
bool recorder_add_frame(Recorder *recorder, Error *error);

/* Completes as many files as it can, and reports the first that failed. */
bool recorder_finish(Recorder *recorder, Error *error);

/* Removes what was not completed. */
void recorder_destroy(Recorder *recorder);

/* What decides whether Ctrl+C gets a way to leave the next frame behind. */
typedef struct Standby {
    double began, expected, cost; /* seconds: of the frame, and of recent copies */
    bool has_copy;                /* in this frame */
    double system_before;         /* the system_seconds when that was made */
    double guessed;               /* when a slow frame was last expected for want of knowing */
    size_t commands;              /* that had been given by then */
} Standby;

typedef struct Play {
    PlayOptions options;
    Session session;
    Font *font;
    App app;
    Recorder recorder;
    Error mistake;       /* in a script, if that has stopped the newest step */
    const char *picture; /* that the window is to import, or NULL */
    Standby standby;
    bool work_is_kept; /* the autosave had all of it, and no event has come since */
} Play;

/* Around each step. False if Ctrl+C came during the step, which is then not to be made. */
bool standby_begin_frame(Play *play);
void standby_end_frame(Play *play);

/* Whether the scene on top has a next frame, short of frame `end`, which may be FRAMES_UNSET. */
bool play_goes_on(Play *play, int64_t end);

/* Ctrl+C may leave the scene at its frame. After a script's mistake the scene is as it was before
 * the step, and `mistake` is set. */
bool play_step(Play *play, Error *error);
void play_summarize(Play *play, Figures *figures, Notes *notes);

/* Answers the lines of standard input until it ends. */
bool control_run(Play *play, Writer *out, Error *error);

#endif
