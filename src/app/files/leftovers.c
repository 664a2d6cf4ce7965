#include "app/files/leftovers.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* For replaying a scene. */
static const double MAX_RESTORE_SECONDS = 1.5;

static const char damaged[] = "-damaged";

/* The work of an open window is locked. */
static bool is_left_over(const char *folder) {
    Lock lock = {0};
    bool left = !strstr(path_name(folder), damaged) && kept_work_exists(folder) &&
                kept_work_lock(&lock, folder, &(Error){0});
    lock_release(&lock);
    return left;
}

/* "Town (my.town), RPSLS · 2024-01-31, 23:59". What is damaged shows on restoring it. */
static void describe(Leftovers *leftovers) {
    Message text = {0};
    KeptWork kept = {0};
    kept_work_peek(&kept, leftovers->folder, &(Error){0});
    const char *separator = "";
    for (SceneId id = 0; id < SCENES; id++) {
        const char *path = kept.scenes[id].path;
        if (kept.unsaved[id]) {
            message_append(&text, "%s%p", separator, PHRASE(scene_types[id]->tab));
            separator = ", ";
        }
        leftovers->holds[id] = kept.unsaved[id];
        if (path) {
            message_append(&text, " (%s)", path_name(path));
        }
    }
    const char *time = path_name(leftovers->folder);
    if (strlen(time) >= strlen("20240131-2359")) {
        char shown[32];
        text_format(shown, sizeof shown, "%s%.4s-%.2s-%.2s, %.2s:%.2s", *separator ? " · " : "",
                    time, time + 4, time + 6, time + 9, time + 11);
        message_append(&text, "%s", shown);
    }
    text_make_printable(message_print(&text, tr, leftovers->contents));
    kept_work_free(&kept);
}

/* A folder that cannot be read has nothing to offer. */
void leftovers_offer(Leftovers *leftovers, int index) {
    char root[PATH_SIZE];
    char folder[PATH_SIZE];
    Error ignored;
    user_data_refresh();
    char *names = autosave_root(root, &ignored) ? folder_list(root, &ignored) : NULL;
    char *rest = names;
    ARRAY(const char *) found = {0};
    for (const char *name; names && (name = text_split(&rest, '/')) && *name;) {
        if ((leftovers->asked_for || strcmp(name, QUIT_FOLDER) != 0) &&
            is_left_over(text_format(folder, sizeof folder, "%s/%s", root, name)) &&
            !ARRAY_PUSH(&found, name)) {
            break;
        }
    }
    leftovers->count = (int)found.count;
    leftovers->shown = leftovers->count > 0;
    if (leftovers->shown) {
        leftovers->index = index % leftovers->count;
        text_format(leftovers->folder, PATH_SIZE, "%s/%s", root,
                    found.items[leftovers->count - 1 - leftovers->index]);
        describe(leftovers);
    }
    ARRAY_FREE(&found);
    free(names);
}

/* Another window may have got there first. */
static bool claim(const Leftovers *leftovers, Lock *lock, Error *error) {
    user_data_refresh();
    return (kept_work_exists(leftovers->folder) ||
            FAIL(error, "Another window has restored or discarded this work.")) &&
           kept_work_lock(lock, leftovers->folder, error);
}

/* It is never deleted: someone may be able to mend it, or a newer Gridtown to read it. */
static void set_aside(const char *folder, Error *error) {
    char aside[PATH_SIZE];
    int number = 1;
    while (path_exists(text_format(aside, sizeof aside, "%s%s-%d", folder, damaged, number))) {
        number++;
    }
    if (rename(folder, aside) == 0) {
        user_data_commit(folder, error);
        user_data_commit(aside, error);
        error_set(error, "This work is damaged and cannot be restored. It is now in %s", aside);
    }
}

/* Unless it `keeps_top`, a scene that has come back goes on top. */
static bool resume(const char *folder, Workspace *workspace, bool keeps_top, Error *error) {
    KeptWork kept = {0};
    bool ok = kept_work_read(&kept, folder, error);
    for (SceneId id = 0; ok && id < SCENES; id++) {
        if (kept.unsaved[id]) {
            Scene *scene = &workspace->scenes[id];
            Work before = {0};
            ok = workspace_copy_dropped(workspace, id, &before, error) &&
                 work_resume(&kept.scenes[id], scene, MAX_RESTORE_SECONDS, error) &&
                 scene_set_draft(scene, kept.scenes[id].draft, error);
            workspace_put_aside(workspace, id, &before, true);
            workspace->session->top = keeps_top || kept.unsaved[kept.top] ? kept.top : id;
        }
    }
    if (ok && kept.unsaved[SCENE_WORLD]) {
        project_free(&workspace->session->project);
        workspace->session->project = kept.project;
        workspace->saved_project = 0;
        kept.project = (Project){0};
    }
    kept_work_free(&kept);
    if (!ok && error->kind != ERROR_NO_MEMORY) {
        set_aside(folder, error);
    }
    return ok;
}

bool leftovers_resume(const char *folder, Workspace *workspace, Error *error) {
    return resume(folder, workspace, true, error);
}

bool leftovers_take_back(const char *folder, Workspace *workspace, Autosave *autosave,
                         Error *error) {
    Lock lock = {0};
    bool taken = is_left_over(folder) && kept_work_lock(&lock, folder, error) &&
                 leftovers_resume(folder, workspace, error);
    if (taken) {
        autosave_adopt(autosave, folder, lock);
    } else {
        lock_release(&lock);
    }
    return taken;
}

bool leftovers_restore(Leftovers *leftovers, Workspace *workspace, Autosave *autosave,
                       Error *error) {
    /* Nobody was asked about a game that has to make room, so that becomes a leftover in turn. */
    bool displaces = false;
    for (SceneId id = SCENE_WORLD + 1; id < SCENES; id++) {
        displaces |= leftovers->holds[id] && scene_is_unsaved(&workspace->scenes[id]);
    }
    Lock lock = {0};
    bool ok = claim(leftovers, &lock, error) &&
              (!displaces || autosave_leave_behind(autosave, workspace, error)) &&
              resume(leftovers->folder, workspace, false, error) &&
              autosave_flush(autosave, workspace, error) &&
              kept_work_remove(leftovers->folder, error);
    lock_release(&lock);
    leftovers_offer(leftovers, leftovers->index);
    return ok;
}

bool leftovers_discard(Leftovers *leftovers, Error *error) {
    Lock lock = {0};
    bool ok = claim(leftovers, &lock, error) && kept_work_remove(leftovers->folder, error);
    lock_release(&lock);
    leftovers_offer(leftovers, leftovers->index);
    return ok;
}

void leftovers_draw(const Leftovers *leftovers, Ui *ui, Rect *area) {
    if (!leftovers->shown) {
        return;
    }
    Rect row = widget_banner(ui, area, COLOR_ACCENT, tr("Unsaved work"), leftovers->contents);
    widget_button_right(ui, &row, tr("Restore"), true, (Action){ACTION_RESTORE, 0});
    widget_button_right(ui, &row, tr("Later"), false, (Action){ACTION_LATER, 0});
    widget_button_right(ui, &row, tr("Discard"), false, (Action){ACTION_DISCARD, 0});
    widget_pager(ui, &row, leftovers->index, leftovers->count, ACTION_SHOW_LEFTOVER);
}
