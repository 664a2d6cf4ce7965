/* What a scenario says that is probably not meant: above all, settings that can have no effect. */
#ifndef WORLD_DOUBTS_DOUBTS_H
#define WORLD_DOUBTS_DOUBTS_H

#include "base/notes.h"
#include "world/scenario/settings.h"
#include "world/world.h"

/* About the file, its overrides and its events, held against the world as it is now. */
void world_add_scenario_notes(const World *world, Notes *notes);

/* Its part for a map that was made from a picture. */
void world_add_plan_notes(const World *world, Notes *notes);

/* What the setting lacks to have an effect in this section, or NEEDS_NOTHING. Whatever an event
 * may still bring about counts as there. */
Need setting_unmet_need(const World *world, const Section *section, SettingId id);

/* The same, as if the section had its actors or its lights. */
Need setting_unmet_own_need(const World *world, const Section *section, SettingId id);

/* The setting that chooses whether the need is met, or SETTING_IDS if none does. */
SettingId need_decider(Need need);

/* Whether the need is unmet on purpose, so that the file is not to blame: by an override or an
 * edit, or by a count of 0. */
bool need_is_waived(const World *world, const Section *section, Need need);

/* Whether the section has actors, or may get some. */
bool section_is_peopled(const World *world, const Section *section);

/* Whether an event paints that letter or, for 0, any road. */
bool events_paint(const Scenario *scenario, char letter);

/* About trips without a route, and those that are long overdue. */
void world_add_trip_notes(const World *world, Notes *notes);

#endif
