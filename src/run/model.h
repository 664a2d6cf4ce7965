/* What the world, the dice and RPSLS have in common, so that one piece of code can step, record
 * and replay any of them. `state` is whatever the model's `create` returned. */
#ifndef RUN_MODEL_H
#define RUN_MODEL_H

#include "base/codec.h"
#include "base/error.h"
#include "base/figures.h"
#include "base/notes.h"
#include "base/rules_version.h"
#include "base/text.h"

enum { SEED_UNSET = -1, DEFAULT_SEED = 1 };

/* Everything that fixes how a simulation starts: the same setup always gives the same run. It owns
 * its strings. Start from (Setup){.seed = SEED_UNSET}. */
typedef struct Setup {
    char *name;         /* the path or bundled name, for messages */
    char *text;         /* a scenario, dice rules, or a sequence of hands */
    TextArray settings; /* "KEY=VALUE", as given to --set */
    size_t varied;      /* so many of them, at the end, come from a sweep's --vary */
    int64_t seed;       /* SEED_UNSET: the scenario's, or else DEFAULT_SEED */
    RulesVersion rules; /* RULES_TODAY, unless it comes from a recording */
    int64_t warmup;     /* world: frames that do not count toward averages */
    int64_t games;      /* dice: how many; 0 for the default */
    int64_t every;      /* dice: a line after each so many games; 0 for the default */
    int threads;        /* world: how many a step may use, which changes no result; 0 is like 1 */
    bool may_be_draft;  /* world: it opens even if it is half built */
} Setup;

/* The name of a project that was begun in the window, and so comes from no file. */
#define NEW_PROJECT "new"

/* For the models whose text has no seed of its own. */
static inline int64_t setup_seed(const Setup *setup) {
    return setup->seed == SEED_UNSET ? DEFAULT_SEED : setup->seed;
}

/* The option that a setting was given with, for messages. */
static inline const char *setup_option(const Setup *setup, size_t setting) {
    return setting + setup->varied < setup->settings.count ? "--set" : "--vary";
}

/* These copy the strings that they are given, and leave the setup as it was if they fail. */
bool setup_set_source(Setup *setup, const char *name, const char *text, Error *error);
bool setup_add_setting(Setup *setup, const char *setting, Error *error);

/* `copy` is overwritten; after a failure it holds nothing to free. */
bool setup_copy(Setup *copy, const Setup *original, Error *error);
void setup_free(Setup *setup);

typedef struct Model {
    const char *name;

    /* The state at frame 0, or NULL. It keeps no pointer into `setup`. */
    void *(*create)(const Setup *setup, Error *error);
    void (*destroy)(void *state);

    /* Carries out one line such as "throw R"; a refused one changes nothing. NULL for a model
     * that has no commands. */
    bool (*apply)(void *state, const char *command, Error *error);

    /* Optional: whether a command is an edit, which a reset keeps as part of the new start. */
    bool (*is_edit)(const char *command);

    /* Whether there is no next frame, at least until a command brings one. */
    bool (*finished)(const void *state);

    /* Advances one frame. Not called when finished, nor again after it has failed. */
    bool (*step)(void *state, Error *error);

    /* `decode` turns a state fresh from `create` into the one that was encoded. It reports bad
     * rows through the decoder, and returns false only for other failures. */
    void (*encode)(const void *state, Encoder *encoder);
    bool (*decode)(void *state, Decoder *decoder, Error *error);

    /* Adds the totals so far: the same names in the same order at every frame. The caller puts
     * `frames` before them and `hash` after. */
    void (*summarize)(const void *state, Figures *figures);

    /* Optional: adds figures about the newest frame alone, for the stats. */
    void (*measure_frame)(const void *state, Figures *figures);

    /* Optional: adds what is doubtful about the setup, or about the run so far. */
    void (*add_notes)(const void *state, Notes *notes);

    /* Optional: false if it is finished because its input is faulty from here on. */
    bool (*check)(const void *state, Error *error);
} Model;

extern const Model world_model;
extern const Model dice_model;
extern const Model rpsls_model;

#endif
