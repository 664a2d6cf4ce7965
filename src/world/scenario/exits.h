/* The exits that results count by, and that people can be sent to. The list is made once, from the
 * map at the start, so that a run's figures keep their names whatever is painted later. */
#ifndef WORLD_SCENARIO_EXITS_H
#define WORLD_SCENARIO_EXITS_H

#include "world/scenario/section.h"

enum { MAX_EXITS = 32, OTHER_EXIT = MAX_EXITS };

typedef struct Exit {
    char label[LABEL_SIZE];
    Area area;
} Exit;

/* The [exit] sections in file order, then the other blocks of X cells, numbered from 1 in reading
 * order for as long as there is room. */
typedef struct Exits {
    Exit items[MAX_EXITS];
    int count, named;
} Exits;

/* The exit that a cell belongs to, or OTHER_EXIT. */
int exits_find(const Exits *exits, Point point);

#endif
