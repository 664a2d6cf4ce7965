/* Opens whatever the user names as a scenario. Floor plans, OpenStreetMap files and .script files
 * become .town text here, so that nothing later, and no recording, depends on another file. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "base/buffer.h"
#include "world/grid.h"

/* Like bundle_load, but also for a .map file, a picture or a street map, and for a .town that names
 * one. Of the `given` --set values, which may be none, it uses those that read a plan and those
 * that name a script.
 */
char *source_load(const char *name, const char *const *given, size_t setting_count, Error *error);

/* Whether a KEY, or a KEY=VALUE, is one that reads a plan. */
bool source_uses_setting(const char *setting);

/* Adds to `path` the file that source_load would read as the scenario's plan, if there is one. What
 * is wrong with the scenario is left for source_load to tell. */
void source_plan_path(const char *name, const char *const *given, size_t setting_count,
                      Buffer *path);

/* Reads a .map file of the Moving AI Lab's benchmarks into a zeroed grid. Call grid_destroy either
 * way. */
bool plan_read_moving_ai(const char *path, Grid *grid, Error *error);

#endif
