#include "world/scenario/settings.h"

#include "base/random.h"
#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/times.h"
#include "world/streetmap/street_map.h"
#include "world/traffic/lights/policy.h"

#include <stdlib.h>
#include <string.h>

/* Defines a function for Setting.choice that has these words. */
#define WORDS(function, ...)                                                                       \
    static const char *function(int place) {                                                       \
        return (const char *const[]){__VA_ARGS__, NULL}[place];                                    \
    }
WORDS(wrap_word, "none", "x", "y", "both")
WORDS(map_kind_word, "ring", "grid", "field")
WORDS(direction_word, "east", "south", "west", "north")
WORDS(spacing_word, "random", "even", "packed")
WORDS(side_word, "right", "left")
WORDS(routing_word, "quickest", "shortest")
WORDS(exit_color_word, "green", "red", "blue", "any", "none")
WORDS(switch_word, "off", "on")

static const char *behavior_word(int place) {
    return place < BEHAVIOR_IDS ? behaviors[place]->name : NULL;
}

const Behavior *setting_behavior(const Section *section, SettingId id) {
    for (int i = 0; section->kind == SECTION_PEOPLE && id != 0 && i < BEHAVIOR_IDS; i++) {
        if (behaviors[i]->own_setting == id) {
            return behaviors[i];
        }
    }
    return NULL;
}

const char *const section_names[] = {"world",  "generate", "cars", "buses",     "people",
                                     "lights", "detector", "exit", "challenge", "label",
                                     "place",  "trips",    "zone", "mayor"};
_Static_assert(COUNT_OF(section_names) == SECTION_KINDS, "each kind of section needs a name");

enum {
    WORLD = 1 << SECTION_WORLD,
    GENERATE = 1 << SECTION_GENERATE,
    BUSES = 1 << SECTION_BUSES,
    CARS = 1 << SECTION_CARS,
    VEHICLES = CARS | BUSES,
    PEOPLE = 1 << SECTION_PEOPLE,
    ACTORS = VEHICLES | PEOPLE,
    LIGHTS = 1 << SECTION_LIGHTS,
    DETECTOR = 1 << SECTION_DETECTOR,
    EXIT = 1 << SECTION_EXIT,
    CHALLENGE = 1 << SECTION_CHALLENGE,
    LABEL = 1 << SECTION_LABEL,
    PLACE = 1 << SECTION_PLACE,
    TRIPS = 1 << SECTION_TRIPS,
    DRIVERS = VEHICLES | TRIPS,
    ZONE = 1 << SECTION_ZONE,
    MAYOR = 1 << SECTION_MAYOR,
};

enum { MAX_WAIT = 1000000, MAX_FRAME = 2000000000 };

const Setting settings[SETTING_IDS] = {
#define SETTING(id, key, kinds, its_type, field, ...)                                              \
    [id] = {key, kinds, its_type, offsetof(Section, field), __VA_ARGS__},
#include "world/scenario/setting_rows.h"
};

bool section_kind_find(const char *name, SectionKind *kind, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (*kind = 0; *kind < SECTION_KINDS; ++*kind) {
        if (text_same(name, section_names[*kind])) {
            return true;
        }
        suggestion_offer(&suggestion, section_names[*kind]);
    }
    suggestion_offer(&suggestion, "script");
    suggestion_offer(&suggestion, "events");
    suggestion_offer(&suggestion, "map");
    suggestion_offer(&suggestion, "streets");
    return FAIL(error, "unknown section '%s'; %p", name, suggestion_advice(&suggestion));
}

bool setting_find(SectionKind kind, const char *name, SettingId *id, Error *error) {
    for (*id = 0; *id < SETTING_IDS; ++*id) {
        if (setting_belongs(*id, kind) && text_same(name, settings[*id].name)) {
            return true;
        }
    }
    Suggestion suggestion = {.typed = name};
    for (SettingId other = 0; other < SETTING_IDS; other++) {
        if (setting_belongs(other, kind)) {
            suggestion_offer(&suggestion, settings[other].name);
        }
    }
    return FAIL(error, "unknown key '%s' in [%s]; %p", name, section_names[kind],
                suggestion_advice(&suggestion));
}

static bool read_text(const char *value, char **field, Error *error) {
    if (strchr(value, '\n')) {
        return FAIL(error, "a text cannot hold a line break; write it as one line");
    }
    char *copy = text_copy(value, error);
    if (!copy) {
        return false;
    }
    text_make_printable(copy);
    free(*field);
    *field = copy;
    return true;
}

bool label_read(const char *value, char field[LABEL_SIZE], Error *error) {
    /* Labels become parts of JSON keys and CSV headings, so nothing in them needs quotes. */
    bool plain = strlen(value) < LABEL_SIZE;
    for (const char *cursor = value; plain && *cursor;) {
        uint32_t character = utf8_next(&cursor);
        bool letter = ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') ||
                      (character > 0xa0 && character != UTF8_INVALID);
        plain = letter || (character >= '0' && character <= '9') || character == '_' ||
                character == '-';
    }
    if (!plain) {
        return FAIL(error, "'%s' cannot be a label; use up to %d letters, digits, _ and -", value,
                    LABEL_SIZE - 1);
    }
    text_format(field, LABEL_SIZE, "%s", value);
    return true;
}

static bool read_choice(const Setting *setting, const char *value, int *field, Error *error) {
    Suggestion suggestion = {.typed = value};
    for (int place = 0; setting->choice(place); place++) {
        if (text_same(value, setting->choice(place))) {
            *field = place;
            return true;
        }
        suggestion_offer(&suggestion, setting->choice(place));
    }
    return FAIL(error, "%s cannot be '%s'; %p", setting->name, value,
                suggestion_advice(&suggestion));
}

static bool read_seed(const char *value, int64_t *field, Error *error) {
    int64_t seed;
    if (!text_to_integer(value, &seed) || seed < 0) {
        return FAIL(error, "seed must be a whole number from 0 to %lld, not '%s'",
                    (long long)INT64_MAX, value);
    }
    *field = seed;
    return true;
}

static bool read_way(const char *value, int64_t *field, Error *error) {
    return text_to_integer(value, field) ||
           FAIL(error, "way must be the number that a street has after way=, not '%s'", value);
}

static bool read_number(const Setting *setting, const char *value, void *field, Error *error) {
    bool whole = setting->type == TYPE_INTEGER;
    double number;
    if (!text_to_decimal(value, &number) || (whole && strpbrk(value, ".,")) ||
        number < setting->low || number > setting->high) {
        return FAIL(error,
                    whole ? N_("%s must be a whole number from %.10g to %.10g, not '%s'")
                          : N_("%s must be a number from %.10g to %.10g, not '%s'"),
                    setting->name, setting->low, setting->high, value);
    }
    if (whole) {
        *(int *)field = (int)number;
    } else if (setting->type == TYPE_SHARE) {
        *(int64_t *)field = (int64_t)(number * (double)CERTAIN);
    } else {
        *(double *)field = number;
    }
    return true;
}

static bool read_cells(const char *value, PointArray *field, Error *error) {
    PointArray cells = {0};
    bool ok = true;
    for (value += strspn(value, " \t"); ok && *value; value += strspn(value, " \t")) {
        char word[80];
        Point cell;
        size_t length = strcspn(value, " \t");
        text_format(word, sizeof word, "%.*s", (int)MIN(length, sizeof word), value);
        ok = (point_parse(word, &cell, error) ||
              FAIL(error, "'%s' is not a cell; write cells with spaces between, like 3,0 12,5",
                   word)) &&
             (ARRAY_PUSH(&cells, cell) || FAIL_NO_MEMORY(error));
        value += length;
    }
    ARRAY_FREE(ok ? field : &cells);
    if (ok) {
        *field = cells;
    }
    return ok;
}

static bool read_points(const char *value, PointList *field, Error *error) {
    PointList list = {.all = text_same(value, "all")};
    PointArray cells = {0};
    bool ok =
        (list.all || read_cells(value, &cells, error)) &&
        (cells.count <= MAX_STOPS || FAIL(error, "too many cells; the limit is %d", MAX_STOPS));
    for (; ok && list.count < (int)cells.count; list.count++) {
        list.items[list.count] = cells.items[list.count];
    }
    *field = ok ? list : *field;
    ARRAY_FREE(&cells);
    return ok;
}

static bool read_area(const char *value, Area *field, Error *error) {
    const char *comma = strchr(value, ',');
    const char *middle = comma ? strchr(comma + 1, ',') : NULL;
    char first[80]; /* more than point_parse takes, so that it refuses what was cut */
    Point a;
    Point b;
    if (!middle ||
        !point_parse(text_format(first, sizeof first, "%.*s", (int)(middle - value), value), &a,
                     error) ||
        !point_parse(middle + 1, &b, error)) {
        return FAIL(error, "'%s' is not an area; write it as x0,y0,x1,y1, like 0,0,9,4", value);
    }
    *field = area_between(a, b);
    return true;
}

static bool read_time_of_day(const char *value, char field[LABEL_SIZE], Error *error) {
    if (time_parse(value, &(int){0}) != TIME_OF_DAY) {
        return FAIL(error, "'%s' is not a time of day; write it like 7:30 or 14:05:30", value);
    }
    text_format(field, LABEL_SIZE, "%s", value);
    return true;
}

static bool read_value(const Setting *setting, const char *value, void *field, Error *error) {
    switch (setting->type) {
    case TYPE_TEXT:
        return (setting != &settings[SETTING_BOX] || geo_box_parse(value, &(GeoBox){0}, error)) &&
               read_text(value, field, error);
    case TYPE_LABEL:
        if (setting == &settings[SETTING_START]) {
            return read_time_of_day(value, field, error);
        }
        return setting == &settings[SETTING_SCRIPT] ? script_read_name(value, field, error)
                                                    : label_read(value, field, error);
    case TYPE_CHOICE:
        return read_choice(setting, value, field, error);
    case TYPE_SEED:
        return setting == &settings[SETTING_WAY] ? read_way(value, field, error)
                                                 : read_seed(value, field, error);
    case TYPE_POINT:
        return point_parse(value, field, error);
    case TYPE_POINTS:
        return read_points(value, field, error);
    case TYPE_CELLS:
        return read_cells(value, field, error);
    case TYPE_AREA:
        return read_area(value, field, error);
    case TYPE_INTEGER:
    case TYPE_SHARE:
    case TYPE_DECIMAL:
        break;
    }
    return read_number(setting, value, field, error);
}

bool section_set(Section *section, SettingId id, const char *value, int line, Error *error) {
    void *field = (char *)section + settings[id].offset;
    int milliseconds;
    TimeKind kind =
        settings[id].unit == UNIT_FRAMES ? time_parse(value, &milliseconds) : TIME_IN_FRAMES;
    if (kind == TIME_OF_DAY && !settings[id].moment) {
        return FAIL(error, "%s is a length of time, not a time of day; write it like 90s or 2min",
                    settings[id].name);
    }
    if (kind != TIME_IN_FRAMES) {
        *(int *)field = milliseconds;
    } else if (!read_value(&settings[id], value, field, error)) {
        return false;
    }
    section->time_kinds[id] = (uint8_t)kind;
    section->lines[id] = line;
    return true;
}

double section_number(const Section *section, SettingId id) {
    const void *field = (const char *)section + settings[id].offset;
    return settings[id].type == TYPE_SHARE     ? (double)*(const int64_t *)field / (double)CERTAIN
           : settings[id].type == TYPE_DECIMAL ? *(const double *)field
                                               : *(const int *)field;
}

bool section_create(Section *section, SectionKind kind, const char *label, int line, Error *error) {
    *section = (Section){.kind = kind, .line = line, .length = 1, .leader = NONE, .exit = NONE};
    bool ok = label_read(label, section->label, error);
    for (SettingId id = 0; ok && id < SETTING_IDS; id++) {
        if (setting_belongs(id, kind) && settings[id].initial) {
            ok = section_set(section, id, settings[id].initial, 0, error);
        }
    }
    return ok;
}

void section_destroy(Section *section) {
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        void *field = (char *)section + settings[id].offset;
        if (settings[id].type == TYPE_CELLS) {
            ARRAY_FREE((PointArray *)field);
        } else if (settings[id].type == TYPE_TEXT) {
            free(*(char **)field);
            *(char **)field = NULL;
        }
    }
}
