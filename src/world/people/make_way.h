/* Making way. People only step onto free cells, so a crowd that presses on from all sides can wall
 * someone in for good: followers their leader, or two groups each other in a narrow door. So when
 * someone who goes first has been held up for long, those around back away and hold back for a
 * while. The longer it lasts, the wider the circle, until it reaches the crowd's edge. */
#ifndef WORLD_PEOPLE_MAKE_WAY_H
#define WORLD_PEOPLE_MAKE_WAY_H

#include "world/people/steps.h"

/* Both come after the headings are shown, and before the behaviors plan. They are false when memory
 * runs out. The first adds the party's people who are held up to Crowd.held_up. */
bool people_note_held_up(const Planning *planning);

/* Finds the steps of those who make way. Their behavior leaves them alone while `holds_back`. */
bool people_make_way(const Planning *planning);

#endif
