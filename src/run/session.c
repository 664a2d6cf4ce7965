#include "run/session.h"

#include "base/bundle.h"
#include "base/suggest.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/reader.h"
#include "run/recording.h"

#include <string.h>

char *bundle_load(const char *name, const char *extension, Error *error) {
    bool exists = path_exists(name);
    const BundledFile *file = bundle_find(name, extension);
    if (file && (!exists || path_is_folder(name))) {
        return text_copy(file->text, error);
    }
    if (exists || strpbrk(name, "/.") || strcmp(name, "-") == 0) {
        char *text = read_text_file(name, error);
        if (!text) {
            file_kind_advise(name, error);
        }
        return text;
    }
    const BundledFile *other = bundle_find(name, NULL);
    if (other) {
        error_set(error, "the bundled '%s' is a %s file, and this needs a %s file", name,
                  other->extension, extension);
        return NULL;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < bundled_file_count; i++) {
        const BundledFile *known = &bundled_files[i];
        char path[PATH_SIZE];
        if (!extension || strcmp(known->extension, extension) == 0) {
            /* The likeliest mistake: the user's own file, named without its extension. */
            if (path_is_plain_file(
                    text_format(path, sizeof path, "%s%s", name, known->extension))) {
                error_set(error, "there is no file '%s'; did you mean '%s'?", name, path);
                return NULL;
            }
            suggestion_offer(&suggestion, known->name);
        }
    }
    error_set(error, "'%s' is neither a file nor a bundled name; %p", name,
              suggestion.nearest[0] ? suggestion_advice(&suggestion)
                                    : MESSAGE("'gridtown list' shows the bundled ones"));
    return NULL;
}

const Model *const scene_models[SCENES] = {&world_model, &dice_model, &rpsls_model};

SessionRequest session_request(void) {
    return (SessionRequest){.scene = SCENE_UNSET, .seed = SEED_UNSET, .warmup = -1};
}

bool session_is_recording(const char *name) {
    return file_kind(name) == FILE_KIND_RECORDING;
}

SceneId session_scene_of(const char *name) {
    if (file_is_script(name)) {
        return SCENE_RPSLS;
    }
    return file_kind(name) == FILE_KIND_DICE || (name && bundle_find(name, ".dice")) ? SCENE_DICE
                                                                                     : SCENE_WORLD;
}

static bool load_source(Setup *setup, const SessionRequest *request, Error *error) {
    const char *name = request->name;
    char *text = request->load
                     ? request->load(name, request->settings, request->setting_count, error)
                     : bundle_load(name, NULL, error);
    bool ok = text && setup_set_source(setup, name, text, error);
    free(text);
    return ok;
}

/* A default is always the bundled file, whatever lies in the current folder. */
static bool load_default(Setup *setup, const char *name, const char *extension, Error *error) {
    return setup_set_source(setup, name, bundle_find(name, extension)->text, error);
}

static bool load_defaults(Session *session, const SessionRequest *request, Error *error) {
    Simulation *scenes = session->simulations;
    for (SceneId scene = 0; scene < SCENES; scene++) {
        scenes[scene] = (Simulation){.model = scene_models[scene], .setup.seed = request->seed};
    }
    return load_default(&scenes[SCENE_WORLD].setup, "town", ".town", error) &&
           load_default(&scenes[SCENE_DICE].setup, "potluck", ".dice", error) &&
           setup_set_source(&scenes[SCENE_RPSLS].setup, "sequence",
                            request->sequence ? request->sequence : "", error);
}

/* Takes over the buffer. */
static bool add_printed(Setup *setup, Buffer *setting, Error *error) {
    bool ok =
        setting->failed ? FAIL_NO_MEMORY(error) : setup_add_setting(setup, setting->data, error);
    buffer_free(setting);
    return ok;
}

/* 'a' or 'b' if the setting says who plays, and else 0. */
static char player_of(const char *setting) {
    char player = text_lower(setting[0]);
    return (char)((player == 'a' || player == 'b') && setting[1] == '=' ? player : 0);
}

/* A script's text goes into the setup, so that a recording needs no other file. The first becomes
 * the scene's own, which the window can edit. */
static bool add_script_player(Setup *setup, char player, const char *name, Error *error) {
    char *text = bundle_load(name, ".script", error);
    bool is_first = !file_is_script(setup->name);
    bool ok = text && (!is_first || setup_set_source(setup, name, text, error));
    Buffer setting = {0};
    if (ok && is_first) {
        buffer_print(&setting, "%c=script", player);
    } else if (ok) {
        buffer_print(&setting, "%c=%s\n%s\n", player, path_name(name), text);
    }
    free(text);
    return ok && add_printed(setup, &setting, error);
}

/* Who plays unless a setting says otherwise. A script that was opened makes way for a named B. */
static bool add_default_players(Setup *setup, const SessionRequest *request, Error *error) {
    bool names_b = false;
    bool names_script = false;
    for (size_t i = 0; i < request->setting_count; i++) {
        names_b |= player_of(request->settings[i]) == 'b';
        names_script |= player_of(request->settings[i]) && file_is_script(request->settings[i] + 2);
    }
    if (file_is_script(setup->name) && names_b) {
        return setup_add_setting(setup, "a=script", error);
    }
    return (!names_script || file_is_script(setup->name) ||
            setup_add_setting(setup, "b=random", error)) &&
           (!request->unattended || request->sequence ||
            setup_add_setting(setup, "a=random", error));
}

static bool configure(Session *session, const SessionRequest *request, Error *error) {
    session->simulations[SCENE_WORLD].setup.may_be_draft = request->may_be_draft;
    session->simulations[SCENE_DICE].setup.games = request->games;
    session->simulations[SCENE_DICE].setup.every = request->every;
    Setup *rpsls = &session->simulations[SCENE_RPSLS].setup;
    bool ok = session->top != SCENE_RPSLS || add_default_players(rpsls, request, error);
    for (size_t i = 0; ok && i < request->setting_count; i++) {
        const char *setting = request->settings[i];
        bool dotted = setting[strcspn(setting, ".=")] == '.';
        Setup *setup = &session->simulations[dotted ? SCENE_WORLD : session->top].setup;
        ok = setup == rpsls && player_of(setting) && file_is_script(setting + 2)
                 ? add_script_player(setup, player_of(setting), setting + 2, error)
                 : setup_add_setting(setup, setting, error);
    }
    if (ok && request->sequence && file_is_script(rpsls->name)) {
        Buffer setting = {0};
        buffer_print(&setting, "sequence=%s", request->sequence);
        ok = add_printed(rpsls, &setting, error);
    }
    return ok;
}

bool session_open(Session *session, const SessionRequest *request, Error *error) {
    *session = (Session){.top = session_scene_of(request->name)};
    bool recorded = session_is_recording(request->name);
    if (!load_defaults(session, request, error) ||
        !(recorded ? recording_read(session, request->name, error)
                   : !request->name || load_source(&session_top(session)->setup, request, error))) {
        return false;
    }
    if (request->scene != SCENE_UNSET) {
        session->top = (SceneId)request->scene;
    }
    if (request->warmup >= 0) {
        session->simulations[SCENE_WORLD].setup.warmup = request->warmup;
    }
    session->simulations[SCENE_WORLD].setup.threads = (int)request->threads;
    bool ok = recorded || configure(session, request, error);
    for (SceneId scene = 0; ok && scene < SCENES; scene++) {
        ok = simulation_start(&session->simulations[scene], error) ||
             (recorded && LOCATE(error, request->name, 0));
    }
    return ok;
}

void session_destroy(Session *session) {
    project_free(&session->project);
    for (SceneId scene = 0; scene < SCENES; scene++) {
        simulation_destroy(&session->simulations[scene]);
    }
}
