/* Everything that fixes how a simulation starts. The same setup always gives the same run. */
#ifndef RUN_SETUP_H
#define RUN_SETUP_H

#include "base/array.h"
#include "base/error.h"
#include "base/rules_version.h"

enum { SEED_UNSET = -1, DEFAULT_SEED = 1 };

typedef ARRAY(char *) TextArray;

/* Owns its strings. Start from (Setup){.seed = SEED_UNSET}. */
typedef struct Setup {
    char *name;         /* the path or bundled name, for messages */
    char *text;         /* a scenario, dice rules, or a sequence of hands */
    TextArray settings; /* "KEY=VALUE", as given to --set */
    int64_t seed;       /* SEED_UNSET: the scenario's, or else DEFAULT_SEED */
    RulesVersion rules; /* RULES_TODAY, unless it comes from a recording */
    int64_t warmup;     /* world: frames that do not count toward averages */
    int64_t games;      /* dice: how many; 0 for the default */
    int64_t every;      /* dice: a line after each so many games; 0 for the default */
    bool may_be_draft;  /* world: it opens even if it is half built */
} Setup;

/* These copy the strings that they are given, and leave the setup as it was if they fail. */
bool setup_set_source(Setup *setup, const char *name, const char *text, Error *error);
bool setup_add_setting(Setup *setup, const char *setting, Error *error);

/* `copy` is overwritten; after a failure it holds nothing to free. */
bool setup_copy(Setup *copy, const Setup *original, Error *error);
void setup_free(Setup *setup);

#endif
