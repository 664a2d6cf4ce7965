#include "app/scene.h"

#include "view/widgets.h"

void scene_draw_field(const Scene *scene, Ui *ui, Rect rect, int field, const char *hint) {
    const TextField *shown = &scene->fields[field];
    FieldView view = {buffer_text(&shown->text), hint, shown->caret, scene->focus == field,
                      shown->selected};
    widget_field(ui, rect, view, (Action){ACTION_FOCUS, field});
}

bool scene_refresh(Scene *scene, Error *error) {
    scene->pace.phase = 1;
    scene->simulation->snapshots.budget = SNAPSHOT_BUDGET;
    return !scene->type->refresh || scene->type->refresh(scene, error);
}

bool scene_restart(Scene *scene, const Setup *setup, Error *error) {
    return simulation_restart(scene->simulation, setup, error) && scene_refresh(scene, error);
}

bool scene_step(Scene *scene, Error *error) {
    if (!simulation_can_step(scene->simulation)) {
        return true;
    }
    scene->pace.phase = 0;
    return simulation_step(scene->simulation, error);
}

bool scene_seek(Scene *scene, int64_t frame, Error *error) {
    scene->pace.running = false;
    scene->pace.phase = 1;
    return scene->type->seek ? scene->type->seek(scene, frame, error)
                             : simulation_seek(scene->simulation, frame, 1, error);
}

bool scene_focus(App *app, Scene *scene, int field, Error *error) {
    int old = scene->focus;
    if (old != NO_FOCUS && old != field && scene->fields[old].changed) {
        scene->fields[old].changed = false;
        if (!scene->type->act(app, scene, (Action){ACTION_SUBMIT, old}, error)) {
            /* The field goes back to what is in force. */
            Error ignored;
            scene->focus = NO_FOCUS;
            scene_refresh(scene, &ignored);
            return false;
        }
    }
    scene->focus = field < scene->field_count ? field : NO_FOCUS;
    if (scene->focus != NO_FOCUS) {
        TextField *entered = &scene->fields[field];
        entered->selected = old != field;
        entered->caret = entered->text.length;
    }
    return true;
}

double scene_rate(const Scene *scene) {
    return scene->type->rate
               ? scene->type->rate(scene)
               : pace_settling_rate(&scene->pace, scene->type->rates[scene->pace.speed]);
}

bool scene_is_finished(const Scene *scene) {
    const Simulation *simulation = scene->simulation;
    return !simulation->failed && !simulation_can_step(simulation) && scene->pace.phase >= 1 &&
           (!scene->type->is_over || scene->type->is_over(scene));
}
