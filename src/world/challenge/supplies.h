/* What a challenge's `draw` key can hand out: so much road, so many lights. Each supply stands for
 * the commands of one brush, and says what they cost. */
#ifndef WORLD_CHALLENGE_SUPPLIES_H
#define WORLD_CHALLENGE_SUPPLIES_H

#include "world/world.h"

/* The numbers are in recordings: add at the end only. */
typedef enum Supply {
    SUPPLY_ROAD,
    SUPPLY_LANE,
    SUPPLY_ZEBRA,
    SUPPLY_LIGHTS,
    SUPPLY_ROUNDABOUT,
    SUPPLY_STOP,
    SUPPLY_WALL,
    SUPPLY_EXIT,
    SUPPLY_SPEED_LIMIT, /* this and the rest are zones */
    SUPPLY_CLOSURE,
    SUPPLY_PRIORITY,
    SUPPLY_BUS_LANE,
    SUPPLIES
} Supply;

enum { MAX_BUDGET = 100000 };

/* As `draw` spells them. */
extern const char *const supply_names[SUPPLIES];

/* Reads a list such as "road:40 lights:2", and changes the text. */
bool supplies_read(char *text, int budgets[SUPPLIES], Error *error);

/* The one that pays for a command, or SUPPLIES. */
Supply supply_of(const Command *command);

/* Whether it is counted in cells, and not by the piece. */
bool supply_is_in_cells(Supply supply);

/* Where a player may draw. Road tools may change any road there as well. */
typedef struct BuildingSite {
    Area area;
    const char *over; /* the letters that may be built over */
} BuildingSite;

/* What a command with a supply would use of it. Fails if it would leave the site, or do nothing. */
bool supply_price(const World *world, const Command *command, BuildingSite site, int *price,
                  Error *error);

#endif
