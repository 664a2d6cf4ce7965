/* Maps that are too regular to be worth drawing. */
#ifndef WORLD_SCENARIO_GENERATE_H
#define WORLD_SCENARIO_GENERATE_H

#include "world/scenario/section.h"

/* Creates the map that a [generate] section describes, with its edges joined. */
bool generate_map(const Section *section, Grid *grid, Error *error);

/* The MapKind that has this setting as a size, or NONE. */
int generate_kind_of_size(SettingId id);

#endif
