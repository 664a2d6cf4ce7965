/* Writing the town or the whole run, and knowing whether there is anything to write. */
#include "app/app.h"
#include "base/text.h"
#include "run/models/town_file.h"
#include "run/recording.h"

#include <stdlib.h>
#include <string.h>

bool app_has_unsaved_edits(const App *app) {
    const Simulation *town = &app->session->simulations[SCENE_WORLD];
    uint64_t stamp = simulation_edit_stamp(town, town->history.commands.count);
    return stamp != 0 && stamp != app->saved_edits;
}

/* With its folder, which someone who started from the desktop's menu has never seen. */
void app_notify_saved(App *app, const char *path) {
    char text[sizeof app->notice];
    char *whole = realpath(path, NULL);
    app_notify(app, text_format(text, sizeof text, tr("Saved %s"), whole ? whole : path));
    free(whole);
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

bool app_save(App *app, const char *path, Error *error) {
    Simulation *town = &app->session->simulations[SCENE_WORLD];
    bool as_run = session_is_recording(path);
    char *copy = strdup(path);
    Writer out = {0};
    /* A recording ends at the present frame, which must not leave later edits out. */
    size_t count = town->history.commands.count;
    bool ok =
        (copy || FAIL_NO_MEMORY(error)) &&
        (!as_run || town->next_command == count ||
         scene_seek(&app->scenes[SCENE_WORLD], town->history.commands.items[count - 1].frame,
                    error)) &&
        writer_open(&out, path, error) &&
        (as_run ? recording_write(app->session, &out, error) : write_town(town, &out, error)) &&
        writer_close(&out, error);
    writer_discard(&out);
    if (ok && !as_run) {
        char *old = app->paths[SCENE_WORLD];
        app->paths[SCENE_WORLD] = copy;
        app->watches[SCENE_WORLD] = file_watch_start(copy);
        copy = old;
    }
    free(copy);
    if (ok) {
        app->saved_edits = simulation_edit_stamp(town, count);
        app_notify_saved(app, path);
    }
    return ok;
}
