#include "app/files/keeper.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/clock.h"

#include <errno.h>
#include <string.h>

static const double SECONDS_TO_RETRY = 3;
static const uint64_t UNKNOWN_WORK = UINT64_MAX;

bool keeper_root(char out[PATH_SIZE], Error *error) {
    char data[PATH_SIZE];
    return user_data_folder(data, error) && text_format(out, PATH_SIZE, "%s/unsaved", data);
}

static bool claim_folder(Keeper *keeper, Error *error) {
    char root[PATH_SIZE];
    if (!keeper_root(root, error) || !make_folder(root, error)) {
        return false;
    }
    user_data_refresh();
    int number = 0;
    bool claimed;
    do {
        text_format(keeper->folder, PATH_SIZE, "%s/%s-%d", root,
                    local_timestamp((char[TIMESTAMP_SIZE]){0}), ++number);
        claimed = folder_create_new(keeper->folder);
    } while (!claimed && name_was_taken());
    if (!claimed) {
        return FAIL_ON_FILE(error, errno, root, "cannot be written");
    }
    if (!kept_work_lock(&keeper->lock, keeper->folder, error)) {
        kept_work_remove(keeper->folder, &(Error){0});
    }
    return keeper->lock.held;
}

/* The work of a job that cannot be canceled. A failure stays in the keeper. */
static void write_copy(void *context, Job *job) {
    (void)job;
    Keeper *keeper = context;
    if (keeper->hash != 0) {
        if (keeper->lock.held || claim_folder(keeper, &keeper->failure)) {
            kept_work_write(&keeper->copy, keeper->folder, &keeper->failure);
        }
    } else if (keeper->lock.held && kept_work_remove(keeper->folder, &keeper->failure)) {
        lock_release(&keeper->lock);
    }
}

/* It changes with the work, but not while the scenes merely run. */
static uint64_t hash_unsaved(const Workspace *workspace) {
    uint64_t hash = 0;
    for (SceneId id = 0; id < SCENES; id++) {
        const Scene *scene = &workspace->scenes[id];
        size_t count = simulation_command_count(scene->simulation);
        if (kept_work_wants(workspace, id)) {
            const uint64_t facts[] = {
                id,
                scene->type->hash_work(scene),
                project_hash(&workspace->session->project),
                scene->draft ? hash_bytes(1, scene->draft, strlen(scene->draft)) : 0,
                scene->beginnings,
                count,
                count ? (uint64_t)simulation_command(scene->simulation, count - 1).frame : 0};
            hash = hash_bytes(hash, (const char *)facts, sizeof facts);
        }
    }
    return hash;
}

/* Starts a job if the work differs from what is kept, or if the last one has failed. */
static void start_writing(Keeper *keeper, const Workspace *workspace) {
    uint64_t hash = hash_unsaved(workspace);
    if (hash == keeper->hash && !keeper->failure.kind) {
        return;
    }
    keeper->hash = hash;
    keeper->failure.kind = ERROR_NONE;
    keeper->retry_at = monotonic_seconds() + SECONDS_TO_RETRY;
    bool ok = kept_work_copy(&keeper->copy, workspace, &keeper->failure);
    keeper->job = ok ? job_start(write_copy, keeper, &keeper->failure) : NULL;
}

static bool finish_writing(Keeper *keeper, Error *error) {
    job_end(keeper->job);
    keeper->job = NULL;
    kept_work_free(&keeper->copy);
    if (keeper->failure.kind) {
        *error = keeper->failure;
        error_prefix(error, "No spare copy of your work can be kept, so save it soon: ");
    }
    return !keeper->failure.kind;
}

bool keeper_update(Keeper *keeper, const Workspace *workspace, Error *error) {
    if (!keeper->on || (keeper->job && !job_is_done(keeper->job))) {
        return true;
    }
    bool ok = finish_writing(keeper, error);
    if (ok || monotonic_seconds() >= keeper->retry_at) {
        start_writing(keeper, workspace);
    }
    bool complains = !ok && !keeper->has_complained;
    keeper->has_complained |= complains;
    return !complains;
}

bool keeper_is_current(const Keeper *keeper, const Workspace *workspace) {
    return (!keeper->job || job_is_done(keeper->job)) && !keeper->failure.kind &&
           keeper->hash == hash_unsaved(workspace);
}

bool keeper_flush(Keeper *keeper, const Workspace *workspace, Error *error) {
    if (keeper->on) {
        finish_writing(keeper, error);
        keeper->hash = UNKNOWN_WORK; /* the frames may have gone on */
        start_writing(keeper, workspace);
    }
    return finish_writing(keeper, error);
}

bool keeper_leave_behind(Keeper *keeper, const Workspace *workspace, Error *error) {
    if (!keeper_flush(keeper, workspace, error)) {
        return false;
    }
    lock_release(&keeper->lock);
    keeper->hash = 0;
    return true;
}

void keeper_adopt(Keeper *keeper, const char *folder, Lock lock) {
    text_format(keeper->folder, PATH_SIZE, "%s", folder);
    keeper->lock = lock;
    keeper->hash = UNKNOWN_WORK;
}

void keeper_destroy(Keeper *keeper, bool done_with_it) {
    char root[PATH_SIZE];
    char quit[PATH_SIZE];
    Error ignored;
    finish_writing(keeper, &ignored);
    if (keeper->lock.held && !kept_work_exists(keeper->folder)) {
        kept_work_remove(keeper->folder, &ignored); /* no write has succeeded */
    } else if (keeper->lock.held && done_with_it && keeper_root(root, &ignored)) {
        kept_work_remove(text_format(quit, sizeof quit, "%s/" QUIT_FOLDER, root), &ignored);
        (void)rename(keeper->folder, quit); /* failing that, it is offered like any other */
    }
    lock_release(&keeper->lock);
}
