/* The [script] blocks of a scenario, and the programs that are made of them. scripts/runtime.h runs
 * those. */
#ifndef WORLD_SCENARIO_SCRIPT_H
#define WORLD_SCENARIO_SCRIPT_H

#include "language/program.h"
#include "world/scenario/section.h"

typedef struct Scenario Scenario;

enum { MAX_SCRIPTS = 100, MAX_TALLIES = 32, MAX_COUNTED_GROUPS = 32 };

typedef struct Script {
    char name[LABEL_SIZE];
    int line, last_line; /* of its heading, and of the last line that is not empty or a comment */
    bool from_file;      /* it was taken in from NAME.script */
    char *text;          /* the lines below the heading */
    TextArray settings;  /* "PARAM=VALUE", from outside the file; one for each param at most */

    /* By the kind of section that uses it, else NULL. Their lines are those of the .town. A new
     * value for a param keeps a program's address, but replaces all that it points to. */
    Program *programs[SECTION_KINDS];
    int first_tally[SECTION_KINDS]; /* where each one's counts start, after TOTAL_TALLY */
} Script;

/* The words of people, cars or lights; NULL for any other kind. */
const Dialect *script_dialect(SectionKind kind);

/* Whether a line is a section's heading, and so ends a script. A list such as [1, 2] is none. */
bool script_ends_at(const char *line);

/* Any one of its programs, for its params; NULL if no section uses it. */
const Program *script_program(const Script *script);

/* Reads NAME, or NAME.script. */
bool script_read_name(const char *value, char name[LABEL_SIZE], Error *error);

/* NULL if there is none. */
Script *scenario_find_script(const Scenario *scenario, const char *name);

/* Appends a script without a text. The pointer lasts until the next one is added. */
Script *scenario_add_script(Scenario *scenario, const char *name, int line, Error *error);

/* For scenario_finish: gives each section that names a script its program. */
bool scenario_compile_scripts(Scenario *scenario, Error *error);
void scenario_destroy_scripts(Scenario *scenario);

/* Whether a setting's key has the form script.NAME.PARAM, or at least begins so. */
bool key_names_param(const char *key);

/* Whether the param can take the value; and giving it, before the start or later. */
bool scenario_check_param(const Scenario *scenario, const char *key, const char *value,
                          Error *error);
bool scenario_set_param(Scenario *scenario, const char *key, const char *value, Error *error);

/* If the error is on a line that came from a .script file, says which line of that file it is.
 * Returns false. */
bool script_blame_file(const Script *script, Error *error);

/* The name of what is counted at TOTAL_TALLY + `place`; NULL after the last. Two programs may have
 * a tally of the same name. */
const char *scenario_tally_name(const Scenario *scenario, int place);

/* Whether the summary has the figure people_LABEL for a section. In a town with a script, the first
 * MAX_COUNTED_GROUPS labeled groups of people have it. */
bool scenario_counts_group(const Scenario *scenario, size_t section);

#endif
