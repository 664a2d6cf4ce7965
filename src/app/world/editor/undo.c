#include "app/world/editor/undo.h"

#include "base/text.h"
#include "platform/clock.h"

static bool undo_command(Scene *scene, Error *error) {
    Simulation *simulation = scene->simulation;
    int64_t present = simulation->frame;
    double deadline = monotonic_seconds() + MAX_UNDO_SECONDS;
    bool ok = simulation_undo(simulation, error);
    while (ok && simulation->frame < present && simulation_can_step(simulation) &&
           monotonic_seconds() < deadline) {
        ok = simulation_step(simulation, error);
    }
    /* The plots and overlays look back further than the snapshot that the undo began from. */
    return ok && scene->type->seek(scene, simulation->frame, error);
}

/* Any change of the scene forgets what could be redone. So both functions hold that list themselves
 * while they change it. */
static UndoneArray take_undone(Scene *scene) {
    UndoneArray undone = scene->undone;
    scene->undone = (UndoneArray){0};
    return undone;
}

bool town_undo(Scene *scene, Error *error) {
    size_t count = simulation_command_count(scene->simulation);
    const Work *newest = scene->aside.count ? &scene->aside.items[scene->aside.count - 1] : NULL;
    Undone step = {0};
    bool ok;
    if (count > (newest ? newest->undo_depth : 0)) {
        step.command = text_copy(simulation_command(scene->simulation, count - 1).text, error);
        ok = step.command != NULL;
    } else if (newest && newest->was_revised) {
        step.text = text_copy(scene->simulation->setup.text, error);
        ok = step.text != NULL;
    } else {
        return scene_bring_back(scene, error);
    }
    UndoneArray undone = take_undone(scene);
    ok = ok && (step.command ? undo_command(scene, error) : scene_bring_back(scene, error)) &&
         (ARRAY_PUSH(&undone, step) || FAIL_NO_MEMORY(error));
    scene->undone = undone;
    if (!ok) {
        free(step.command);
        free(step.text);
    }
    return ok;
}

bool town_redo(Scene *scene, Error *error) {
    if (scene->undone.count == 0) {
        notice_show(scene->notice, tr("There is nothing to redo."));
        return true;
    }
    UndoneArray undone = take_undone(scene);
    Undone step = undone.items[undone.count - 1];
    bool ok = step.command ? scene_apply(scene, step.command, error)
                           : scene_revise(scene, step.text, error);
    scene->undone = undone;
    if (ok) {
        scene->undone.count--;
        free(step.command);
        free(step.text);
    }
    return ok;
}
