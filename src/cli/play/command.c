/* gridtown [SCENARIO]: in a window, or headless. */
#include "cli/command.h"
#include "app/alert.h"
#include "app/app.h"
#include "app/files/filing.h"
#include "app/screen.h"
#include "cli/console.h"
#include "cli/play/command.h"
#include "output/report.h"
#include "platform/process.h"
#include "platform/watchdog.h"
#include "rpsls/match.h"
#include "run/models/world.h"
#include "world/notes/notes.h"
#include "world/standstill.h"

/* What looks like a file manager may be a script, which must not wait for ever. */
static const double SECONDS_OF_UNASKED_ALERT = 20;

static int64_t last_frame(Play *play) {
    if (play->options.frames != FRAMES_UNSET) {
        return play->options.frames;
    }
    return play->options.until_empty ? LONGEST_EVACUATION
                                     : simulation_replay_end(session_top(&play->session));
}

static bool is_emptied(Play *play) {
    const WorldState *state = play->session.simulations[SCENE_WORLD].state;
    return play->options.until_empty && world_is_emptied(&state->world);
}

static bool step_if_able(Simulation *simulation, Error *error) {
    return !simulation_can_step(simulation) || simulation_step(simulation, error);
}

bool play_goes_on(Play *play, int64_t end) {
    const Simulation *top = session_top(&play->session);
    return (end == FRAMES_UNSET || top->frame < end) && simulation_can_step(top) &&
           !is_emptied(play);
}

static bool runs_scripts(const Simulation *simulation) {
    if (simulation->model == &world_model) {
        return simulation_world(simulation)->scenario.scripts.count > 0;
    }
    return simulation->model == &rpsls_model && file_is_script(simulation->setup.name);
}

static bool step_or_go_back(Play *play, Error *error) {
    Simulation *top = session_top(&play->session);
    Simulation *world = &play->session.simulations[SCENE_WORLD];
    bool town_is_seen = top != world && (play->recorder.app || play->options.trace);
    play->mistake.kind = ERROR_NONE;
    if (simulation_step(top, error)) {
        return !town_is_seen || step_if_able(world, error);
    }
    /* A failed step leaves the state half changed, and going back mends that. */
    if (error_line(error) > 0 && runs_scripts(top) &&
        simulation_seek(top, top->frame, 0, &(Error){0})) {
        play->mistake = *error;
    }
    return false;
}

bool play_step(Play *play, Error *error) {
    if (!standby_begin_frame(play)) {
        return true;
    }
    bool ok = step_or_go_back(play, error);
    standby_end_frame(play);
    return ok;
}

/* Runs the scene on top to frame `end`, and shows the recorder each frame. */
static bool run_frames(Play *play, int64_t end, bool interruptible, Error *error) {
    Simulation *top = session_top(&play->session);
    Progress progress = progress_start(N_("frames"), play->options.until_empty ? 0 : end);
    bool ok = recorder_add_frame(&play->recorder, error);
    while (ok && play_goes_on(play, end) && !(interruptible && interrupt_requested())) {
        int64_t before = top->frame;
        ok = play_step(play, error) &&
             (top->frame == before || recorder_add_frame(&play->recorder, error));
        progress_update(&progress, top->frame);
    }
    progress_clear(&progress);
    return ok || play->mistake.kind;
}

/* The scenes of a recording that are not on top are checked too, and saved again whole. */
static bool replay_other_scenes(Session *session, Error *error) {
    bool ok = true;
    for (SceneId id = 0; id < SCENES; id++) {
        Simulation *simulation = &session->simulations[id];
        while (ok && id != session->top && simulation->frame < simulation_replay_end(simulation) &&
               !interrupt_requested()) {
            ok = simulation_step(simulation, error);
        }
    }
    return ok;
}

static bool run_headless(Play *play, Writer *out, Error *error) {
    return (play->options.control ? control_run(play, out, error)
                                  : run_frames(play, last_frame(play), true, error)) &&
           replay_other_scenes(&play->session, error);
}

/* Ctrl+C need not wait for a window that has nothing left to write. */
static void arm_if_all_is_written(Play *play) {
    const App *app = &play->app;
    play->work_is_kept = play->work_is_kept || autosave_is_current(&app->autosave, &app->workspace);
    if (play->work_is_kept && !app->capture.movie && !play->options.out &&
        !play_options_name_an_output(&play->options)) {
        watchdog_arm(NULL, NULL);
    }
}

static void handle_event(void *context, const InputEvent *event) {
    Play *play = context;
    arm_if_all_is_written(play);
    input_handle(&play->app, event);
    watchdog_disarm();
    play->work_is_kept = false;
}

static void find_pause(void *context, PauseControls *pause) {
    input_find_pause(&((Play *)context)->app, pause);
}

static bool tick_window(void *context, Tick *tick, Error *error) {
    Play *play = context;
    int64_t end = play->options.frames;
    arm_if_all_is_written(play);
    bool ok = app_tick(&play->app, tick, error);
    watchdog_disarm();
    tick->quit |= interrupt_requested() || is_emptied(play) ||
                  (end != FRAMES_UNSET && session_top(&play->session)->frame >= end);
    return ok;
}

static void keep_work(App *app) {
    Error error;
    if (!autosave_flush(&app->autosave, &app->workspace, &error)) {
        notice_error(&error);
    }
}

/* A window can go back and start over, so its stats, trace and movie are made afterwards, from a
 * replay of the run that it ended with. */
static bool run_window(Play *play, Error *error) {
    const PlayOptions *options = &play->options;
    for (SceneId id = 0; id < SCENES && options->frames != FRAMES_UNSET; id++) {
        play->app.workspace.scenes[id].pace.last_frame = options->frames;
    }
    play->app.saves_at_exit = options->save != NULL;
    play->app.ui.in_window = true;
    play->app.autosave.on = true;
    /* A window that ends by itself is a script's. */
    if (options->frames == FRAMES_UNSET && !options->until_empty) {
        leftovers_offer(&play->app.leftovers, 0);
    }
    if (play->picture && !filing_open(&play->app, play->picture, error)) {
        return false;
    }
    Color icon[ICON_SIDE * ICON_SIDE];
    screen_draw_icon(icon);
    WindowClient client = {options->width, options->height, icon,        ICON_SIDE,
                           play,           handle_event,    tick_window, find_pause};
    bool ok = window_run(&client, error);
    keep_work(&play->app);
    if (!ok || !capture_finish_gif(&play->app.capture, error)) {
        return false;
    }
    if (!recorder_wants_every_frame(&play->recorder)) {
        return true;
    }
    Simulation *top = session_top(&play->session);
    int64_t end = top->frame;
    return simulation_rewind(top, error) && run_frames(play, end, !interrupt_requested(), error);
}

/* An option for a scene that a headless run neither plays, nor shows, nor saves. */
static void add_other_scene_notes(const Play *play, Notes *notes) {
    const PlayOptions *options = &play->options;
    const char *given[SCENES] = {NULL, options->request.games ? "--games" : NULL,
                                 options->request.sequence ? "--sequence" : NULL};
    const Setup *town = &play->session.simulations[SCENE_WORLD].setup;
    if (town->settings.count > 0 && !play->recorder.app && !options->trace &&
        !session_is_recording(options->request.name)) {
        given[SCENE_WORLD] = town->settings.items[0];
    }
    for (SceneId id = 0; id < SCENES; id++) {
        if (given[id] && id != play->session.top) {
            notes_add(notes, NULL, 0,
                      "%s has no effect on this scene; leave it out, or add --scene %s", given[id],
                      scene_models[id]->name);
        }
    }
}

/* What is doubtful only in the light of the options, which no model knows. */
static void add_option_notes(Play *play, Notes *notes) {
    const PlayOptions *options = &play->options;
    const Simulation *top = session_top(&play->session);
    if (options->until_empty) {
        const WorldState *town = play->session.simulations[SCENE_WORLD].state;
        bool gave_up = options->headless && !options->control && options->frames == FRAMES_UNSET &&
                       top->frame >= LONGEST_EVACUATION;
        world_add_until_empty_notes(&town->world, gave_up, notes);
    }
    if (options->headless && !options->save && !play->recorder.folder) {
        add_other_scene_notes(play, notes);
    }
    if (options->headless && options->author && !options->save && !play->recorder.folder) {
        notes_add(notes, NULL, 0, "--name is stored only in a recording; add --save F.run");
    }
    if (options->headless && play->session.top == SCENE_RPSLS && options->request.setting_count &&
        !options->control) {
        rpsls_match_add_unattended_notes(top->state, notes);
    }
}

void play_summarize(Play *play, Figures *figures, Notes *notes) {
    simulation_summarize(session_top(&play->session), figures);
    simulation_add_notes(session_top(&play->session), notes);
    add_option_notes(play, notes);
}

static void print_summary(Play *play, Writer *out, const Figures *figures, const Notes *notes) {
    const PlayOptions *options = &play->options;
    const Simulation *top = session_top(&play->session);
    console_print_notes(notes);
    bool taken = is_standard_output(options->stats) || is_standard_output(options->trace);
    if (options->json) {
        report_json(out, figures, notes);
    } else if (play->recorder.folder && options->control) {
        notice("recorded in %s", play->recorder.folder);
    } else if (play->recorder.folder && !taken) {
        report_lines(out, figures);
        if (simulation_replay_end(top) > 0 && top->frame >= simulation_replay_end(top)) {
            writer_print(out, "The replay agrees with the recording's checksums.\n");
        }
        notice_path(out, "Recorded in", play->recorder.folder);
    }
}

static bool run_play(Play *play, Writer *out, Error *error) {
    const PlayOptions *options = &play->options;
    bool draws = !options->headless || recorder_wants_pictures(options);
    play->font = draws ? font_open(options->font, error) : NULL;
    if ((draws && !(play->font && app_create(&play->app, &play->session, options->request.name,
                                             play->font, error))) ||
        !recorder_open(&play->recorder, draws ? &play->app : NULL, error)) {
        return false;
    }
    const WorldState *town = play->session.simulations[SCENE_WORLD].state;
    if (!options->headless && town->world.draft_error.kind) {
        notice("%p", &town->world.draft_error.message);
    }
    if (!(options->headless ? run_headless(play, out, error) : run_window(play, error)) ||
        !recorder_finish(&play->recorder, error) ||
        (options->headless && !simulation_check(session_top(&play->session), error))) {
        return false;
    }
    if (!options->headless && options->save) {
        workspace_mark_recorded(&play->app.workspace);
        keep_work(&play->app);
    }
    Figures figures = {0};
    Notes notes = {0};
    play_summarize(play, &figures, &notes);
    print_summary(play, out, &figures, &notes);
    *error = play->mistake;
    return !play->mistake.kind;
}

static ExitStatus open_and_run(Play *play, char **arguments, Writer *out, Error *error) {
    if (!play_options_parse(&play->options, arguments, error)) {
        return STATUS_USAGE;
    }
    /* A picture with no choices given starts the guided import, unless the window is a script's. */
    PlayOptions *options = &play->options;
    if (!options->headless && file_kind(options->request.name) == FILE_KIND_PICTURE &&
        options->settings.count == 0 && options->frames == FRAMES_UNSET && !options->until_empty &&
        !play_options_name_an_output(options) && !options->out) {
        play->picture = options->request.name;
        options->request.name = NULL;
    }
    if (!session_open(&play->session, &play->options.request, error)) {
        return STATUS_FAILED;
    }
    if (play->options.author &&
        !project_set_author(&play->session.project, play->options.author, error)) {
        return STATUS_USAGE;
    }
    if (play->options.until_empty && play->session.top != SCENE_WORLD) {
        error_set(error, "--until-empty needs a scenario with people; give --frames N");
        return STATUS_USAGE;
    }
    if (!recorder_plan(&play->recorder, &play->options, &play->session, error)) {
        return STATUS_USAGE;
    }
    if (!interrupt_catch(error) || !run_play(play, out, error)) {
        return STATUS_FAILED;
    }
    return interrupt_requested() ? STATUS_INTERRUPTED : STATUS_DONE;
}

static ExitStatus run(char **arguments, Writer *out, Error *error) {
    Play play = {0};
    ExitStatus status = open_and_run(&play, arguments, out, error);
    recorder_destroy(&play.recorder);
    app_destroy(&play.app);
    font_close(play.font);
    session_destroy(&play.session);
    ARRAY_FREE(&play.options.settings);
    bool failed = !play.options.headless && (status == STATUS_FAILED || status == STATUS_USAGE);
    if (failed && play.options.show_errors) {
        alert_show(error, INFINITY);
    } else if (failed && (play.options.request.name || play.picture) && !arguments[1] &&
               standard_error_seems_unread()) {
        alert_show(error, SECONDS_OF_UNASKED_ALERT);
    }
    return status;
}

const CliCommand play_command = {NULL, "[SCENARIO]",
                                 "Plays a bundled scenario (town) or a .town, .dice, .script, "
                                 ".run, .map, .png, .jpg or .osm file.",
                                 play_options, run};
