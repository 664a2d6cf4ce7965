#include "app/files/autosave.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/clock.h"

#include <errno.h>

static const double SECONDS_TO_RETRY = 3;
static const uint64_t UNKNOWN_WORK = UINT64_MAX;

bool autosave_root(char out[PATH_SIZE], Error *error) {
    char data[PATH_SIZE];
    return user_data_folder(data, error) && text_format(out, PATH_SIZE, "%s/unsaved", data);
}

static bool claim_folder(Autosave *autosave, Error *error) {
    char root[PATH_SIZE];
    if (!autosave_root(root, error) || !make_folder(root, error)) {
        return false;
    }
    user_data_refresh();
    int number = 0;
    bool claimed;
    do {
        text_format(autosave->folder, PATH_SIZE, "%s/%s-%d", root,
                    local_timestamp((char[TIMESTAMP_SIZE]){0}), ++number);
        claimed = folder_create_new(autosave->folder);
    } while (!claimed && name_was_taken());
    if (!claimed) {
        return FAIL_ON_FILE(error, errno, root, "cannot be written");
    }
    if (!kept_work_lock(&autosave->lock, autosave->folder, error)) {
        kept_work_remove(autosave->folder, &(Error){0});
    }
    return autosave->lock.held;
}

/* The work of a job that cannot be canceled. A failure stays in the autosave. */
static void write_copy(void *context, Job *job) {
    (void)job;
    Autosave *autosave = context;
    if (autosave->hash != 0) {
        if (autosave->lock.held || claim_folder(autosave, &autosave->failure)) {
            kept_work_write(&autosave->copy, autosave->folder, &autosave->failure);
        }
    } else if (autosave->lock.held && kept_work_remove(autosave->folder, &autosave->failure)) {
        lock_release(&autosave->lock);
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
                scene->draft ? hash_text(1, scene->draft) : 0,
                scene->beginnings,
                count,
                count ? (uint64_t)simulation_command(scene->simulation, count - 1).frame : 0};
            hash = hash_bytes(hash, (const char *)facts, sizeof facts);
        }
    }
    return hash;
}

/* Starts a job if the work differs from what is kept, or if the last one has failed. */
static void start_writing(Autosave *autosave, const Workspace *workspace) {
    uint64_t hash = hash_unsaved(workspace);
    if (hash == autosave->hash && !autosave->failure.kind) {
        return;
    }
    autosave->hash = hash;
    autosave->failure.kind = ERROR_NONE;
    autosave->retry_at = monotonic_seconds() + SECONDS_TO_RETRY;
    bool ok = kept_work_copy(&autosave->copy, workspace, &autosave->failure);
    autosave->job = ok ? job_start(write_copy, autosave, &autosave->failure) : NULL;
}

static bool finish_writing(Autosave *autosave, Error *error) {
    job_end(autosave->job);
    autosave->job = NULL;
    kept_work_free(&autosave->copy);
    if (autosave->failure.kind) {
        *error = autosave->failure;
        error_prefix(error, "No spare copy of your work can be kept, so save it soon: ");
    }
    return !autosave->failure.kind;
}

bool autosave_update(Autosave *autosave, const Workspace *workspace, Error *error) {
    if (!autosave->on || (autosave->job && !job_is_done(autosave->job))) {
        return true;
    }
    bool ok = finish_writing(autosave, error);
    if (ok || monotonic_seconds() >= autosave->retry_at) {
        start_writing(autosave, workspace);
    }
    bool complains = !ok && !autosave->has_complained;
    autosave->has_complained |= complains;
    return !complains;
}

bool autosave_is_current(const Autosave *autosave, const Workspace *workspace) {
    return (!autosave->job || job_is_done(autosave->job)) && !autosave->failure.kind &&
           autosave->hash == hash_unsaved(workspace);
}

bool autosave_flush(Autosave *autosave, const Workspace *workspace, Error *error) {
    if (autosave->on) {
        finish_writing(autosave, error);
        autosave->hash = UNKNOWN_WORK; /* the frames may have gone on */
        start_writing(autosave, workspace);
    }
    return finish_writing(autosave, error);
}

bool autosave_leave_behind(Autosave *autosave, const Workspace *workspace, Error *error) {
    if (!autosave_flush(autosave, workspace, error)) {
        return false;
    }
    lock_release(&autosave->lock);
    autosave->hash = 0;
    return true;
}

void autosave_adopt(Autosave *autosave, const char *folder, Lock lock) {
    text_format(autosave->folder, PATH_SIZE, "%s", folder);
    autosave->lock = lock;
    autosave->hash = UNKNOWN_WORK;
}

void autosave_destroy(Autosave *autosave, bool done_with_it) {
    char root[PATH_SIZE];
    char quit[PATH_SIZE];
    Error ignored;
    finish_writing(autosave, &ignored);
    if (autosave->lock.held && !kept_work_exists(autosave->folder)) {
        kept_work_remove(autosave->folder, &ignored); /* no write has succeeded */
    } else if (autosave->lock.held && done_with_it && autosave_root(root, &ignored)) {
        kept_work_remove(text_format(quit, sizeof quit, "%s/" QUIT_FOLDER, root), &ignored);
        (void)rename(autosave->folder, quit); /* failing that, it is offered like any other */
    }
    lock_release(&autosave->lock);
}
