/* A change to a running world. Every change is one of these, so a scenario and its commands are
 * enough to repeat a run. */
#ifndef WORLD_SCENARIO_COMMAND_H
#define WORLD_SCENARIO_COMMAND_H

#include "world/scenario/section.h"

typedef enum CommandKind {
    COMMAND_PAINT,    /* paint X,Y CHAR */
    COMMAND_SET,      /* set KEY VALUE */
    COMMAND_FILL,     /* fill X,Y X,Y CHAR */
    COMMAND_ERASE,    /* erase X,Y X,Y */
    COMMAND_ROAD,     /* road X,Y X,Y [X,Y] */
    COMMAND_LANE,     /* lane X,Y X,Y [X,Y] */
    COMMAND_LIGHTS,   /* lights X,Y on|off */
    COMMAND_SWITCH,   /* switch X,Y */
    COMMAND_ADD,      /* add car|bus|person X,Y */
    COMMAND_REMOVE,   /* remove ID */
    COMMAND_POPULATE, /* populate cars|buses|people N */
    COMMAND_KINDS
} CommandKind;

enum { MAX_CORNERS = 3 };

/* Of a road, or the two opposite ones of a box. */
typedef struct Polyline {
    int count;
    Point corners[MAX_CORNERS];
} Polyline;

typedef struct Command {
    CommandKind kind;
    Point at; /* its first cell */
    Polyline course;
    char letter;
    SectionKind section;
    int number;
    char key[96], value[96];
} Command;

/* The box of a fill or an erase. */
Area command_area(const Command *command);

/* Reads one line, which may end in a comment. Whether it suits the scenario is not checked. */
bool command_parse(const char *text, Command *command, Error *error);

#endif
