/* One [section] of a scenario, with a field for each row of setting_rows.h. The file reader, --set,
 * events and the help all go by those rows. */
#ifndef WORLD_SCENARIO_SECTION_H
#define WORLD_SCENARIO_SECTION_H

#include "base/array.h"
#include "language/program.h"
#include "world/grid.h"

/* Add at the end only. */
typedef enum SectionKind {
    SECTION_WORLD,
    SECTION_GENERATE,
    SECTION_CARS,
    SECTION_BUSES,
    SECTION_PEOPLE,
    SECTION_LIGHTS,
    SECTION_DETECTOR,
    SECTION_EXIT,
    SECTION_CHALLENGE,
    SECTION_LABEL, /* words on the map, which are only drawn */
    SECTION_PLACE,
    SECTION_TRIPS,
    SECTION_ZONE,
    SECTION_MAYOR,
    SECTION_KINDS
} SectionKind;
_Static_assert(SECTION_CARS == 2 && SECTION_BUSES == 3 && SECTION_PEOPLE == 4 &&
                   SECTION_LIGHTS == 5,
               "recordings hold these numbers");

typedef enum SettingId {
#define SETTING(id, ...) id,
#include "world/scenario/setting_rows.h"
#undef SETTING
    SETTING_IDS
} SettingId;

/* The field that each SettingType has in Section. */
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations
#define FIELD_OF_TYPE_TEXT(name) char *name /* owned; NULL if not given */
#define FIELD_OF_TYPE_LABEL(name) char name[LABEL_SIZE]
#define FIELD_OF_TYPE_CHOICE(name) int name /* the index of its word */
#define FIELD_OF_TYPE_INTEGER(name) int name
#define FIELD_OF_TYPE_SEED(name) int64_t name
#define FIELD_OF_TYPE_SHARE(name) int64_t name /* fixed point, in units of 1 / CERTAIN */
#define FIELD_OF_TYPE_DECIMAL(name) double name
#define FIELD_OF_TYPE_POINT(name) Point name
#define FIELD_OF_TYPE_POINTS(name) PointList name
#define FIELD_OF_TYPE_CELLS(name) PointArray name /* owned */
#define FIELD_OF_TYPE_AREA(name) Area name
// NOLINTEND(bugprone-macro-parentheses)

typedef enum MapKind { MAP_KIND_RING, MAP_KIND_GRID, MAP_KIND_FIELD } MapKind;

typedef enum ExitColor { EXITS_GREEN, EXITS_RED, EXITS_BLUE, EXITS_ANY, EXITS_NONE } ExitColor;

typedef enum Spacing { SPACING_RANDOM, SPACING_EVEN, SPACING_PACKED } Spacing;

typedef enum DriveOn { DRIVE_ON_RIGHT, DRIVE_ON_LEFT } DriveOn;

typedef enum Routing { ROUTING_QUICKEST, ROUTING_SHORTEST } Routing;

enum { LABEL_SIZE = 48, MAX_ACTORS = 20000000, MAX_PAINTED = 200 };
enum { MAX_SPEED = 30, MAX_LENGTH = 12, MAX_STOPS = 32 }; /* of a vehicle */

typedef struct PointList {
    bool all; /* in place of a list */
    int count;
    Point items[MAX_STOPS];
} PointList;

typedef ARRAY(Point) PointArray;

/* The first so many labeled [trips] have figures of their own, numbered from 1. */
enum { ALL_TRIPS = 0, MAX_COUNTED_TRIPS = 32 };

/* The line of something that was set from outside the file. */
enum { NO_LINE = -1 };

typedef struct Section {
    SectionKind kind;
    char label[LABEL_SIZE]; /* may be empty */
    int line;
    /* Its number among the sections of actors, or NONE. Rows and random keys go by this, so other
     * kinds of section can come and go without changing a hash. */
    int group;
    int lines[SETTING_IDS];          /* where each setting was given; 0 while it has its default */
    uint8_t time_kinds[SETTING_IDS]; /* each one's TimeKind (times.h), until it is in frames */
    int leader;                      /* the section that `follows` names, or NONE */
    int exit;                        /* the one that `exit_label` names, or NONE */
    int trip_counts;                 /* of [trips]: the number of its own counts, or ALL_TRIPS */
    bool edited;            /* a command has added or removed one of its actors; only for saving */
    const Program *program; /* of the script that `script` names, or NULL; borrowed */

#define SETTING(id, key, sections, type, field, ...) FIELD_OF_##type(field);
#include "world/scenario/setting_rows.h"
#undef SETTING
} Section;

static inline bool section_has(const Section *section, SettingId id) {
    return section->lines[id] != 0;
}

static inline bool section_has_cars(const Section *section) {
    return section->kind == SECTION_CARS || section->kind == SECTION_TRIPS;
}

static inline bool section_is_fleet(const Section *section) {
    return section_has_cars(section) || section->kind == SECTION_BUSES;
}

static inline bool section_has_actors(const Section *section) {
    return section_is_fleet(section) || section->kind == SECTION_PEOPLE;
}

/* Whether a scenario has at most one of that kind, which takes no label. */
static inline bool section_kind_is_single(SectionKind kind) {
    return kind == SECTION_WORLD || kind == SECTION_GENERATE || kind == SECTION_CHALLENGE ||
           kind == SECTION_MAYOR;
}

/* Whether a zone or a place is on certain streets of a street map, rather than in an area. */
static inline bool section_names_streets(const Section *section) {
    return section_has(section, SETTING_STREET) || section_has(section, SETTING_WAY);
}

/* How many actors `also_at` places. */
static inline int section_listed(const Section *section) {
    return section_has(section, SETTING_ALSO_AT) ? (int)section->also_at.count : 0;
}

/* Whether the setting brings actors, rather than saying what they are like. */
static inline bool setting_brings_actors(SettingId id) {
    return id == SETTING_COUNT || id == SETTING_DENSITY || id == SETTING_AT ||
           id == SETTING_ALSO_AT || id == SETTING_INFLOW;
}

/* Whether it has any such setting, even one that is 0. Trips come without one. */
static inline bool section_says_how_many(const Section *section) {
    bool says = section->kind == SECTION_TRIPS;
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        says |= setting_brings_actors(id) && section_has(section, id);
    }
    return says;
}

#endif
