/* Adding actors to a running world, and taking them out. Where there is no room, or nobody to take
 * out, nothing happens: so these commands fit any frame of any run. */
#ifndef WORLD_EDITING_POPULATION_H
#define WORLD_EDITING_POPULATION_H

#include "world/world.h"

/* The free cell at or near `at` that one more of that kind would start on, or NONE. */
int population_find_room(const World *world, SectionKind kind, Point at);

/* Those on the map, without a bus's passengers. */
int population_count(const World *world, SectionKind kind);

/* For these two, the scenario must have a section of that kind. */
bool population_add(World *world, SectionKind kind, Point at, Error *error);
bool population_resize(World *world, SectionKind kind, int count, Error *error);

/* Brings one section up to `count`, as far as there is room. */
bool population_fill(World *world, int section, int count, Error *error);

/* A bus takes its passengers with it. */
void population_remove(World *world, int id);
void population_clear(World *world, Area area);

#endif
