#include "cli/play/command.h"

#include "base/text.h"
#include "cli/named_files.h"
#include "cli/options.h"
#include "output/image.h"
#include "output/trace.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "run/models/world.h"
#include "run/recording.h"

#include <errno.h>
#include <string.h>

enum { MOVIE_FRAMES_PER_SECOND = 5, SMALL_AREA = 1920 * 1080 };

static bool wants_folder(const PlayOptions *options) {
    return options->out || (options->headless && !play_options_name_an_output(options));
}

bool recorder_wants_pictures(const PlayOptions *options) {
    return options->record || options->screenshot || wants_folder(options);
}

bool recorder_wants_every_frame(const Recorder *recorder) {
    return recorder->folder || recorder->options->stats || recorder->options->trace ||
           recorder->movie;
}

/* The scene's file name without folder and extension. */
static void append_stem(Buffer *out, const Simulation *simulation) {
    const char *name =
        simulation->model == &rpsls_model ? "rpsls" : path_name(simulation->setup.name);
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    buffer_print(out, "%.*s", length ? (int)MIN(length, 40) : 3, length ? name : "run");
}

static char *make_new_folder(const Simulation *simulation, Error *error) {
    Buffer path = {0};
    buffer_print(&path, "recordings/");
    append_stem(&path, simulation);
    buffer_print(&path, "-%s", local_timestamp((char[TIMESTAMP_SIZE]){0}));
    size_t length = path.length;
    bool ok = make_folder("recordings", error);
    for (int number = 2; ok && !path.failed && !folder_create_new(path.data); number++) {
        ok = name_was_taken() || FAIL_ON_FILE(error, errno, path.data, "cannot be made");
        buffer_truncate(&path, length);
        buffer_print(&path, "-%d", number);
    }
    if (!ok) {
        buffer_free(&path);
        return NULL;
    }
    return buffer_take(&path, error);
}

/* Takes `folder` over, which is NULL after a failure. */
static bool name_folder_files(Recorder *recorder, char *folder, Error *error) {
    static const char *const names[] = {
        [FOLDER_RUN] = ".run", [FOLDER_STATS] = "stats.csv", [FOLDER_PICTURE] = "last.png"};
    recorder->folder = folder;
    bool ok = folder != NULL;
    for (size_t i = 0; ok && i < FOLDER_FILES; i++) {
        Buffer path = {0};
        buffer_print(&path, "%s/", folder);
        if (i == FOLDER_RUN) {
            append_stem(&path, session_top(recorder->session));
        }
        buffer_print(&path, "%s", names[i]);
        recorder->folder_files[i] = buffer_take(&path, error);
        ok = recorder->folder_files[i] != NULL;
    }
    return ok;
}

bool recorder_plan(Recorder *recorder, const PlayOptions *options, Session *session, Error *error) {
    *recorder = (Recorder){.options = options, .session = session, .last_row = -1};
    if (options->out && !name_folder_files(recorder, text_copy(options->out, error), error)) {
        return false;
    }
    const NamedFile files[] = {
        {FILE_READ, N_("the font"), options->font},
        {FILE_WRITTEN, options->control ? "--control" : "--json",
         options->json || options->control ? "-" : NULL},
        {FILE_WRITTEN, "--stats", options->stats},
        {FILE_WRITTEN, "--trace", options->trace},
        {FILE_RECORDED, "--record", options->record},
        {FILE_WRITTEN, "--screenshot", options->screenshot},
        {FILE_WRITTEN, "--save", options->save},
        {FILE_WRITTEN, "--out", recorder->folder_files[FOLDER_RUN]},
        {FILE_WRITTEN, "--out", recorder->folder_files[FOLDER_STATS]},
        {FILE_WRITTEN, "--out", recorder->folder_files[FOLDER_PICTURE]},
    };
    return named_files_check(files, COUNT_OF(files), options->request.name, &options->settings,
                             error);
}

static bool open_folder(Recorder *recorder, Error *error) {
    if (recorder->folder) {
        recorder->folder_is_new = !path_exists(recorder->folder);
        return make_folder(recorder->folder, error);
    }
    char *folder = make_new_folder(session_top(recorder->session), error);
    recorder->folder_is_new = folder != NULL;
    return name_folder_files(recorder, folder, error);
}

static bool draw(const Recorder *recorder, double phase, Image *image, Error *error) {
    const PlayOptions *options = recorder->options;
    for (SceneId id = 0; id < SCENES; id++) {
        recorder->app->workspace.scenes[id].pace.phase = phase;
    }
    Tick tick = {.width = options->width, .height = options->height, .must_draw = true};
    bool ok = app_tick(recorder->app, &tick, error);
    *image = (Image){tick.pixels, tick.width, tick.height};
    return ok || size_option_blame(options->width, options->height, error);
}

/* A last picture that memory cannot hold should fail now, and not after a long run. */
static bool try_large_picture(const Recorder *recorder, Error *error) {
    const PlayOptions *options = recorder->options;
    Image image;
    return !options->headless || !recorder->app || options->width * options->height <= SMALL_AREA ||
           draw(recorder, 1, &image, error);
}

static bool open_if_named(Writer *writer, const char *path, Error *error) {
    return !path || writer_open(writer, path, error);
}

static int pictures_per_frame(const PlayOptions *options) {
    return MIN((int)options->smooth, movie_top_rate(options->record) / MOVIE_FRAMES_PER_SECOND);
}

static bool open_files(Recorder *recorder, Error *error) {
    const PlayOptions *options = recorder->options;
    const char *stats[COPIES] = {options->stats, recorder->folder_files[FOLDER_STATS]};
    const char *runs[COPIES] = {options->save, recorder->folder_files[FOLDER_RUN]};
    recorder->screenshots[BY_NAME] = options->screenshot;
    recorder->screenshots[IN_FOLDER] = recorder->folder_files[FOLDER_PICTURE];
    bool ok = open_if_named(&recorder->trace, options->trace, error);
    for (int copy = 0; ok && copy < COPIES; copy++) {
        Writer trial = {0};
        ok = open_if_named(&recorder->stats[copy], stats[copy], error) &&
             open_if_named(&recorder->runs[copy], runs[copy], error) &&
             open_if_named(&trial, recorder->screenshots[copy], error);
        writer_discard(&trial);
    }
    if (ok && options->record) {
        recorder->movie = movie_open(options->record, options->width, options->height,
                                     MOVIE_FRAMES_PER_SECOND * pictures_per_frame(options), error);
        ok = recorder->movie || size_option_blame(options->width, options->height, error);
    }
    return ok;
}

bool recorder_open(Recorder *recorder, App *app, Error *error) {
    recorder->app = app;
    return try_large_picture(recorder, error) &&
           (!wants_folder(recorder->options) || open_folder(recorder, error)) &&
           open_files(recorder, error);
}

static bool write_stats_row(Recorder *recorder, Error *error) {
    const Simulation *simulation = session_top(recorder->session);
    CsvStyle style = (CsvStyle)recorder->options->csv_style;
    bool ok = true;
    for (int copy = 0; copy < COPIES && recorder->last_row != simulation->frame; copy++) {
        Writer *out = &recorder->stats[copy];
        if (out->stream) {
            Figures figures = {0};
            simulation_measure(simulation, &figures);
            if (recorder->last_row < 0) {
                report_csv_header(out, &figures, style);
            }
            report_csv_row(out, &figures, style);
            ok = ok && writer_check(out, error);
        }
    }
    recorder->last_row = simulation->frame;
    return ok;
}

static bool write_trace(Recorder *recorder, Error *error) {
    const WorldState *state = recorder->session->simulations[SCENE_WORLD].state;
    CsvStyle style = (CsvStyle)recorder->options->csv_style;
    if (recorder->frames_added == 0) {
        trace_header(&recorder->trace, &state->world, style);
    }
    trace_frame(&recorder->trace, &state->world, style);
    return writer_check(&recorder->trace, error);
}

static bool add_to_movie(const Recorder *recorder, Error *error) {
    int64_t pictures = recorder->frames_added == 0 ? 1 : pictures_per_frame(recorder->options);
    bool ok = true;
    for (int64_t i = 1; ok && i <= pictures; i++) {
        Image image;
        ok = draw(recorder, (double)i / (double)pictures, &image, error) &&
             movie_add(recorder->movie, image, error);
    }
    return ok;
}

bool recorder_add_frame(Recorder *recorder, Error *error) {
    /* In the dice scene --every is about games. */
    int64_t every =
        recorder->session->top == SCENE_DICE ? 1 : MAX(recorder->options->request.every, 1);
    bool row_due =
        recorder->frames_added == 0 || session_top(recorder->session)->frame % every == 0;
    bool ok = (!row_due || write_stats_row(recorder, error)) &&
              (!recorder->trace.stream || write_trace(recorder, error)) &&
              (!recorder->movie || add_to_movie(recorder, error));
    recorder->frames_added++;
    return ok;
}

static bool finish_run(const Recorder *recorder, Writer *out, Error *error) {
    return !out->stream ||
           (recording_write(recorder->session, out, error) && writer_close(out, error));
}

static bool finish_screenshot(const Recorder *recorder, const char *path, Error *error) {
    Image image;
    return !path || (draw(recorder, 1, &image, error) && png_save(path, image, error));
}

bool recorder_finish(Recorder *recorder, Error *error) {
    Error later;
    bool ok = write_stats_row(recorder, error);
    for (int copy = 0; copy < COPIES; copy++) {
        ok &= finish_run(recorder, &recorder->runs[copy], ok ? error : &later);
        ok &= writer_close(&recorder->stats[copy], ok ? error : &later);
        ok &= finish_screenshot(recorder, recorder->screenshots[copy], ok ? error : &later);
    }
    ok &= writer_close(&recorder->trace, ok ? error : &later);
    ok &= movie_close(recorder->movie, ok ? error : &later);
    recorder->movie = NULL;
    return ok;
}

void recorder_destroy(Recorder *recorder) {
    for (int copy = 0; copy < COPIES; copy++) {
        writer_discard(&recorder->stats[copy]);
        writer_discard(&recorder->runs[copy]);
    }
    writer_discard(&recorder->trace);
    movie_discard(recorder->movie);
    if (recorder->folder_is_new) {
        folder_remove_if_empty(recorder->folder);
    }
    for (size_t i = 0; i < COUNT_OF(recorder->folder_files); i++) {
        free(recorder->folder_files[i]);
    }
    free(recorder->folder);
}
