#include "app/world/challenge_play.h"

#include "app/world/editor.h"
#include "base/text.h"
#include "view/world/controls.h"
#include "view/world/terrain.h"

#include <string.h>

static const double LONGEST_FREEZE = 3; /* seconds */

/* Goes to frame 0, where changes count. Those that were made later come along. */
static bool go_to_start(App *app, Scene *scene, Error *error) {
    if (scene_attempt(scene)->last_change > 0) {
        app_act(app, (Action){ACTION_RESET, 0});
    }
    return scene_seek(scene, 0, error);
}

static bool change(App *app, Scene *scene, const char *command, Error *error) {
    return go_to_start(app, scene, error) && editor_apply(scene, command, error);
}

static bool turn_knob(App *app, Scene *scene, int place, int steps, Error *error) {
    const Challenge *challenge = &scene_attempt(scene)->challenge;
    if (place >= challenge->knob_count) {
        return true;
    }
    const Knob *knob = &challenge->knobs[place];
    double wanted =
        knob->low + (round((knob_value(knob) - knob->low) / knob->step) + steps) * knob->step;
    if (settings[knob->id].choice) {
        wanted = fmod(wanted + knob->high + 1, knob->high + 1);
    }
    char value[32];
    char command[160];
    knob_format(knob, CLAMP(wanted, knob->low, knob->high), value, sizeof value);
    return change(app, scene, text_format(command, sizeof command, "set %s %s", knob->key, value),
                  error);
}

/* A cell goes through the letters that are allowed, and then back to its own. */
static char next_letter(const char *letters, char original, char present) {
    const char *found = present == original ? NULL : strchr(letters, present);
    const char *next = found ? found + 1 : letters;
    next += *next == original;
    return *(*next ? next : &original);
}

static char wanted_letter(const World *world, int cell) {
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        if (world->waiting_strokes.items[i].cell == cell) {
            return world->waiting_strokes.items[i].letter;
        }
    }
    return world->scenario.grid.cells[cell];
}

static bool click_cell(App *app, Scene *scene, Error *error) {
    const Workbench *bench = scene->data;
    const Attempt *attempt = scene_attempt(scene);
    const World *world = scene_world(scene);
    Point at = workbench_cell_at(bench, app->ui.pointer);
    if (tools[bench->tool] != &inspect_tool || !is_on_map(&world->scenario.grid, at) ||
        !area_contains(challenge_section(&attempt->challenge)->area, at)) {
        return true;
    }
    int cell = grid_cell(&world->scenario.grid, at);
    char original = attempt_original(attempt, world, cell);
    if (!challenge_offers_cell(&attempt->challenge, at, original)) {
        return true;
    }
    app->dragging = false; /* so that the same click picks no actor */
    char letter = next_letter(attempt->challenge.letters, original, wanted_letter(world, cell));
    char command[64];
    text_format(command, sizeof command, "paint %d,%d %c", at.x, at.y, letter);
    return change(app, scene, command, error);
}

/* A run too long for one go carries on at full pace, so that the window keeps answering. */
static bool run_to_the_end(Scene *scene, Error *error) {
    double deadline = clock_seconds() + LONGEST_FREEZE;
    bool ok = true;
    while (ok && simulation_can_step(scene->simulation) && clock_seconds() < deadline) {
        ok = simulation_step(scene->simulation, error);
    }
    scene->pace.running = simulation_can_step(scene->simulation);
    scene->pace.speed = scene->pace.running ? SPEED_FAST : scene->pace.speed;
    scene->pace.phase = 1;
    return ok;
}

static bool watch(App *app, Scene *scene, Error *error) {
    bool ok = simulation_can_step(scene->simulation) || go_to_start(app, scene, error);
    scene->pace.running = true;
    scene->pace.speed = SPEED_FAST;
    return ok;
}

bool challenge_act(App *app, Scene *scene, Action action, Error *error) {
    if (!scene_attempt(scene)->challenge.scenario) {
        return true;
    }
    switch (action.id) {
    case CHALLENGE_LESS:
        return turn_knob(app, scene, action.value, -1, error);
    case CHALLENGE_MORE:
        return turn_knob(app, scene, action.value, 1, error);
    case CHALLENGE_WATCH:
        return watch(app, scene, error);
    case CHALLENGE_FINISH:
        return run_to_the_end(scene, error);
    case CHALLENGE_AGAIN:
        return go_to_start(app, scene, error);
    case WORLD_MAP:
        return click_cell(app, scene, error);
    default:
        return true;
    }
}
