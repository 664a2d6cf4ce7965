#include "app/dialog.h"

#include "app/app.h"
#include "base/text.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void dialog_destroy(Dialog *dialog) {
    buffer_free(&dialog->name.text);
    buffer_free(&dialog->destination);
}

static bool go_ahead(App *app, Error *error) {
    Dialog *dialog = &app->dialog;
    Departure departure = dialog->departure;
    dialog->question = QUESTION_NONE;
    dialog->departure = DEPART_NOT;
    switch (departure) {
    case DEPART_QUIT:
        /* While there is still a window to tell of a failure. */
        app->quitting = capture_finish_gif(app, error);
        return app->quitting;
    case DEPART_RELOAD:
        return app_reload(app, error);
    case DEPART_OPEN:
        return app_open(app, buffer_text(&dialog->destination), error);
    case DEPART_EMPTY:
        return app_open_empty(app, error);
    default:
        return true;
    }
}

static bool drops_town(const App *app, Departure departure, const char *path) {
    switch (departure) {
    case DEPART_QUIT:
        return !app->saves_at_exit;
    case DEPART_RELOAD:
        return app->session->top == SCENE_WORLD ||
               session_is_recording(app->paths[app->session->top]);
    default:
        return session_scene_of(path) == SCENE_WORLD;
    }
}

bool dialog_depart(App *app, Departure departure, const char *path, Error *error) {
    Dialog *dialog = &app->dialog;
    buffer_free(&dialog->destination);
    buffer_print(&dialog->destination, "%s", path ? path : "");
    if (dialog->destination.failed) {
        return FAIL_NO_MEMORY(error);
    }
    dialog->departure = departure;
    dialog->question = QUESTION_UNSAVED;
    return (drops_town(app, departure, path) && app_has_unsaved_edits(app)) || go_ahead(app, error);
}

static bool set_name(Dialog *dialog, Buffer *name, Error *error) {
    bool ok = (!name->failed || FAIL_NO_MEMORY(error)) &&
              text_field_set(&dialog->name, buffer_text(name), error);
    buffer_free(name);
    return ok;
}

/* Puts `name` into the field, with the chosen ending in place of its own. A run ends at the frame
 * on the screen, so it is offered a free name rather than that of one which may be longer. */
static bool offer_name(Dialog *dialog, const char *name, Error *error) {
    const char *dot = strrchr(name, '.');
    int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name));
    Buffer text = {0};
    buffer_print(&text, "%.*s%s", length, name, dialog->as_run ? ".run" : ".town");
    for (int number = 2; dialog->as_run && !text.failed && access(text.data, F_OK) == 0; number++) {
        buffer_truncate(&text, (size_t)length);
        buffer_print(&text, "-%d.run", number);
    }
    bool ok = set_name(dialog, &text, error);
    dialog->name.selected = true;
    return ok;
}

bool dialog_ask_save(App *app, Error *error) {
    Dialog *dialog = &app->dialog;
    const char *path = app->paths[SCENE_WORLD];
    dialog->question = QUESTION_SAVE;
    dialog->as_run = session_is_recording(path) ||
                     (app->session->top != SCENE_WORLD && dialog->departure == DEPART_NOT);
    return offer_name(dialog, path && access(path, F_OK) == 0 ? path : "my-town", error);
}

bool dialog_ask_open(App *app, Error *error) {
    static const char *const patterns[] = {"*.town", "*.run", "*.dice"};
    Dialog *dialog = &app->dialog;
    dialog->question = QUESTION_OPEN;
    dialog->file_count = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found = {0};
        bool any = glob(patterns[i], 0, NULL, &found) == 0;
        for (size_t j = 0; any && j < found.gl_pathc && dialog->file_count < MAX_LISTED; j++) {
            text_format(dialog->files[dialog->file_count++], sizeof *dialog->files, "%s",
                        found.gl_pathv[j]);
        }
        globfree(&found);
    }
    return text_field_set(&dialog->name, "", error);
}

bool dialog_saves_run(const Dialog *dialog) {
    const char *name = buffer_text(&dialog->name.text);
    return session_is_recording(name) || (dialog->as_run && !text_ends_with(name, ".town"));
}

/* Makes a path of what was typed: without blanks around it, with ~ spelled out, and for saving
 * with an ending. "-" would stand for standard input, which a window must not wait for. */
static bool complete_name(Dialog *dialog, Error *error) {
    const char *name = buffer_text(&dialog->name.text);
    const char *home = getenv("HOME");
    name += strspn(name, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    bool at_home = home && name[0] == '~' && name[1] == '/';
    if (length == 0 || name[length - 1] == '/' || (length == 1 && *name == '-')) {
        return FAIL(error, "%s", tr("Type a file's name first."));
    }
    Buffer path = {0};
    buffer_print(&path, "%s%.*s", at_home ? home : "", (int)length - at_home, name + at_home);
    if (dialog->question == QUESTION_SAVE && !text_ends_with(buffer_text(&path), ".town") &&
        !session_is_recording(buffer_text(&path))) {
        buffer_print(&path, "%s", dialog->as_run ? ".run" : ".town");
    }
    return set_name(dialog, &path, error);
}

/* After a failure the question stays, so that the name can be corrected. */
static bool save(App *app, Error *error) {
    Dialog *dialog = &app->dialog;
    const char *name = buffer_text(&dialog->name.text);
    bool asks = dialog->question == QUESTION_SAVE && access(name, F_OK) == 0;
    dialog->question = asks ? QUESTION_REPLACE : QUESTION_SAVE;
    return asks || (app_save(app, name, error) && go_ahead(app, error));
}

static bool open_file(App *app, const char *path, Error *error) {
    bool ok = dialog_depart(app, DEPART_OPEN, path, error);
    app->dialog.question = ok ? app->dialog.question : QUESTION_OPEN;
    return ok;
}

static bool agree(App *app, Error *error) {
    Dialog *dialog = &app->dialog;
    switch (dialog->question) {
    case QUESTION_UNSAVED:
        return dialog_ask_save(app, error);
    case QUESTION_OPEN:
        return complete_name(dialog, error) &&
               open_file(app, buffer_text(&dialog->name.text), error);
    case QUESTION_SAVE:
        return complete_name(dialog, error) && save(app, error);
    default:
        return save(app, error);
    }
}

bool dialog_answer(App *app, int answer, Error *error) {
    Dialog *dialog = &app->dialog;
    Question question = dialog->question;
    switch (question == QUESTION_NONE ? ANSWER_CANCEL : answer) {
    case ANSWER_YES:
        return agree(app, error);
    case ANSWER_CANCEL:
        dialog->question = question == QUESTION_REPLACE ? QUESTION_SAVE : QUESTION_NONE;
        dialog->departure = question == QUESTION_REPLACE ? dialog->departure : DEPART_NOT;
        return true;
    case ANSWER_DISCARD:
        return question != QUESTION_UNSAVED || go_ahead(app, error);
    case ANSWER_TOWN:
    case ANSWER_RUN:
        dialog->as_run = answer == ANSWER_RUN;
        return question != QUESTION_SAVE ||
               offer_name(dialog, buffer_text(&dialog->name.text), error);
    default:
        return question != QUESTION_OPEN ||
               open_file(app, dialog->files[answer - ANSWER_FILE], error);
    }
}
