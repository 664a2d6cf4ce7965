/* The notes (base/notes.h) that a world gives, and what they need to know about its settings. */
#ifndef WORLD_NOTES_NOTES_H
#define WORLD_NOTES_NOTES_H

#include "base/notes.h"
#include "world/scenario/settings.h"
#include "world/world.h"

/* About the file, its overrides and its events, held against the world as it is now. */
void world_add_scenario_notes(const World *world, Notes *notes);

/* Its part for a map that was made from a picture. */
void world_add_plan_notes(const World *world, Notes *notes);

/* About trips without a route, and those that are long overdue. */
void world_add_trip_notes(const World *world, Notes *notes);

/* Names the vehicle and the people who are at a standstill. A gridlock has a report of its own. */
void world_add_standstill_notes(const World *world, Notes *notes);

/* For a run that was to end by world_is_emptied: what is wrong if not everyone got out. `gave_up`
 * says that it was ended by the limit on frames that holds when the user gives none. */
void world_add_until_empty_notes(const World *world, bool gave_up, Notes *notes);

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

/* Now, or by an inflow, a script or an event. */
bool section_may_have_actors(const World *world, const Section *section);

/* Whether an event paints that letter or, for 0, any road. */
bool events_paint(const Scenario *scenario, char letter);

#endif
