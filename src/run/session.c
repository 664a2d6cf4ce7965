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

static bool configure(Session *session, const SessionRequest *request, Error *error) {
    session->simulations[SCENE_WORLD].setup.may_be_draft = request->may_be_draft;
    session->simulations[SCENE_DICE].setup.games = request->games;
    session->simulations[SCENE_DICE].setup.every = request->every;
    bool ok = true;
    if (request->unattended && session->top == SCENE_RPSLS && !request->sequence) {
        ok = setup_add_setting(&session_top(session)->setup, "a=random", error);
    }
    for (size_t i = 0; ok && i < request->setting_count; i++) {
        const char *setting = request->settings[i];
        bool dotted = setting[strcspn(setting, ".=")] == '.';
        ok = setup_add_setting(&session->simulations[dotted ? SCENE_WORLD : session->top].setup,
                               setting, error);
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
