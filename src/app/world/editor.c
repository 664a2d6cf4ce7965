#include "app/world/editor.h"

#include "base/text.h"

#include <string.h>

/* After an undo it runs back up to the present, unless that takes longer than this. */
static const double LONGEST_CATCH_UP = 0.4;

void editor_forget_undone(Workbench *bench) {
    while (bench->undone.count > 0) {
        free(bench->undone.items[--bench->undone.count]);
    }
    ARRAY_FREE(&bench->undone);
}

bool editor_apply(Scene *scene, const char *command, Error *error) {
    bool ok = !*command || simulation_apply(scene->simulation, command, error);
    if (ok && *command) {
        editor_forget_undone(scene->data);
    }
    return ok;
}

bool editor_undo(App *app, Scene *scene, Error *error) {
    Workbench *bench = scene->data;
    Simulation *simulation = scene->simulation;
    size_t count = simulation->history.commands.count;
    if (count == 0) {
        app_notify(app, tr("There is nothing to undo."));
        return true;
    }
    char *command = strdup(simulation->history.commands.items[count - 1].text);
    if (!command || !ARRAY_PUSH(&bench->undone, command)) {
        free(command);
        return FAIL_NO_MEMORY(error);
    }
    int64_t present = simulation->frame;
    double deadline = clock_seconds() + LONGEST_CATCH_UP;
    bool ok = simulation_undo(simulation, error);
    while (ok && simulation->frame < present && simulation_can_step(simulation) &&
           clock_seconds() < deadline) {
        ok = simulation_step(simulation, error);
    }
    return ok;
}

bool editor_redo(App *app, Scene *scene, Error *error) {
    Workbench *bench = scene->data;
    if (bench->undone.count == 0) {
        app_notify(app, tr("There is nothing to redo."));
        return true;
    }
    if (!simulation_apply(scene->simulation, bench->undone.items[bench->undone.count - 1], error)) {
        return false;
    }
    free(bench->undone.items[--bench->undone.count]);
    return true;
}

bool editor_drag_slider(Scene *scene, const Drag *drag, Error *error) {
    Workbench *bench = scene->data;
    char command[COMMAND_SIZE] = "";
    bench->grip = slider_grip(scene_world(scene), drag->control, drag->at);
    if (drag->stage == DRAG_RELEASE) {
        slider_command(scene_world(scene), bench->grip, bench->junction, command, sizeof command);
        bench->grip.held = false;
    }
    return editor_apply(scene, command, error);
}

bool editor_switch_lights(App *app, Scene *scene, Error *error) {
    const Workbench *bench = scene->data;
    const World *world = scene_world(scene);
    if (query_signal(world, bench->junction).cell == NONE) {
        app_notify(app, tr("Click a junction with lights first."));
        return true;
    }
    char command[COMMAND_SIZE];
    Point at = grid_point(&world->scenario.grid, bench->junction);
    return editor_apply(scene, text_format(command, sizeof command, "switch %d,%d", at.x, at.y),
                        error);
}
