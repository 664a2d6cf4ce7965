/* The three scenes' simulations, side by side, and opening them by a file's name. */
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "base/error.h"
#include "platform/writer.h"
#include "run/file_kind.h"
#include "run/project.h"
#include "run/simulation.h"

typedef enum SceneId { SCENE_WORLD, SCENE_DICE, SCENE_RPSLS, SCENES } SceneId;

extern const Model *const scene_models[SCENES];

enum { SCENE_UNSET = -1 };

/* What the user asked to open. It borrows its strings. */
typedef struct SessionRequest {
    /* Of a .town, .dice, .script or .run file, or a bundled one; NULL for the town. */
    const char *name;
    int scene; /* or SCENE_UNSET, to go by the file */

    /* "KEY=VALUE": for the world if the key has a dot, else for the scene on top. */
    const char *const *settings;
    size_t setting_count;

    /* Reads the named file. The core has no picture library, so a front end that is to open floor
     * plans puts source_load here. With NULL the file is taken as it is. */
    char *(*load)(const char *name, const char *const *settings, size_t setting_count,
                  Error *error);

    const char *sequence; /* or NULL */
    int64_t seed;         /* or SEED_UNSET */
    int64_t games, every; /* or 0 */
    int64_t warmup;       /* or -1 */
    int64_t threads;      /* for one step of the world, or 0 */
    bool unattended;      /* nobody is there to throw hands */
    bool may_be_draft;    /* a half-built town opens too, since someone is there to finish it */
} SessionRequest;

typedef struct Session {
    Project project;
    Simulation simulations[SCENES];
    SceneId top;
} Session;

/* A request with nothing asked for. */
SessionRequest session_request(void);

/* What a file's name says about it. Both accept NULL. */
bool session_is_recording(const char *name);
SceneId session_scene_of(const char *name);

/* Call session_destroy either way. */
bool session_open(Session *session, const SessionRequest *request, Error *error);
void session_destroy(Session *session);

static inline Simulation *session_top(Session *session) {
    return &session->simulations[session->top];
}

/* The text of the file at the path `name`, or else of the bundled one. An `extension` of NULL
 * allows any kind of bundled file. The caller frees it. */
char *bundle_load(const char *name, const char *extension, Error *error);

#endif
