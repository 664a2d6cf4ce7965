#include "app/workspace.h"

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
        const World *world = &((const WorldState *)scene->simulation->state)->world;
        if (world->draft_error.kind) {
            notice_show_error(scene->notice, &world->draft_error);
        }
    }
    bool ok = scene_refresh(scene, error) && scene_set_file(scene, path, error);
    scene_mark_saved(scene);
    return ok;
}

static bool adopt_all(Workspace *workspace, const char *path, Error *error) {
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
        scene_clear_aside(scene);
        scene_clear_undone(scene);
    }
}

bool workspace_copy_dropped(Workspace *workspace, SceneId id, Work *before, Error *error) {
    Scene *scene = &workspace->scenes[id];
    if (id == SCENE_WORLD) {
        scene_clear_aside(scene); /* undoing in one town must not lead on into an older one */
    }
    bool drops = scene_has_moves(scene) || (id != SCENE_WORLD && scene_is_unsaved(scene));
    return !drops || work_copy(before, scene, error);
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
        scene_put_aside(&workspace->scenes[id], &before[id], ok);
    }
    return ok && adopt_all(workspace, path, error);
}

static bool replace(Workspace *workspace, SceneId id, const Setup *setup, Error *error) {
    Scene *scene = &workspace->scenes[id];
    Work before = {0};
    bool ok = workspace_copy_dropped(workspace, id, &before, error) &&
              simulation_restart(scene->simulation, setup, error);
    return scene_put_aside(scene, &before, ok);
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
    return ok &&
           (keeps_work ? scene_set_file(scene, path, error) : adopt(workspace, id, path, error));
}

bool workspace_open(Workspace *workspace, const char *path, Error *error) {
    return session_is_recording(path) ? open_recording(workspace, path, error)
                                      : open_source(workspace, path, false, error);
}

bool workspace_new_town(Workspace *workspace, Error *error) {
    char name[] = "new";
    char text[] = "[world]\ntitle = My town\nwrap = both\n\n[cars]\n\n[buses]\nstops = all\n\n"
                  "[people]\n\n[generate]\nkind = field\nwidth = 40\nheight = 26\n";
    Setup setup = {.name = name, .text = text, .seed = SEED_UNSET};
    return replace(workspace, SCENE_WORLD, &setup, error) &&
           adopt(workspace, SCENE_WORLD, NULL, error);
}

bool workspace_new(Workspace *workspace, SceneId id, char *text, Error *error) {
    char name[] = "new";
    Setup setup = {.name = name, .seed = SEED_UNSET, .may_be_draft = true};
    setup.text = text;
    if (!replace(workspace, id, &setup, error)) {
        return false;
    }
    workspace->session->top = id;
    return adopt(workspace, id, NULL, error);
}

bool workspace_reload(Workspace *workspace, Error *error) {
    SceneId top = workspace->session->top;
    Scene *scene = &workspace->scenes[top];
    const char *path = scene->file.path;
    if (!path) {
        return top == SCENE_WORLD ? replace(workspace, top, &scene->simulation->setup, error) &&
                                        adopt(workspace, top, NULL, error)
                                  : scene_reset(scene, error);
    }
    return session_is_recording(path) ? open_recording(workspace, path, error)
                                      : open_source(workspace, path, true, error);
}

static bool write_town(const Simulation *town, Writer *out, Error *error) {
    Buffer text = {0};
    bool ok = town_file_print(town, &text, error);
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

bool workspace_save(Workspace *workspace, const char *path, Error *error) {
    Scene *town = &workspace->scenes[SCENE_WORLD];
    bool as_run = session_is_recording(path);
    Writer out = {0};
    bool ok = (!as_run || seek_last_command(town, error)) && writer_open(&out, path, error) &&
              (as_run ? recording_write(workspace->session, &out, error)
                      : write_town(town->simulation, &out, error)) &&
              writer_close(&out, error);
    writer_discard(&out);
    for (size_t i = 0; ok && i < town->aside.count; i++) {
        town->aside.items[i].saved = 0; /* the file that held it may just have been replaced */
    }
    if (ok && as_run) {
        workspace_mark_recorded(workspace);
    } else if (ok) {
        scene_mark_saved(town);
    }
    return ok && (as_run || scene_set_file(town, path, error));
}

bool workspace_has_unsaved_edits(const Workspace *workspace) {
    return scene_is_unsaved(&workspace->scenes[SCENE_WORLD]);
}

void workspace_mark_recorded(Workspace *workspace) {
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
