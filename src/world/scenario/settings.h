/* The table of settings, and reading values into a section. */
#ifndef WORLD_SCENARIO_SETTINGS_H
#define WORLD_SCENARIO_SETTINGS_H

#include "world/people/behavior.h"

typedef enum SettingType {
    TYPE_TEXT,
    TYPE_LABEL,
    TYPE_CHOICE,
    TYPE_INTEGER,
    TYPE_SEED,
    TYPE_SHARE,
    TYPE_DECIMAL,
    TYPE_POINT,
    TYPE_POINTS,
    TYPE_CELLS,
    TYPE_AREA
} SettingType;

/* What a setting has no effect without. notes/needs.c checks each, and knows the first three from
 * the setting's section. */
typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_ACTORS,
    NEEDS_LIGHTS,
    NEEDS_ITS_BEHAVIOR, /* the one whose own_setting it is */
    NEEDS_MOTION,
    NEEDS_SCATTERING, /* actors that are placed at random at the start */
    NEEDS_INFLOW,
    NEEDS_JUNCTION,
    NEEDS_SECOND_LANE,
    NEEDS_LINE,
    NEEDS_CLOCK, /* these three: a light policy of that kind */
    NEEDS_SENSORS,
    NEEDS_WAVE,
    NEEDS_PICTURE,
    NEEDS_NO_SCRIPT /* a script decides that in its place */
} Need;

/* What a number counts. view/world/panel/setting_words.h turns it into real units. */
typedef enum Unit {
    UNIT_NONE,
    UNIT_CELLS,
    UNIT_FRAMES,
    UNIT_DRIVING, /* this and the next: cells per frame */
    UNIT_WALKING,
    UNIT_SHARE,
    UNIT_PER_FRAME,
    UNIT_HOURLY, /* per frame too, but shown per hour */
    UNIT_KMH,
    UNIT_METERS,
    UNIT_SECONDS
} Unit;

typedef struct Setting {
    const char *name;
    unsigned sections; /* a bit for each SectionKind that has it */
    SettingType type;
    size_t offset;
    const char *initial; /* as a user would write it; NULL if there is no default */
    const char *help;
    double low, high;
    const char *(*choice)(int place); /* the words of a TYPE_CHOICE; NULL after the last */
    const char *caption;              /* a message id: what the window calls it */
    double usual;                     /* where a slider ends, if not at `high` */
    Unit unit;
    Need needs;
    bool moment; /* it names a frame, and so takes a time of day */
    bool live;   /* may change while the world runs */
    bool main;   /* is shown before the user asks for more */
} Setting;

extern const Setting settings[SETTING_IDS];
extern const char *const section_names[]; /* by SectionKind */

static inline bool setting_belongs(SettingId id, SectionKind kind) {
    return settings[id].sections & 1U << kind;
}

/* Whether it only says how a picture or a map file is read, and so has no use beside a [map]. */
static inline bool setting_reads_plan(SettingId id) {
    return id >= SETTING_PIXELS_PER_CELL && id <= SETTING_MAP;
}

static inline bool setting_places_backdrop(SettingId id) {
    return id >= SETTING_PIXELS_PER_CELL && id <= SETTING_CROP;
}

/* Whether a zone's setting says what holds there, rather than where. */
static inline bool setting_is_zone_rule(SettingId id) {
    return setting_belongs(id, SECTION_ZONE) && settings[id].live && id != SETTING_WAY;
}

static inline bool setting_is_number(SettingId id) {
    SettingType type = settings[id].type;
    return type == TYPE_INTEGER || type == TYPE_SHARE || type == TYPE_DECIMAL;
}

/* These two ignore letter case, and suggest the nearest name if they fail. */
bool section_kind_find(const char *name, SectionKind *kind, Error *error);
bool setting_find(SectionKind kind, const char *name, SettingId *id, Error *error);

/* The one behavior that heeds the setting, if this is a section of people; else NULL. */
const Behavior *setting_behavior(const Section *section, SettingId id);

/* Copies `value` if it can be a label. */
bool label_read(const char *value, char field[LABEL_SIZE], Error *error);

/* Fills in every default. `label` may be empty. */
bool section_create(Section *section, SectionKind kind, const char *label, int line, Error *error);
void section_destroy(Section *section);

/* Reads `value` into its field and notes `line`. A refused value changes nothing. */
bool section_set(Section *section, SettingId id, const char *value, int line, Error *error);

/* The value of a number, or the index of a choice. */
double section_number(const Section *section, SettingId id);

/* Appends a value as a file spells it. */
void section_print_value(Buffer *out, const Section *section, SettingId id);

#endif
