#include "web/reload.h"

#include "base/hash.h"

/* storage.js keeps this folder for one tab alone. */
static const char tab_folder[] = "/tab";

/* Of the scenes as the address opens them, which a reload does anyway. */
static uint64_t first_hashes[SCENES];

static uint64_t hash_scene(const Workspace *workspace, SceneId id) {
    const Scene *scene = &workspace->scenes[id];
    const char *path = scene->file.path ? scene->file.path : "";
    const char *text = scene->simulation->setup.text;
    const uint64_t facts[] = {hash_text(0, path), hash_text(0, text), scene->type->hash_work(scene),
                              simulation_command_count(scene->simulation),
                              id == SCENE_WORLD ? project_hash(&workspace->session->project) : 0};
    return hash_bytes(0, (const char *)facts, sizeof facts);
}

bool reload_resume(App *app, const char *own_folder) {
    Workspace *workspace = &app->workspace;
    for (SceneId id = 0; id < SCENES; id++) {
        first_hashes[id] = hash_scene(workspace, id);
    }
    app->autosave.on = true;
    user_data_refresh();
    Error error = {0};
    bool resumed = kept_work_exists(tab_folder) && leftovers_resume(tab_folder, workspace, &error);
    if (resumed) {
        workspace_give_up(workspace);
        workspace_mark_recorded(workspace);
    }
    resumed |= leftovers_take_back(own_folder, workspace, &app->autosave, &error);
    if (error.kind) {
        notice_show_error(&app->notice, &error);
    } else if (resumed) {
        notice_show(&app->notice, tr("Your work is back, as you left it."));
    }
    leftovers_offer(&app->leftovers, 0);
    return resumed;
}

/* The user has these in files or links, so a failure loses nothing. */
static void keep_saved_scenes(const Workspace *workspace) {
    Error ignored;
    KeptWork kept = {0};
    bool ok = kept_work_copy(&kept, workspace, &ignored);
    bool any = false;
    for (SceneId id = 0; id < SCENES; id++) {
        kept.unsaved[id] = !kept.unsaved[id] && hash_scene(workspace, id) != first_hashes[id];
        any |= kept.unsaved[id];
    }
    if (!(ok && any && make_folder(tab_folder, &ignored) &&
          kept_work_write(&kept, tab_folder, &ignored))) {
        kept_work_remove(tab_folder, &ignored);
    }
    kept_work_free(&kept);
}

bool reload_prepare(App *app, bool is_closing) {
    Error ignored; /* the autosave tells of its failure at the next tick */
    /* Leaving a field applies it. The source is kept as it is, without being run. */
    if (is_closing && app->page && app->page->focus && !app->page->focus->editor) {
        page_leave_field(app->page, &ignored);
    }
    /* What was typed last reaches its scene only in a tick. */
    Tick tick = {app->picture.width, app->picture.height,        .must_draw = true,
                 .hidden = true,     .density = app->ui.density, .by_touch = app->ui.by_touch};
    if (tick.width > 0) {
        app_tick(app, &tick, &ignored);
    }
    keep_saved_scenes(&app->workspace);
    return autosave_flush(&app->autosave, &app->workspace, &ignored);
}
