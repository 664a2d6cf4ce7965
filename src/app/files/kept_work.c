#include "app/files/kept_work.h"

#include "base/text.h"
#include "platform/reader.h"
#include "run/recording.h"

#include <errno.h>
#include <string.h>

/* It lasts to the end of the caller's block. */
#define FILE_IN(folder, name) text_format((char[PATH_SIZE]){0}, PATH_SIZE, "%s/%s", folder, name)

bool kept_work_wants(const Workspace *workspace, SceneId id) {
    return scene_is_unsaved(&workspace->scenes[id]) ||
           (id == SCENE_WORLD && workspace_unsaved(workspace) & STAKE_PROJECT);
}

bool kept_work_copy(KeptWork *kept, const Workspace *workspace, Error *error) {
    kept->top = workspace->session->top;
    bool ok = project_copy(&kept->project, &workspace->session->project, error);
    for (SceneId id = 0; ok && id < SCENES; id++) {
        const Scene *scene = &workspace->scenes[id];
        Work *work = &kept->scenes[id];
        kept->unsaved[id] = kept_work_wants(workspace, id);
        work->draft = scene->draft ? text_copy(scene->draft, error) : NULL;
        ok = (!scene->draft || work->draft) && work_copy(work, scene, error);
    }
    return ok;
}

bool kept_work_exists(const char *folder) {
    return path_exists(FILE_IN(folder, "work.run"));
}

bool kept_work_lock(Lock *lock, const char *folder, Error *error) {
    return lock_take(lock, FILE_IN(folder, "lock"), error);
}

/* Without the state, whose rows can be far longer than all the rest. */
static bool write_runs(const KeptWork *kept, Writer *out, Error *error) {
    Session session = {.project = kept->project, .top = kept->top};
    for (SceneId id = 0; id < SCENES; id++) {
        session.simulations[id] = kept->scenes[id].run;
    }
    return recording_write(&session, out, error);
}

static void encode_line(Encoder *encoder, const char *name, const char *text) {
    if (text) {
        encode_text(encoder, name, text, strcspn(text, "\r\n"));
    }
}

static void encode_draft(Encoder *encoder, const char *text) {
    for (const char *line = text; line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL) {
        encode_line(encoder, "draft", line);
    }
}

static bool write_scenes(const KeptWork *kept, Writer *out, Error *error) {
    Buffer text = {0};
    Encoder encoder = {.text = &text};
    for (SceneId id = 0; id < SCENES; id++) {
        const Work *work = &kept->scenes[id];
        if (kept->unsaved[id]) {
            /* The next window may be started in another folder. A bundled name stays as it is. */
            char *whole =
                work->path && path_is_plain_file(work->path) ? path_absolute(work->path) : NULL;
            ENCODE(&encoder, scene_models[id]->name, work->run.frame);
            encode_line(&encoder, "file", whole ? whole : work->path);
            encode_line(&encoder, "typed", work->typed);
            encode_draft(&encoder, work->draft);
            if (work->rewritten) {
                ENCODE(&encoder, "rewritten", 1);
            }
            free(whole);
        }
    }
    writer_bytes(out, buffer_text(&text), text.length);
    bool ok = !text.failed || FAIL_NO_MEMORY(error);
    buffer_free(&text);
    return ok;
}

/* Neither file takes its name until both are written. */
bool kept_work_write(const KeptWork *kept, const char *folder, Error *error) {
    Writer scenes = {0};
    Writer runs = {0};
    bool ok = writer_open(&scenes, FILE_IN(folder, "scenes"), error) &&
              writer_open(&runs, FILE_IN(folder, "work.run"), error) &&
              write_scenes(kept, &scenes, error) && write_runs(kept, &runs, error);
    if (ok) {
        writer_flush(&runs);
        ok = writer_check(&runs, error) && writer_close(&scenes, error) &&
             writer_close(&runs, error) && user_data_commit(folder, error);
    }
    writer_discard(&scenes);
    writer_discard(&runs);
    return ok;
}

static bool decode_line(Decoder *decoder, const char *name, char **line, Error *error) {
    if (!decode_row(decoder, name)) {
        return true;
    }
    size_t length;
    const char *text = decode_text(decoder, &length);
    *line = strndup(text, length);
    return *line || FAIL_NO_MEMORY(error);
}

static bool decode_draft(Decoder *decoder, char **draft, Error *error) {
    Buffer text = {0};
    int lines = 0;
    for (; decode_row(decoder, "draft"); lines++) {
        size_t length;
        const char *line = decode_text(decoder, &length);
        buffer_print(&text, "%s%.*s", lines ? "\n" : "", (int)length, line);
    }
    *draft = lines ? buffer_take(&text, error) : NULL;
    return !lines || *draft;
}

bool kept_work_peek(KeptWork *kept, const char *folder, Error *error) {
    const char *path = FILE_IN(folder, "scenes");
    char *text = read_text_file(path, error);
    Decoder decoder = {.cursor = text};
    bool ok = text != NULL;
    for (SceneId id = 0; ok && id < SCENES; id++) {
        Work *work = &kept->scenes[id];
        kept->unsaved[id] = decode_row(&decoder, scene_models[id]->name);
        if (kept->unsaved[id]) {
            work->run.frame = decode_value(&decoder, 0, INT64_MAX);
            ok = decode_line(&decoder, "file", &work->path, error) &&
                 decode_line(&decoder, "typed", &work->typed, error) &&
                 decode_draft(&decoder, &work->draft, error);
            work->rewritten = decode_row(&decoder, "rewritten") && decode_value(&decoder, 1, 1);
        }
    }
    ok = ok && ((text[0] && decode_finished(&decoder)) || FAIL_AT(error, path, 0, "is damaged"));
    free(text);
    return ok;
}

bool kept_work_read(KeptWork *kept, const char *folder, Error *error) {
    Session session = {0};
    bool ok = kept_work_peek(kept, folder, error) &&
              recording_read(&session, FILE_IN(folder, "work.run"), error);
    kept->top = session.top;
    kept->project = session.project;
    for (SceneId id = 0; id < SCENES; id++) {
        Simulation *run = &kept->scenes[id].run;
        session.simulations[id].model = scene_models[id];
        session.simulations[id].frame = run->frame;
        *run = session.simulations[id];
        ok = ok && (run->setup.text || FAIL_AT(error, folder, 0, "is damaged"));
    }
    return ok;
}

void kept_work_free(KeptWork *kept) {
    for (SceneId id = 0; id < SCENES; id++) {
        work_free(&kept->scenes[id]);
    }
    project_free(&kept->project);
    *kept = (KeptWork){0};
}

bool kept_work_remove(const char *folder, Error *error) {
    const char *path = FILE_IN(folder, "work.run");
    if (remove(path) != 0 && errno != ENOENT) {
        return FAIL_ON_FILE(error, errno, path, "cannot be removed");
    }
    /* Without that file the folder is never offered, so what stays of the rest does no harm. */
    Error ignored;
    char *names = folder_list(folder, &ignored);
    char *rest = names;
    for (const char *name; names && (name = text_split(&rest, '/')) && *name;) {
        (void)remove(FILE_IN(folder, name));
    }
    free(names);
    folder_remove_if_empty(folder);
    return user_data_commit(folder, error);
}
