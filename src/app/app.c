#include "app/app.h"

#include "base/text.h"
#include "input/source.h"
#include "run/models/world.h"

#include <inttypes.h>
#include <string.h>

static const SceneType *const scene_types[SCENES] = {&world_scene, &dice_scene, &rpsls_scene};

void app_notify(App *app, const char *text) {
    text_make_printable(text_format(app->notice, sizeof app->notice, "%s", text));
    app->notice_is_error = false;
    app->notice_time = clock_seconds();
}

void app_show_error(App *app, const Error *error) {
    app_notify(app, tr_message(&error->message));
    app->notice_is_error = true;
}

static void take_up_town(App *app) {
    const Simulation *town = &app->session->simulations[SCENE_WORLD];
    const World *world = &((const WorldState *)town->state)->world;
    app->saved_edits = simulation_edit_stamp(town, town->history.commands.count);
    if (world->complaint.kind) {
        app_show_error(app, &world->complaint);
    }
}

/* After scenes `first` to `last` have got new simulations from `path`. */
static bool take_up(App *app, SceneId first, SceneId last, const char *path, Error *error) {
    bool ok = true;
    /* `path` may be one of those that are replaced. */
    char *old_paths[SCENES] = {0};
    for (SceneId id = first; id <= last; id++) {
        old_paths[id] = app->paths[id];
        app->paths[id] = path ? strdup(path) : NULL;
        ok = ok && (!path || app->paths[id] || FAIL_NO_MEMORY(error));
        app->watches[id] = file_watch_start(path);
        app->scenes[id].focus = NO_FOCUS;
        ok = ok && scene_refresh(&app->scenes[id], error);
    }
    for (SceneId id = 0; id < SCENES; id++) {
        free(old_paths[id]);
    }
    app->dragging = false;
    if (first == SCENE_WORLD) {
        take_up_town(app);
    }
    if (app->session->older_rules && first != last) {
        app_notify(app, tr("This was recorded under older rules, so it opens at its final state."));
    }
    return ok;
}

bool app_create(App *app, Session *session, const char *path, const char *font, Error *error) {
    *app = (App){.session = session, .ui = {.font = font_open(font, error), .pointer = {-1, -1}}};
    bool ok = app->ui.font != NULL;
    for (SceneId id = 0; ok && id < SCENES; id++) {
        app->scenes[id] = (Scene){.type = scene_types[id],
                                  .simulation = &session->simulations[id],
                                  .pace = {.running = true, .speed = SPEED_MEDIUM},
                                  .data = calloc(1, scene_types[id]->data_size + 1)};
        ok = app->scenes[id].data || FAIL_NO_MEMORY(error);
    }
    SceneId own = session_scene_of(path);
    bool recorded = session_is_recording(path);
    return ok && take_up(app, 0, SCENES - 1, recorded ? path : NULL, error) &&
           (recorded || take_up(app, own, own, path, error));
}

void app_destroy(App *app) {
    for (SceneId id = 0; id < SCENES; id++) {
        Scene *scene = &app->scenes[id];
        if (scene->data && scene->type->destroy) {
            scene->type->destroy(scene);
        }
        for (size_t i = 0; i < MAX_FIELDS; i++) {
            buffer_free(&scene->fields[i].text);
        }
        free(scene->data);
        free(app->paths[id]);
    }
    dialog_destroy(&app->dialog);
    movie_discard(app->capture.movie);
    font_close(app->ui.font);
    bitmap_free(&app->picture);
}

static bool open_recording(App *app, const char *path, Error *error) {
    SessionRequest request = session_request();
    request.name = path;
    Session opened;
    bool ok = session_open(&opened, &request, error);
    session_destroy(ok ? app->session : &opened);
    if (ok) {
        *app->session = opened;
    }
    return ok && take_up(app, 0, SCENES - 1, path, error);
}

/* Reloading keeps the seed and the settings that the file was opened with. */
static bool open_source(App *app, const char *path, bool reloading, Error *error) {
    SceneId id = session_scene_of(path);
    Simulation *simulation = &app->session->simulations[id];
    Setup setup = simulation->setup;
    setup.name = strdup(path);
    setup.may_be_draft = true;
    setup.settings.count = reloading ? setup.settings.count : 0;
    setup.text =
        source_load(path, (const char *const *)setup.settings.items, setup.settings.count, error);
    bool ok = (setup.name || FAIL_NO_MEMORY(error)) && setup.text &&
              simulation_restart(simulation, &setup, error);
    free(setup.name);
    free(setup.text);
    if (ok) {
        app->session->top = id;
    }
    return ok && take_up(app, id, id, path, error);
}

bool app_open(App *app, const char *path, Error *error) {
    return session_is_recording(path) ? open_recording(app, path, error)
                                      : open_source(app, path, false, error);
}

bool app_open_empty(App *app, Error *error) {
    char name[] = "new";
    char text[] = "[world]\ntitle = " N_(
        "My town") "\nwrap = both\n\n[cars]\n\n[buses]\nstops = all\n\n[people]\n\n"
                   "[generate]\nkind = field\nwidth = 40\nheight = 26\n";
    Setup setup = {.name = name, .text = text, .seed = SEED_UNSET};
    return simulation_restart(&app->session->simulations[SCENE_WORLD], &setup, error) &&
           take_up(app, SCENE_WORLD, SCENE_WORLD, NULL, error);
}

static bool reset(Scene *scene, Error *error) {
    return simulation_reset(scene->simulation, error) && scene_refresh(scene, error);
}

bool app_reload(App *app, Error *error) {
    const char *path = app->paths[app->session->top];
    if (!path) {
        Scene *scene = app_top(app);
        return app->session->top == SCENE_WORLD
                   ? scene_restart(scene, &scene->simulation->setup, error)
                   : reset(scene, error);
    }
    return session_is_recording(path) ? open_recording(app, path, error)
                                      : open_source(app, path, true, error);
}

static bool watch_file(App *app) {
    const char *path = app->paths[app->session->top];
    if (session_is_recording(path) || !file_watch_poll(&app->watches[app->session->top], path)) {
        return false;
    }
    Error error;
    if (app_top(app)->simulation->history.commands.count > 0) {
        app_notify(app, tr("The file has changed. F5 reads it again and drops your changes."));
        return true;
    }
    app_notify(app, tr("The file has changed, and was read again."));
    if (!app_reload(app, &error)) {
        app_show_error(app, &error);
    }
    return true;
}

bool app_keep_up(App *app) {
    const double notice_seconds = 6;
    bool expired = app->notice[0] && !app->notice_is_error &&
                   clock_seconds() - app->notice_time > notice_seconds;
    if (expired) {
        app->notice[0] = '\0';
    }
    return watch_file(app) || expired;
}

static bool cancel_drag(App *app, Error *error) {
    Scene *scene = app_top(app);
    bool begun = app->dragging && scene->type->drag;
    app->dragging = false;
    app->drag.stage = DRAG_CANCEL;
    return !begun || scene->type->drag(app, scene, &app->drag, error);
}

static bool switch_scene(App *app, int id, Error *error) {
    bool ok = cancel_drag(app, error) && scene_focus(app, app_top(app), NO_FOCUS, error);
    app->session->top = (SceneId)(id % SCENES);
    app->help_shown = false;
    return ok;
}

static bool close_top(App *app, bool had_error, Error *error) {
    if (had_error || app->help_shown) {
        app->help_shown &= had_error;
        return true;
    }
    if (app->dragging && app->drag.control.action.id >= ACTION_OF_SCENE) {
        return cancel_drag(app, error);
    }
    Scene *scene = app_top(app);
    return (scene->type->close && scene->type->close(scene)) ||
           switch_scene(app, SCENE_WORLD, error);
}

static bool carry_out(App *app, Action action, bool had_error, Error *error) {
    Scene *scene = app_top(app);
    switch (action.id) {
    case ACTION_NONE:
    case ACTION_DISMISS:
        return true;
    case ACTION_START_STOP:
        scene->pace.running = !scene->pace.running;
        return true;
    case ACTION_NEXT_FRAME:
        scene->pace.running = false;
        return scene_step(scene, error);
    case ACTION_BACK:
        return scene_seek(scene, scene->simulation->frame - action.value, error);
    case ACTION_SCREENSHOT:
        app->capture.screenshot_wanted = true;
        return true;
    case ACTION_GIF:
        return (app->capture.movie ? capture_finish_gif : capture_start_gif)(app, error);
    case ACTION_RESET:
        return reset(scene, error);
    case ACTION_SPEED:
        scene->pace.speed = (Speed)((scene->pace.speed + 1) % SPEEDS);
        return true;
    case ACTION_SCENE:
        return switch_scene(app, action.value, error);
    case ACTION_NEXT_SCENE:
        return switch_scene(app, (int)app->session->top + 1, error);
    case ACTION_HELP:
        app->help_shown = !app->help_shown;
        return true;
    case ACTION_CLOSE:
        return close_top(app, had_error, error);
    case ACTION_RELOAD:
        return dialog_depart(app, DEPART_RELOAD, NULL, error);
    case ACTION_QUIT:
        return dialog_depart(app, DEPART_QUIT, NULL, error);
    case ACTION_SAVE:
        return dialog_ask_save(app, error);
    case ACTION_OPEN:
        return dialog_ask_open(app, error);
    case ACTION_ANSWER:
        return dialog_answer(app, action.value, error);
    case ACTION_FOCUS:
        return scene_focus(app, scene, action.value, error);
    default:
        return !scene->type->act || scene->type->act(app, scene, action, error);
    }
}

void app_act(App *app, Action action) {
    bool had_error = app->notice[0] != '\0' && app->notice_is_error;
    Error error;
    app->notice[0] = '\0';
    if (!carry_out(app, action, had_error, &error)) {
        app_show_error(app, &error);
    }
}

static bool is_visible(const App *app, SceneId id) {
    return (id == SCENE_WORLD || id == app->session->top) && app->dialog.question == QUESTION_NONE;
}

void app_advance(App *app, double seconds) {
    for (SceneId id = 0; id < SCENES; id++) {
        Scene *scene = &app->scenes[id];
        Error error;
        if (is_visible(app, id) &&
            !pace_advance(&scene->pace, scene->simulation, scene_rate(scene), seconds, &error)) {
            app_show_error(app, &error);
        }
    }
}

bool app_is_moving(const App *app) {
    bool moving = false;
    for (SceneId id = 0; id < SCENES; id++) {
        const Scene *scene = &app->scenes[id];
        moving |= is_visible(app, id) && (pace_is_moving(&scene->pace, scene->simulation) ||
                                          (scene->type->is_busy && scene->type->is_busy(scene)));
    }
    return moving;
}

void app_title(const App *app, char *title, size_t size) {
    static const char *const speeds[SPEEDS] = {"slow", "medium", "fast"};
    const Scene *scene = &app->scenes[app->session->top];
    const char *path = app->paths[app->session->top];
    text_format(title, size, "Gridtown - %s - %s - %s - %s - frame %" PRId64,
                path ? path : app->session->simulations[SCENE_WORLD].setup.name,
                scene->simulation->model->name, scene->pace.running ? "running" : "paused",
                speeds[scene->pace.speed], scene->simulation->frame);
    text_make_printable(title);
}
