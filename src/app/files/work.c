#include "app/files/work.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/clock.h"
#include "run/models/world.h"

#include <string.h>

enum { MAX_ASIDE = 250, MAX_ASIDE_BYTES = 128 << 20 };

static uint64_t hash_source(const Scene *scene) {
    return hash_text(0, scene->simulation->setup.text) | 1;
}

/* NULL is copied as NULL. */
static bool copy_text(char **copy, const char *text, Error *error) {
    *copy = text ? text_copy(text, error) : NULL;
    return !text || *copy;
}

bool work_copy(Work *work, const Scene *scene, Error *error) {
    const Simulation *simulation = scene->simulation;
    const char *typed = scene->type->keeps_field ? buffer_text(&scene->fields[0].text) : NULL;
    work->saved = scene->saved_work;
    work->rewritten = scene->saved_text != hash_source(scene);
    return simulation_copy_unstarted(&work->run, simulation, error) &&
           copy_text(&work->path, scene->file.path, error) && copy_text(&work->typed, typed, error);
}

void work_free(Work *work) {
    simulation_destroy(&work->run);
    free(work->path);
    free(work->typed);
    free(work->draft);
    *work = (Work){0};
}

static bool replay(Scene *scene, int64_t frame, double deadline, bool undoes, Error *error) {
    Simulation *simulation = scene->simulation;
    bool ok = true;
    while (ok && simulation_can_step(simulation) &&
           (simulation->frame < frame || simulation_has_later_commands(simulation))) {
        if (monotonic_seconds() > deadline && !simulation_has_later_commands(simulation)) {
            break;
        }
        if (monotonic_seconds() > deadline && simulation->model->is_edit) {
            notice_show(scene->notice, tr("The run was long, so it starts anew, with your edits."));
            /* An undo must not put anything aside, or the next one would lead back to that. */
            return undoes ? simulation_reset(simulation, error) && scene_refresh(scene, error)
                          : scene_reset(scene, error);
        }
        ok = simulation_step(simulation, error);
    }
    return ok;
}

bool work_resume(Work *work, Scene *scene, double seconds, Error *error) {
    int64_t frame = work->run.frame;
    if (!simulation_start(&work->run, error)) {
        return false;
    }
    simulation_destroy(scene->simulation);
    *scene->simulation = work->run;
    work->run = (Simulation){0};
    scene->focus = NO_FOCUS;
    double deadline = monotonic_seconds() + seconds;
    if (work->was_revised && scene->type == &world_scene) {
        /* It is still the same town, in the file that it has by now. */
        return scene_refresh(scene, error) && replay(scene, frame, deadline, true, error);
    }
    scene->saved_work = work->saved;
    scene->saved_text = work->rewritten ? 0 : hash_source(scene);
    scene->pace.running = false;
    return scene_refresh(scene, error) && scene_set_file(scene, work->path, error) &&
           (!work->typed || text_field_set(&scene->fields[0], work->typed, error)) &&
           replay(scene, frame, deadline, false, error);
}

bool scene_is_unsaved(const Scene *scene) {
    uint64_t work = scene->type->hash_work(scene);
    return (work != 0 && work != scene->saved_work) || scene_is_rewritten(scene);
}

void scene_mark_saved(Scene *scene) {
    scene->saved_work = scene->type->hash_work(scene);
    scene_mark_text_saved(scene);
}

bool scene_is_rewritten(const Scene *scene) {
    return scene->draft || scene->saved_text != hash_source(scene);
}

void scene_mark_text_saved(Scene *scene) {
    scene->saved_text = hash_source(scene);
}

bool scene_has_moves(const Scene *scene) {
    const Simulation *simulation = scene->simulation;
    const Model *model = simulation->model;
    for (size_t i = 0; i < simulation_command_count(simulation); i++) {
        if (!model->is_edit || !model->is_edit(simulation_command(simulation, i).text)) {
            return true;
        }
    }
    return false;
}

static size_t aside_bytes(const Scene *scene) {
    size_t bytes = 0;
    for (size_t i = 0; i < scene->aside.count; i++) {
        bytes += strlen(scene->aside.items[i].run.setup.text);
    }
    return bytes;
}

bool scene_put_aside(Scene *scene, Work *before, bool changed) {
    before->undo_depth = simulation_command_count(scene->simulation);
    if (!changed || !before->run.model || !ARRAY_PUSH(&scene->aside, *before)) {
        work_free(before);
        return changed;
    }
    while (scene->aside.count > MAX_ASIDE ||
           (scene->aside.count > 1 && aside_bytes(scene) > MAX_ASIDE_BYTES)) {
        work_free(scene->aside.items);
        memmove(scene->aside.items, scene->aside.items + 1, --scene->aside.count * sizeof *before);
    }
    if (!scene->aside.items[scene->aside.count - 1].was_revised) {
        notice_show(scene->notice, tr(scene->type->put_aside));
    }
    return true;
}

bool scene_bring_back(Scene *scene, Error *error) {
    if (scene->aside.count == 0) {
        notice_show(scene->notice, tr("There is nothing to undo."));
        return true;
    }
    /* The town has undone its commands to get here. What a game holds takes the last place in the
     * queue, so that asking again and again goes round them all. */
    Work present = {0};
    bool keeps = !scene->simulation->model->is_edit && scene_is_unsaved(scene);
    if (keeps && !work_copy(&present, scene, error)) {
        work_free(&present);
        return false;
    }
    Work *queue = scene->aside.items;
    Work wanted = queue[--scene->aside.count];
    if (keeps) {
        memmove(queue + 1, queue, scene->aside.count++ * sizeof *queue);
        queue[0] = present;
    }
    bool ok = work_resume(&wanted, scene, wanted.was_revised ? MAX_UNDO_SECONDS : INFINITY, error);
    work_free(&wanted);
    return ok;
}

void scene_clear_aside(Scene *scene) {
    while (scene->aside.count > 0) {
        work_free(&scene->aside.items[--scene->aside.count]);
    }
    ARRAY_FREE(&scene->aside);
}

bool scene_restart(Scene *scene, const Setup *setup, Error *error) {
    Work before = {0};
    bool ok = (!scene_has_moves(scene) || work_copy(&before, scene, error)) &&
              simulation_restart(scene->simulation, setup, error);
    return scene_put_aside(scene, &before, ok) && scene_refresh(scene, error);
}

bool scene_reset(Scene *scene, Error *error) {
    Work before = {0};
    bool drops = scene_has_moves(scene) && simulation_replay_end(scene->simulation) == 0;
    bool ok =
        (!drops || work_copy(&before, scene, error)) && simulation_reset(scene->simulation, error);
    return scene_put_aside(scene, &before, ok) && scene_refresh(scene, error);
}

bool scene_apply(Scene *scene, const char *command, Error *error) {
    Work before = {0};
    bool drops = simulation_has_later_commands(scene->simulation);
    bool ok = (!drops || work_copy(&before, scene, error)) &&
              simulation_apply(scene->simulation, command, error);
    if (ok) {
        scene_clear_undone(scene);
    }
    return scene_put_aside(scene, &before, ok);
}

bool scene_print_source(const Scene *scene, Buffer *out, Error *error) {
    const Simulation *simulation = scene->simulation;
    bool is_edited = simulation->setup.settings.count > 0 ||
                     simulation_edits_hash(simulation) != 0 ||
                     (scene->type == &world_scene && simulation->setup.seed != SEED_UNSET);
    if (is_edited && scene->type->print_source) {
        return scene->type->print_source(simulation, out, error);
    }
    buffer_print(out, "%s", simulation->setup.text);
    return !out->failed || FAIL_NO_MEMORY(error);
}

bool scene_revise(Scene *scene, const char *text, Error *error) {
    Setup setup = scene->simulation->setup;
    setup.text = text_copy(text, error);
    if (scene->type != &rpsls_scene) { /* whose settings only say who plays */
        setup.settings.count = 0;
    }
    /* A town's text has its seed, but that of a challenge has to stay as it was handed out. */
    const Attempt *attempt = simulation_attempt(scene->simulation);
    bool is_try = attempt && challenge_script(&attempt->challenge) &&
                  score_check_task(scene->simulation, text, &(Error){0});
    bool rewinds = is_try && (scene->simulation->rewound || scene->simulation->went_back);
    setup.seed = scene->type == &world_scene && !is_try ? SEED_UNSET : setup.seed;
    setup.may_be_draft = true;
    Work before = {.was_revised = true};
    bool ok = setup.text && work_copy(&before, scene, error) &&
              simulation_restart(scene->simulation, &setup, error);
    scene->simulation->rewound |= ok && rewinds;
    free(setup.text);
    return scene_put_aside(scene, &before, ok) && scene_refresh(scene, error);
}
