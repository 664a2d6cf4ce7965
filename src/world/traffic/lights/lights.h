/* Traffic lights: what they show to drivers and to people, and how they change. */
#ifndef WORLD_TRAFFIC_LIGHTS_LIGHTS_H
#define WORLD_TRAFFIC_LIGHTS_LIGHTS_H

#include "world/traffic/traffic.h"

/* Sets every signal to where its plan has it at frame 0. */
void lights_start(Traffic *traffic);

/* Takes the [lights] sections into the signals' plans again, after a setting has changed. */
void lights_replan(Traffic *traffic);

/* Gives the lights that have no id yet the next ones. */
void lights_number(Traffic *traffic, int *next_id);

/* Whether the junction has lights, and a cell within the section's place. */
bool lights_section_covers(const Traffic *traffic, const Section *section,
                           const Junction *junction);

/* The section whose value of a setting holds at the junction on `cell`; for NONE, at those that
 * have no section of their own. */
const Section *lights_deciding_section(const Traffic *traffic, int cell, SettingId id);

/* Fails if a [lights] section with `at` or `area` covers no junction with lights. */
bool lights_check_sections(const Traffic *traffic, Error *error);

/* The id under which a junction's script runs, which is that of its first light; NONE if it has no
 * script. */
int lights_script_id(const Traffic *traffic, int junction);

/* Moves the signals on to `frame`. */
void lights_step(Traffic *traffic, int64_t frame);

/* Ends the green at the junction that `cell` is part of, by way of amber like any other change. */
void lights_end_green(Traffic *traffic, int cell);

/* What the light at a link's end shows for the coming move; green where there is none. */
static inline LightColor lights_color(const Traffic *traffic, int link) {
    return (LightColor)traffic->links[link].color;
}

/* Sets the lights of a junction by its signal, after that was changed. */
void lights_show(Traffic *traffic, int junction);

/* Whether people may step onto this zebra cell. One within two cells of a junction with lights
 * opens while the street alongside has green. */
bool lights_let_people_cross(const Traffic *traffic, int cell);

#endif
