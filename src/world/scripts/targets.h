/* What a script can ask about a label: how many are near, and the way to the nearest. The answers
 * come from two indexes that all who ask share, so one costs no more in a larger crowd. Each is
 * made when it is first needed, and kept for as long as the members stand still. */
#ifndef WORLD_SCRIPTS_TARGETS_H
#define WORLD_SCRIPTS_TARGETS_H

#include "base/array.h"
#include "world/people/distance.h"

/* The steps to what is not there, or cannot be reached: more than any way on any map. */
enum { NO_WAY = 1000000000 };

/* A way from some cell to a member. */
typedef struct Way {
    int goal;  /* the member's cell */
    int cells; /* on the way, with both ends; 0 if there is none */
} Way;

/* Each cell keeps its ways to the nearest two, since the nearest may be the one who asks. */
enum { WAYS_PER_CELL = 2 };

typedef ARRAY(int) CellArray;

/* The members of a group, or the exits. Zeroed, it has none. */
typedef struct Target {
    const Grid *grid;
    const FlagGrid *flags;
    uint64_t map_fingerprint;
    CellArray members;
    bool is_current; /* for its owner: the members are those of this frame */

    uint64_t *bits; /* by cell: whether a member is there */

    /* A breadth-first search from all members at once, which goes only as far as it is asked. */
    Way *ways;
    CellArray queue; /* indexes into `ways`, in the order found */
    size_t searched; /* so many of them are done */
} Target;

/* Gives the target these cells as members, and `members` some array to use again. Like the next
 * function it is false when memory runs out. */
bool target_renew(Target *target, const Grid *grid, const FlagGrid *flags, uint64_t map_fingerprint,
                  CellArray *members);

/* Searches until the way from `cell` is known, and those from all cells that are nearer. */
bool target_search(Target *target, int cell);

/* The shortest way that has been found from `cell` to a member other than the one on `own`. */
Way target_way(const Target *target, int cell, int own);

/* The members within `reach` cells across and down, apart from one on `at` itself. */
int target_count_near(const Target *target, Point at, int64_t reach);

void target_destroy(Target *target);

#endif
