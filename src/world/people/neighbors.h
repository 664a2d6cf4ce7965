/* For people who follow one another. Each needs a field of their own, without themselves as a
 * leader. It gets only the goals near enough to matter, so its cost does not grow with the group.
 */
#ifndef WORLD_PEOPLE_NEIGHBORS_H
#define WORLD_PEOPLE_NEIGHBORS_H

#include "world/people/crowd.h"

/* The bits of Crowd.follow_marks. */
enum { FOLLOW_KEPT_FREE = 1, FOLLOW_MEMBER = 2, FOLLOW_SEEN = 4 };

/* Makes an empty field exact at `own`, and wherever a step from there gains anything. Its goals are
 * the open ground beside each FOLLOW_MEMBER of `marks`, but for the one on `own`. `queue` is
 * scratch space. False when memory runs out. */
bool neighbors_fill_field(DistanceField *field, uint8_t *marks, CellArray *queue, int own);

#endif
