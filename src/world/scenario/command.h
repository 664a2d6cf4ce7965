/* A change to a running world. Every change is one of these, so a scenario and its commands are
 * enough to repeat a run. A kind of command is defined in editing/commands/, and is one row of
 * COMMANDS. */
#ifndef WORLD_SCENARIO_COMMAND_H
#define WORLD_SCENARIO_COMMAND_H

#include "world/scenario/section.h"

#define COMMANDS(ROW)                                                                              \
    ROW(paint_command)                                                                             \
    ROW(set_command)                                                                               \
    ROW(fill_command)                                                                              \
    ROW(erase_command)                                                                             \
    ROW(road_command)                                                                              \
    ROW(lane_command)                                                                              \
    ROW(lights_command)                                                                            \
    ROW(switch_command)                                                                            \
    ROW(add_command)                                                                               \
    ROW(remove_command)                                                                            \
    ROW(populate_command)                                                                          \
    ROW(roundabout_command)                                                                        \
    ROW(street_command)                                                                            \
    ROW(oneway_command)                                                                            \
    ROW(room_command)                                                                              \
    ROW(place_command)                                                                             \
    ROW(trips_command)                                                                             \
    ROW(zone_command)                                                                              \
    ROW(streetzone_command)                                                                        \
    ROW(unzone_command)                                                                            \
    ROW(build_command)                                                                             \
    ROW(demolish_command)                                                                          \
    ROW(reward_command)

typedef struct Scenario Scenario;
typedef struct World World;
typedef struct CommandKind CommandKind;

enum { MAX_CORNERS = 3, COMMAND_WORD_SIZE = 96 };

/* The corners of a road, or two opposite ones of a box. */
typedef struct Polyline {
    int count;
    Point corners[MAX_CORNERS];
} Polyline;

typedef struct Command {
    const CommandKind *kind;
    Point at; /* its first cell */
    Polyline course;
    char letter;
    SectionKind section;
    int number;
    int64_t way;
    char key[COMMAND_WORD_SIZE], value[COMMAND_WORD_SIZE];
    char from[LABEL_SIZE];
} Command;

/* What a challenge checks before it allows a command. */
typedef enum ChallengeRule {
    CHALLENGE_REFUSES,
    CHALLENGE_CHECKS_SETTING, /* its key and value must be on offer */
    CHALLENGE_CHECKS_CELL,    /* its letter at its cell */
    CHALLENGE_CHECKS_DRAWING  /* every cell that its `draw` changes */
} ChallengeRule;

/* How a saved .town file keeps a command. Those that it keeps are edits: a reset keeps them too. */
typedef enum KeptAs {
    KEPT_NEVER,
    KEPT_AS_RESULT, /* in the map or the settings that it has changed */
    KEPT_AS_ACTORS  /* in the `count` and `also_at` of their sections */
} KeptAs;

/* Define one without naming the fields, so that the compiler warns of any that is forgotten. */
struct CommandKind {
    const char *verb;
    /* A letter for each argument: p a cell, o a cell that may be missing, c a map letter, s on or
     * off, k a kind of actor, n a number, i an id=N that may be missing, = a key and its value,
     * w any word into `value`, m one that may be missing, y the number of a way,
     * and labels: l into `key`, f into `from`, t into `value`. A command that begins with l
     * adds a section, of the kind that its verb names. */
    const char *arguments;
    const char *usage; /* a message id, for when the arguments do not fit */

    /* These three may be NULL. `check_form` runs when the command is read, and `check` once the
     * scenario is known; that all cells are on the map is checked after it. `draw` changes any map
     * as it would, regardless of actors. */
    bool (*check_form)(const Command *command, Error *error);
    bool (*check)(const Scenario *scenario, const Command *command, Error *error);
    bool (*draw)(Grid *grid, const Command *command, Error *error);

    bool (*apply)(World *world, const Command *command, Error *error); /* after the checks */
    ChallengeRule in_challenge;
    KeptAs kept;
};

#define DECLARE_COMMAND(kind) extern const CommandKind kind; // NOLINT(bugprone-macro-parentheses)
COMMANDS(DECLARE_COMMAND)

/* Reads one line, which may end in a comment. */
bool command_parse(const char *text, Command *command, Error *error);

/* Whether a running world of that scenario could take the command. */
bool command_check(const Command *command, const Scenario *scenario, Error *error);

#endif
