/* A .town file in memory: sections, events and the map. To load one, call scenario_read, then
 * scenario_override for each --set, then scenario_finish. */
#ifndef WORLD_SCENARIO_SCENARIO_H
#define WORLD_SCENARIO_SCENARIO_H

#include "base/array.h"
#include "base/rules_version.h"
#include "base/text.h"
#include "world/scenario/command.h"
#include "world/scenario/script.h"
#include "world/scenario/times.h"
#include "world/streetmap/street_map.h"

enum { MAX_SECTIONS = 10000, MAX_EVENTS = 100000, MAX_EXITS = 32, OTHER_EXIT = MAX_EXITS };

/* The units that the rules for crowds were fitted to. */
#define CROWD_CELL_METERS 0.4
#define CROWD_FRAME_SECONDS 0.3

typedef struct Exit {
    char label[LABEL_SIZE];
    Area area;
} Exit;

/* The [exit] sections in file order, then the other blocks of X cells, numbered from 1 in reading
 * order for as long as there is room. The list is made once, from the map at the start, so that a
 * run's figures keep their names whatever is painted later. */
typedef struct Exits {
    Exit items[MAX_EXITS];
    int count, named;
} Exits;

/* The exit that a cell belongs to, or OTHER_EXIT. */
int exits_find(const Exits *exits, Point point);
bool area_holds_exit(const Grid *grid, Area area);

/* What "section.key" or "section.label.key" refers to. */
typedef struct SettingKey {
    SectionKind kind;
    SettingId id;
    /* Empty for every section of the kind. One that is cut short is still too long to match. */
    char label[LABEL_SIZE + UTF8_SIZE];
} SettingKey;

/* A setting that was given from outside the file. */
typedef struct Override {
    const char *option; /* "--set" or "--vary" */
    SettingKey target;
} Override;

typedef struct Event {
    int64_t frame;
    TimeKind time_kind; /* of `frame`, until the scenario is finished */
    int line;
    Command command;
    SettingKey target; /* of a `set`; for a param and other commands its id is SETTING_IDS */
} Event;

struct Scenario {
    RulesVersion rules;      /* under which it is read, edited and stepped */
    char *name;              /* of the file, for messages */
    ARRAY(Section) sections; /* [world] first, then in file order */
    ARRAY(Script) scripts;   /* in file order */
    ARRAY(Event) events;     /* by frame, then in file order */
    size_t start_events;     /* so many are part of the start: up to the last that places actors */
    ARRAY(Override) overrides; /* in the order given */
    int groups;                /* how many sections of actors there are */
    Grid grid;
    StreetMap streets;
    bool may_be_draft; /* a world is made of it even if its roads and places do not work yet */
    bool is_drill;     /* see scenario_is_drill; decided once, at the start */
    bool from_picture; /* a comment names the picture that the map was made from */
    int gap_line;      /* the first line with an empty cell, if the map came as a table; or 0 */
    int comma_line;    /* the map's first line, if it looks like a table with commas; or 0 */
    Exits exits;
    uint64_t map_fingerprint; /* changes with the map, so that what follows from it can be kept */
    ARRAY(int) row_lines;     /* where each row of the map stands; empty for a generated map */
};

static inline bool scenario_is_street_map(const Scenario *scenario) {
    return scenario->streets.line > 0;
}

static inline const Section *scenario_world(const Scenario *scenario) {
    return &scenario->sections.items[0];
}

/* Call scenario_destroy afterwards, whether or not these succeed. The first takes today's rules. */
bool scenario_read(Scenario *scenario, const char *name, const char *text, Error *error);
bool scenario_read_under(Scenario *scenario, RulesVersion rules, const char *name, const char *text,
                         Error *error);

/* `assignment` is "section.key=VALUE" or "section.label.key=VALUE". Errors and notes name the
 * `option` that gave it, a literal, which for the first is "--set". */
bool scenario_override(Scenario *scenario, const char *assignment, Error *error);
bool scenario_override_by(Scenario *scenario, const char *option, const char *assignment,
                          Error *error);

/* Makes the map if it is generated, and checks that everything fits together. */
bool scenario_finish(Scenario *scenario, Error *error);

void scenario_destroy(Scenario *scenario);

/* Appends `text`, which the scenario was read from, to `out`: with the settings and the map as they
 * are now, and the edits among its start_events as comments. All other lines and comments stay. */
bool scenario_rewrite(const Scenario *scenario, const char *text, Buffer *out, Error *error);

/* Sections. */

/* The first section of that kind and, unless it is NULL, that label; or NULL. */
Section *scenario_find_section(const Scenario *scenario, SectionKind kind, const char *label);

/* The index of the section of actors with that label, or NONE after saying so. */
int scenario_find_actors(const Scenario *scenario, const char *label, Error *error);

/* The index of the section with that Section.group, or NONE. */
int scenario_group_section(const Scenario *scenario, int64_t group);

/* Appends a section. The pointer lasts until the next one is added. */
Section *scenario_add_section(Scenario *scenario, SectionKind kind, const char *label, int line,
                              Error *error);

/* Gives a finished scenario an empty section of actors, or one for the lights at `at`. */
bool scenario_extend(Scenario *scenario, SectionKind kind, Point at, Error *error);

/* Gives a finished scenario a labeled section with that area, or moves the one that it has. */
bool scenario_put_section(Scenario *scenario, SectionKind kind, const char *label, Area area,
                          Error *error);

bool scenario_has_inflow_of_people(const Scenario *scenario);

/* A drill is a scenario about a crowd, and keeps a crowd's units whatever is drawn later. One that
 * starts with roads and asks for vehicles is none. */
bool scenario_is_drill(const Scenario *scenario, bool has_roads);

/* Sets the real units that the file leaves open. Call it whenever the roads were compiled. */
void scenario_choose_units(Scenario *scenario, bool has_roads);

/* Each puts the file and line of the mistake before the error's message, and is false. */
bool scenario_blame_setting(const Scenario *scenario, const Section *section, SettingId id,
                            Error *error);
bool scenario_blame_cell(const Scenario *scenario, int cell, Error *error);

/* The line of the file on which a row of the map stands, or NO_LINE. */
int scenario_row_line(const Scenario *scenario, int y);

/* Keys such as cars.count (keys.c). */

bool setting_key_parse(const char *text, SettingKey *target, Error *error);
bool setting_key_reaches(const SettingKey *target, const Section *section);

/* Whether a value for `id` replaces one for `other`: it is the same setting, or says the same in
 * another way. */
bool setting_replaces(SettingId id, SettingId other);

/* Whether overriding one key leaves nothing of an earlier override, as cars.density does to
 * cars.count. */
bool scenario_key_undoes(const char *later_key, const char *earlier_key);

/* The override that takes the place of one of the start_events, or NULL. */
const Override *scenario_overrules(const Scenario *scenario, const Event *event);

/* For a `set` command: whether it is possible and, once that has passed, its effect. */
bool scenario_check_change(const Scenario *scenario, const Command *set, Error *error);
bool scenario_change(Scenario *scenario, const Command *set, Error *error);

/* Whether a section's setting with a choice has that value now, or an event gives it. */
bool scenario_ever_chooses(const Scenario *scenario, const Section *section, SettingId id,
                           int choice);

/* The label at-X-Y stands for the lights of the junction at that cell. The last function tells
 * whether a setting's key has such a label, and no section for it yet. */
void scenario_junction_label(Point at, char label[LABEL_SIZE]);
bool scenario_label_is_cell(const Scenario *scenario, const char *label, Point *at);
bool scenario_lacks_junction(const Scenario *scenario, const char *key, Point *at);

/* Places. */

/* They are numbered: the two that are built in, then the [place] sections in their order. */
enum { PLACE_EDGE, PLACE_ANYWHERE, BUILT_IN_PLACES };

/* A place's number, or NONE. The second says what would be right if there is no such place. */
int scenario_find_place(const Scenario *scenario, const char *label);
bool scenario_check_place(const Scenario *scenario, const char *label, Error *error);

/* Whether a [place] may have that label. */
bool place_check_label(const char *label, Error *error);

/* The map. */

/* Creates the map that a [generate] section describes, with its edges joined. */
bool generate_map(const Section *section, bool keeps_left, Grid *grid, Error *error);

/* The MapKind that has this setting as a size, or NONE. */
int generate_kind_of_size(SettingId id);

/* Whether it ends as the name of a PNG or JPEG file does. */
bool text_names_picture(const char *text);

/* For Scenario.map_fingerprint. */
uint64_t scenario_fingerprint_map(const Scenario *scenario);

/* Fails for a way that the street map lacks. */
bool scenario_check_way(const Scenario *scenario, int64_t way, Error *error);

/* For a section that names streets: whether this one has its `street` and its `way`, and its middle
 * in the section's area. With both a `way` and an `area`, any piece of its block will do. */
bool section_picks_street(const Scenario *scenario, const Section *section, int street);

/* Only for the files of this folder. */

/* Whether the rows of a map are a table, as a spreadsheet gives it. If so, the second function
 * appends them to `rows` as plain rows, line for line, and sets Scenario.gap_line. */
bool map_is_table(const char *text);
bool table_flatten(Scenario *scenario, Lines *lines, Buffer *rows, Error *error);

/* Whether every second column is grass, as when a table with commas is read as plain rows. */
bool map_has_comma_columns(const Grid *grid);

/* Fills in Scenario.exits, and the `exit` of each section. */
bool scenario_find_exits(Scenario *scenario, Error *error);

/* Lights work without a section, so this adds one for all junctions if there is none. */
bool scenario_cover_lights(Scenario *scenario, Error *error);

/* Checks a [place] or [trips], and gives the latter its trip_counts. */
bool scenario_finish_trips(const Scenario *scenario, Section *section, Error *error);

/* Lays the grid under a street map. */
bool scenario_finish_streets(Scenario *scenario, Error *error);

/* Each fails for what the town's kind of map has no use for. */
bool scenario_check_for_map(const Scenario *scenario, const Section *section, Error *error);
bool scenario_check_command_for_map(const Scenario *scenario, const Command *command, Error *error);

#endif
