#include "app/files/workspace.h"

#include "base/text.h"
#include "input/source.h"
#include "run/models/world.h"
#include "run/recording.h"

#include <string.h>

const SceneType *const scene_types[SCENES] = {&world_scene, &dice_scene, &rpsls_scene};

/* For a scene that has got a new simulation from `path`. */
static bool adopt(Workspace *workspace, SceneId id, const char *path, Error *error) {
    Scene *scene = &workspace->scenes[id];
    scene->focus = NO_FOCUS;
    if (id == SCENE_WORLD) {
        const World *world = simulation_world(scene->simulation);
        if (world->draft_error.kind) {
            notice_show_error(scene->notice, &world->draft_error);
        }
    }
    bool ok = scene_set_draft(scene, NULL, error) && scene_refresh(scene, error) &&
              scene_set_file(scene, path, error);
    scene_mark_saved(scene);
    return ok;
}

static bool adopt_all(Workspace *workspace, const char *path, Error *error) {
    workspace->saved_project = project_hash(&workspace->session->project);
    /* The others take the first one's copy, because `path` may be one that is replaced. */
    bool ok = adopt(workspace, 0, path, error);
    for (SceneId id = 1; id < SCENES; id++) {
        ok &= adopt(workspace, id, workspace->scenes[0].file.path, error);
    }
    return ok;
}

bool workspace_create(Workspace *workspace, Session *session, const char *path, Notice *notice,
                      Error *error) {
    *workspace = (Workspace){.session = session};
    for (SceneId id = 0; id < SCENES; id++) {
        workspace->scenes[id] = (Scene){.type = scene_types[id],
                                        .simulation = &session->simulations[id],
                                        .notice = notice,
                                        .achievements = &workspace->achievements,
                                        .pace = {.running = true, .speed = SPEED_MEDIUM},
                                        .data = calloc(1, scene_types[id]->data_size)};
        if (!workspace->scenes[id].data) {
            return FAIL_NO_MEMORY(error);
        }
    }
    bool recorded = session_is_recording(path);
    return adopt_all(workspace, recorded ? path : NULL, error) &&
           (recorded || scene_set_file(&workspace->scenes[session_scene_of(path)], path, error));
}

void workspace_destroy(Workspace *workspace) {
    achievements_free(&workspace->achievements);
    for (SceneId id = 0; id < SCENES; id++) {
        Scene *scene = &workspace->scenes[id];
        if (scene->data) {
            scene->type->destroy(scene);
        }
        for (size_t i = 0; i < MAX_FIELDS; i++) {
            buffer_free(&scene->fields[i].text);
        }
        free(scene->data);
        free(scene->file.path);
        free(scene->draft);
        scene_clear_aside(scene);
        scene_clear_undone(scene);
    }
}

bool workspace_copy_dropped(Workspace *workspace, SceneId id, Work *before, Error *error) {
    Scene *scene = &workspace->scenes[id];
    bool drops = scene_has_moves(scene) || (id != SCENE_WORLD && scene_is_unsaved(scene));
    return !drops || work_copy(before, scene, error);
}

bool workspace_put_aside(Workspace *workspace, SceneId id, Work *before, bool changed) {
    Scene *scene = &workspace->scenes[id];
    if (changed && id == SCENE_WORLD) {
        scene_clear_aside(scene); /* undoing in one town must not lead on into an older one */
    }
    return scene_put_aside(scene, before, changed);
}

static bool open_recording(Workspace *workspace, const char *path, Error *error) {
    SessionRequest request = session_request();
    request.name = path;
    Session opened;
    Work before[SCENES] = {0};
    bool ok = session_open(&opened, &request, error);
    for (SceneId id = 0; ok && id < SCENES; id++) {
        ok = workspace_copy_dropped(workspace, id, &before[id], error);
    }
    session_destroy(ok ? workspace->session : &opened);
    if (ok) {
        *workspace->session = opened;
    }
    for (SceneId id = 0; id < SCENES; id++) {
        Notice *notice = workspace->scenes[id].notice;
        Notice shown = *notice;
        workspace_put_aside(workspace, id, &before[id], ok);
        if (id != workspace->session->top) {
            *notice = shown; /* it would point to a button that is out of sight */
        }
    }
    return ok && adopt_all(workspace, path, error);
}

static bool replace(Workspace *workspace, SceneId id, const Setup *setup, Error *error) {
    Scene *scene = &workspace->scenes[id];
    Work before = {0};
    bool ok = workspace_copy_dropped(workspace, id, &before, error) &&
              simulation_restart(scene->simulation, setup, error);
    return workspace_put_aside(workspace, id, &before, ok);
}

bool workspace_sign(Workspace *workspace, const char *author, Error *error) {
    Project *project = &workspace->session->project;
    bool was_saved = !(workspace_unsaved(workspace) & STAKE_PROJECT);
    bool ok = project_set_author(project, author, error);
    if (ok && was_saved) {
        workspace->saved_project = project_hash(project);
    }
    return ok;
}

/* Reloading keeps the seed and the settings that the file was opened with. */
static bool open_source(Workspace *workspace, const char *path, bool reloading, Error *error) {
    SceneId id = session_scene_of(path);
    Scene *scene = &workspace->scenes[id];
    bool keeps_work = reloading && id == SCENE_DICE; /* whose work is its settings */
    Setup setup = scene->simulation->setup;
    setup.name = strdup(path);
    setup.may_be_draft = true;
    setup.settings.count = reloading ? setup.settings.count : 0;
    setup.text =
        source_load(path, (const char *const *)setup.settings.items, setup.settings.count, error);
    bool ok =
        (setup.name || FAIL_NO_MEMORY(error)) && setup.text &&
        (keeps_work ? scene_restart(scene, &setup, error) : replace(workspace, id, &setup, error));
    free(setup.name);
    free(setup.text);
    if (ok) {
        workspace->session->top = id;
    }
    if (ok && id == SCENE_WORLD && scene->file.path && session_is_recording(scene->file.path)) {
        ok = workspace_sign(workspace, "", error); /* a pupil's name must not pass to this town */
    }
    if (ok && keeps_work) {
        scene_mark_text_saved(scene);
        return scene_set_draft(scene, NULL, error) && scene_set_file(scene, path, error);
    }
    return ok && adopt(workspace, id, path, error);
}

bool workspace_open(Workspace *workspace, const char *path, Error *error) {
    return session_is_recording(path) ? open_recording(workspace, path, error)
                                      : open_source(workspace, path, false, error);
}

bool workspace_reseed(Workspace *workspace, int64_t seed, Error *error) {
    Scene *scene = &workspace->scenes[SCENE_WORLD];
    Setup setup = scene->simulation->setup;
    bool differs = setup.seed != seed;
    setup.seed = seed;
    return !differs || scene_restart(scene, &setup, error);
}

bool workspace_new(Workspace *workspace, SceneId id, char *text, Error *error) {
    char name[] = NEW_PROJECT;
    Setup setup = {.name = name, .seed = SEED_UNSET, .may_be_draft = true};
    setup.text = text;
    if (!replace(workspace, id, &setup, error)) {
        return false;
    }
    if (id == SCENE_WORLD) {
        project_free(&workspace->session->project);
    }
    workspace->session->top = id;
    return adopt(workspace, id, NULL, error);
}

/* For a scene without a file: its setup from before the revisions that can still be undone. */
static const Setup *first_setup(const Scene *scene) {
    const Setup *setup = &scene->simulation->setup;
    for (size_t i = scene->aside.count; i > 0; i--) {
        const Work *work = &scene->aside.items[i - 1];
        setup = work->was_revised ? &work->run.setup : setup;
    }
    return setup;
}

bool workspace_reload(Workspace *workspace, Error *error) {
    SceneId top = workspace->session->top;
    Scene *scene = &workspace->scenes[top];
    const char *path = scene->file.path;
    if (!path) {
        return top == SCENE_WORLD
                   ? replace(workspace, top, first_setup(scene), error) &&
                         adopt(workspace, top, NULL, error)
                   : scene_set_draft(scene, NULL, error) && scene_reset(scene, error);
    }
    return session_is_recording(path) ? open_recording(workspace, path, error)
                                      : open_source(workspace, path, true, error);
}

static bool write_source(const Scene *scene, Writer *out, Error *error) {
    Buffer text = {0};
    bool ok = scene->type == &world_scene ? town_file_print(scene->simulation, &text, error)
                                          : scene_print_source(scene, &text, error);
    if (ok) {
        writer_bytes(out, text.data, text.length);
    }
    buffer_free(&text);
    return ok;
}

/* A recording ends at the present frame, which must not leave later edits out. */
static bool seek_last_command(Scene *scene, Error *error) {
    const Simulation *town = scene->simulation;
    return !simulation_has_later_commands(town) ||
           scene_seek(scene, simulation_command(town, simulation_command_count(town) - 1).frame,
                      error);
}

static Scene *scene_saved_as(Workspace *workspace, const char *path) {
    return &workspace->scenes[session_scene_of(path)];
}

bool workspace_write(Workspace *workspace, const char *path, bool brief, Error *error) {
    Scene *scene = scene_saved_as(workspace, path);
    bool as_run = session_is_recording(path);
    if (scene->type == &rpsls_scene && !scene_has_bot(scene)) {
        return FAIL(error, "There is no bot to save yet. Write one in the RPSLS scene.");
    }
    Writer out = {0};
    bool ok = (!as_run || seek_last_command(scene, error)) && writer_open(&out, path, error) &&
              (!as_run ? write_source(scene, &out, error)
               : brief ? recording_write_brief(workspace->session, &out, error)
                       : recording_write(workspace->session, &out, error)) &&
              writer_close(&out, error);
    writer_discard(&out);
    return ok;
}

bool workspace_save(Workspace *workspace, const char *path, Error *error) {
    Scene *scene = scene_saved_as(workspace, path);
    bool as_run = session_is_recording(path);
    bool ok = workspace_write(workspace, path, false, error);
    /* The file that held what was put aside may just have been replaced. */
    for (size_t i = 0; ok && i < scene->aside.count; i++) {
        scene->aside.items[i].saved = 0;
        scene->aside.items[i].rewritten |= scene->aside.items[i].was_revised;
    }
    if (ok && as_run) {
        workspace_mark_recorded(workspace);
    } else if (ok) {
        scene_mark_saved(scene);
    }
    return ok && (as_run || scene_set_file(scene, path, error));
}

unsigned workspace_unsaved(const Workspace *workspace) {
    uint64_t project = project_hash(&workspace->session->project);
    const Scene *rpsls = &workspace->scenes[SCENE_RPSLS];
    return (scene_has_bot(rpsls) && scene_is_rewritten(rpsls) ? STAKE_BOT : 0U) |
           (scene_is_unsaved(&workspace->scenes[SCENE_WORLD]) ? STAKE_TOWN : 0U) |
           (scene_is_rewritten(&workspace->scenes[SCENE_DICE]) ? STAKE_DICE : 0U) |
           (project != 0 && project != workspace->saved_project ? STAKE_PROJECT : 0U);
}

void workspace_give_up(Workspace *workspace) {
    unsigned unsaved = workspace_unsaved(workspace);
    for (SceneId id = 0; id < SCENES; id++) {
        if (unsaved >> id & 1) {
            scene_set_draft(&workspace->scenes[id], NULL, &(Error){0});
            scene_mark_saved(&workspace->scenes[id]);
        }
    }
    workspace->saved_project = project_hash(&workspace->session->project);
}

void workspace_mark_recorded(Workspace *workspace) {
    workspace->saved_project = project_hash(&workspace->session->project);
    for (SceneId id = 0; id < SCENES; id++) {
        if (!simulation_has_later_commands(workspace->scenes[id].simulation)) {
            scene_mark_saved(&workspace->scenes[id]);
        }
    }
}

bool workspace_poll_file(Workspace *workspace) {
    SceneFile *file = &workspace->scenes[workspace->session->top].file;
    uint64_t stamp = file->path && !session_is_recording(file->path) ? file_stamp(file->path) : 0;
    bool changed = stamp != 0 && stamp != file->read_stamp && stamp == file->polled_stamp;
    file->read_stamp = changed ? stamp : file->read_stamp;
    file->polled_stamp = stamp;
    return changed;
}
