/* The design of an experiment: what the user wants to have compared, and how thoroughly. */
#ifndef APP_PAGES_RESULTS_DESIGN_H
#define APP_PAGES_RESULTS_DESIGN_H

#include "app/pages/results/results_page.h"
#include "view/world/panel/params.h"
#include "view/world/panel/setting_words.h"

/* In seconds. A length of 0 lasts until everyone is out. */
typedef struct Duration {
    double length, warmup;
} Duration;

/* Zeroed, it compares the variants, once it has been fitted to a town. */
typedef struct Design {
    int seeds;
    Duration duration, fitting; /* as chosen, and as it suits the town */

    bool only_first; /* of the variants, only the first is compared with the present town */

    /* If it `varies` a setting of the present town: */
    bool varies;
    SettingKey key;
    char param[PARAM_KEY_SIZE]; /* unless it is empty, this is varied in the place of `key` */
    double from, to;            /* in the file's units */
    int steps;                  /* how many values */
} Design;

/* How long streets are measured, so that a run outlasts their closures. */
double design_street_length(const Scenario *scenario);

/* Call it whenever the town has changed. It keeps what the user has chosen, where that still fits.
 * Streets are measured for at least `least_length`. */
void design_fit(Design *design, const World *world, double least_length);

/* The groups are the sections, and after them the lights as a whole, which need no section. The
 * key's id is SETTING_IDS if there is nothing to vary in the group. */
int design_group_count(const World *world);
SettingKey design_group(const World *world, int group);
char *design_group_caption(const World *world, SettingKey group, char out[WORDS_SIZE]);

/* Whether the key's setting is a number or a choice that has an effect in this town. */
bool design_can_vary(const World *world, SettingKey key);
void design_vary(Design *design, const World *world, SettingKey key);

void design_vary_param(Design *design, const ParamInfo *param);

/* Whether what it varies is a number, and what that is called. */
bool design_has_range(const Design *design);
char *design_caption(const Design *design, const World *world, char *out, size_t size);

/* Reads an end of the range as the user has typed it. */
bool design_read(const Design *design, const World *world, const char *typed, double *value,
                 Error *error);

/* `direction` is 1 or -1. */
void design_turn(Design *design, const World *world, Dial dial, int direction);
char *design_show(const Design *design, const World *world, Dial dial, char out[WORDS_SIZE]);

uint64_t design_hash(const Design *design);

/* Asks for the runs, and for the varied setting if any, in a comparison that has its towns. */
bool design_apply(const Design *design, const World *world, Comparison *comparison, Error *error);

#endif
