/* Settings as the window shows them: in plain words of the user's language, and in the real units
 * that a scenario's cell_meters and frame_seconds give. Those that take `out` return it. */
#ifndef VIEW_WORLD_PANEL_SETTING_WORDS_H
#define VIEW_WORLD_PANEL_SETTING_WORDS_H

#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

enum { WORDS_SIZE = 128 };

/* "Top speed", "Green wave", "People", and "People: anna". */
const char *setting_caption(SettingId id);
const char *setting_choice_caption(SettingId id, int place);
const char *section_kind_caption(SectionKind kind);
char *section_caption(const Section *section, char out[WORDS_SIZE]);

/* What a reader should know of the town, translated; or NULL. */
const char *town_description(const Scenario *scenario);

/* A place by its label, also `edge` and `anywhere`; and "Homes → School". */
char *place_caption(const char *label, char out[WORDS_SIZE]);
char *trips_caption(const Section *trips, char out[WORDS_SIZE]);

/* What trips or a zone do, such as "30 km/h · Closed from 7:30 to 8:00"; empty for other kinds. */
char *street_section_summary(const Scenario *scenario, const Section *section,
                             char out[WORDS_SIZE]);

/* A frame as a time of day, or in minutes and seconds if the town has no clock. */
char *moment_show(const Scenario *scenario, int64_t frame, char out[WORDS_SIZE]);

/* The first time for which events close a zone and open it again, in frames. */
typedef struct Closure {
    bool exists;
    int64_t from, until;
} Closure;

Closure zone_closure(const Scenario *scenario, const Section *zone);

/* A value of the file times `factor` is so many of `name`, such as "km/h"; that may be empty. */
typedef struct RealUnit {
    double factor;
    const char *name;
} RealUnit;

/* The scenario must be a world's, since that chooses the units which the file leaves open. */
RealUnit setting_real_unit(const Scenario *scenario, SettingId id);

/* "81 km/h" for the number 3, or the words for the index of a choice. */
char *setting_show_number(const Scenario *scenario, SettingId id, double value,
                          char out[WORDS_SIZE]);

/* The same for a value as a file spells it. What is no number or choice stays as it is. */
char *setting_show(const Scenario *scenario, SettingId id, const char *value, char out[WORDS_SIZE]);

/* Spells a number, or the index of a choice, as a file does. */
char *setting_spell(SettingId id, double value, char out[WORDS_SIZE]);

/* Reads a number in real units, such as "1,3" or "50 km/h", and gives the nearest value that the
 * setting can have. One beyond its range is refused in real units. */
bool setting_read_number(const Scenario *scenario, SettingId id, const char *typed, double *value,
                         Error *error);

#endif
