/* Keeping right. People show where they are heading, and whoever sees someone coming moves over,
 * which sorts two crowds into lanes. */
#ifndef WORLD_PEOPLE_HEADINGS_H
#define WORLD_PEOPLE_HEADINGS_H

#include "world/people/steps.h"

/* A straight direction and a goal in one byte, as in Crowd.headings. 0 stands for none. People
 * with the same goal are not oncoming: they only close in on one door from two sides. */
typedef uint8_t Heading;

/* A follower shows only that it is one. It has no goal and no direction. */
enum { HEADING_FOLLOWER = 1 };

static inline Heading heading_of(Direction direction, int goal) {
    return (Heading)(goal * STRAIGHT_DIRECTIONS + direction);
}

static inline Heading heading_along(Direction direction) {
    return heading_of(direction, 1 + direction);
}

/* `exit` may be NONE, for the nearest. */
static inline Heading heading_out(Direction direction, int exit) {
    return heading_of(direction, 2 + STRAIGHT_DIRECTIONS + exit);
}

/* The goal of a walker who is on a detour out of a corner. */
enum { GOAL_DETOUR = UINT8_MAX / STRAIGHT_DIRECTIONS };

static inline Direction heading_direction(Heading heading) {
    return (Direction)(heading % STRAIGHT_DIRECTIONS);
}

/* 0 for none. */
static inline int heading_goal(Heading heading) {
    return heading / STRAIGHT_DIRECTIONS;
}

/* Whether `other` is oncoming for someone whose `own` heading has a goal. */
static inline bool headings_oppose(Heading own, Heading other) {
    return heading_goal(other) && heading_goal(other) != heading_goal(own) &&
           heading_direction(other) == direction_opposite(heading_direction(own));
}

/* Which of two groups goes first. The order is drawn anew only rarely: often enough that a way is
 * found where one group has no room to back into, but not so often that they push to and fro. */
bool heading_goes_first(const Planning *planning, Heading own, Heading other);

/* A person with a heading, choosing a step. */
typedef struct Walker {
    const Planning *planning;
    Person *person;
    Heading heading;
} Walker;

static inline Direction walker_turned(const Walker *walker, Turn turn) {
    return direction_turned(heading_direction(walker->heading), turn);
}

/* Moves `point` one cell in the direction that the walker would face after the turn. False if
 * that is no ground. */
static inline bool walker_probe(const Walker *walker, Point *point, Turn turn) {
    const Grid *grid = walker->planning->grid;
    return grid_move(grid, point, walker_turned(walker, turn)) &&
           grid_is(grid, grid_cell(grid, *point), TERRAIN_WALKABLE);
}

/* Whether there is a row to change to on that side; `beside` is set to the cell in it. */
bool walker_has_row(const Walker *walker, Turn side, Point *beside);

/* Whether the way is only one cell wide at `point` or in the next `cells` after it. */
bool walker_nears_gap(const Walker *walker, Point point, int cells);

/* Whether someone is coming along the row of `point`. Those who go first in a gap one cell wide
 * (make_way.c) pay no heed to who is in or beyond it, since moving over would not help. */
bool walker_sees_oncoming(const Walker *walker, Point point);

/* Each asks for a step toward one side, straight or diagonally ahead, and is false if the cell is
 * not open. */
bool walker_steps(const Walker *walker, Turn side);
bool walker_slants(const Walker *walker, Turn side);

/* What to do when someone is coming. */
void walker_keep_right(const Walker *walker);

/* Making way (make_way.c). Both come after the headings are shown and before the behaviors plan,
 * and are false when memory runs out. The first adds those of the group who are held up to
 * Crowd.held_up; the second finds steps for those who are near them. */
bool people_note_held_up(const Planning *planning);
bool people_make_way(const Planning *planning);

#endif
