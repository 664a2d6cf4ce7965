/* A .town file in memory: sections, events and the map. To load one, call scenario_read, then
 * scenario_override for each --set, then scenario_finish. */
#ifndef WORLD_SCENARIO_SCENARIO_H
#define WORLD_SCENARIO_SCENARIO_H

#include "base/array.h"
#include "world/scenario/command.h"
#include "world/scenario/exits.h"

enum { MAX_SECTIONS = 10000, MAX_EVENTS = 100000 };

typedef struct Event {
    int64_t frame;
    int line;
    Command command;
} Event;

typedef struct Scenario {
    char *name;              /* of the file, for messages */
    ARRAY(Section) sections; /* [world] first, then in file order */
    ARRAY(Event) events;     /* by frame, then in file order */
    Grid grid;
    bool may_be_draft; /* a world is made of it even if its roads and places do not work yet */
    Exits exits;
    uint64_t map_fingerprint; /* changes with the map, so that what follows from it can be kept */
    ARRAY(int) row_lines;     /* where each row of the map stands; empty for a generated map */
} Scenario;

/* Call scenario_destroy afterwards, whether or not this succeeds. */
bool scenario_read(Scenario *scenario, const char *name, const char *text, Error *error);

/* `assignment` is "section.key=VALUE" or "section.label.key=VALUE". */
bool scenario_override(Scenario *scenario, const char *assignment, Error *error);

/* Whether overriding one key leaves nothing of an earlier override, as cars.density does to
 * cars.count. */
bool scenario_key_undoes(const char *later_key, const char *earlier_key);

/* Makes the map if it is generated, and checks that everything fits together. */
bool scenario_finish(Scenario *scenario, Error *error);

/* Sets the real units that the file leaves open. Call it whenever the roads were compiled. */
void scenario_choose_units(Scenario *scenario, bool has_roads);

/* The part of scenario_finish that lists the exits and gives people their own. */
bool scenario_find_exits(Scenario *scenario, Error *error);

void scenario_destroy(Scenario *scenario);

/* Whether a running world could take the command. */
bool scenario_check_command(const Scenario *scenario, const Command *command, Error *error);

/* Carries out a `set` command that has passed that check. */
bool scenario_change(Scenario *scenario, const Command *command, Error *error);

/* The label at-X-Y stands for the lights of the junction at that cell. The second function tells
 * whether a setting's key has such a label, and no section for it yet. */
void scenario_junction_label(Point at, char label[LABEL_SIZE]);
bool scenario_lacks_junction(const Scenario *scenario, const char *key, Point *at);

/* Gives a finished scenario an empty section of actors, or one for the lights at `at`. */
bool scenario_extend(Scenario *scenario, SectionKind kind, Point at, Error *error);

/* Appends a section. The pointer lasts until the next one is added. */
Section *scenario_add_section(Scenario *scenario, SectionKind kind, const char *label, int line,
                              Error *error);

/* The first section of that kind and, unless it is NULL, that label; or NULL. */
Section *scenario_find_section(const Scenario *scenario, SectionKind kind, const char *label);

/* The place of the section of actors with that label, or NONE after saying so. */
int scenario_find_actors(const Scenario *scenario, const char *label, Error *error);

/* The sections of actors, counted by themselves, are the groups. State rows name a group, so that
 * it makes no difference where other settings were given. This is a group's section, or NONE. */
int scenario_group_section(const Scenario *scenario, int64_t group);

/* Each puts the file and line that are to blame before the error's message, and is false. */
bool scenario_blame_setting(const Scenario *scenario, const Section *section, SettingId id,
                            Error *error);
bool scenario_blame_cell(const Scenario *scenario, int cell, Error *error);

static inline const Section *scenario_world(const Scenario *scenario) {
    return &scenario->sections.items[0];
}

#endif
