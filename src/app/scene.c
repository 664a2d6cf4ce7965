#include "app/scene.h"

#include "app/pages/page.h"
#include "base/text.h"
#include "platform/clock.h"
#include "run/models/world.h"
#include "view/world/challenge_view.h"

/* In seconds: the most real time that one picture makes up for, and that it spends on steps. */
static const double MAX_ELAPSED = 0.25;
static const double MAX_STEPPING = 0.010;
static const double MAX_FAST_FORWARD = 0.050;

/* After a stop or a single step, the motion is finished at no less than this rate. */
static const double MIN_PAUSED_RATE = 3;

const KeyBinding common_keys[] = {
    {'s', 0, ACTION_START_STOP, 0, "s", N_("Start/stop"), N_("Start or stop")},
    {'n', REPEATING, ACTION_NEXT_FRAME, 0, "n", N_("Next"), N_("Stop, and go on by one frame")},
    {'b', REPEATING, ACTION_BACK, 1, "b", N_("Back"), N_("Stop, and go back by one frame")},
    {'r', 0, ACTION_RESET, 0, "r", N_("Reset"), N_("Back to the start, with your changes")},
    {'v', 0, ACTION_SPEED, 0, "v", N_("Speed"), N_("Slow, medium or fast")},
    {'1', 0, ACTION_SCENE, SCENE_WORLD, "1 2 3", NULL, N_("Town, dice, or RPSLS")},
    {'2', 0, ACTION_SCENE, SCENE_DICE, NULL, NULL, NULL},
    {'3', 0, ACTION_SCENE, SCENE_RPSLS, NULL, NULL, NULL},
    {KEY_TAB, 0, ACTION_NEXT_SCENE, 0, "Tab", N_("Scene"), N_("The next scene, or the next field")},
    {'h', 0, ACTION_HELP, 0, "h F1", N_("Help"), N_("This page")},
    {KEY_F1, 0, ACTION_HELP, 0, NULL, NULL, NULL},
    {KEY_F5, 0, ACTION_RELOAD, 0, "F5", N_("Reload"), N_("Read the file again")},
    {'n', WITH_CONTROL, ACTION_PAGE, PAGE_NEW, N_("Ctrl+N"), NULL, N_("Begin a new project")},
    {'s', WITH_CONTROL, ACTION_SAVE, 0, N_("Ctrl+S"), NULL, N_("Save the town or the run")},
    {'o', WITH_CONTROL, ACTION_OPEN, 0, N_("Ctrl+O"), NULL, N_("Open a file")},
    {'r', WITH_CONTROL, ACTION_RESTORE, 0, N_("Ctrl+R"), NULL, N_("Restore unsaved work")},
    {'z', WITH_CONTROL, ACTION_BRING_BACK, 0, N_("Ctrl+Z"), N_("Undo"), NULL},
    {'!', AS_TYPED, ACTION_NOTES, 0, "!", NULL, N_("Show the notes, or put them away")},
    {KEY_F12, 0, ACTION_SCREENSHOT, 0, "F12", NULL, N_("Save a screenshot")},
    {'g', 0, ACTION_GIF, 0, "g", NULL, N_("Start or stop a GIF")},
    {KEY_ESCAPE, 0, ACTION_CLOSE, 0, "Esc", N_("Close"),
     N_("Leave a field, or close what is on top")},
    {'q', WITH_CONTROL, ACTION_QUIT, 0, N_("Ctrl+Q"), N_("Quit"), N_("Quit")},
    {0},
};

void notice_show(Notice *notice, const char *text) {
    *notice = (Notice){0};
    text_make_printable(text_format(notice->text, sizeof notice->text, "%s", text));
}

void notice_show_error(Notice *notice, const Error *error) {
    notice_show(notice, tr_message(&error->message));
    notice->is_error = true;
}

void scene_clear_undone(Scene *scene) {
    for (size_t i = 0; i < scene->undone.count; i++) {
        free(scene->undone.items[i].command);
        free(scene->undone.items[i].text);
    }
    ARRAY_FREE(&scene->undone);
}

bool scene_refresh(Scene *scene, Error *error) {
    scene_clear_undone(scene);
    scene->beginnings++;
    scene->pace.afterglow = 0;
    scene->pace.phase = 1;
    scene->pace.fast_forward = false;
    simulation_keep_snapshots(scene->simulation);
    return scene->type->refresh(scene, error);
}

bool scene_set_draft(Scene *scene, const char *text, Error *error) {
    char *copy = text ? text_copy(text, error) : NULL;
    if (text && !copy) {
        return false;
    }
    free(scene->draft);
    scene->draft = copy;
    return true;
}

bool scene_set_file(Scene *scene, const char *path, Error *error) {
    char *copy = path ? text_copy(path, error) : NULL;
    uint64_t stamp = path ? file_stamp(path) : 0;
    free(scene->file.path);
    scene->file = (SceneFile){copy, stamp, stamp};
    return !path || copy;
}

static bool step(Scene *scene, Error *error) {
    Simulation *simulation = scene->simulation;
    bool ok =
        scene->type->step ? scene->type->step(scene, error) : simulation_step(simulation, error);
    bool has_ended = ok && simulation_attempt(simulation) && !simulation_can_step(simulation);
    scene->pace.afterglow = has_ended ? AFTERGLOW_SECONDS : 0;
    return ok;
}

bool scene_step(Scene *scene, Error *error) {
    if (!simulation_can_step(scene->simulation)) {
        return true;
    }
    scene->pace.phase = 0;
    return step(scene, error);
}

bool scene_scrub(Scene *scene, int64_t frame, Error *error) {
    scene->simulation->went_back |= MAX(frame, 0) < scene->simulation->frame;
    return scene_seek(scene, frame, error);
}

bool scene_seek(Scene *scene, int64_t frame, Error *error) {
    scene->pace.running = scene->pace.fast_forward = false;
    scene->pace.phase = 1;
    scene->pace.afterglow = 0;
    return scene->type->seek ? scene->type->seek(scene, frame, error)
                             : simulation_seek(scene->simulation, frame, 1, error);
}

bool scene_advance(Scene *scene, double seconds, Error *error) {
    Pace *pace = &scene->pace;
    Simulation *simulation = scene->simulation;
    pace->fast_forward &= pace->running;
    pace->afterglow = MAX(pace->afterglow - MIN(seconds, MAX_ELAPSED), 0);
    pace->phase += pace->fast_forward ? INFINITY : MIN(seconds, MAX_ELAPSED) * scene_rate(scene);
    double deadline = monotonic_seconds() + (pace->fast_forward ? MAX_FAST_FORWARD : MAX_STEPPING);
    bool ok = true;
    while (ok && pace->running && pace->phase > 1 && simulation_can_step(simulation)) {
        pace->phase -= 1;
        ok = step(scene, error);
        if (monotonic_seconds() > deadline || simulation->frame == pace->last_frame) {
            break;
        }
    }
    pace->phase = MIN(pace->phase, 1);
    /* A challenge waits for the next try. Anything else stays running, and so shows as finished. */
    bool has_arrived = pace->fast_forward && !simulation_can_step(simulation);
    pace->running &= ok && !(has_arrived && scene->type == &world_scene);
    pace->fast_forward &= pace->running && !has_arrived;
    return ok;
}

double scene_rate(const Scene *scene) {
    if (scene->type->rate) {
        return scene->type->rate(scene);
    }
    double rate = scene->type->rates[scene->pace.speed];
    return scene->pace.running ? rate : MAX(rate, MIN_PAUSED_RATE);
}

bool scene_is_moving(const Scene *scene) {
    return scene->pace.phase < 1 || scene->pace.afterglow > 0 || scene->type->is_busy(scene) ||
           (scene->pace.running && simulation_can_step(scene->simulation));
}

bool scene_is_finished(const Scene *scene) {
    const Simulation *simulation = scene->simulation;
    return !simulation->failed && !simulation_can_step(simulation) && scene->pace.phase >= 1 &&
           (!scene->type->is_over || scene->type->is_over(scene));
}

bool scene_focus(Scene *scene, int field, Error *error) {
    int old = scene->focus;
    if (old != NO_FOCUS && old != field && scene->fields[old].changed) {
        scene->fields[old].changed = false;
        if (!scene->type->submit(scene, old, error)) {
            /* The field goes back to the value in use. */
            Error ignored;
            scene->focus = NO_FOCUS;
            scene_refresh(scene, &ignored);
            return false;
        }
    }
    scene->focus = field < scene->field_count ? field : NO_FOCUS;
    if (scene->focus != NO_FOCUS) {
        text_field_select_all(&scene->fields[field]);
    }
    return true;
}

void scene_draw_field(const Scene *scene, Ui *ui, Rect rect, int field, const char *hint) {
    text_field_draw(&scene->fields[field], ui, rect, hint, scene->focus == field,
                    (Action){ACTION_FOCUS, field});
}
