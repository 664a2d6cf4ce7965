/* One [section] of a scenario, with a field for each setting. settings.c says which fields a kind
 * of section has, and their ranges and defaults. */
#ifndef WORLD_SCENARIO_SECTION_H
#define WORLD_SCENARIO_SECTION_H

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
    SECTION_KINDS
} SectionKind;
_Static_assert(SECTION_CARS == 2 && SECTION_BUSES == 3 && SECTION_PEOPLE == 4 &&
                   SECTION_LIGHTS == 5,
               "recordings hold these numbers");

typedef enum SettingId {
    SETTING_TITLE,
    SETTING_ABOUT,
    SETTING_WRAP,
    SETTING_SEED,
    SETTING_CELL_METERS,
    SETTING_FRAME_SECONDS,
    SETTING_MAP,
    SETTING_PIXELS_PER_CELL,
    SETTING_KIND,
    SETTING_RING_LENGTH,
    SETTING_WIDTH,
    SETTING_HEIGHT,
    SETTING_COLUMNS,
    SETTING_ROWS,
    SETTING_BLOCK,
    SETTING_COUNT,
    SETTING_DENSITY,
    SETTING_AT,
    SETTING_AREA,
    SETTING_INFLOW,
    SETTING_LIMIT,
    SETTING_SPACING,
    SETTING_MAX_SPEED,
    SETTING_DAWDLE,
    SETTING_START_DAWDLE,
    SETTING_OVERTAKE,
    SETTING_TURN,
    SETTING_DETOUR,
    SETTING_LENGTH,
    SETTING_STOPS,
    SETTING_CAPACITY,
    SETTING_DWELL,
    SETTING_BOARDING,
    SETTING_HOLD,
    SETTING_BEHAVIOR,
    SETTING_FOLLOWS,
    SETTING_DIRECTION,
    SETTING_SPEED,
    SETTING_SPEED_SPREAD,
    SETTING_DELAY,
    SETTING_DELAY_SPREAD,
    SETTING_CROWDING,
    SETTING_EXIT,
    SETTING_CONNECTED,
    SETTING_CONTROL,
    SETTING_GREEN,
    SETTING_GREEN_NS,
    SETTING_GREEN_EW,
    SETTING_AMBER,
    SETTING_ALL_RED,
    SETTING_RED_AMBER,
    SETTING_OFFSET,
    SETTING_WAVE_SPEED,
    SETTING_MIN_GREEN,
    SETTING_MAX_GREEN,
    SETTING_TASK,
    SETTING_FIGURE,
    SETTING_CAPTION,
    SETTING_FRAMES,
    SETTING_WARMUP,
    SETTING_STARS,
    SETTING_REQUIRE,
    SETTING_SET,
    SETTING_PAINT,
    SETTING_OVER,
    SETTING_CELLS,
    SETTING_IDS
} SettingId;

typedef enum MapKind { MAP_KIND_RING, MAP_KIND_GRID, MAP_KIND_FIELD } MapKind;

typedef enum Spacing { SPACING_RANDOM, SPACING_EVEN, SPACING_PACKED } Spacing;

enum {
    LABEL_SIZE = 48,
    MAX_SPEED = 30,
    MAX_LENGTH = 12,
    MAX_ACTORS = 20000000,
    MAX_PAINTED = 200,
    MAX_STOPS = 32
};

typedef struct PointList {
    bool all; /* in place of a list */
    int count;
    Point items[MAX_STOPS];
} PointList;

/* The line of something that was set from outside the file. */
enum { NO_LINE = -1 };

/* Chances and speeds of type int64_t are in units of 1 / CERTAIN. */
typedef struct Section {
    SectionKind kind;
    char label[LABEL_SIZE]; /* may be empty */
    int line;
    /* Its number among the sections of actors, or NONE. Rows and random keys go by this, so other
     * kinds of section can come and go without changing a hash. */
    int group;
    int lines[SETTING_IDS]; /* where each setting was given; 0 while it has its default */

    /* [world] */
    char *title, *about, *map; /* owned; NULL if not given */
    int wrap, pixels_per_cell;
    int64_t seed;
    double cell_meters, frame_seconds;

    /* [generate] */
    int map_kind, ring_length, width, height, columns, rows, block;

    /* Where the actors start */
    int count;
    double density;
    Point at;
    Area area;
    int spacing;

    /* Newcomers */
    int64_t inflow;
    int limit;

    /* [cars] and [buses] */
    int max_speed, length, overtake, detour;
    int64_t dawdle, start_dawdle, turn;

    /* A bus line */
    PointList stops;
    int capacity, dwell, boarding, hold;

    /* [people] */
    int behavior, direction;
    char follows[LABEL_SIZE];
    int leader; /* the section that `follows` names, or NONE */
    int64_t speed, speed_spread;
    int delay, delay_spread, crowding, connected;
    char exit_label[LABEL_SIZE];
    int exit; /* the one that `exit_label` names, or NONE */

    /* [lights] */
    int control, green, green_ns, green_ew, amber, all_red, red_amber, offset;
    int min_green, max_green;
    int64_t wave_speed;

    /* [challenge]; challenge/read.c takes the texts apart */
    char *task, *caption, *stars, *require, *set, *paint, *over; /* owned; NULL if not given */
    char figure[LABEL_SIZE];
    int frames, warmup, cells;
} Section;

static inline bool section_has(const Section *section, SettingId id) {
    return section->lines[id] != 0;
}

static inline bool section_is_fleet(const Section *section) {
    return section->kind == SECTION_CARS || section->kind == SECTION_BUSES;
}

static inline bool section_has_actors(const Section *section) {
    return section_is_fleet(section) || section->kind == SECTION_PEOPLE;
}

#endif
