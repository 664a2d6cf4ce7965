/* What the controls of a challenge do. */
#include "app/world/world_scene.h"
#include "base/text.h"
#include "view/world/terrain.h"

#include <string.h>

/* Goes to frame 0, where changes count. Those that were made later come along. */
static bool go_to_start(Scene *scene, Error *error) {
    return (scene_attempt(scene)->last_change <= 0 || scene_reset(scene, error)) &&
           scene_seek(scene, 0, error);
}

static bool change(Scene *scene, const char *command, Error *error) {
    return go_to_start(scene, error) && editor_apply(scene, command, error);
}

static bool step_setting(Scene *scene, int index, int steps, Error *error) {
    const Challenge *challenge = &scene_attempt(scene)->challenge;
    if (index >= challenge->tunable_count) {
        return true;
    }
    const Tunable *tunable = &challenge->tunables[index];
    double wanted =
        tunable->low +
        (round((tunable_value(tunable) - tunable->low) / tunable->step) + steps) * tunable->step;
    if (settings[tunable->id].choice) {
        wanted = fmod(wanted + tunable->high + 1, tunable->high + 1);
    }
    char value[32];
    char command[160];
    tunable_format(tunable, CLAMP(wanted, tunable->low, tunable->high), value, sizeof value);
    return change(scene, text_format(command, sizeof command, "set %s %s", tunable->key, value),
                  error);
}

/* A cell goes through the letters that are allowed, and then back to its own. */
static char next_letter(const char *letters, char original, char present) {
    const char *found = present == original ? NULL : strchr(letters, present);
    const char *next = found ? found + 1 : letters;
    next += *next == original;
    return *(*next ? next : &original);
}

/* A cell that waits for an actor to leave counts as painted already. */
static char wanted_letter(const World *world, int cell) {
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        if (world->waiting_strokes.items[i].cell == cell) {
            return world->waiting_strokes.items[i].letter;
        }
    }
    return world->scenario.grid.cells[cell];
}

bool challenge_press_cell(Scene *scene, Drag *drag, Point at, Error *error) {
    const Attempt *attempt = scene_attempt(scene);
    const World *world = scene_world(scene);
    if (!attempt->challenge.scenario || !is_on_map(&world->scenario.grid, at) ||
        !area_contains(challenge_section(&attempt->challenge)->area, at)) {
        return true;
    }
    int cell = grid_cell(&world->scenario.grid, at);
    char original = attempt_original(attempt, world, cell);
    if (!challenge_offers_cell(&attempt->challenge, at, original)) {
        return true;
    }
    drag->active = false;
    char letter = next_letter(attempt->challenge.letters, original, wanted_letter(world, cell));
    char command[64];
    text_format(command, sizeof command, "paint %d,%d %c", at.x, at.y, letter);
    return change(scene, command, error);
}

static bool watch(Scene *scene, Error *error) {
    bool ok = simulation_can_step(scene->simulation) || go_to_start(scene, error);
    scene->pace.running = true;
    scene->pace.fast_forward = false;
    scene->pace.speed = SPEED_FAST;
    return ok;
}

bool challenge_act(Scene *scene, Action action, Error *error) {
    if (!scene_attempt(scene)->challenge.scenario) {
        return true;
    }
    switch ((ChallengeAction)action.id) {
    case CHALLENGE_LESS:
        return step_setting(scene, action.value, -1, error);
    case CHALLENGE_MORE:
        return step_setting(scene, action.value, 1, error);
    case CHALLENGE_WATCH:
        return watch(scene, error);
    case CHALLENGE_FINISH:
        scene->pace.running = scene->pace.fast_forward = simulation_can_step(scene->simulation);
        return true;
    case CHALLENGE_AGAIN:
        return go_to_start(scene, error);
    }
    return true;
}
