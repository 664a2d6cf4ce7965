/* The params of a town's scripts, as the sliders and the Results page offer them. */
#ifndef VIEW_WORLD_PANEL_PARAMS_H
#define VIEW_WORLD_PANEL_PARAMS_H

#include "world/scenario/scenario.h"

enum { MAX_OFFERED_PARAMS = 100, PARAM_KEY_SIZE = LABEL_SIZE + IDENTIFIER_SIZE + 8 };

/* The script's name is borrowed until the next command, seek or restart. */
typedef struct ParamInfo {
    const char *script;
    char name[2 * IDENTIFIER_SIZE]; /* to be shown: with blanks, and translated if it is bundled */
    char key[PARAM_KEY_SIZE];       /* for `set` and --vary */
    double value;
    double low, high, step; /* around the value that is written in the script */
} ParamInfo;

/* Counts from 0 through all scripts that are in use. False after the last. */
bool param_at(const Scenario *scenario, int index, ParamInfo *info);

#endif
